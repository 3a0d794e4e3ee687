//! The cells of a row, as values of the language.

use num_rational::Rational64;
use rhai::{Array, Dynamic, Engine};

use crate::cells::Cell;
use crate::dice::bracketed;

/// The name of the type of an empty cell, as it appears in error messages.
pub(crate) const EMPTY_CELL: &str = "empty cell";
pub(crate) const TOO_LARGE: &str = "count beyond 64 bits";

/// No operation accepts this type, so any use of an empty cell is an error.
#[derive(Clone)]
struct EmptyCell;

/// No operation accepts this type either, so a count is never cut to fit.
#[derive(Clone)]
struct TooLarge;

/// Nor this one, which stands for a fraction, a die that has one, or a rounded decimal.
#[derive(Clone)]
struct NonInteger;

pub(crate) fn to_dynamic(cell: Cell) -> Dynamic {
    match cell {
        Cell::Empty => Dynamic::from(EmptyCell),
        Cell::Bool(truth) => truth.into(),
        Cell::Int(number) => number.into(),
        Cell::Big(number) => i64::try_from(number).map_or(Dynamic::from(TooLarge), Dynamic::from),
        Cell::Word(word) => word.into(),
        Cell::Text(text) => text.into(),
        Cell::Die(die) => faces(die.faces().iter().copied()),
        Cell::RealDie(die) if die.iter().all(Rational64::is_integer) => {
            faces(die.iter().map(Rational64::to_integer))
        }
        Cell::Sequence(sequence) => sequence.counts().collect(),
        Cell::Fraction(_) | Cell::RealDie(_) | Cell::Decimal(_) => Dynamic::from(NonInteger),
    }
}

/// Tags each face with its place, which lasts as long as the face is only copied.
fn faces(faces: impl Iterator<Item = i64>) -> Dynamic {
    let tagged = (1..).zip(faces).map(|(place, face)| {
        let mut face = Dynamic::from_int(face);
        face.set_tag(place);
        face
    });
    Dynamic::from_array(tagged.collect())
}

/// Whether these are the faces of a die of the row, or its first few.
pub(super) fn is_a_die(items: &Array) -> bool {
    !items.is_empty() && (1..).zip(items).all(|(place, item)| item.tag() == place)
}

/// Says why the language cannot use a cell that holds no integers.
pub(crate) fn why_unusable(cell: &Cell) -> Option<&'static str> {
    match cell {
        Cell::Decimal(_) => Some("is rounded"),
        Cell::Fraction(_) => Some("is a fraction"),
        Cell::RealDie(faces) if !faces.iter().all(Rational64::is_integer) => {
            Some("has a face that is a fraction")
        }
        _ => None,
    }
}

/// Spells a cell as a counterexample quotes it.
pub(crate) fn spelt(cell: &Cell) -> String {
    match cell {
        Cell::Empty => "(empty)".into(),
        Cell::Bool(truth) => truth.to_string(),
        Cell::Sequence(sequence) => bracketed(&sequence.counts().collect::<Vec<_>>()),
        _ => cell.to_string(),
    }
}

pub(super) fn register(engine: &mut Engine) {
    engine.register_type_with_name::<EmptyCell>(EMPTY_CELL);
    engine.register_type_with_name::<TooLarge>(TOO_LARGE);
    engine.register_type_with_name::<NonInteger>("non-integer");
}

/// Whether this stands for a value that the row does not have.
pub(crate) fn is_missing(value: &Dynamic) -> bool {
    value.is::<EmptyCell>() || value.is::<TooLarge>() || value.is::<NonInteger>() || value.is_unit()
}
