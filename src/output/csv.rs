//! Tables as CSV, with LF line ends and quotes only where they are needed.

use super::Cell;
use super::column::Column;
use crate::base::guarded;

/// Each line has a writer of its own, so its buffer is kept small. Longer lines still fit.
const BUFFER_BYTES: usize = 256;

pub(super) fn head(columns: &[Column]) -> String {
    line(columns.iter().map(|column| &column.name))
}

pub(super) fn row(cells: &[Cell]) -> String {
    line(cells.iter().map(field))
}

/// The user's text is guarded, so that a spreadsheet does not take it for a formula.
fn field(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) => guarded(text),
        _ => cell.to_string(),
    }
}

fn line(fields: impl Iterator<Item = impl AsRef<[u8]>>) -> String {
    let mut writer =
        csv::WriterBuilder::new().buffer_capacity(BUFFER_BYTES).from_writer(Vec::new());
    writer.write_record(fields).expect("writing to memory cannot fail");
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("the fields are UTF-8")
}
