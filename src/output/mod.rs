//! A table that is written row by row, in any of the formats.

mod formats;
pub mod latex;

use std::io::Write;

use self::latex::Tabular;
use crate::base::{At, Result, printable};
use crate::cells::Cell;

/// The rows from which text and LaTeX choose their layout; the rest is streamed. A b-file is
/// refused before it starts if the fault is in these.
const PREVIEW_ROWS: usize = 1000;

/// What an I/O error names in place of a file.
const OUTPUT: &str = "the output";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Csv,
    Json,
    Markdown,
    Latex,
    Bfile,
}

impl Format {
    /// Refuses to write so many `columns` if the format cannot. The table has all the `known` ones.
    pub fn require_writable(self, columns: usize, known: &[&str]) -> Result<()> {
        if self == Self::Bfile { formats::require_two(columns, known) } else { Ok(()) }
    }

    /// How many rows must be seen before the head can be written.
    fn preview_rows(self) -> usize {
        match self {
            Self::Text | Self::Bfile => PREVIEW_ROWS,
            // Only a further row shows that the table is not whole.
            Self::Latex => PREVIEW_ROWS + 1,
            Self::Csv | Self::Json | Self::Markdown => 1,
        }
    }
}

/// A table on its way to `out`, row by row. Nothing is written before the first row, so an error
/// that comes earlier leaves no half table behind.
pub struct Table<W: Write> {
    out: W,
    format: Format,
    columns: Vec<Column>,
    are_chosen: bool,
    /// The rows that are held back until the head is written. Afterwards this is `None`.
    preview: Option<Vec<Vec<Cell>>>,
    rows_written: usize,
    /// The text that closes the table.
    foot: String,
    bfile: formats::BFile,
    latex: Option<Tabular>,
}

impl<W: Write> Table<W> {
    /// LaTeX leaves out no column if they `are_chosen` by the user.
    pub fn new(out: W, format: Format, names: &[impl AsRef<str>], are_chosen: bool) -> Self {
        let columns = names.iter().map(|name| Column::new(name.as_ref())).collect();
        let (preview, (rows_written, foot, bfile, latex)) = (Some(Vec::new()), Default::default());
        Self { out, format, columns, are_chosen, preview, rows_written, foot, bfile, latex }
    }

    pub fn push(&mut self, row: Vec<Cell>) -> Result<()> {
        assert_eq!(row.len(), self.columns.len(), "a row has a cell for each column");
        let Some(preview) = &mut self.preview else { return self.write_row(&row) };
        preview.push(row);
        if preview.len() < self.format.preview_rows() { Ok(()) } else { self.end_preview() }
    }

    /// Writes the rows that are waiting. Only LaTeX still holds its first rows back, so that its
    /// bytes never depend on timing.
    pub fn flush(&mut self) -> Result<()> {
        if self.format != Format::Latex && self.preview.as_ref().is_some_and(|it| !it.is_empty()) {
            self.end_preview()?;
        }
        self.out.flush().at(OUTPUT)
    }

    pub fn finish(mut self) -> Result<()> {
        self.end_preview()?;
        self.out.write_all(self.foot.as_bytes()).at(OUTPUT)?;
        self.out.flush().at(OUTPUT)
    }

    /// Fits the columns to the rows that were held back, and writes the head and those rows.
    fn end_preview(&mut self) -> Result<()> {
        let Some(preview) = self.preview.take() else { return Ok(()) };
        preview.iter().for_each(|row| self.fit(row));
        let (mut head, foot) = match self.format {
            Format::Text => (formats::text_head(&self.columns), ""),
            Format::Csv => (formats::csv_head(&self.columns), ""),
            Format::Json => {
                formats::make_keys(&mut self.columns);
                (formats::JSON_HEAD.into(), formats::JSON_FOOT)
            }
            Format::Markdown => (formats::markdown_head(&self.columns), ""),
            Format::Latex => {
                // A later row may vary in any column.
                let keeps_all = self.are_chosen || preview.len() > PREVIEW_ROWS;
                let names: Vec<_> = self.columns.iter().map(|column| &*column.name).collect();
                let table = self.latex.insert(Tabular::new(&names, &preview, keeps_all, &[]));
                (table.head.clone(), table.foot.as_str())
            }
            Format::Bfile => (String::new(), ""),
        };
        self.foot = foot.into();
        for row in &preview {
            head += &self.line(row)?;
        }
        self.out.write_all(head.as_bytes()).at(OUTPUT)
    }

    fn fit(&mut self, row: &[Cell]) {
        self.columns.iter_mut().zip(row).for_each(|(column, cell)| column.fit(cell));
    }

    fn write_row(&mut self, row: &[Cell]) -> Result<()> {
        // A preview that was cut short has not seen how wide the columns get.
        if self.format == Format::Text && self.rows_written < PREVIEW_ROWS {
            self.fit(row);
        }
        let line = self.line(row)?;
        self.out.write_all(line.as_bytes()).at(OUTPUT)
    }

    fn line(&mut self, row: &[Cell]) -> Result<String> {
        let line = match self.format {
            Format::Text => formats::text_row(&self.columns, row),
            Format::Csv => formats::csv_row(row),
            Format::Json => formats::json_row(&self.columns, row, self.rows_written == 0),
            Format::Markdown => formats::markdown_row(row),
            Format::Latex => self.latex.as_ref().expect("the head is written").row(row),
            Format::Bfile => self.bfile.next(&self.columns, row)?,
        };
        self.rows_written += 1;
        Ok(line)
    }
}

/// The longest cell that widens its column, so one enormous die cannot stretch every other row.
const MAX_WIDTH: usize = 400;

struct Column {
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
