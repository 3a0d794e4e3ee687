//! The definitions: die, score, sequence, and collective with its size and order.

mod collective;
pub(crate) mod counting;
mod die;
mod expression;
mod family;
mod frame;
mod linear;
mod pattern;
mod selection;
mod sequence;
#[cfg(test)]
pub(crate) mod testing;
mod walk;

pub(crate) use collective::require_within;
pub use collective::{Bounds, Collective, Dice};
pub use die::{Die, Outcome};
pub(crate) use die::{MAX_FACES, MAX_MAGNITUDE, bracketed};
pub(crate) use expression::evaluate;
pub(crate) use family::{Count, Family, Shape};
pub(crate) use frame::Frame;
pub(crate) use linear::Linear;
pub(crate) use pattern::Pattern;
pub(crate) use selection::{Selected, Selection, Values, natural_sum};
pub(crate) use sequence::Sequence;
pub(crate) use walk::Walk;
