//! Tables as Markdown.

use itertools::Itertools;

use super::Cell;
use super::column::Column;
use crate::base::printable;

pub(super) fn head(columns: &[Column]) -> String {
    let names = columns.iter().map(|column| &column.name).join(" | ");
    let rules =
        columns.iter().map(|column| if column.has_numbers { "--:" } else { "---" }).join("|");
    format!("| {names} |\n|{rules}|\n")
}

pub(super) fn row(cells: &[Cell]) -> String {
    format!("| {} |\n", cells.iter().map(cell).join(" | "))
}

fn cell(cell: &Cell) -> String {
    match cell {
        Cell::Text(_) | Cell::Sequence(_) => escape(&cell.to_string()),
        _ => cell.to_string(),
    }
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '$' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}
