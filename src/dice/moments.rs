//! The sums that give the mean and the spread of some advantages.

use std::ops::AddAssign;

use num_bigint::BigUint;

#[derive(Clone, Default)]
pub(crate) struct Moments {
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

impl AddAssign<&Self> for Moments {
    fn add_assign(&mut self, other: &Self) {
        self.dice += &other.dice;
        self.total += &other.total;
        self.squares += &other.squares;
    }
}
