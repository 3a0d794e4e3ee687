//! Reading dice, as people type them and as spreadsheets save them. `docs/dice.md` has the rules.
//! Where they do not decide, or something is lost, there is a warning or an error.
//!
//! Arguments, JSON and the cells of a table are made of the same `token`s. `typed` reads one die
//! from them, `set` several, and `sheet` a table. Each hands a `Draft` of every die to the
//! `Collector`, which applies the layout, notes its `doubts` and passes the dice on one by one.

mod collector;
mod decode;
mod doubts;
mod draft;
mod field;
mod header;
mod heading;
mod layout;
mod message;
mod number;
mod preamble;
#[cfg(test)]
mod properties;
mod reader;
mod row;
mod set;
mod sheet;
mod summary;
#[cfg(test)]
mod tests;
mod token;
mod typed;

pub(crate) use self::decode::read_text;
pub(crate) use self::draft::Entry;
pub(crate) use self::layout::Layout;
pub(crate) use self::number::parse as parse_number;
pub(crate) use self::reader::{DiceFile, DiceReader};
