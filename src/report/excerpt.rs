//! The first rows of a stored table. A report is for reading, and the run has the rest.

use std::path::Path;

use crate::base::{Result, grouped};
use crate::output::Cell;
use crate::store::{Reader, Row};

/// About fifty pages.
const MAX_ROWS: usize = 2500;
/// A limit on all cells together, as dice can be very long.
const MAX_CHARACTERS: usize = 100_000;

pub(super) struct Excerpt {
    pub name: &'static str,
    pub caption: &'static str,
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<Cell>>,
    /// The sentences under the table.
    pub notes: Vec<String>,
    /// How many rows are shown, if not all are.
    pub shortfall: Option<String>,
}

impl Excerpt {
    /// Shows every row of a table to `visit`, and keeps the cells that it gives for the first ones.
    pub fn read<R: Row>(
        folder: &Path,
        caption: &'static str,
        header: &'static str,
        mut visit: impl FnMut(R) -> Vec<Cell>,
    ) -> Result<Self> {
        let (mut rows, mut all, mut characters) = (Vec::new(), 0, 0);
        for row in Reader::<R>::open(&folder.join(R::FILE))? {
            let cells = visit(row?);
            all += 1;
            if rows.len() < MAX_ROWS && characters < MAX_CHARACTERS {
                characters += cells.iter().map(|cell| cell.to_string().len()).sum::<usize>();
                rows.push(cells);
            }
        }
        let shortfall = (rows.len() < all).then(|| {
            format!("the first {} of the {} rows of {}", grouped(rows.len()), grouped(all), R::FILE)
        });
        let notes = Vec::from_iter(shortfall.iter().map(|rows| format!("These are only {rows}.")));
        let name = R::FILE.trim_end_matches(".csv");
        Ok(Self { name, caption, columns: header.split(',').collect(), rows, notes, shortfall })
    }

    /// Leaves out the columns that `is_needless` finds so, given their cells.
    pub fn drop_columns(&mut self, is_needless: impl Fn(&str, &[&Cell]) -> bool) {
        for column in (0..self.columns.len()).rev() {
            let cells: Vec<_> = self.rows.iter().map(|row| &row[column]).collect();
            if is_needless(self.columns[column], &cells) {
                self.columns.remove(column);
                for row in &mut self.rows {
                    row.remove(column);
                }
            }
        }
    }
}
