//! Tables as a JSON array, with one object on each line.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::ser::{Error, Serialize, Serializer};
use serde_json::ser::Formatter;
use serde_json::value::RawValue;

use super::Cell;
use super::column::Column;

/// From here on an integer is a string, as RFC 7493 advises: many readers would round or wrap it.
const INEXACT: u64 = 1 << 53;
pub(super) const HEAD: &str = "[";
pub(super) const FOOT: &str = "\n]\n";

/// Renames repeated columns `4`, `4#2`, `4#3`. Keys must differ, but the columns of a grid are
/// faces, which repeat.
pub(super) fn number_repeated_names(columns: &mut [Column]) {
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
pub(super) fn row(columns: &[Column], cells: &[Cell], is_first: bool) -> String {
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
