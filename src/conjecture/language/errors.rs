//! The errors that the language adds to rhai's.

use rhai::{Dynamic, EvalAltResult, NativeCallContext, Position};

pub(super) type Fallible<T> = Result<T, Box<EvalAltResult>>;

/// Stops a condition that is past a limit.
pub(super) fn stop<T>(reason: String) -> Fallible<T> {
    Err(EvalAltResult::ErrorTerminated(reason.into(), Position::NONE).into())
}

/// Stops a condition whose text is at fault, whatever the row.
pub(super) fn mistake<T>(cause: &str, place: Position) -> Fallible<T> {
    Err(EvalAltResult::ErrorCustomSyntax(cause.into(), Vec::new(), place).into())
}

/// Refuses an operation on values of these two types.
pub(super) fn mismatch(
    context: &NativeCallContext,
    left: &Dynamic,
    right: &Dynamic,
) -> Box<EvalAltResult> {
    let [left, right] = [left, right].map(|value| value.type_name().to_owned());
    EvalAltResult::ErrorMismatchDataType(left, right, context.call_position()).into()
}
