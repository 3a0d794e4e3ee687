//! Makes dice of a file's rows of numbers, as its layout says.

use super::columns::Columns;
use super::doubts::Doubts;
use super::draft::{Draft, Form};
use super::{DiceFile, Entry, Layout, Reader, fault};
use crate::base::{Error, Result};

pub(super) struct Collector<'a> {
    pub reader: &'a Reader<'a>,
    file: &'a DiceFile,
    each: &'a mut dyn FnMut(Entry) -> Result<()>,
    /// Where the dice stand in columns, these hold the rows so far.
    pub columns: Option<Columns>,
    doubts: Doubts,
    has_dice: bool,
}

impl<'a> Collector<'a> {
    pub fn new(
        reader: &'a Reader<'a>,
        file: &'a DiceFile,
        each: &'a mut dyn FnMut(Entry) -> Result<()>,
    ) -> Self {
        let columns = (file.layout == Some(Layout::Columns)).then(Columns::default);
        Self { reader, file, each, columns, doubts: Doubts::default(), has_dice: false }
    }

    /// Warns of something that concerns the whole file.
    pub fn warn(&self, text: &str) {
        self.reader.progress.warn(&format!("{}: {text}", self.file.name));
    }

    pub fn push(&mut self, mut row: Draft, place: String) -> Result<()> {
        self.doubts.note(&row, &place)?;
        if let Some(columns) = &mut self.columns {
            return columns.push(row.numbers.into_iter().map(Some).collect(), &place);
        }
        match self.file.layout {
            Some(Layout::Counts) => {
                let from = row.min_face.unwrap_or(self.reader.min_face);
                row.expand(from).map_err(|cause| fault(&place, &cause))?;
                row.form = Form::Marked;
            }
            Some(Layout::CountFirst) if row.starts_with_its_length() => {
                row.numbers.remove(0);
            }
            Some(Layout::CountFirst) => {
                let cause = "with --layout count-first, a row starts with its number of faces, \
                             and this one does not";
                return Err(fault(&place, cause));
            }
            _ => {}
        }
        self.deliver(row, place)
    }

    pub fn finish(mut self) -> Result<()> {
        for (column, die) in (1_usize..).zip(self.columns.take().unwrap_or_default().dice) {
            self.deliver(die, format!("{}, die {column}", self.file.name))?;
        }
        if !self.has_dice {
            return Err(Error::Input(format!("{} holds no die", self.file.name)));
        }
        for doubt in self.doubts.warnings(self.file.layout) {
            self.warn(doubt);
        }
        Ok(())
    }

    fn deliver(&mut self, die: Draft, place: String) -> Result<()> {
        self.has_dice = true;
        (self.each)(die.into_entry(place, self.reader)?)
    }
}
