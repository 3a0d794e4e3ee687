//! The columns that follow from a row's die, and are computed only for whoever asks.

use num_rational::{BigRational, Rational64};

use super::Cell;
use crate::dice::{Die, Sequence};

/// Each column, and those that it follows from.
const COLUMNS: [(&str, &[&str]); 3] =
    [("faces", &["die"]), ("sum", &["die"]), ("sequence", &["die", "min_face"])];

/// The columns that a table gains beside its `own`.
pub(crate) fn columns<'a>(own: &[&'a str]) -> impl Iterator<Item = &'a str> {
    let is_gained = |(name, sources): &(&str, &[&str])| {
        !own.contains(name) && sources.iter().all(|source| own.contains(source))
    };
    COLUMNS.into_iter().filter(is_gained).map(|(name, _)| name)
}

/// The cell of such a `column`, in the row whose `own` cells are found by name.
pub(crate) fn cell(column: &str, own: impl Fn(&str) -> Cell) -> Cell {
    match (column, own("die")) {
        ("faces", Cell::Die(die)) => die.faces().len().into(),
        ("faces", Cell::RealDie(faces)) => faces.len().into(),
        ("sum", Cell::Die(die)) => die.sum().into(),
        ("sum", Cell::RealDie(faces)) => sum(&faces).into(),
        ("sequence", die) => sequence(die, own("min_face")).into(),
        _ => Cell::Empty,
    }
}

fn sum(faces: &[Rational64]) -> BigRational {
    faces.iter().map(|face| BigRational::new((*face.numer()).into(), (*face.denom()).into())).sum()
}

/// Only integers have a sequence.
fn sequence(die: Cell, min_face: Cell) -> Option<Sequence> {
    let Cell::Int(min_face) = min_face else { return None };
    let die = match die {
        Cell::Die(die) => die,
        Cell::RealDie(faces) if faces.iter().all(Rational64::is_integer) => {
            Die::new(faces.iter().map(Rational64::to_integer)).ok()?
        }
        _ => return None,
    };
    Sequence::new(&die, min_face).ok()
}
