//! Reading dice, as people type them and as spreadsheets save them. What is ambiguous is an error,
//! and whatever is passed over is remarked on.

mod decode;
mod from_str;
mod json;
mod layout;
mod number;
mod row;
mod sheet;
#[cfg(test)]
mod tests;
mod typed;

use std::path::Path;

use num_rational::Rational64;

pub(crate) use self::decode::read_text;
pub(crate) use self::number::parse as parse_number;
use crate::base::{Error, Progress, Result, grouped, printable};
use crate::dice::{MAX_FACES, bracketed};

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

pub(crate) struct Reader<'a> {
    /// A sequence is counted from this face, unless its row says otherwise.
    pub min_face: Rational64,
    pub progress: &'a dyn Progress,
}

/// A die as it was written, before it is known to be one.
#[derive(Default)]
struct Draft {
    name: Option<String>,
    numbers: Vec<Rational64>,
    is_sequence: bool,
    min_face: Option<Rational64>,
    max_face: Option<Rational64>,
}

impl Reader<'_> {
    /// Reads a die from each argument, or one die that the shell has cut at its spaces.
    pub fn arguments(&self, arguments: &[String]) -> Result<Vec<Entry>> {
        let read = |text: &str| self.entry(typed::parse(text), format!("`{}`", abridged(text)));
        let joined = arguments.join(" ");
        if !arguments.iter().any(|text| typed::is_a_die(text)) && typed::parse(&joined).is_ok() {
            return Ok(vec![read(&joined)?]);
        }
        arguments.iter().map(|text| read(text)).collect()
    }

    /// Reads the dice of a file. The path `-` is the standard input.
    pub fn file(&self, path: &Path) -> Result<Vec<Entry>> {
        let source = if path == Path::new("-") {
            "standard input".into()
        } else {
            path.display().to_string()
        };
        self.text(&read_text(path)?, &source)
    }

    fn text(&self, text: &str, source: &str) -> Result<Vec<Entry>> {
        let entries =
            json::read(self, text, source).unwrap_or_else(|| sheet::read(self, text, source))?;
        if entries.is_empty() {
            Err(Error::Input(format!("{source} holds no die")))
        } else {
            Ok(entries)
        }
    }

    fn entry(&self, draft: Result<Draft, String>, place: String) -> Result<Entry> {
        let complain = |cause: String| Error::Input(format!("{place}: {cause}"));
        let Draft { name, numbers, is_sequence, min_face, max_face } = draft.map_err(complain)?;
        let from = min_face.unwrap_or(self.min_face);
        let mut faces =
            if is_sequence { expand(&numbers, from).map_err(complain)? } else { numbers };
        faces.sort_unstable();
        match faces.len() {
            0 => return Err(complain("there are no faces".into())),
            1 => {
                return Err(complain(
                    "that is one face, and a die has at least two; separate the faces with commas"
                        .into(),
                ));
            }
            count if count > MAX_FACES => return Err(complain(too_many_faces())),
            _ => {}
        }
        if is_sequence {
            self.progress.remark(&format!(
                "{place}: read as a sequence of counts from {from}, the die {}; \
                 faces go in ( ) or [ ]",
                abridged(&bracketed(&faces))
            ));
        }
        Ok(Entry { name: name.filter(|name| !name.is_empty()), faces, min_face, max_face, place })
    }
}

/// Turns a sequence of counts into faces. The first count is that of the face `from`.
fn expand(counts: &[Rational64], from: Rational64) -> Result<Vec<Rational64>, String> {
    let mut faces = Vec::new();
    for (height, count) in (0_i64..).zip(counts) {
        let count = match usize::try_from(count.to_integer()) {
            Ok(whole) if count.is_integer() => whole,
            _ => {
                return Err(format!(
                    "angle brackets hold a sequence of counts, and {count} is no count"
                ));
            }
        };
        if count > MAX_FACES - faces.len() {
            return Err(too_many_faces());
        }
        let face = num_traits::CheckedAdd::checked_add(&from, &height.into())
            .ok_or("a face is too large")?;
        faces.extend(std::iter::repeat_n(face, count));
    }
    Ok(faces)
}

/// Reduces a column's name or a key to a form that ignores letter case and spacing.
fn heading(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric() && c != '#', "")
}

fn too_many_faces() -> String {
    format!("a die has at most {} faces", grouped(MAX_FACES))
}

/// Makes the user's text short and safe enough for a message.
fn abridged(text: &str) -> String {
    const MAX_LENGTH: usize = 60;
    let shown: String = text.chars().take(MAX_LENGTH).collect();
    let ellipsis = if shown.len() < text.len() { "..." } else { "" };
    printable(&shown).replace('−', "-") + ellipsis
}
