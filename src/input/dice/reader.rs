//! The ways into the reader: arguments, a file, and `str::parse`.

use std::path::Path;
use std::str::FromStr;

use num_rational::Rational64;

use super::collector::{Collector, Seen};
use super::decode::read_text;
use super::draft::Entry;
use super::layout::Layout;
use super::message::{fault, quoted};
use super::token::tokens;
use super::{set, sheet, typed};
use crate::base::{Error, Progress, Result, Silent};
use crate::dice::Die;

/// The text of a file of dice. It can be read again and again, even if it came through a pipe.
pub(crate) struct DiceFile {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) layout: Option<Layout>,
}

impl DiceFile {
    /// The path `-` is the standard input.
    pub fn open(path: &Path, layout: Option<Layout>) -> Result<Self> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        Ok(Self { name, text: read_text(path)?, layout })
    }
}

pub(crate) struct DiceReader<'a> {
    /// The face from which a sequence is counted, unless its row says otherwise.
    pub min_face: Rational64,
    pub progress: &'a dyn Progress,
}

impl DiceReader<'_> {
    /// Reads a die or a set from each argument, unless the shell has cut one at its spaces.
    pub fn arguments(&self, arguments: &[String]) -> Result<Vec<Entry>> {
        let joined = [arguments.join(" ")];
        let holds_dice = |text: &String| typed::is_a_die(text) || set::is_a_set(text);
        let is_cut = !arguments.iter().any(holds_dice) && holds_dice(&joined[0]);
        let mut entries = Vec::new();
        let mut keep = |entry| {
            entries.push(entry);
            Ok(())
        };
        let mut collector = self.collector(&mut keep);
        for text in if is_cut { &joined } else { arguments } {
            set::read(text, &quoted(text), &mut collector)?;
        }
        collector.finish()?;
        Ok(entries)
    }

    /// Passes the dice of a file to `each`, in their order.
    pub fn file(&self, file: &DiceFile, mut each: impl FnMut(Entry) -> Result<()>) -> Result<()> {
        let DiceFile { name, text, layout } = file;
        let mut collector =
            Collector { file: Some(name), layout: *layout, ..self.collector(&mut each) };
        // One list, such as a JSON document, may be longer than a row.
        let is_one_list = text.trim_start().starts_with(['[', '{'])
            && tokens(text).take(2).map(|token| token.is_list()).eq([true]);
        if is_one_list {
            set::read(text, name, &mut collector)?;
        } else {
            sheet::read(name, text, &mut collector)?;
        }
        collector.finish()
    }

    fn collector<'c>(&'c self, each: &'c mut dyn FnMut(Entry) -> Result<()>) -> Collector<'c> {
        let Self { min_face, progress } = *self;
        Collector { file: None, layout: None, min_face, progress, each, seen: Seen::default() }
    }
}

/// Reads a die as it prints, `[1 2 3]`, or as people type it: `1,2,3`, `(1, 2, 3)` or `A: 1 2 3`,
/// whose name is dropped. Angle brackets hold a sequence of counts from the face 0: `<0 1 1 1>`.
///
/// # Errors
/// If the text is not one die with integer faces, or past the limits of [`Die::new`].
impl FromStr for Die {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let place = quoted(text);
        let draft = typed::die(text).map_err(|cause| fault(&place, &cause))?;
        let entry = draft.into_entry(&place, 0.into(), &Silent)?;
        if let Some(face) = entry.faces.iter().find(|face| !face.is_integer()) {
            return Err(fault(&entry.place, &format!("the face {face} is no integer")));
        }
        Self::new(entry.faces.iter().map(|face| face.to_integer()))
    }
}
