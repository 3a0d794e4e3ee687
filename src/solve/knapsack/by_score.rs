//! The knapsack for huge faces of small worth. It tabulates the least sum that reaches each total,
//! in time faces⁴ for a counter.

use fearless_simd::dispatch;

use super::problem::{Knapsack, Worth};
use crate::solve::lanes;

/// A cell takes 8 bytes, so the table takes at most 512 MiB.
const MAX_CELLS: u64 = 1 << 26;

pub fn cost<W: Worth>(problem: &Knapsack<W>) -> u64 {
    let faces = problem.frame.faces as u64;
    let greatest = problem.worth(problem.frame.cap).to_u64().unwrap_or(u64::MAX);
    let cells = greatest.saturating_mul(faces * faces / 2 + 1);
    if cells > MAX_CELLS {
        return u64::MAX;
    }
    cells * problem.steps.len() as u64 / 2
}

pub struct ScoreTable {
    /// The greatest worth of one face.
    greatest: usize,
    /// Row k holds, for each total up to k · `greatest`, the least sum of k heights that are worth
    /// exactly that much. Past the frame's sum it is not exact.
    least: Vec<i64>,
}

impl ScoreTable {
    pub fn new<W: Worth>(problem: &Knapsack<W>) -> Self {
        let small = |worth: &W| worth.to_usize().expect("the table's cost bounds its worths");
        let greatest = small(problem.worth(problem.frame.cap));
        let start = |faces| Self::start(greatest, faces);
        let mut least = vec![problem.frame.sum + 1; start(problem.frame.faces + 1)];
        least[0] = 0;
        dispatch!(lanes::detect(), _ => for faces in 1..=problem.frame.faces {
            let (fewer, row) =
                least[start(faces - 1)..].split_at_mut(start(faces) - start(faces - 1));
            for (height, worth) in &problem.steps {
                // Take off the face of least worth: the others are then worth at least as much.
                let (worth, others) = (small(worth), small(worth) * (faces - 1));
                for (sum, rest) in row[worth + others..].iter_mut().zip(&fewer[others..]) {
                    *sum = rest.wrapping_add(*height).min(*sum); // Both are at most 10¹⁸ + 1.
                }
            }
        });
        Self { greatest, least }
    }

    /// The index in `least` at which the row for `faces` begins.
    fn start(greatest: usize, faces: usize) -> usize {
        faces + greatest * faces * faces.saturating_sub(1) / 2
    }

    fn row(&self, faces: usize) -> &[i64] {
        &self.least[Self::start(self.greatest, faces)..Self::start(self.greatest, faces + 1)]
    }

    /// The best worth of `faces` heights whose sum is at most `sum`.
    pub fn best(&self, faces: usize, sum: i64) -> i64 {
        self.row(faces).iter().rposition(|&least| least <= sum).unwrap_or(0) as i64
    }

    pub fn first_best<W: Worth>(&self, problem: &Knapsack<W>) -> Vec<i64> {
        let mut sum = problem.frame.sum;
        let mut wanted = self.best(problem.frame.faces, sum);
        let mut die = Vec::with_capacity(problem.frame.faces);
        for faces in (1..=problem.frame.faces).rev() {
            let rest_after = |height: i64| {
                let rest = wanted - problem.worth(height).to_i64()?;
                let least = self.row(faces - 1).get(usize::try_from(rest).ok()?)?;
                (*least <= sum - height).then_some((height, rest))
            };
            let found = problem.least_candidates(faces, sum).find_map(rest_after);
            let (height, rest) = found.expect("some face reaches the optimum");
            (sum, wanted) = (sum - height, rest);
            die.push(problem.frame.floor + height);
        }
        die
    }
}
