//! Best replies, as knapsacks.

use itertools::Itertools;
use num_integer::Integer;

use super::Knapsack;
use super::knapsack::Worth;
use crate::dice::{Frame, Outcome};

/// The knapsack in which a face is worth `per_win` for each of the ascending `faces` below it, and
/// loses `per_loss` for each above it.
pub(crate) fn weighted(frame: Frame, faces: &[i64], per_win: i64, per_loss: i64) -> Knapsack<i64> {
    Knapsack::new(frame, faces.iter().flat_map(|&face| [face, face + 1]), |face| {
        let wins = faces.partition_point(|&other| other < face);
        let losses = faces.len() - faces.partition_point(|&other| other <= face);
        per_win * wins as i64 - per_loss * losses as i64
    })
}

/// The knapsack whose optimum is the advantage against `faces`.
pub(crate) fn by_margin(frame: Frame, faces: &[i64]) -> Knapsack<i64> {
    weighted(frame, faces, 1, 1)
}

/// The knapsack whose best dice have the best odds against `faces`, or tie every pair. By
/// Dinkelbach's method: a die betters the odds W to L exactly when L·wins − W·losses > 0.
pub(crate) fn by_odds(frame: Frame, faces: &[i64]) -> Knapsack<i64> {
    let mut knapsack = by_margin(frame, faces);
    while let (1.., better) = knapsack.first_best() {
        let Outcome { wins, losses, .. } = Outcome::of(&better, faces);
        knapsack = weighted(frame, faces, losses / wins.gcd(&losses), wins / wins.gcd(&losses));
    }
    knapsack
}

/// The knapsack of scores against a crowd of faces, of which `weights[v]` have height v.
pub(crate) fn to_crowd<W: Worth>(frame: Frame, weights: &[W]) -> Knapsack<W> {
    let running = weights
        .iter()
        .scan(W::from(0), |below, weight| Some(std::mem::replace(below, below.plus(weight))));
    let below = running.collect_vec();
    let all = below[below.len() - 1].plus(&weights[weights.len() - 1]);
    Knapsack::new(frame, frame.floor..=frame.floor + frame.cap, |face| {
        let height = (face - frame.floor) as usize;
        below[height].times(2).plus(&weights[height]) - all.clone()
    })
}
