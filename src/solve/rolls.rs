//! The sum of several rolls of a die, as a polynomial's power.
//!
//! If P = ∑ pⱼ·qʲ counts the faces above the lowest, and A = Pᴷ, then A′·P = K·A·P′. That gives each
//! coefficient from the earlier ones, as J. C. P. Miller did:
//!
//! ```text
//! s · p₀ · aₛ = ∑ (K·j − (s − j)) · pⱼ · aₛ₋ⱼ,   j > 0.
//! ```

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Zero;

/// Each possible sum, ascending, with the number of ways to roll it.
pub struct Rolled {
    pub sums: Vec<(i128, BigInt)>,
    /// The number of all ways.
    pub ways: BigInt,
}

impl Rolled {
    pub fn new(ascending_faces: &[i128], rolls: u32) -> Self {
        let counts = ascending_faces.iter().copied().dedup_with_count().collect_vec();
        let ((at_lowest, lowest), k) = (counts[0], i128::from(rolls));
        let mut sums = Vec::new();
        // The right-hand sides so far. Only the sums that can be rolled pass anything on.
        let mut pending = BTreeMap::new();
        pending.insert(0, BigInt::zero());
        while let Some((sum, side)) = pending.pop_first() {
            let ways = match sum {
                0 => BigInt::from(at_lowest).pow(rolls),
                _ => side / sum / at_lowest,
            };
            if ways.is_zero() {
                continue;
            }
            for &(count, face) in &counts[1..] {
                let height = face - lowest;
                *pending.entry(sum + height).or_default() +=
                    &ways * ((k * height - sum) * count as i128);
            }
            sums.push((k * lowest + sum, ways));
        }
        Self { ways: sums.iter().map(|(_, ways)| ways).sum(), sums }
    }

    /// The pairs of ways in which this sum is the greater, the same and the less.
    pub fn against(&self, other: &Self) -> [BigInt; 3] {
        let [mut wins, mut ties, mut below] = [BigInt::ZERO; 3];
        let mut others = other.sums.iter().peekable();
        for (sum, ways) in &self.sums {
            below =
                others.peeking_take_while(|(it, _)| it < sum).fold(below, |all, it| all + &it.1);
            wins += ways * &below;
            if let Some((_, equal)) = others.peek().filter(|(it, _)| it == sum) {
                ties += ways * equal;
            }
        }
        let losses = &self.ways * &other.ways - &wins - &ties;
        [wins, ties, losses]
    }
}
