//! Reads a run's own tables, strictly: anything unexpected is damage, at a known line. [`Sections`]
//! reads them a collective at a time, as lines.
//!
//! Only the key of a line is parsed, and only where it changes. Each value has one spelling, so two
//! rows are equal just if their lines are.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::str::{FromStr, Split};

use flate2::read::MultiGzDecoder;

use super::checksums::present;
use super::rows::Key;
use crate::base::{At, Error, Result};
use crate::dice::{Bounds, Collective, Die};

/// A length that no row of a table reaches.
const MAX_LINE: u64 = 1 << 20;
const BUFFER: usize = 1 << 16;

/// A row of a table. It displays as its line, without the line feed.
pub trait Row: Sized + PartialEq + Display {
    const FILE: &str;
    const HEADER: &str;

    /// Takes the row's cells from the left. The error names the cell that cannot be read.
    fn take(cells: &mut Cells) -> Result<Self, String>;

    fn parse(line: &[u8]) -> Result<Self, String> {
        let line = str::from_utf8(line).map_err(|_| "cannot read the row, as it is not UTF-8")?;
        let cells = line.trim_end_matches('\n').split([',']);
        let mut cells = Cells { header: Self::HEADER, cells, taken: 0 };
        let row = Self::take(&mut cells)?;
        match cells.cells.next() {
            Some(_) => Err("the row has too many cells".into()),
            None => Ok(row),
        }
    }
}

pub struct Reader<R> {
    path: PathBuf,
    source: Box<dyn BufRead + Send>,
    lines_read: u64,
    has_ended: bool,
    /// A row that was read, and not yet taken.
    ahead: Option<R>,
}

impl<R: Row> Reader<R> {
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(path, present(path, File::open(path))?)
    }

    /// Reads past the header. A compressed table is unpacked on the way.
    pub fn new(path: &Path, file: impl Read + Send + 'static) -> Result<Self> {
        let is_compressed = path.to_string_lossy().trim_end_matches(".part").ends_with(".gz");
        let source: Box<dyn BufRead + Send> = if is_compressed {
            Box::new(BufReader::with_capacity(BUFFER, MultiGzDecoder::new(file)))
        } else {
            Box::new(BufReader::with_capacity(BUFFER, file))
        };
        let path = path.to_owned();
        let mut reader = Self { path, source, lines_read: 0, has_ended: false, ahead: None };
        let mut header = Vec::new();
        reader.read_line(&mut header)?;
        if header != format!("{}\n", R::HEADER).as_bytes() {
            return Err(reader.damaged(format!("the header should read `{}`", R::HEADER)));
        }
        Ok(reader)
    }

    /// The number of the line that was read last, or found missing, counted from 1.
    pub fn line(&self) -> u64 {
        self.lines_read + u64::from(self.has_ended)
    }

    pub fn damaged(&self, reason: impl ToString) -> Error {
        Error::damaged(&self.path, Some(self.line()), reason)
    }

    /// Takes the next row, if there is one and it `belongs`.
    pub fn next_if(&mut self, belongs: impl Fn(&R) -> bool) -> Result<Option<R>> {
        let mut line = Vec::new();
        if self.ahead.is_none() && self.read_line(&mut line)? {
            self.ahead = Some(R::parse(&line).map_err(|reason| self.damaged(reason))?);
        }
        Ok(self.ahead.take_if(|row| belongs(row)))
    }

    /// Appends the next line as it stands, for another thread to parse. It must be there.
    pub fn append_line(&mut self, out: &mut Vec<u8>) -> Result<()> {
        if !self.read_line(out)? {
            return Err(self.damaged("the table ends here, before its last die"));
        }
        Ok(())
    }

    pub fn require_end(&mut self) -> Result<()> {
        if self.ahead.is_some() || self.read_line(&mut Vec::new())? {
            return Err(self.damaged("this row comes after the last one that belongs in the table"));
        }
        Ok(())
    }

    /// Appends the next line with its line feed. Returns false at the end of the file.
    pub(super) fn read_line(&mut self, out: &mut Vec<u8>) -> Result<bool> {
        let read = self.source.by_ref().take(MAX_LINE).read_until(b'\n', out);
        self.has_ended = matches!(read, Ok(0));
        self.lines_read += u64::from(!self.has_ended);
        match read {
            Ok(0) => Ok(false),
            Ok(_) if out.ends_with(b"\n") => Ok(true),
            Ok(_) => Err(self.damaged("the line is cut off")),
            Err(error) if error.raw_os_error().is_some() => Err(error).at(&self.path),
            Err(error) => Err(self.damaged(format!("cannot unpack it: {error}"))),
        }
    }
}

impl<R: Row> Iterator for Reader<R> {
    type Item = Result<R>;

    fn next(&mut self) -> Option<Result<R>> {
        self.next_if(|_| true).transpose()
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
    let is_padded = cell != "0" && cell.trim_start_matches('-').starts_with(['0', '+']);
    if is_padded { None } else { cell.parse().ok() }
}

/// The number of cells in a key.
pub const KEY_CELLS: usize = 4;

pub struct Sections<R> {
    reader: Reader<R>,
    line: Vec<u8>,
    /// The start of the line, up to the comma after its key.
    key: Vec<u8>,
    /// The line's collective, unless the table has ended.
    collective: Option<Collective>,
    /// The number of earlier lines of that collective.
    place: u128,
    is_taken: bool,
}

impl Row for Key {
    const FILE: &str = "";
    const HEADER: &str = "faces,sum,min_face,max_face";

    fn take(cells: &mut Cells) -> Result<Self, String> {
        Ok(Self(cells.collective()?))
    }
}

impl<R: Row> Sections<R> {
    pub(super) fn new(reader: Reader<R>) -> Self {
        let (line, key) = (Vec::new(), Vec::new());
        Self { reader, line, key, collective: None, place: 0, is_taken: true }
    }

    /// Takes the next line of `collective`. Collectives must be asked for in table order.
    pub fn next_line(&mut self, collective: Collective) -> Result<Option<&[u8]>> {
        self.skip_to(collective, 0)?;
        self.is_taken = self.collective == Some(collective);
        Ok(self.is_taken.then_some(&self.line))
    }

    pub fn next_row(&mut self, collective: Collective) -> Result<Option<R>> {
        let row = self.next_line(collective)?.map(R::parse).transpose();
        row.map_err(|reason| self.damaged(reason))
    }

    /// Passes over all lines before the one at this `place` of `collective`.
    pub fn skip_to(&mut self, collective: Collective, place: u128) -> Result<()> {
        while self.is_taken
            || self.collective.is_some_and(|own| (own, self.place) < (collective, place))
        {
            self.advance()?;
        }
        Ok(())
    }

    /// Tells which collective has the next line, and passes over its lines.
    pub(super) fn skip_collective(&mut self) -> Result<Option<Collective>> {
        if self.is_taken {
            self.advance()?;
        }
        let Some(collective) = self.collective else { return Ok(None) };
        self.skip_to(collective, u128::MAX)?;
        Ok(Some(collective))
    }

    pub fn damaged(&self, reason: impl ToString) -> Error {
        self.reader.damaged(reason)
    }

    fn advance(&mut self) -> Result<()> {
        self.is_taken = false;
        self.line.clear();
        if !self.reader.read_line(&mut self.line)? {
            self.collective = None;
        } else if self.collective.is_some() && self.line.starts_with(&self.key) {
            self.place += 1;
        } else {
            let cells = self.line.split_inclusive(|&byte| byte == b',');
            self.key = cells.take(KEY_CELLS).flatten().copied().collect();
            let Key(collective) = Key::parse(&self.key[..self.key.len() - 1])
                .map_err(|reason| self.damaged(reason))?;
            if self.collective >= Some(collective) {
                return Err(self.damaged("this row is out of order"));
            }
            (self.collective, self.place) = (Some(collective), 0);
        }
        Ok(())
    }
}
