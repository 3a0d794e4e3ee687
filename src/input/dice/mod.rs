//! Reads dice as people type them and as programs save them. Numbers are taken as written, and what
//! can be read in two ways is refused. `docs/dice.md` has the rules.
//!
//! `notation` reads an argument or JSON, `lines` a file of such lines, and `table` the rows under a
//! header. Each hands a draft of every list of numbers to the `collector`, which makes dice of
//! them as the layout says, unless all lines show one of the `signs`.

pub mod collector;
#[cfg(feature = "cli")]
mod file;
mod headings;
mod lines;
mod notation;
mod signs;
mod table;
mod tokens;

use num_rational::Rational64;

use self::collector::{Collector, Fault};
pub use self::collector::{Entry, Layout};
#[cfg(feature = "cli")]
pub use self::file::DiceFile;
use self::notation::holds_dice;
use crate::base::{Error, Progress, Result, quoted};

/// Reads a die or a set from each argument, unless the shell has cut one at its spaces. A sequence is
/// counted from the `floor`.
pub fn read_typed(dice: &[String], floor: Rational64, log: &dyn Progress) -> Result<Vec<Entry>> {
    let (joined, mut entries) = ([dice.join(" ")], Vec::new());
    let is_cut = !dice.iter().any(|it| holds_dice(it)) && holds_dice(&joined[0]);
    let mut keep = |entry| {
        entries.push(entry);
        Ok(())
    };
    let (progress, each) = (Some(log), Some(&mut keep as _));
    let mut into = Collector { min_face: floor, progress, each, ..Collector::default() };
    let read = (if is_cut { &joined } else { dice }).iter().try_for_each(|text| {
        into.source = quoted(text);
        notation::read(text, 0, &mut into)
    });
    match read.and_then(|()| into.finish()) {
        Err(Fault::Here(cause, _)) => Err(Error::Input(cause).within(&into.place())),
        Err(Fault::Other(error)) => Err(error),
        Ok(()) => Ok(entries),
    }
}
