//! Checks on what rhai builds into its evaluator. `syntax::insertions` puts their words into the text.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, Engine, EvalContext, Expression, FuncRegistration, NativeCallContext};

use super::arrays::place;
use super::errors::{Fallible, mismatch, mistake};
use super::notes;

/// The word before an index.
pub(crate) const INDEX: &str = " __index ";
/// The word before a statement whose result is thrown away.
pub(crate) const DISCARD: &str = " __discard ";

pub(crate) const THROWN_AWAY: &str = "a result is thrown away; only the last statement counts, so \
                                      join conditions with &&, and use `all` in place of a loop";

/// rhai takes `faces[0]` for a bit, and has a hook only for an index that is beyond an array. So
/// every index is moved beyond everything, and only an array gets it back.
const FAR: i64 = 1 << 62;

pub(super) fn register(engine: &mut Engine) {
    const VALID: &str = "a word and an expression are valid syntax";
    engine.register_custom_syntax([INDEX.trim(), "$expr$"], false, index).expect(VALID);
    engine.register_custom_syntax([DISCARD.trim(), "$expr$"], false, discard).expect(VALID);
    engine.on_invalid_array_index(|items, index, _| {
        let place = place(items, index - FAR)?;
        (&mut items[place]).try_into()
    });

    // rhai takes a missing value for an open end.
    for symbol in ["..", "..="] {
        engine.register_fn(symbol, |context: NativeCallContext, _: i64, (): ()| open_end(&context));
        engine.register_fn(symbol, |context: NativeCallContext, (): (), _: i64| open_end(&context));
    }
    FuncRegistration::new("+=").with_purity(false).register_into_engine(engine, append);
}

fn index(context: &mut EvalContext, inputs: &[Expression]) -> Fallible<Dynamic> {
    let index = context.eval_expression_tree(&inputs[0])?.flatten();
    if index.is::<Range<i64>>() || index.is::<RangeInclusive<i64>>() {
        let cause = "an index is one number; take a part of an array such as `die` with `extract`, \
                     and of a string with `sub_string`";
        return mistake(cause, inputs[0].position());
    }
    Ok(index.as_int().map_or(index, |number| (number.clamp(-FAR / 2, FAR / 2) + FAR).into()))
}

/// `map` gives an array of nothing where its closure only acts.
fn discard(context: &mut EvalContext, inputs: &[Expression]) -> Fallible<Dynamic> {
    let result = context.eval_expression_tree(&inputs[0])?.flatten();
    let has_only_nothing = |items: &Array| !items.is_empty() && items.iter().all(Dynamic::is_unit);
    if result.is_unit() || result.as_array_ref().is_ok_and(|items| has_only_nothing(&items)) {
        return Ok(Dynamic::UNIT);
    }
    mistake(THROWN_AWAY, inputs[0].position())
}

fn open_end(context: &NativeCallContext) -> Fallible<()> {
    Err(mismatch(context, &Dynamic::ZERO, &Dynamic::UNIT))
}

fn append(items: &mut Array, number: i64) {
    notes::warn(|| "`+=` appends to an array, and adds to no item; write `push` or `map`".into());
    items.push(number.into());
}
