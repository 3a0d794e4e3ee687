//! Exactly uniform random integers.
//!
//! Die number i, counted from 0, takes its bits from stream i of ChaCha20. The key is the SHA-256
//! digest of a text that names the sample. So no die depends on the machine or on any other die.

use chacha20::ChaCha20Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use num_bigint::BigUint;
use sha2::{Digest, Sha256};

pub(crate) struct Bits(ChaCha20Rng);

impl Bits {
    pub fn new(name: impl ToString, stream: u64) -> Self {
        let mut bits = ChaCha20Rng::from_seed(Sha256::digest(name.to_string()).into());
        bits.set_stream(stream);
        Self(bits)
    }

    /// Draws numbers with as many bits as `bound`, until one is below it.
    pub(super) fn below_big(&mut self, bound: &BigUint) -> BigUint {
        let words = bound.bits().div_ceil(u32::BITS.into());
        let surplus = words * u64::from(u32::BITS) - bound.bits();
        loop {
            let number = BigUint::new((0..words).map(|_| self.0.next_u32()).collect()) >> surplus;
            if number < *bound {
                return number;
            }
        }
    }

    /// Whether an event of probability `part / whole` happens. The digits of that fraction are
    /// compared with those of a random number, in base 2³², until they differ.
    pub(super) fn happens(&mut self, mut part: u128, whole: u128) -> bool {
        loop {
            let (drawn, due) = (u128::from(self.0.next_u32()) * whole, part << u32::BITS);
            match due.checked_sub(drawn) {
                Some(rest) if rest < whole => part = rest,
                rest => return rest.is_some(),
            }
        }
    }

    pub(super) fn below(&mut self, bound: u128) -> u128 {
        let bits = u128::BITS - (bound - 1).leading_zeros();
        loop {
            let words = (0..bits.div_ceil(u32::BITS)).map(|_| u128::from(self.0.next_u32()));
            let number = words.fold(0, |high, low| high << u32::BITS | low) & ((1 << bits) - 1);
            if number < bound {
                return number;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_bound_of_several_words_is_filled_evenly() {
        let (third, mut bits) = (1_u128 << 90, Bits::new(0, 0));
        let big = (0..3000).map(|_| bits.below_big(&(3 * third).into()) / third).counts();
        let small = (0..3000).map(|_| bits.below(3 * third) / third).counts();
        let events = (0..3000).filter(|_| bits.happens(third, 3 * third)).count();
        assert_eq!((big.len(), small.len()), (3, 3));
        let mut counts = big.into_values().chain(small.into_values()).chain([events]);
        assert!(counts.all(|seen| (900..1100).contains(&seen)));
    }

    /// The bytes are from OpenSSL's ChaCha20, with the SHA-256 digest of `0` as its key.
    #[test]
    fn the_bits_are_those_of_chacha20() {
        assert_eq!(Bits::new(0, 0).0.next_u32().to_le_bytes(), [0xe6, 0x6a, 0x12, 0xe1]);
    }
}
