//! What the layout of a table needs to know about a column.

use super::Cell;
use crate::base::printable;

/// The longest cell that widens its column, so one enormous die cannot stretch every other row.
const MAX_WIDTH: usize = 400;

pub(super) struct Column {
    pub name: String,
    pub width: usize,
    pub has_numbers: bool,
}

impl Column {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), width: name.len(), has_numbers: false }
    }

    /// Makes room for `cell`, and notes its kind.
    pub fn fit(&mut self, cell: &Cell) {
        let width = printable(&cell.to_string()).chars().count();
        if width <= MAX_WIDTH {
            self.width = self.width.max(width);
        }
        self.has_numbers |= cell.is_number();
    }
}
