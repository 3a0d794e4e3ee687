//! The definitions: die, score, sequence, family, and collective with its size and order.

mod collective;
pub(crate) mod counting;
mod dice_box;
mod die;
mod family;
mod frame;
mod moments;
mod order;
pub(crate) mod pattern;
mod pool;
mod sequence;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use collective::natural_sum;
pub use collective::{Bounds, Collective};
pub(crate) use dice_box::DiceBox;
pub use die::{Die, Outcome};
pub(crate) use die::{MAX_FACES, MAX_MAGNITUDE, bracketed, require_faces};
pub(crate) use family::{Count, Family, Shape};
pub(crate) use frame::Frame;
pub(crate) use moments::Moments;
pub use order::Dice;
pub(crate) use pattern::Pattern;
pub(crate) use pool::Pool;
pub use sequence::Sequence;
pub(crate) use walk::Walk;

/// How many dice have each advantage. An advantage that no die has is left out.
pub(crate) type Histogram = std::collections::BTreeMap<u32, u128>;

/// Dice with positive weights, in proportion to which they are played.
pub(crate) type Mixture = Vec<(Die, num_bigint::BigInt)>;
