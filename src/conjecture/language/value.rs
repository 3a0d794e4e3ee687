//! The cells of a row, as values of the language.

use std::fmt::{self, Display};

use rhai::{Dynamic, Engine};

use crate::dice::{Die, Sequence, bracketed};

/// The name of the type of an empty cell, as it appears in error messages.
pub(crate) const EMPTY_CELL: &str = "empty cell";

/// What a variable holds.
pub(crate) enum Value {
    Empty,
    Bool(bool),
    Int(i64),
    /// A count of dice may be too large for the language.
    Count(u128),
    Text(String),
    Die(Die),
    Sequence(Sequence),
}

/// No operation accepts this type, so any use of an empty cell is an error.
#[derive(Clone)]
struct EmptyCell;

/// No operation accepts this type either, so a count is never cut to fit.
#[derive(Clone)]
struct TooLarge;

impl From<Value> for Dynamic {
    fn from(value: Value) -> Self {
        match value {
            Value::Empty => Self::from(EmptyCell),
            Value::Bool(truth) => truth.into(),
            Value::Int(number) => number.into(),
            Value::Count(count) => i64::try_from(count).map_or(Self::from(TooLarge), Self::from),
            Value::Text(text) => text.into(),
            Value::Die(die) => die.faces().into(),
            Value::Sequence(sequence) => sequence.counts().collect(),
        }
    }
}

impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => out.write_str("(empty)"),
            Self::Bool(truth) => truth.fmt(out),
            Self::Int(number) => number.fmt(out),
            Self::Count(count) => count.fmt(out),
            Self::Text(text) => text.fmt(out),
            Self::Die(die) => die.fmt(out),
            Self::Sequence(sequence) => bracketed(&sequence.counts().collect::<Vec<_>>()).fmt(out),
        }
    }
}

pub(super) fn register(engine: &mut Engine) {
    engine.register_type_with_name::<EmptyCell>(EMPTY_CELL);
    engine.register_type_with_name::<TooLarge>("count beyond 64 bits");
}

/// Whether this stands for a value that the row does not have.
pub(super) fn is_missing(value: &Dynamic) -> bool {
    value.is::<EmptyCell>() || value.is::<TooLarge>() || value.is_unit()
}
