//! The definitions: die, score, sequence, and collective with its size and order.

mod collective;
pub(crate) mod counting;
mod die;
mod family;
mod frame;
pub(crate) mod pattern;
mod sequence;
#[cfg(test)]
pub(crate) mod testing;
mod walk;

pub use collective::{Bounds, Collective, Dice};
pub(crate) use collective::{natural_sum, require_within};
pub use die::{Die, Outcome};
pub(crate) use die::{MAX_FACES, MAX_MAGNITUDE, bracketed};
pub(crate) use family::{Count, Family, Shape};
pub(crate) use frame::Frame;
pub(crate) use pattern::Pattern;
pub(crate) use sequence::Sequence;
pub(crate) use walk::Walk;
