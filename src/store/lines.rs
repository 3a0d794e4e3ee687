//! Reading a run's own tables, strictly: anything unexpected is damage, at a known line.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::str::{FromStr, Split};

use flate2::read::MultiGzDecoder;

use super::Schema;
use super::checksums::present;
use crate::base::{At, Error, Result};
use crate::dice::{Bounds, Collective, Die};

/// Longer than any row of a table.
const MAX_LINE: u64 = 1 << 20;

pub(crate) struct Lines {
    path: PathBuf,
    source: Box<dyn BufRead + Send>,
    /// Of the line read last.
    number: u64,
}

impl Lines {
    /// Reads past the header. A compressed table is unpacked on the way.
    pub fn open(path: &Path, schema: &Schema) -> Result<Self> {
        let mut lines = Self::from_start(path)?;
        let mut header = Vec::new();
        lines.append_next(&mut header)?;
        if header != schema.first_line() {
            return Err(Error::damaged(
                path,
                Some(1),
                format!("the header should read `{}`", schema.header),
            ));
        }
        Ok(lines)
    }

    pub(super) fn from_start(path: &Path) -> Result<Self> {
        let file = present(path, File::open(path))?;
        let source: Box<dyn BufRead + Send> = if is_compressed(path) {
            Box::new(BufReader::with_capacity(1 << 16, MultiGzDecoder::new(file)))
        } else {
            Box::new(BufReader::with_capacity(1 << 16, file))
        };
        Ok(Self { path: path.to_owned(), source, number: 0 })
    }

    /// Of the line read last, counted from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Damage at the line read last.
    pub fn damaged(&self, reason: impl Into<String>) -> Error {
        Error::damaged(&self.path, Some(self.number), reason)
    }

    /// Appends the next line with its line feed. False at the end of the file.
    pub fn append_next(&mut self, out: &mut Vec<u8>) -> Result<bool> {
        self.number += 1;
        match self.source.by_ref().take(MAX_LINE).read_until(b'\n', out) {
            Ok(0) => Ok(false),
            Ok(_) if out.ends_with(b"\n") => Ok(true),
            Ok(_) => Err(self.damaged("the line is cut off")),
            Err(error) if error.raw_os_error().is_none() => {
                Err(self.damaged(format!("cannot unpack it: {error}")))
            }
            Err(error) => Err(error).at(&self.path),
        }
    }

    /// Appends the next `count` lines, which must be there.
    pub fn append_rows(&mut self, count: usize, out: &mut Vec<u8>) -> Result<()> {
        for _ in 0..count {
            if !self.append_next(out)? {
                return Err(self.damaged("the table ends here, before its last die"));
            }
        }
        Ok(())
    }

    pub fn require_end(&mut self) -> Result<()> {
        if self.append_next(&mut Vec::new())? {
            return Err(self.damaged("this row comes after the last one that belongs in the table"));
        }
        Ok(())
    }

    pub fn parse_next<T>(
        &mut self,
        parse: fn(&str) -> Result<T, String>,
    ) -> Result<Option<(u64, T)>> {
        let mut line = Vec::new();
        if !self.append_next(&mut line)? {
            return Ok(None);
        }
        let row = parse(&String::from_utf8_lossy(&line[..line.len() - 1]));
        row.map(|row| Some((self.number, row))).map_err(|reason| self.damaged(reason))
    }
}

fn is_compressed(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.trim_end_matches(".part").ends_with(".gz")
}

/// The cells of a line that has no quotes, taken from the left.
pub(crate) struct Record<'a> {
    columns: Split<'static, char>,
    cells: Split<'a, char>,
}

impl<'a> Record<'a> {
    pub(super) fn new(schema: &Schema, line: &'a str) -> Self {
        Self { columns: schema.header.split(','), cells: line.split(',') }
    }

    fn take<T>(&mut self, parse: impl FnOnce(&'a str) -> Option<T>) -> Result<T, String> {
        let column = self.columns.next().unwrap_or_default();
        let cell = self.cells.next().ok_or_else(|| format!("the row ends before its {column}"))?;
        parse(cell).ok_or_else(|| format!("cannot read the {column} `{}`", cell.escape_debug()))
    }

    pub(super) fn text(&mut self) -> Result<&'a str, String> {
        self.take(Some)
    }

    pub(super) fn number<T: FromStr>(&mut self) -> Result<T, String> {
        self.take(|cell| cell.parse().ok())
    }

    pub(super) fn optional_number<T: FromStr>(&mut self) -> Result<Option<T>, String> {
        self.take(|cell| if cell.is_empty() { Some(None) } else { cell.parse().ok().map(Some) })
    }

    pub(super) fn die(&mut self) -> Result<Die, String> {
        self.take(|cell| {
            let faces = cell.strip_prefix('[')?.strip_suffix(']')?.split(' ');
            Die::new(faces.map(|face| face.parse().ok()).collect::<Option<Vec<_>>>()?).ok()
        })
    }

    pub(super) fn collective(&mut self) -> Result<Collective, String> {
        let (faces, sum) = (self.number()?, self.number()?);
        let bounds = Bounds { min_face: self.number()?, max_face: self.optional_number()? };
        Collective::new(faces, sum, bounds).map_err(|error| error.to_string())
    }
}
