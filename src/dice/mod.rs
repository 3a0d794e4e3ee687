//! The definitions: die, score, sequence, family, and collective with its size and order.

mod collective;
pub mod counting;
mod die;
pub mod pattern;
mod sequence;
mod walk;

use num_bigint::BigUint;

pub use self::collective::{Bounds, Collective, DiceBox, natural_sum};
pub use self::die::{Die, MAX_FACES, MAX_MAGNITUDE, Outcome, bracketed, require_faces};
pub use self::pattern::{Pattern, Pool};
pub use self::sequence::{Count, Family, Sequence, Shape, sequence_of_counts};
pub use self::walk::{Dice, Frame, Walk};

/// How many dice have each advantage. An advantage that no die has is left out.
pub type Histogram = std::collections::BTreeMap<u32, u128>;

/// Dice with positive weights, in proportion to which they are played.
pub type Mixture = Vec<(Die, num_bigint::BigInt)>;

#[derive(Clone, Default)]
pub struct Moments {
    pub dice: BigUint,
    /// The sum of the advantages.
    pub total: BigUint,
    /// The sum of their squares.
    squares: BigUint,
}

impl Moments {
    /// Adds so many `dice` that have this `advantage`.
    pub fn count(&mut self, advantage: u32, dice: u128) {
        let dice = BigUint::from(dice);
        self.total += &dice * advantage;
        self.squares += &dice * u64::from(advantage).pow(2);
        self.dice += dice;
    }

    /// The variance times the square of the number of dice.
    pub fn scatter(&self) -> BigUint {
        &self.dice * &self.squares - self.total.pow(2)
    }
}
