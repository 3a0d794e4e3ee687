//! Reading dice, as people type them and as spreadsheets save them. What is ambiguous is an error,
//! and whatever is passed over is remarked on.

mod decode;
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
use crate::base::{Error, Progress, Result};
use crate::dice::{MAX_FACES, bracketed};

/// A die as the user gave it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub name: Option<String>,
    /// Ascending; at least two.
    pub faces: Vec<Rational64>,
    /// The bounds of its row, if that has any.
    pub min_face: Option<Rational64>,
    pub max_face: Option<Rational64>,
    /// Where it stands, for messages.
    pub place: String,
}

pub(crate) struct Reader<'a> {
    /// Where a sequence is counted from, unless its row says otherwise.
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
    /// A die for each argument, or one die that the shell has cut at its spaces.
    pub fn arguments(&self, arguments: &[String]) -> Result<Vec<Entry>> {
        let is_a_die =
            |text: &String| typed::parse(text).is_ok_and(|draft| draft.numbers.len() > 1);
        let joined = [arguments.join(" ")];
        let is_cut_up = !arguments.iter().any(is_a_die) && typed::parse(&joined[0]).is_ok();
        let read = |text: &String| self.entry(typed::parse(text), format!("`{}`", abridged(text)));
        if is_cut_up { &joined[..] } else { arguments }.iter().map(read).collect()
    }

    /// `-` is the standard input.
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
                "{place}: read as a sequence of counts from {from}, the die {}; faces go in ( ) or [ ]",
                abridged(&bracketed(&faces))
            ));
        }
        Ok(Entry { name: name.filter(|name| !name.is_empty()), faces, min_face, max_face, place })
    }
}

fn expand(counts: &[Rational64], from: Rational64) -> Result<Vec<Rational64>, String> {
    let mut faces = Vec::new();
    for (height, count) in (0_i64..).zip(counts) {
        let whole = usize::try_from(count.to_integer()).ok().filter(|_| count.is_integer());
        let count = whole.ok_or_else(|| {
            format!("angle brackets hold a sequence of counts, and {count} is no count")
        })?;
        if count > MAX_FACES - faces.len() {
            return Err(too_many_faces());
        }
        let face = num_traits::CheckedAdd::checked_add(&from, &height.into())
            .ok_or("a face is too large")?;
        faces.extend(std::iter::repeat_n(face, count));
    }
    Ok(faces)
}

/// A column's name or a key, whatever its letter case and spacing.
fn heading(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric() && c != '#', "")
}

fn too_many_faces() -> String {
    format!("a die has at most {} faces", crate::base::grouped(MAX_FACES))
}

/// The user's text, short and safe enough for a message.
fn abridged(text: &str) -> String {
    let shown: String = text.chars().take(60).collect();
    format!(
        "{}{}",
        crate::base::printable(&shown).replace('−', "-"),
        if shown.len() < text.len() { "..." } else { "" }
    )
}
