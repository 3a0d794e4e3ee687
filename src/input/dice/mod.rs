//! Reading dice, as people type them and as spreadsheets save them. `docs/dice.md` has the rules.
//! Where they do not decide, there is a warning or an error.
//!
//! `json`, `sheet` and `typed` find each die as it was written, which is a `Draft`. The
//! `Collector` turns drafts into entries and hands them on one by one, so no file's dice are kept.

mod collector;
mod columns;
mod decode;
mod doubts;
mod draft;
mod from_str;
mod header;
mod heading;
mod json;
mod number;
mod preamble;
#[cfg(test)]
mod properties;
mod row;
mod sheet;
#[cfg(test)]
mod tests;
mod typed;

use std::path::Path;

use num_rational::Rational64;

use self::collector::Collector;
pub(crate) use self::decode::read_text;
pub(crate) use self::number::parse as parse_number;
use crate::base::{Error, Progress, Result};

/// A row, or a die in JSON, has at most this many bytes. That bounds the memory for reading it.
const MAX_ROW_BYTES: usize = 4 << 20;

/// A die as the user gave it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub name: Option<String>,
    /// The faces are in ascending order, and there are at least two.
    pub faces: Vec<Rational64>,
    /// These are the bounds that the die's own row gives, if any.
    pub min_face: Option<Rational64>,
    pub max_face: Option<Rational64>,
    /// Messages use this to say where the die was written.
    pub place: String,
}

/// How the numbers of a file make dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Layout {
    /// Each row is a die
    Rows,
    /// Each column is a die
    Columns,
    /// Each row counts the faces of each value, from --min-face up
    Counts,
    /// Each row starts with its number of faces
    CountFirst,
}

/// The text of a file of dice. It can be read again and again, even if it came through a pipe.
pub(crate) struct DiceFile {
    name: String,
    text: String,
    layout: Option<Layout>,
}

impl DiceFile {
    /// The path `-` is the standard input.
    pub fn open(path: &Path, layout: Option<Layout>) -> Result<Self> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        Ok(Self { name, text: read_text(path)?, layout })
    }

    fn place(&self, line: usize) -> String {
        format!("{}, line {line}", self.name)
    }
}

pub(crate) struct Reader<'a> {
    /// A sequence is counted from this face, unless its row says otherwise.
    pub min_face: Rational64,
    pub progress: &'a dyn Progress,
}

impl Reader<'_> {
    /// Reads a die or a set from each argument, unless the shell has cut one at its spaces.
    pub fn arguments(&self, arguments: &[String]) -> Result<Vec<Entry>> {
        let joined = [arguments.join(" ")];
        let is_cut =
            !arguments.iter().any(|text| typed::is_a_die(text)) && typed::dice(&joined[0]).is_ok();
        let mut entries = Vec::new();
        for text in if is_cut { &joined } else { arguments } {
            let place = quoted(text);
            for draft in typed::dice(text).map_err(|cause| fault(&place, &cause))? {
                if let Some(doubt) = doubts::about_argument(&draft) {
                    self.progress.warn(&format!("{place}: {doubt}"));
                }
                entries.push(draft.into_entry(place.clone(), self)?);
            }
        }
        Ok(entries)
    }

    /// Passes the dice of a file to `each`, in their order.
    pub fn file(&self, file: &DiceFile, mut each: impl FnMut(Entry) -> Result<()>) -> Result<()> {
        let mut collector = Collector::new(self, file, &mut each);
        if json::is_json(&file.text) {
            json::read(file, &mut collector)?;
        } else {
            sheet::read(file, &mut collector)?;
        }
        collector.finish()
    }
}

fn fault(place: &str, cause: &str) -> Error {
    Error::Input(format!("{place}: {cause}"))
}

fn too_long(place: &str) -> Error {
    Error::Limit(format!("{place}: a row or a die takes at most {} MiB", MAX_ROW_BYTES >> 20))
}

/// Quotes the user's text for a message. It is cut short, and invisible characters are spelled out.
fn quoted(text: &str) -> String {
    const MAX_LENGTH: usize = 60;
    let mut shown = String::new();
    for c in text.chars().take(MAX_LENGTH) {
        match c {
            '−' => shown.push('-'),
            '"' | '\'' | '\\' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    let ellipsis = if text.chars().nth(MAX_LENGTH).is_some() { "..." } else { "" };
    format!("`{shown}{ellipsis}`")
}
