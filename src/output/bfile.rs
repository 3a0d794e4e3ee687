//! Tables as b-files of the OEIS: on each line an index, one space, and a value.

use num_bigint::BigInt;

use super::Cell;
use super::column::Column;
use crate::base::{Error, Result};

/// Refuses any number of `columns` but two, an index and a value. The table has all the `known` ones.
pub(super) fn require_two(columns: usize, known: &[&str]) -> Result<()> {
    if columns == 2 {
        return Ok(());
    }
    Err(Error::Input(format!(
        "a b-file has two columns, the index and the value; choose them with --columns from {}",
        known.join(", ")
    )))
}

/// The lines of one b-file, whose index rises by one.
#[derive(Default)]
pub(super) struct Lines {
    last_index: Option<BigInt>,
}

impl Lines {
    pub fn next(&mut self, columns: &[Column], cells: &[Cell]) -> Result<String> {
        let index = integer(&columns[0], &cells[0])?;
        let value = integer(&columns[1], &cells[1])?;
        if let Some(last) = self.last_index.replace(index.clone())
            && &last + 1 != index
        {
            return Err(Error::Input(format!(
                "the index of a b-file must rise by one, but {} goes from {last} to {index}; \
                 select one row for each index",
                columns[0].name
            )));
        }
        Ok(format!("{index} {value}\n"))
    }
}

fn integer(column: &Column, cell: &Cell) -> Result<BigInt> {
    let found = match cell {
        Cell::Int(number) => return Ok((*number).into()),
        Cell::Big(number) => return Ok(number.clone()),
        Cell::Empty => "an empty cell".into(),
        _ => crate::base::printable(&cell.to_string()).into_owned(),
    };
    Err(Error::Input(format!("a b-file holds only integers, but {} has {found}", column.name)))
}
