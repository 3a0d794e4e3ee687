//! Tables as aligned text for a terminal.

use itertools::Itertools;

use super::Cell;
use super::column::Column;
use crate::base::printable;

pub(super) fn head(columns: &[Column]) -> String {
    line(columns, columns.iter().map(|column| column.name.clone()))
}

pub(super) fn row(columns: &[Column], cells: &[Cell]) -> String {
    line(columns, cells.iter().map(|cell| printable(&cell.to_string()).into()))
}

fn line(columns: &[Column], texts: impl Iterator<Item = String>) -> String {
    let line = columns.iter().zip(texts).map(|(column, text)| pad(column, &text)).join("  ");
    format!("{}\n", line.trim_end())
}

fn pad(column: &Column, text: &str) -> String {
    let width = column.width;
    if column.has_numbers { format!("{text:>width$}") } else { format!("{text:<width$}") }
}
