//! Ranges, expressions, patterns and dice, as users write them.

mod dice;
mod expression;
mod pattern;
mod pools;
mod restriction;
mod selection;

pub(crate) use dice::{DiceFile, DiceReader, Entry, Layout, parse_number, read_text};
pub(crate) use expression::evaluate;
pub(crate) use restriction::Restriction;
pub(crate) use selection::{Selected, Selection, Values};
