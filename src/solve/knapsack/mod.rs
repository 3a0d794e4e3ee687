//! The one knapsack behind counters, champions and equilibria: choose a die of a frame to maximise
//! the total worth of its faces, where worth never falls as a face rises.
//!
//! So a sum of *at most* s is as good as one of exactly s, and a height at which worth does not
//! rise is of use only to take up what is left of the sum.

mod by_score;
mod by_sum;
pub(super) mod ladder;
mod problem;

use self::by_score::ScoreTable;
use self::problem::Problem;
pub use self::problem::Worth;
use crate::dice::Frame;

#[derive(Clone)]
pub struct Knapsack<W>(Problem<W>);

impl<W: Worth> Knapsack<W> {
    /// `worth` takes a face, not its height. It must rise only at faces among `rises`.
    pub fn new(frame: Frame, rises: impl Iterator<Item = i64>, worth: impl Fn(i64) -> W) -> Self {
        Self(Problem::new(frame, rises, worth))
    }

    /// Estimates the steps that [`Self::optimum`] takes.
    pub fn cost(&self) -> u64 {
        by_sum::cost(&self.0).min(by_score::cost(&self.0))
    }

    /// The greatest total worth.
    pub fn optimum(&self) -> W {
        let Frame { faces, sum, .. } = self.0.frame;
        match self.score_table() {
            Some(table) => self.0.base.times(faces).plus(&table.best(faces, sum).into()),
            None => by_sum::optimum(&self.0),
        }
    }

    /// The greatest total worth, and the faces of the lexicographically first die that has it.
    pub fn first_best(&self) -> (W, Vec<i64>) {
        let faces = match self.score_table() {
            Some(table) => table.first_best(&self.0),
            None => by_sum::first_best(&self.0),
        };
        (self.0.total(&faces), faces)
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
            let sum = ending.iter().map(|face| face - self.0.frame.floor).sum();
            let rest = Self(self.0.part(ending.len(), sum, ending[0] - self.0.frame.floor + 1)?);
            if rest.optimum() != self.0.total(ending) {
                return None;
            }
            Some([beginning, &rest.first_best().1].concat())
        })
    }

    /// Builds the table by score, if that is the cheaper of the two methods.
    fn score_table(&self) -> Option<ScoreTable> {
        (by_score::cost(&self.0) < by_sum::cost(&self.0)).then(|| ScoreTable::new(&self.0))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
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
            prop_assert_eq!(&by_sum::first_best(&knapsack.0), &best[0]);
            prop_assert_eq!(&ScoreTable::new(&knapsack.0).first_best(&knapsack.0), &best[0]);
            let all = knapsack.clone().best_from(knapsack.first_best().1);
            prop_assert!(all.take(200).eq(best.into_iter().take(200)));
        }
    }
}
