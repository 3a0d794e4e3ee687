//! The language of conditions. A condition means what it means on paper, or it is refused.
//!
//! `syntax` parses the text, and `compile` checks its types against a table's columns while it
//! turns it into a tree of nodes. Those run on the `machine`, whose `values` are exact.

mod compile;
mod functions;
mod machine;

pub(super) mod syntax;
mod types;
mod values;

use winnow::stream::Offset;

pub(super) use self::compile::{Program, compile};
pub(super) use self::machine::Machine;
pub(super) use self::values::Value;
use crate::base::printable;

/// Why a condition was refused, or had no value on a row.
#[derive(Debug)]
pub(super) struct Mistake {
    pub cause: String,
    pub place: Option<Place>,
}

/// The box keeps the usual outcome small enough for the processor's registers.
pub(super) type Outcome<T> = Result<T, Box<Mistake>>;

/// The first byte of a part of a condition's text, and the byte after its last.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place(pub usize, pub usize);

impl Place {
    /// The place of a `part` that was sliced from `text`.
    pub fn of(part: &str, text: &str) -> Self {
        let start = part.offset_from(&text);
        Self(start, start + part.len())
    }

    /// Quotes the line of `text` in which the place starts, and underlines the place.
    pub fn underline(self, text: &str) -> String {
        let start = text[..self.0].rfind('\n').map_or(0, |end| end + 1);
        let line = text[start..].lines().next().unwrap_or_default().replace('\t', " ");
        let width = |end: usize| printable(&line[..line.len().min(end - start)]).chars().count();
        let (before, marked) = (width(self.0), width(self.1) - width(self.0));
        format!("  {}\n  {}{}", printable(&line), " ".repeat(before), "^".repeat(marked.max(1)))
    }

    /// Gives this place to a mistake that has no narrower one.
    fn blame(self, mut mistake: Box<Mistake>) -> Box<Mistake> {
        mistake.place.get_or_insert(self);
        mistake
    }
}

#[inline(always)]
pub(super) fn require(holds: bool, cause: impl ToString) -> Outcome<()> {
    if holds { Ok(()) } else { Err(mistake(cause)) }
}

#[cold]
pub(super) fn mistake(cause: impl ToString) -> Box<Mistake> {
    Box::new(Mistake { cause: cause.to_string(), place: None })
}
