//! Strings. rhai would turn an empty cell into words, which differ from every number.

use rhai::{Array, Dynamic, Engine, FuncRegistration, ImmutableString, Map, NativeCallContext};

use super::errors::{Fallible, mismatch, stop};
use super::limits::MAX_STRING_SIZE;
use super::notes;
use super::value::is_missing;

pub(super) fn register(engine: &mut Engine) {
    // Both `+` and `${…}` call `to_string`, but `+` has shortcuts for `()`.
    engine.register_fn("to_string", to_string);
    let refuse = |context: NativeCallContext| -> Fallible<()> {
        Err(mismatch(&context, &"".into(), &Dynamic::UNIT))
    };
    engine.register_fn("+", move |context: NativeCallContext, _: &str, (): ()| refuse(context));
    engine.register_fn("+", move |context: NativeCallContext, (): (), _: &str| refuse(context));
    engine.register_fn("+=", move |context: NativeCallContext, _: &str, (): ()| refuse(context));

    let in_place = || FuncRegistration::new("replace").with_purity(false);
    in_place().register_into_engine(engine, replace);
    in_place().register_into_engine(engine, |text: &mut ImmutableString, old: char, new: &str| {
        replace(text, &old.to_string(), new)
    });
}

/// Notes its error, as rhai would drop one that it returned.
fn to_string(context: NativeCallContext, value: Dynamic) -> String {
    if let Some(missing) = find_missing(&value) {
        let error = mismatch(&context, &"".into(), &missing);
        notes::update(|notes| _ = notes.error.get_or_insert(error));
    }
    value.to_string()
}

fn find_missing(value: &Dynamic) -> Option<Dynamic> {
    if let Some(array) = value.read_lock::<Array>() {
        return array.iter().find_map(find_missing);
    }
    if let Some(map) = value.read_lock::<Map>() {
        return map.values().find_map(find_missing);
    }
    is_missing(value).then(|| value.clone())
}

/// Checks the length of the result before it is made, as it may be the product of two lengths.
fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Fallible<()> {
    if text.matches(old).count().saturating_mul(new.len()) > MAX_STRING_SIZE {
        return stop("it makes too long a string".into());
    }
    *text = text.replace(old, new).into();
    Ok(())
}
