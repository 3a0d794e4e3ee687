//! Makes dice of rows of numbers, as the layout says, and tells what is lost on the way.

use std::collections::HashSet;

use num_rational::Rational64;

use super::doubts::{self, Doubts};
use super::draft::{DraftDie, Entry, Form};
use super::layout::{DiceInColumns, Layout};
use super::message::{fault, listed, quoted};
use super::summary;
use crate::base::{Error, Progress, Result};

pub(super) struct Collector<'a> {
    /// The name of the file, unless the dice are arguments.
    pub file: Option<&'a str>,
    pub layout: Option<Layout>,
    pub min_face: Rational64,
    pub progress: &'a dyn Progress,
    pub each: &'a mut dyn FnMut(Entry) -> Result<()>,
    pub seen: Seen,
}

/// What the collector keeps of the rows so far.
#[derive(Default)]
pub(super) struct Seen {
    pub rows: usize,
    pub columns: DiceInColumns,
    /// Whether a line of typed dice has ended in a comma, so that the lines are one set.
    pub is_wrapped: bool,
    /// The fewest dice in a set of several.
    smallest_set: Option<usize>,
    doubts: Doubts,
    messages: HashSet<String>,
}

impl Collector<'_> {
    /// Warns of something in the whole input, once.
    pub fn warn(&mut self, text: &str) {
        if self.seen.messages.insert(text.into()) {
            self.progress.warn(&format!("{}: {text}", self.source()));
        }
    }

    pub fn remark(&mut self, text: &str) {
        if self.seen.messages.insert(text.into()) {
            self.progress.remark(&format!("{}: {text}", self.source()));
        }
    }

    fn source(&self) -> &str {
        self.file.unwrap_or("the arguments")
    }

    /// Warns of the numbers under these headings, which may stand beside whole dice.
    pub fn warn_of_unread(&mut self, headings: &[&str], has_dice: bool) {
        let remedy = "; a bound on the faces is headed min_face or max_face";
        let ending = if has_dice { remedy } else { " as faces" };
        if !headings.is_empty() {
            self.warn(&format!("the numbers under {} were not read{ending}", listed(headings)));
        }
    }

    pub fn drop_name(&mut self, name: &str) {
        self.warn(&format!("the name {} was dropped, as it is not that of one die", quoted(name)));
    }

    /// Notes that the dice after the first `before` were written as one set.
    pub fn note_set(&mut self, before: usize) {
        let size = Some(self.seen.rows - before).filter(|&size| size > 1);
        self.seen.smallest_set = self.seen.smallest_set.into_iter().chain(size).min();
    }

    pub fn note_label(&mut self, label: Option<&str>) {
        if let Some(label) = label.filter(|label| summary::is_label(label)).map(quoted) {
            self.warn(&format!("{label} was read as data, but may be a summary; remove it"));
        }
    }

    pub fn push(&mut self, row: Result<DraftDie, String>, place: &str) -> Result<()> {
        let complain = |cause: String| fault(place, &cause);
        let mut row = row.map_err(complain)?;
        self.seen.rows += 1;
        if self.file.is_some() {
            self.note_label(row.name.as_deref());
            self.seen.doubts.note(&row, place)?;
        } else if let Some(doubt) = doubts::about_argument(&row) {
            self.progress.warn(&format!("{place}: {doubt}"));
        }
        row.doubt.iter().for_each(|doubt| self.warn(doubt));
        match self.layout {
            Some(Layout::ValueCount) if row.form == Form::Whole => {}
            Some(layout @ (Layout::Columns | Layout::ValueCount)) => {
                return self.seen.columns.push(&row, layout).map_err(complain);
            }
            Some(Layout::Counts) => row.expand(self.min_face).map_err(complain)?,
            Some(Layout::CountFirst) if row.starts_with_its_length() => _ = row.numbers.remove(0),
            Some(Layout::CountFirst) => {
                let cause = "with --layout count-first, a row starts with its number of faces, \
                             and this one does not";
                return Err(fault(place, cause));
            }
            Some(Layout::Rows) | None => {}
        }
        (self.each)(row.into_entry(place, self.min_face, self.progress)?)
    }

    pub fn finish(mut self) -> Result<()> {
        let Seen { rows, columns, smallest_set, doubts, .. } = std::mem::take(&mut self.seen);
        if rows == 0 {
            return Err(Error::Input(format!("{} holds no die", self.source())));
        }
        for (column, die) in (1_usize..).zip(columns.dice) {
            self.note_label(die.name.as_deref());
            let place = format!("{}, die {column}", self.source());
            (self.each)(die.into_entry(&place, self.min_face, self.progress)?)?;
        }
        if smallest_set.is_some_and(|size| size < rows) {
            self.warn("several sets were read as one; give one set at a time to keep them apart");
        }
        doubts.summary(self.layout).iter().for_each(|warning| self.progress.warn(warning));
        doubts.signs(rows, self.layout).into_iter().for_each(|sign| self.warn(sign));
        Ok(())
    }
}
