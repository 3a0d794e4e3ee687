//! The lines of a table as aligned text, CSV, Markdown, JSON, and a b-file of the OEIS.

use std::collections::HashMap;
use std::io::{self, Write};

use itertools::Itertools;
use num_bigint::BigInt;
use serde::ser::{Error as _, Serialize, Serializer};
use serde_json::ser::Formatter;
use serde_json::value::RawValue;

use super::{Cell, Column};
use crate::base::{Error, Result, guarded, printable};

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
    csv_line(cells.iter().map(field))
}

/// The user's text is guarded, so that a spreadsheet does not take it for a formula.
fn field(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) => guarded(text),
        _ => cell.to_string(),
    }
}

fn csv_line(fields: impl Iterator<Item = impl AsRef<[u8]>>) -> String {
    let mut writer =
        csv::WriterBuilder::new().buffer_capacity(BUFFER_BYTES).from_writer(Vec::new());
    writer.write_record(fields).expect("writing to memory cannot fail");
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("the fields are UTF-8")
}

pub fn markdown_head(columns: &[Column]) -> String {
    let names = columns.iter().map(|column| &column.name).join(" | ");
    let rules =
        columns.iter().map(|column| if column.has_numbers { "--:" } else { "---" }).join("|");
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

/// From here on an integer is a string, as RFC 7493 advises: many readers would round or wrap it.
const INEXACT: u64 = 1 << 53;
pub const JSON_HEAD: &str = "[";
pub const JSON_FOOT: &str = "\n]\n";

/// Renames repeated columns `4`, `4#2`, `4#3`. Keys must differ, but the columns of a grid are
/// faces, which repeat.
pub fn number_repeated_names(columns: &mut [Column]) {
    let mut counts = HashMap::new();
    for column in columns {
        let count = counts.entry(column.name.clone()).or_insert(0);
        *count += 1;
        if *count > 1 {
            column.name = format!("{}#{count}", column.name);
        }
    }
}

/// One row as an object, after whatever separates it from the row before.
pub fn json_row(columns: &[Column], cells: &[Cell], is_first: bool) -> String {
    let mut line = Vec::from(if is_first { "\n  " } else { ",\n  " });
    let keys = columns.iter().map(|column| &column.name);
    serde_json::Serializer::with_formatter(&mut line, Spaced)
        .collect_map(keys.zip(cells.iter().map(Json)))
        .expect("every cell has a JSON form");
    String::from_utf8(line).expect("JSON is UTF-8")
}

/// A cell as a JSON value.
struct Json<'a>(&'a Cell);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Cell::Empty => out.serialize_none(),
            Cell::Int(number) if number.unsigned_abs() < INEXACT => out.serialize_i64(*number),
            Cell::Big(number) if number.bits() <= INEXACT.ilog2().into() => raw(number, out),
            Cell::Int(_) | Cell::Big(_) => out.collect_str(self.0),
            Cell::Decimal(..) => raw(self.0, out),
            Cell::Bool(truth) => out.serialize_bool(*truth),
            Cell::Fraction(_) | Cell::Word(_) | Cell::Text(_) => out.collect_str(self.0),
            Cell::Die(die) => list(die.faces(), out),
            Cell::RealDie(faces) => list(faces, out),
            Cell::Sequence(sequence) => out.collect_seq(sequence.counts()),
        }
    }
}

/// serde has no exact type for a decimal, so the digits are passed on as they are.
fn raw<S: Serializer>(number: &impl ToString, out: S) -> Result<S::Ok, S::Error> {
    RawValue::from_string(number.to_string()).map_err(S::Error::custom)?.serialize(out)
}

fn list<S: Serializer>(faces: &[impl Copy + Into<Cell>], out: S) -> Result<S::Ok, S::Error> {
    let faces: Vec<Cell> = faces.iter().map(|&face| face.into()).collect();
    out.collect_seq(faces.iter().map(Json))
}

/// Keeps a value on one line, with a space after each comma and colon.
struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if first { Ok(()) } else { out.write_all(b", ") }
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if first { Ok(()) } else { out.write_all(b", ") }
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

/// Refuses any number of `columns` but two, an index and a value. The table has all the `known` ones.
pub fn require_two(columns: usize, known: &[&str]) -> Result<()> {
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
pub struct BFile {
    last_index: Option<BigInt>,
}

impl BFile {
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
