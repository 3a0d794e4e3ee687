//! The one knapsack behind counters, champions and equilibria: choose a die of a frame to maximise
//! the total worth of its faces, where worth never falls as a face rises.
//!
//! So a sum of *at most* s is as good as one of exactly s, and a height at which worth does not
//! rise is of use only to take up what is left of the sum.

pub mod by_score;
pub mod by_sum;
pub(super) mod ladder;
mod problem;

use self::by_score::ScoreTable;

pub use self::problem::{Knapsack, Worth};
use crate::dice::Frame;

impl<W: Worth> Knapsack<W> {
    /// Estimates the steps that [`Self::optimum`] takes.
    pub fn cost(&self) -> u64 {
        by_sum::cost(self).min(by_score::cost(self))
    }

    /// The greatest total worth.
    pub fn optimum(&self) -> W {
        let Frame { faces, sum, .. } = self.frame;
        match self.score_table() {
            Some(table) => self.base.times(faces).plus(&table.best(faces, sum).into()),
            None => by_sum::optimum(self),
        }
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

    /// Builds the table by score, if that is the cheaper of the two methods.
    fn score_table(&self) -> Option<ScoreTable> {
        (by_score::cost(self) < by_sum::cost(self)).then(|| ScoreTable::new(self))
    }
}
