//! Independent, exactly uniform dice of a collective.
//!
//! Die number i, counted from 0, takes its bits from stream i of ChaCha20. The key is the seed in
//! little-endian order, padded with zeros. So no die depends on the machine or on the other dice.

use chacha20::ChaCha20Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use num_bigint::BigUint;

use crate::base::{Error, Result, grouped};
use crate::dice::{Collective, Die};
use crate::solve::sample::{Sampler, table_size};

const MAX_TABLE_SIZE: u64 = 5_000_000;

/// An endless list of random dice, which the seed fixes.
pub(crate) struct Sample {
    collective: Collective,
    sampler: Sampler,
    seed: u64,
}

impl Sample {
    pub fn new(collective: Collective, seed: u64) -> Result<Self> {
        if table_size(collective.frame()) > MAX_TABLE_SIZE {
            return Err(Error::Limit(format!(
                "{collective} is too large for a sample: the number of faces times the sum above \
                 faces × min_face may be {}",
                grouped(MAX_TABLE_SIZE)
            )));
        }
        Ok(Self { collective, sampler: Sampler::new(collective.frame()), seed })
    }

    pub fn die(&self, number: u64) -> Result<Die> {
        let mut bits = stream(self.seed, number);
        let die = self.sampler.draw(|bound| uniform_below(bound, &mut bits));
        if !self.collective.contains(&die) {
            return Err(Error::WrongAnswer(format!("{die} is no die of {}", self.collective)));
        }
        Ok(die)
    }
}

fn stream(seed: u64, number: u64) -> ChaCha20Rng {
    let mut key = [0; 32];
    key[..size_of::<u64>()].copy_from_slice(&seed.to_le_bytes());
    let mut bits = ChaCha20Rng::from_seed(key);
    bits.set_stream(number);
    bits
}

/// Draws numbers with as many bits as `bound`, until one is below it.
fn uniform_below(bound: &BigUint, bits: &mut ChaCha20Rng) -> BigUint {
    let words = bound.bits().div_ceil(u32::BITS.into());
    let surplus = words * u64::from(u32::BITS) - bound.bits();
    loop {
        let number = BigUint::new((0..words).map(|_| bits.next_u32()).collect()) >> surplus;
        if number < *bound {
            return number;
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::dice::Bounds;

    const DRAWS_PER_DIE: usize = 300;

    /// These are free, capped, nearly full, with more faces than values, and with negative faces.
    fn collectives() -> [Collective; 6] {
        [
            (3, 6, 0, None),
            (5, 15, 0, None),
            (6, 21, 1, Some(6)),
            (5, 22, 0, Some(6)),
            (12, 30, 1, Some(4)),
            (4, 1, -3, Some(5)),
        ]
        .map(|(faces, sum, min_face, max_face)| {
            Collective::new(faces, sum, Bounds { min_face, max_face }).unwrap()
        })
    }

    /// By Laurent and Massart's bound, χ² with f degrees of freedom exceeds f + 2√(fx) + 2x with
    /// probability at most e^−x.
    fn passes_chi_square(collective: &Collective, draw: impl Fn(u64) -> Die) -> bool {
        const X: f64 = 7.0;
        let dice = collective.dice().collect_vec();
        let seen = (0..(dice.len() * DRAWS_PER_DIE) as u64).map(draw).counts();
        let excess = |die| seen.get(die).map_or(0.0, |&seen| seen as f64) - DRAWS_PER_DIE as f64;
        let squares: f64 = dice.iter().map(|die| excess(die).powi(2)).sum();
        let freedom = (dice.len() - 1) as f64;
        squares / DRAWS_PER_DIE as f64 <= freedom + 2.0 * (freedom * X).sqrt() + 2.0 * X
    }

    #[test]
    fn samples_pass_a_chi_square_test() {
        for (seed, collective) in (0..).zip(collectives()) {
            let sample = Sample::new(collective, seed).unwrap();
            let draw = |number| sample.die(number).unwrap();
            assert!(passes_chi_square(&collective, draw), "{collective}");
        }
    }

    #[test]
    fn a_planted_modulo_bias_fails_the_chi_square_test() {
        for collective in collectives() {
            let sampler = Sampler::new(collective.frame());
            let draw = |number| {
                let mut bits = stream(0, number);
                sampler.draw(|bound| (bits.next_u32() >> (32 - bound.bits())) % bound)
            };
            assert!(!passes_chi_square(&collective, draw), "{collective}");
        }
    }

    #[test]
    fn a_bound_of_several_words_is_filled_evenly() {
        let third = BigUint::from(1_u8) << 100;
        let (bound, mut bits) = (&third * 3_u8, stream(0, 0));
        let seen = (0..3000).map(|_| uniform_below(&bound, &mut bits) / &third).counts();
        assert!(seen.len() == 3 && seen.values().all(|seen| (900..1100).contains(seen)));
    }

    /// The first test vector of RFC 8439, appendix A.1, starts with the bytes 76 b8 e0 ad.
    #[test]
    fn the_bits_are_those_of_chacha20() {
        assert_eq!(stream(0, 0).next_u32().to_le_bytes(), [0x76, 0xb8, 0xe0, 0xad]);
    }
}
