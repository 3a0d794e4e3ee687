//! The columns that follow from a row's other columns, and are computed only for whoever asks.

use num_rational::{BigRational, Rational64};

use super::{Cell, Column, Record, columns};
use crate::dice::{Die, Sequence};

const COLUMNS: &[Column] = columns![faces, sum, sequence: Sequence, capped: Truth];
/// The columns that each of those follows from.
const SOURCES: [&[&str]; 4] = [&["die"], &["die"], &["die", "min_face"], &["max_face"]];

/// A table's `own` columns, and then those that it gains.
pub(crate) fn after(own: &[Column]) -> Vec<Column> {
    let has = |name: &str| own.iter().any(|column| column.name == name);
    let gained = COLUMNS.iter().zip(SOURCES).filter_map(|(column, sources)| {
        (!has(&column.name) && sources.iter().all(|source| has(source))).then_some(column)
    });
    own.iter().chain(gained).cloned().collect()
}

/// The cell of a gained column.
pub(crate) fn cell(column: &str, row: &(impl Record + ?Sized)) -> Cell {
    if column == "capped" {
        return (row.cell("max_face") != Cell::Empty).into();
    }
    match (column, row.cell("die")) {
        ("faces", Cell::Die(die)) => die.faces().len().into(),
        ("faces", Cell::RealDie(faces)) => faces.len().into(),
        ("sum", Cell::Die(die)) => die.sum().into(),
        ("sum", Cell::RealDie(faces)) => sum(&faces).into(),
        ("sequence", die) => sequence(die, row.cell("min_face")).into(),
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
