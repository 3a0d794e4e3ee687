//! The types of conditions' values, and which of them go together.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::{Outcome, mistake};
use crate::base::printable;
use crate::cells::Kind;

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
                return Err(mistake("no condition can use an estimate or an irrational number"));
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
                let (known, written) =
                    (known.or(*also), written.iter().chain(more).unique().cloned().collect_vec());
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

impl Display for Type {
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
