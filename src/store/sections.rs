//! Reads a table a collective at a time, as lines, and passes over the collectives not asked for.
//!
//! Only the key of a line is parsed, and only where it changes. Each value has one spelling, so two
//! rows are equal just if their lines are.

use super::columns::Key;
use super::reader::{Cells, Reader, Row};
use crate::base::{Error, Result};
use crate::dice::Collective;

/// The number of cells in a key.
pub(crate) const KEY_CELLS: usize = 4;

pub(crate) struct Sections<R> {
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
