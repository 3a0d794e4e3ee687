//! Exactly uniform dice, from exactly uniform random integers.
//!
//! Die number i, counted from 0, takes its bits from stream i of ChaCha20. The key is the SHA-256
//! digest of a text that names the sample. So no die depends on the machine or on any other die.
//!
//! The usual method draws from a table. Let G(m, s) count the multisets of m heights in 0..=cap with sum s. Then
//!
//! ```text
//! m · G(m, s) = ∑ G(m − k, s − k·v),   k = 1..m, v = 0..cap,
//! ```
//!
//! since a multiset arises from a smaller one and k more copies of v once for each of its m members.
//! So a draw picks a term in proportion to its size, takes k copies of v, and goes on with the rest.

mod geometric;
mod path;

use chacha20::ChaCha20Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};
use sha2::{Digest, Sha256};

use self::geometric::{Gaps, Lists};
use self::path::Path;
use crate::dice::counting::{Partitions, add_face};
use crate::dice::{Die, Frame};

const MAX_TABLE_SIZE: u64 = 5_000_000;
/// Under a cap, a method is taken if it finds two dice within so many steps.
const TRIAL_OF_PATHS: u64 = 30_000_000;
const TRIAL_OF_GAPS: u64 = 3_000_000;

/// What is equally likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Model {
    Multiset,
    /// Each ordered list of faces, as in the Polymath project.
    Sequence,
}

impl Model {
    pub fn word(self) -> &'static str {
        ["multiset", "sequence"][self as usize]
    }
}

/// One try at a die, which may be rejected.
type Attempt = Box<dyn Fn(&mut Bits) -> Option<Die> + Sync>;

pub struct Sampler(pub Attempt);

impl Sampler {
    /// Whether [`Self::new`] finds a method. This builds no table.
    pub fn exists(frame: Frame, model: Model) -> bool {
        table_size(frame) <= MAX_TABLE_SIZE || Self::new(frame, model).is_some()
    }

    pub fn new(frame: Frame, model: Model) -> Option<Self> {
        let faces = frame.faces as u64;
        if model == Model::Sequence {
            Some(Self::lists(frame))
        } else if table_size(frame) <= MAX_TABLE_SIZE {
            Some(Self::table(frame))
        } else if frame.cap == frame.sum {
            Some(Self::gaps(frame))
        } else {
            let paths = Self::paths(frame).tried(TRIAL_OF_PATHS / (faces + frame.cap as u64));
            paths.or_else(|| Self::gaps(frame).tried(TRIAL_OF_GAPS / faces))
        }
    }

    pub fn draw(&self, bits: &mut Bits) -> Die {
        loop {
            if let Some(die) = self.0(bits) {
                return die;
            }
        }
    }

    fn tried(self, attempts: u64) -> Option<Self> {
        let mut bits = Bits::new(0, 0);
        (0..attempts).filter_map(|_| self.0(&mut bits)).nth(1).map(|_| self)
    }

    pub fn table(frame: Frame) -> Self {
        let table = CountTable::new(frame);
        Self(Box::new(move |bits| Some(table.draw(|bound| bits.below_big(bound)))))
    }

    pub fn gaps(frame: Frame) -> Self {
        let gaps = Gaps::new(frame);
        Self(Box::new(move |bits| gaps.attempt(bits)))
    }

    pub fn paths(frame: Frame) -> Self {
        let path = Path::new(frame);
        Self(Box::new(move |bits| path.attempt(bits)))
    }

    pub fn lists(frame: Frame) -> Self {
        let lists = Lists::new(frame);
        Self(Box::new(move |bits| lists.attempt(bits)))
    }
}

pub struct Bits(ChaCha20Rng);

impl Bits {
    pub fn new(name: impl ToString, stream: u64) -> Self {
        let mut bits = ChaCha20Rng::from_seed(Sha256::digest(name.to_string()).into());
        bits.set_stream(stream);
        Self(bits)
    }

    /// Draws numbers with as many bits as `bound`, until one is below it.
    pub fn below_big(&mut self, bound: &BigUint) -> BigUint {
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
    pub fn happens(&mut self, mut part: u128, whole: u128) -> bool {
        loop {
            let (drawn, expected) = (u128::from(self.0.next_u32()) * whole, part << u32::BITS);
            match expected.checked_sub(drawn) {
                Some(rest) if rest < whole => part = rest,
                rest => return rest.is_some(),
            }
        }
    }

    pub fn below(&mut self, bound: u128) -> u128 {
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

pub struct CountTable {
    frame: Frame,
    /// These stand for the dice one to one, and need a smaller table.
    partitions: Partitions,
    /// `fewer[m][s]` adds up G(m, t) for all t < s.
    fewer: Vec<Vec<BigInt>>,
}

/// How many big integers the table for this frame holds.
fn table_size(frame: Frame) -> u64 {
    Partitions::of(frame).series_cost()
}

impl CountTable {
    pub fn new(frame: Frame) -> Self {
        let partitions = Partitions::of(frame);
        let mut series = vec![BigInt::one(); partitions.sum as usize + 2];
        series[0] = BigInt::zero();
        let mut fewer = vec![series.clone()];
        for parts in 1..=partitions.parts {
            add_face(&mut series, parts, partitions.cap).expect("big integers do not overflow");
            fewer.push(series.clone());
        }
        Self { frame, partitions, fewer }
    }

    /// The die is uniform if `below` gives independent, uniform numbers below its argument.
    pub fn draw(&self, mut below: impl FnMut(&BigUint) -> BigUint) -> Die {
        let (mut left, mut sum) = (self.partitions.parts, self.partitions.sum as usize);
        let mut parts = Vec::new();
        while left > 0 {
            let count = &self.fewer[left][sum + 1] - &self.fewer[left][sum];
            let pick = below(&(count.magnitude() * left));
            let (copies, height) = self.term(left, sum, pick.into());
            parts.extend(std::iter::repeat_n(height as i64, copies));
            left -= copies;
            sum -= copies * height;
        }
        Partitions::die(self.frame, parts)
    }

    /// Lays the terms for G(`parts`, `sum`) end to end, and gives the k and v of the one at `pick`.
    fn term(&self, parts: usize, sum: usize, mut pick: BigInt) -> (usize, usize) {
        let cap = self.partitions.cap as usize;
        // The terms with k = 1 are neighbours in one row, so bisection finds the pick among them.
        let fewer = &self.fewer[parts - 1];
        pick += &fewer[sum.saturating_sub(cap)];
        if pick < fewer[sum + 1] {
            let rest = fewer.partition_point(|count| *count <= pick) - 1;
            return (1, sum - rest);
        }
        pick -= &fewer[sum + 1];
        for copies in 2..=parts {
            let fewer = &self.fewer[parts - copies];
            for height in 0..=cap.min(sum / copies) {
                let rest = sum - copies * height;
                pick += &fewer[rest];
                if pick < fewer[rest + 1] {
                    return (copies, height);
                }
                pick -= &fewer[rest + 1];
            }
        }
        unreachable!("the terms add up to more than any pick")
    }
}
