//! The one knapsack behind counters, champions and equilibria: choose a die of a frame to maximise
//! the total worth of its faces, where worth never falls as a face rises.
//!
//! So a sum of *at most* s is as good as one of exactly s, and a height at which worth does not
//! rise is of use only to take up what is left of the sum.

mod by_score;
mod by_sum;
pub(super) mod ladder;

use std::ops::Sub;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use self::by_score::ScoreTable;
use crate::dice::Frame;

/// An exact integer. Totals of a whole die's worth must fit in it.
pub(crate) trait Worth: Clone + Ord + Sub<Output = Self> + ToPrimitive + From<i64> {
    fn plus(&self, other: &Self) -> Self;
    fn times(&self, count: usize) -> Self;
}

impl Worth for i64 {
    /// The sum is unchecked so that it vectorises. [`Knapsack::new`] has checked the greatest one.
    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        self.wrapping_add(*other)
    }

    fn times(&self, count: usize) -> Self {
        self.checked_mul(count as i64).expect("a die's worth fits in 64 bits")
    }
}

impl Worth for BigInt {
    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn times(&self, count: usize) -> Self {
        self * count
    }
}

#[derive(Clone)]
pub(crate) struct Knapsack<W> {
    frame: Frame,
    /// The worth of height 0.
    base: W,
    /// Height 0 and each height at which worth rises, with its worth above `base`.
    steps: Vec<(i64, W)>,
}

impl<W: Worth> Knapsack<W> {
    /// `worth` takes a face, not its height. It must rise only at faces among `rises`.
    pub fn new(frame: Frame, rises: impl Iterator<Item = i64>, worth: impl Fn(i64) -> W) -> Self {
        let base = worth(frame.floor);
        let heights = rises.map(|face| face - frame.floor).filter(|v| (1..=frame.cap).contains(v));
        let mut steps = vec![(0, W::from(0))];
        steps.extend(heights.sorted().map(|v| (v, worth(frame.floor + v) - base.clone())));
        steps.dedup_by(|step, lower| step.1 == lower.1);
        let knapsack = Self { frame, base, steps };
        // This panics if the greatest total overflows, which `Worth::plus` does not check.
        knapsack.worth(frame.cap).times(frame.faces);
        knapsack
    }

    /// Estimates the steps that [`Self::optimum`] takes.
    pub fn cost(&self) -> u64 {
        by_sum::cost(self).min(by_score::cost(self))
    }

    /// The greatest total worth.
    pub fn optimum(&self) -> W {
        let Frame { faces, sum, .. } = self.frame;
        let above_base = match self.score_table() {
            Some(table) => table.best(faces, sum).into(),
            None => by_sum::best(self, faces, sum..=sum).swap_remove(0),
        };
        above_base.plus(&self.base.times(faces))
    }

    /// The greatest total worth, and the faces of the lexicographically first die that has it.
    pub fn first_best(&self) -> (W, Vec<i64>) {
        let faces = match self.score_table() {
            Some(table) => table.first_best(self),
            None => by_sum::first_best(self),
        };
        (self.total(&faces), faces)
    }

    /// Lists all best dice from `first` on, in lexicographic order. None is sought before it is
    /// asked for.
    pub fn best_from(self, first: Vec<i64>) -> impl Iterator<Item = Vec<i64>> {
        let later = (0..).scan(first.clone(), move |last, _: u64| {
            *last = self.next_best(last)?;
            Some(last.clone())
        });
        [first].into_iter().chain(later)
    }

    /// The next die after `best` that is as good. It keeps as long a beginning as it can, and goes
    /// on with the first best ending that starts higher.
    fn next_best(&self, best: &[i64]) -> Option<Vec<i64>> {
        (0..best.len() - 1).rev().find_map(|place| {
            let (beginning, ending) = best.split_at(place);
            let sum = ending.iter().map(|face| face - self.frame.floor).sum();
            let rest = self.part(ending.len(), sum, ending[0] - self.frame.floor + 1)?;
            if rest.optimum() != self.total(ending) {
                return None;
            }
            Some([beginning, &rest.first_best().1].concat())
        })
    }

    /// The same problem for `faces` heights of at least `least` that add up to `sum`.
    fn part(&self, faces: usize, sum: i64, least: i64) -> Option<Self> {
        let floor = self.frame.floor;
        let mut frame = Frame::new(faces, sum, least, self.frame.cap)?;
        frame.floor += floor;
        let rises = self.steps.iter().map(|(height, _)| floor + height);
        Some(Self::new(frame, rises, |face| self.total(&[face])))
    }

    fn total(&self, faces: &[i64]) -> W {
        let worths = faces.iter().map(|face| self.worth(face - self.frame.floor));
        worths.fold(self.base.times(faces.len()), |total, worth| total.plus(worth))
    }

    /// The worth of a height, measured above `base`.
    fn worth(&self, height: i64) -> &W {
        &self.steps[self.steps.partition_point(|step| step.0 <= height) - 1].1
    }

    /// The height above which worth rises no more. It is at least 1, because the halves of an odd
    /// sum differ.
    fn reach(&self) -> i64 {
        self.steps[self.steps.len() - 1].0.max(1)
    }

    /// The heights, ascending, that can be the least in a first best choice of `faces` heights
    /// with this sum. Any other could be lowered for free, and a higher face raised.
    fn least_candidates(&self, faces: usize, sum: i64) -> impl Iterator<Item = i64> {
        let least = self.frame.least_height(faces, sum);
        let steps = self.steps.iter().map(|step| step.0).skip_while(move |&v| v <= least);
        [least].into_iter().chain(steps.take_while(move |&v| v <= sum / faces as i64))
    }

    /// Builds the table by score, if that is the cheaper of the two methods.
    fn score_table(&self) -> Option<ScoreTable> {
        (by_score::cost(self) < by_sum::cost(self)).then(|| ScoreTable::new(self))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::dice::testing::{listable_collective, seeded};

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn both_recurrences_and_every_best_die_match_brute_force(
            collective in listable_collective(),
            rises in prop::collection::vec((-3..40_i64, 1..4_i64), 0..12),
        ) {
            let worth = |face| {
                rises.iter().filter(|rise| rise.0 <= face).map(|rise| rise.1).sum::<i64>() - 5
            };
            let total = |faces: &Vec<i64>| faces.iter().map(|&face| worth(face)).sum::<i64>();
            let best = collective.dice().map(|die| die.faces().to_vec()).max_set_by_key(total);

            let rising_faces = rises.iter().map(|rise| rise.0);
            let knapsack = Knapsack::new(collective.frame(), rising_faces, worth);
            prop_assert_eq!(knapsack.optimum(), total(&best[0]));
            prop_assert_eq!(&by_sum::first_best(&knapsack), &best[0]);
            prop_assert_eq!(&ScoreTable::new(&knapsack).first_best(&knapsack), &best[0]);
            let all = knapsack.clone().best_from(knapsack.first_best().1);
            prop_assert!(all.take(200).eq(best.into_iter().take(200)));
        }
    }
}
