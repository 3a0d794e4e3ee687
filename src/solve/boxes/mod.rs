//! Counts the dice of each advantage without listing them.
//!
//! A *box* is all dice of a collective that lie, face by face, between two lists `low` and `high`.
//!
//! 1. Raising a face never helps an opponent. So one knapsack, against `low`, bounds the advantage
//!    of every die in the box.
//! 2. Its counter's score depends only on how many faces lie up to v − 1 and up to v, for each of its
//!    own faces v. Every die that equals `low` in those few *columns* has exactly that advantage, and
//!    those dice are counted.
//! 3. The other dice fall into smaller boxes, by the first of the columns in which they differ.
//!
//! No theorem about unbeatable dice is used. The idea is that of branch-and-count for integer
//! programs, by Achterberg, Heinz and Koch.

mod count;
mod deal;
mod descent;
mod knapsack;
mod search;
mod split;
mod survey;
#[cfg(test)]
mod tests;
mod tighten;

pub(crate) use self::deal::Deal;
pub(crate) use self::descent::Descent;
pub(crate) use self::search::{Boxes, Explored};
pub(crate) use self::survey::survey;
use crate::dice::{DiceBox, Frame};

/// A box takes as long as some tens of listed dice, so it must hold more than that. It fixes about
/// four columns, and holds many dice only if there are enough faces and heights to leave others free.
///
/// The thresholds are measured. Stored shards and checkpoints depend on them, so they are part of
/// the rule of dealing, and do not follow the prices of `run::cost` when those are tuned.
pub(crate) fn are_quicker(frame: Frame, dice: u128) -> bool {
    let least_dice = match (frame.faces, frame.cap) {
        (..=3, _) | (_, ..=4) => return false,
        (_, 5) => 100_000_000,
        (_, 6..=8) => 2_000_000,
        _ => 500_000,
    };
    frame.sum <= DiceBox::MAX_SUM && dice >= least_dice
}
