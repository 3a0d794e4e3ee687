//! Dice that stand in columns, and grow by a face with each row.

use num_rational::Rational64;

use super::draft::{Draft, too_many_faces};
use super::fault;
use crate::base::{Error, Result, grouped};
use crate::dice::MAX_FACES;

/// No die is whole before the last row, so all are kept in memory.
const MAX_CELLS: usize = 20_000_000;

#[derive(Default)]
pub(super) struct Columns {
    pub dice: Vec<Draft>,
    rows: usize,
}

impl Columns {
    pub fn named<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let named = |name: &str| Draft { name: Some(name.into()), ..Draft::default() };
        Self { dice: names.map(named).collect(), rows: 0 }
    }

    /// Adds a row. A column may end before its neighbours, but it may have no gap.
    pub fn push(&mut self, row: Vec<Option<Rational64>>, place: &str) -> Result<()> {
        if self.dice.len() < row.len() {
            self.dice.resize_with(row.len(), Draft::default);
        }
        if self.rows == MAX_FACES {
            return Err(fault(place, &too_many_faces()));
        }
        if self.dice.len() * (self.rows + 1) > MAX_CELLS {
            return Err(Error::Limit(format!(
                "{place}: dice in columns take at most {} cells; put a die in each row",
                grouped(MAX_CELLS)
            )));
        }
        for (column, (die, face)) in (1_usize..).zip(self.dice.iter_mut().zip(row)) {
            let Some(face) = face else { continue };
            if die.numbers.len() < self.rows {
                return Err(fault(
                    place,
                    &format!("die {column} has an empty cell above this row"),
                ));
            }
            die.numbers.push(face);
        }
        self.rows += 1;
        Ok(())
    }
}
