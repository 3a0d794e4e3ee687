//! The lines of a table as aligned text, CSV, Markdown, JSON, and a b-file of the OEIS.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use itertools::Itertools;
use num_bigint::BigInt;
use serde_json::Value;

use super::{Cell, Column};
use crate::base::{Result, guarded, printable};

pub fn text_head(columns: &[Column]) -> String {
    text_line(columns, columns.iter().map(|column| column.name.clone()))
}

pub fn text_row(columns: &[Column], cells: &[Cell]) -> String {
    text_line(columns, cells.iter().map(|cell| printable(&cell.to_string()).into()))
}

fn text_line(columns: &[Column], texts: impl Iterator<Item = String>) -> String {
    let line = columns.iter().zip(texts).map(|(column, text)| pad(column, &text)).join("  ");
    format!("{}\n", line.trim_end())
}

fn pad(column: &Column, text: &str) -> String {
    let width = column.width;
    if column.has_numbers { format!("{text:>width$}") } else { format!("{text:<width$}") }
}

/// Each line has a writer of its own, so its buffer is kept small. Longer lines still fit.
const BUFFER_BYTES: usize = 256;

pub fn csv_head(columns: &[Column]) -> String {
    csv_line(columns.iter().map(|column| &column.name))
}

pub fn csv_row(cells: &[Cell]) -> String {
    // The user's text is guarded, so that a spreadsheet does not take it for a formula.
    let field = |it: &Cell| if let Cell::Text(text) = it { guarded(text) } else { it.to_string() };
    csv_line(cells.iter().map(field))
}

fn csv_line(fields: impl Iterator<Item = impl AsRef<[u8]>>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(BUFFER_BYTES).from_writer(vec![]);
    writer.write_record(fields).expect("writing to memory cannot fail");
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("the fields are UTF-8")
}

pub fn markdown_head(columns: &[Column]) -> String {
    let names = columns.iter().map(|column| &column.name).join(" | ");
    let rules = columns.iter().map(|it| if it.has_numbers { "--:" } else { "---" }).join("|");
    format!("| {names} |\n|{rules}|\n")
}

pub fn markdown_row(cells: &[Cell]) -> String {
    format!("| {} |\n", cells.iter().map(markdown_cell).join(" | "))
}

fn markdown_cell(cell: &Cell) -> String {
    match cell {
        Cell::Text(_) | Cell::Sequence(_) => escape(&cell.to_string()),
        _ => cell.to_string(),
    }
}

fn escape(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '$' => format!("\\{c}"),
        _ => c.into(),
    };
    printable(text).chars().map(escape).join("")
}

/// From here on an integer is a string, as RFC 7493 advises: many readers would round or wrap it.
const INEXACT: u64 = 1 << 53;
pub const JSON_HEAD: &str = "[";
pub const JSON_FOOT: &str = "\n]\n";

/// Turns the names of the columns into keys, in quotes. Keys must differ, but the columns of a grid are
/// faces, which repeat, so those become `4`, `4#2`, `4#3`.
pub fn make_keys(columns: &mut [Column]) {
    let mut counts = HashMap::new();
    for Column { name, .. } in columns {
        let count = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        let key = if count > 1 { format!("{name}#{count}") } else { name.clone() };
        *name = Value::from(key).to_string();
    }
}

/// One row as an object, after whatever separates it from the row before.
pub fn json_row(columns: &[Column], cells: &[Cell], is_first: bool) -> String {
    let fields = columns.iter().zip(cells);
    let fields =
        fields.format_with(", ", |(it, cell), to| to(&format_args!("{}: {}", it.name, Json(cell))));
    format!("{}\n  {{{fields}}}", if is_first { "" } else { "," })
}

/// A cell as JSON. A number keeps its digits, which a library would put through floating point.
struct Json<'a>(&'a Cell);

impl Display for Json<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self.0 {
            Cell::Empty => out.write_str("null"),
            Cell::Int(number) if number.unsigned_abs() < INEXACT => number.fmt(out),
            Cell::Big(number) if number.bits() <= INEXACT.ilog2().into() => number.fmt(out),
            Cell::Decimal(..) => self.0.fmt(out),
            Cell::Bool(truth) => truth.fmt(out),
            Cell::Die(die) => json_list(die.faces().iter().copied(), out),
            Cell::RealDie(faces) => json_list(faces.iter().copied(), out),
            Cell::Sequence(sequence) => json_list(sequence.counts(), out),
            text => Value::from(text.to_string()).fmt(out),
        }
    }
}

fn json_list(items: impl Iterator<Item = impl Into<Cell>>, out: &mut Formatter) -> fmt::Result {
    write!(out, "[{}]", items.format_with(", ", |item, to| to(&Json(&item.into()))))
}

/// Refuses any number of `columns` but two, an index and a value. The table has all the `known` ones.
pub fn require_two(columns: usize, known: &[&str]) -> Result<()> {
    let remedy = format!("choose them with --columns from {}", known.join(", "));
    ensure!(columns == 2, "a b-file has two columns, the index and the value; {remedy}");
    Ok(())
}

/// The lines of one b-file, whose index rises by one.
#[derive(Default)]
pub struct BFile {
    last_index: Option<BigInt>,
}

impl BFile {
    pub fn next(&mut self, columns: &[Column], cells: &[Cell]) -> Result<String> {
        let index = integer(&columns[0], &cells[0])?;
        let value = integer(&columns[1], &cells[1])?;
        if let Some(last) = self.last_index.replace(index.clone()).filter(|last| last + 1 != index)
        {
            let fault = format!("{} goes from {last} to {index}", columns[0].name);
            let remedy = "select one row for each index";
            bail!("the index of a b-file must rise by one, but {fault}; {remedy}");
        }
        Ok(format!("{index} {value}\n"))
    }
}

fn integer(column: &Column, cell: &Cell) -> Result<BigInt> {
    let found = match cell {
        Cell::Int(number) => return Ok((*number).into()),
        Cell::Big(number) => return Ok(number.clone()),
        Cell::Empty => "an empty cell".into(),
        _ => printable(&cell.to_string()).into_owned(),
    };
    bail!("a b-file holds only integers, but {} has {found}", column.name)
}
