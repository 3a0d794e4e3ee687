//! One row of CSV outside a table.

use super::{Cell, csv};

pub(crate) fn csv_line(row: &[Cell]) -> String {
    csv::row(row)
}
