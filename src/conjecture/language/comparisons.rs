//! Comparisons, for which values of unlike types are an error.

use rhai::{Array, Dynamic, Engine, ImmutableString, NativeCallContext};

use super::errors::{Fallible, mismatch};
use super::notes;
use super::value::is_a_die;

pub(super) fn register(engine: &mut Engine) {
    // rhai finds such values unequal in its fast operators, as its optimiser would.
    engine.set_fast_operators(false);
    register_comparisons::<i64>(engine);
    register_comparisons::<bool>(engine);
    register_comparisons::<ImmutableString>(engine);
    engine.register_fn("==", are_equal);
    engine.register_fn("!=", |context: NativeCallContext, left: Array, right: Array| {
        are_equal(context, left, right).map(|equal| !equal)
    });
    for operator in ["==", "!=", "<", "<=", ">", ">="] {
        engine.register_fn(operator, refuse_comparison);
    }
}

fn refuse_comparison(context: NativeCallContext, left: Dynamic, right: Dynamic) -> Fallible<bool> {
    Err(mismatch(&context, &left, &right))
}

/// Compares every item with one of the other array, even once the answer is known, so that no item
/// of the wrong type goes unnoticed.
fn are_equal(context: NativeCallContext, left: Array, right: Array) -> Fallible<bool> {
    if is_a_die(&left) && !ascends(&right) || is_a_die(&right) && !ascends(&left) {
        notes::warn(|| "a die's faces ascend, so it never equals an array that does not".into());
    }
    let pairs = left.iter().cycle().zip(right.iter().cycle()).take(left.len().max(right.len()));
    let mut equal = left.len() == right.len();
    for (left, right) in pairs {
        equal &= context.call_native_fn::<bool>("==", (left.clone(), right.clone()))?;
    }
    Ok(equal)
}

fn ascends(items: &Array) -> bool {
    items.iter().filter_map(|item| item.as_int().ok()).is_sorted()
}

fn register_comparisons<T: Ord + Clone + Send + Sync + 'static>(engine: &mut Engine) {
    engine.register_fn("==", |left: T, right: T| left == right);
    engine.register_fn("!=", |left: T, right: T| left != right);
    engine.register_fn("<", |left: T, right: T| left < right);
    engine.register_fn("<=", |left: T, right: T| left <= right);
    engine.register_fn(">", |left: T, right: T| left > right);
    engine.register_fn(">=", |left: T, right: T| left >= right);
}
