//! Draws dice of a frame uniformly, by the recursive method of Nijenhuis and Wilf.
//!
//! Let G(m, s) count the multisets of m heights in 0..=cap with sum s. Then
//!
//! ```text
//! m · G(m, s) = ∑ G(m − k, s − k·v),   k = 1..m, v = 0..cap,
//! ```
//!
//! since a multiset arises from a smaller one and k more copies of v once for each of its m members.
//! So a draw picks a term in proportion to its size, takes k copies of v, and goes on with the rest.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use crate::dice::counting::{Partitions, add_face};
use crate::dice::{Die, Frame};

pub(super) struct CountTable {
    frame: Frame,
    /// These stand for the dice one to one, and need a smaller table.
    partitions: Partitions,
    /// `fewer[m][s]` adds up G(m, t) for all t < s.
    fewer: Vec<Vec<BigInt>>,
}

/// How many big integers the table for this frame holds.
pub(super) fn table_size(frame: Frame) -> u64 {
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use itertools::Itertools;
    use num_rational::BigRational;
    use proptest::prelude::*;

    use super::*;
    use crate::dice::testing::{seeded, small_collective};

    /// Follows every sequence of picks, and adds up the exact probability of each die.
    fn probabilities(table: &CountTable) -> BTreeMap<Die, BigRational> {
        let mut probabilities = BTreeMap::new();
        let mut open = vec![Vec::<BigUint>::new()];
        while let Some(picks) = open.pop() {
            let mut bounds = Vec::new();
            let die = table.draw(|bound| {
                bounds.push(bound.clone());
                picks.get(bounds.len() - 1).cloned().unwrap_or_default()
            });
            if let Some(bound) = bounds.get(picks.len()) {
                let next = (0_u32..).map(BigUint::from).take_while(|pick| pick < bound);
                open.extend(next.map(|pick| [&picks[..], &[pick]].concat()));
            } else {
                let ways = bounds.iter().product::<BigUint>();
                *probabilities.entry(die).or_default() += BigRational::new(1.into(), ways.into());
            }
        }
        probabilities
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn every_die_has_exactly_the_same_probability(collective in small_collective(4, 8)) {
            let share = BigRational::new(1.into(), collective.size()?.into());
            let expected = collective.dice().map(|die| (die, share.clone())).collect_vec();
            let found = probabilities(&CountTable::new(collective.frame()));
            prop_assert_eq!(Vec::from_iter(found), expected);
        }
    }
}
