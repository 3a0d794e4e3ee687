//! A condition as one edition of the language evaluates it.

use rhai::{AST, Dynamic, Engine, EvalAltResult, Scope};

use super::language::{self, EMPTY_CELL, TOO_LARGE};
use super::syntax::insertions::Insertions;
use crate::cells::Cell;

#[derive(Clone)]
pub(super) struct Script {
    pub engine: &'static Engine,
    pub tree: AST,
    pub insertions: Insertions,
}

/// The reason why a condition could not be evaluated on a row.
pub(super) struct Failure {
    pub cause: String,
    pub blame: Blame,
}

#[derive(PartialEq)]
pub(super) enum Blame {
    Text,
    /// The row's values, as for an overflow or an index out of range.
    Values,
    /// Too many steps or too much memory, which other values may not need.
    Limit,
}

impl Script {
    /// Gives the result, and a warning if it may not be the one meant.
    pub fn evaluate<'a>(
        &self,
        values: impl Iterator<Item = (&'a str, Cell)>,
    ) -> (Result<bool, Failure>, Option<String>) {
        let mut scope = Scope::new();
        for (name, value) in values {
            scope.push_constant_dynamic(name, language::to_dynamic(value));
        }
        let (result, notes) = language::with_notes(|| {
            self.engine.eval_ast_with_scope::<Dynamic>(&mut scope, &self.tree)
        });
        let outcome = match (notes.error, result) {
            (Some(error), _) | (None, Err(error)) => Err(self.explain(*error)),
            (None, Ok(value)) => value.as_bool().map_err(|kind| {
                let kind = self.engine.map_type_name(kind);
                let cause = format!("the result is not true or false but of type {kind}");
                Failure { cause, blame: Blame::Text }
            }),
        };
        (outcome, notes.warning)
    }

    fn explain(&self, mut error: EvalAltResult) -> Failure {
        use EvalAltResult::*;
        let place = self.insertions.undo(error.take_position());
        let blame = match error {
            ErrorInFunctionCall(_, _, inner, _) => return self.explain(*inner),
            ErrorTerminated(..) | ErrorTooManyOperations(_) => Blame::Limit,
            ErrorArithmetic(..) | ErrorArrayBounds(..) | ErrorRuntime(..) => Blame::Values,
            _ => Blame::Text,
        };
        let cause = match error {
            ErrorTerminated(reason, _) => reason.to_string(),
            ErrorCustomSyntax(cause, ..) => cause,
            ErrorMismatchDataType(one, other, _) => {
                match [&one, &other].map(|name| self.engine.map_type_name(name)) {
                    [EMPTY_CELL, _] | [_, EMPTY_CELL] => format!(
                        "it uses an {EMPTY_CELL}; keep such rows out, as `capped` does for max_face"
                    ),
                    [TOO_LARGE, _] | [_, TOO_LARGE] => format!("it uses a {TOO_LARGE}"),
                    [one, other] => format!("the types {one} and {other} do not go together"),
                }
            }
            ErrorBitFieldBounds(..) => {
                "a number has no items to index; the faces of a die are in the array `die`".into()
            }
            ErrorStringBounds(..) => {
                "a string has no items to index; use `starts_with` or `sub_string`".into()
            }
            ErrorAssignmentToConstant(name, _) => {
                format!("`{name}` is constant; to compare it, write ==")
            }
            ErrorDataRace(..) => {
                "a closure uses the array that its method is changing; give it a copy".into()
            }
            ErrorFunctionNotFound(call, _) if call.starts_with("anon$") => {
                "a closure has too few or too many parameters".into()
            }
            error => error.to_string(),
        };
        Failure { cause: if place.is_none() { cause } else { format!("{cause} ({place})") }, blame }
    }
}
