//! The language of conditions. A condition means what it means on paper, or it is refused.
//!
//! `syntax` parses the text, and `compile` checks its types against a table's columns while it
//! turns it into a tree of nodes. Those run on the `machine`, whose `values` are exact.

mod compile;
mod functions;
mod machine;
pub(super) mod syntax;
mod values;

use std::fmt;

use itertools::Itertools;
use winnow::stream::Offset;

pub(super) use self::compile::{Program, compile};
pub(super) use self::machine::Machine;
pub(super) use self::values::Value;
use crate::base::printable;
use crate::cells::Kind;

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

#[derive(Clone, PartialEq)]
pub enum Type {
    Number,
    Truth,
    /// A word from a column that has only the `known` ones, or one that was `written` in the text.
    Word {
        known: Option<&'static [&'static str]>,
        written: Vec<String>,
    },
    /// A list of numbers that is known to ascend.
    Die,
    List(Box<Type>),
    /// The type of a statement, such as an assignment.
    Nothing,
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Number => "a number",
            Self::Truth => "true or false",
            Self::Word { .. } => "a word",
            Self::Die => "a die",
            Self::List(_) => "a list",
            Self::Nothing => "a statement with no value",
        })
    }
}

impl Type {
    pub fn of_column(kind: Kind) -> Outcome<Self> {
        Ok(match kind {
            Kind::Number => Self::Number,
            Kind::Truth => Self::Truth,
            Kind::Word(words) => Self::Word { known: Some(words), written: Vec::new() },
            Kind::Text => Self::Word { known: None, written: Vec::new() },
            Kind::Die => Self::Die,
            Kind::Sequence => Self::Number.list(),
            Kind::Inexact => {
                bail!(mistake("no condition can use an estimate or an irrational number"))
            }
        })
    }

    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    /// The type of the items, if this is a list.
    pub fn item(&self) -> Outcome<Self> {
        match self {
            Self::Die => Ok(Self::Number),
            Self::List(item) => Ok((**item).clone()),
            _ => Err(mistake(format!("this is {self}, where a list is needed"))),
        }
    }

    /// The type that covers two which are compared, or which one variable or list may hold.
    pub fn join(&self, other: &Self) -> Outcome<Self> {
        match (self, other) {
            (Self::Word { known, written }, Self::Word { known: also, written: more }) => {
                let known = known.or(*also);
                let written = written.iter().chain(more).unique().cloned().collect_vec();
                if let Some(known) = known
                    && let Some(word) = written.iter().find(|word| !known.contains(&word.as_str()))
                {
                    let (word, known) = (printable(word), known.join(", "));
                    return Err(mistake(format!("the column never has \"{word}\", only {known}")));
                }
                Ok(Self::Word { known, written })
            }
            _ if self == other => Ok(self.clone()),

            (Self::Die | Self::List(_), Self::Die | Self::List(_)) => {
                Ok(self.item()?.join(&other.item()?)?.list())
            }
            _ => Err(mistake(format!("{self} and {other} do not go together"))),
        }
    }
}
