//! Reads a run's own tables, strictly: anything unexpected is damage, at a known line.
//!
//! A table is read row by row, or a collective at a time. Each value has one spelling, so two rows are
//! equal just if their lines are, and a line's key needs parsing only where it changes.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::str::{FromStr, Split};

use flate2::read::MultiGzDecoder;

use super::checksums::present;
use super::rows::Row;
use crate::base::{At, Error, Result};
use crate::dice::{Bounds, Collective, Die};

/// A length that no row of a table reaches.
const MAX_LINE: u64 = 1 << 20;
const BUFFER: usize = 1 << 16;
/// The number of cells in a key, which names a row's collective.
pub const KEY_CELLS: usize = 4;

/// A row with no quotes. It displays as its line, without the line feed.
pub trait PlainRow: Row + Sized + PartialEq + Display {
    /// Takes the row's cells from the left. The error names the cell that cannot be read.
    fn take(cells: &mut Cells) -> Result<Self, String>;

    fn parse(line: &[u8]) -> Result<Self, String> {
        let mut cells = Cells::of(line, Self::HEADER)?;
        let row = Self::take(&mut cells)?;
        cells.cells.next().map_or(Ok(row), |_| Err("the row has too many cells".into()))
    }

    /// Opens the table of these rows in a finished run.
    fn table(folder: &Path) -> Result<Reader<Self>> {
        Reader::open(&folder.join(Self::FILE))
    }
}

pub struct Reader<R> {
    path: PathBuf,
    source: BufReader<Box<dyn Read + Send>>,
    /// The number of the line that was read last, or found missing, counted from 1.
    pub number: u64,
    /// That line with its line feed, or nothing at the end of the file.
    line: Vec<u8>,
    is_taken: bool,
    /// The last collective that was looked at, and the start of its lines.
    key: Option<(Collective, Vec<u8>)>,
    rows: PhantomData<R>,
}

impl<R: PlainRow> Reader<R> {
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(path, Box::new(present(path, File::open(path))?))
    }

    /// Reads past the header. A compressed table is unpacked on the way.
    pub fn new(path: &Path, file: Box<dyn Read + Send>) -> Result<Self> {
        let is_packed = path.to_string_lossy().trim_end_matches(".part").ends_with(".gz");
        let file = if is_packed { Box::new(MultiGzDecoder::new(file)) } else { file };
        let source = BufReader::with_capacity(BUFFER, file);
        let (path, line, rows) = (path.to_owned(), Vec::new(), PhantomData);
        let mut reader = Self { path, source, number: 0, line, is_taken: true, key: None, rows };
        let has_header = reader.next_line()? == Some(format!("{}\n", R::HEADER).as_bytes());
        ensure!(has_header, reader.damaged(format!("the header should read `{}`", R::HEADER)));
        Ok(reader)
    }

    pub fn damaged(&self, reason: impl ToString) -> Error {
        Error::damaged(&self.path, Some(self.number), reason)
    }

    /// Appends the next line as it stands, for another thread to parse. It must be there.
    pub fn append_line(&mut self, out: &mut Vec<u8>) -> Result<()> {
        ensure!(self.has_line()?, self.damaged("the table ends here, before its last die"));
        out.extend_from_slice(self.next_line()?.unwrap_or_default());
        Ok(())
    }

    pub fn require_end(&mut self) -> Result<()> {
        let reason = "this row comes after the last one that belongs in the table";
        if self.has_line()? { Err(self.damaged(reason)) } else { Ok(()) }
    }

    /// Tells which collective has the next line, unless the table has ended.
    pub fn next_collective(&mut self) -> Result<Option<Collective>> {
        let last = self.key.as_ref().map(|key| key.0);
        if !self.has_line()? {
            return Ok(None);
        } else if self.key.as_ref().is_some_and(|key| self.line.starts_with(&key.1)) {
            return Ok(last);
        }
        let own = Cells::of(&self.line, R::HEADER).and_then(|mut cells| cells.collective());
        let own = own.map_err(|reason| self.damaged(reason))?;
        ensure!(last < Some(own), self.damaged("this row is out of order"));
        let key = self.line.split_inclusive(|&byte| byte == b',').take(KEY_CELLS);
        self.key = Some((own, key.flatten().copied().collect()));
        Ok(Some(own))
    }

    /// Passes over the lines of all earlier collectives.
    pub fn skip_to(&mut self, collective: Collective) -> Result<()> {
        while self.next_collective()?.is_some_and(|own| own < collective) {
            self.is_taken = true;
        }
        Ok(())
    }

    /// Takes the next line, if it is of this collective.
    pub fn line_of(&mut self, collective: Collective) -> Result<Option<&[u8]>> {
        if self.next_collective()? == Some(collective) { self.next_line() } else { Ok(None) }
    }

    pub fn row_of(&mut self, collective: Collective) -> Result<Option<R>> {
        let row = self.line_of(collective)?.map(R::parse).transpose();
        row.map_err(|reason| self.damaged(reason))
    }

    pub fn next_row(&mut self) -> Result<Option<R>> {
        self.next_line()?.map(R::parse).transpose().map_err(|reason| self.damaged(reason))
    }

    fn next_line(&mut self) -> Result<Option<&[u8]>> {
        self.is_taken = self.has_line()?;
        Ok(self.is_taken.then_some(&self.line))
    }

    /// Reads on if the last line was taken, and says whether a line is waiting.
    fn has_line(&mut self) -> Result<bool> {
        if std::mem::take(&mut self.is_taken) {
            self.line.clear();
            self.number += 1;
            let read = self.source.by_ref().take(MAX_LINE).read_until(b'\n', &mut self.line);
            // A broken line is never handed out.
            self.is_taken = read.is_err() || self.line.last().is_some_and(|&end| end != b'\n');
            match read {
                Ok(_) if !self.is_taken => {}
                Ok(_) => bail!(self.damaged("the line is cut off")),
                Err(error) if error.raw_os_error().is_some() => return Err(error).at(&self.path),
                Err(error) => bail!(self.damaged(format!("cannot unpack it: {error}"))),
            }
        }
        Ok(!self.line.is_empty())
    }
}

impl<R: PlainRow> Iterator for Reader<R> {
    type Item = Result<R>;

    fn next(&mut self) -> Option<Result<R>> {
        self.next_row().transpose()
    }
}

/// The cells of a line that has no quotes. Each value has one spelling, and no other is read.
pub struct Cells<'a> {
    header: &'static str,
    /// On short cells, splitting at a list of characters is quicker than at a single one.
    cells: Split<'a, [char; 1]>,
    taken: usize,
}

impl<'a> Cells<'a> {
    fn of(line: &'a [u8], header: &'static str) -> Result<Self, String> {
        let line = str::from_utf8(line).map_err(|_| "cannot read the row, as it is not UTF-8")?;
        Ok(Self { header, cells: line.trim_end_matches('\n').split([',']), taken: 0 })
    }

    pub(super) fn read<T>(&mut self, parse: impl Fn(&'a str) -> Option<T>) -> Result<T, String> {
        self.taken += 1;
        let column = || self.header.split(',').nth(self.taken - 1).unwrap_or_default();
        let cell =
            self.cells.next().ok_or_else(|| format!("the row ends before its {}", column()))?;
        parse(cell).ok_or_else(|| format!("cannot read the {} `{}`", column(), cell.escape_debug()))
    }

    pub(super) fn value<T: FromStr>(&mut self) -> Result<T, String> {
        self.read(strictly)
    }

    pub(super) fn optional<T: FromStr>(&mut self) -> Result<Option<T>, String> {
        self.read(|cell| if cell.is_empty() { Some(None) } else { strictly(cell).map(Some) })
    }

    pub(super) fn die(&mut self) -> Result<Die, String> {
        self.read(|cell| {
            let faces = cell.strip_prefix('[')?.strip_suffix(']')?.split([' ']);
            let faces: Vec<i64> = faces.map(strictly).collect::<Option<_>>()?;
            if faces.is_sorted() { Die::new(faces).ok() } else { None }
        })
    }

    pub(super) fn collective(&mut self) -> Result<Collective, String> {
        let (faces, sum) = (self.value()?, self.value()?);
        let bounds = Bounds { min_face: self.value()?, max_face: self.optional()? };
        Collective::new(faces, sum, bounds).map_err(|error| error.to_string())
    }
}

/// Parses a cell that has no plus sign and no leading zero.
fn strictly<T: FromStr>(cell: &str) -> Option<T> {
    let is_padded = matches!(cell.as_bytes(), [b'+', ..] | [b'0', _, ..] | [b'-', b'0' | b'+', ..]);
    if is_padded { None } else { cell.parse().ok() }
}
