//! States each search for a best reply as a knapsack.

use itertools::Itertools;
use num_integer::Integer;

use super::Knapsack;
use super::knapsack::Worth;
use crate::dice::{Frame, Outcome};

/// The knapsack in which a face is worth `per_win` for each of the ascending `faces` below it, and
/// loses `per_loss` for each above it.
pub fn weighted(frame: Frame, faces: &[i64], per_win: i64, per_loss: i64) -> Knapsack<i64> {
    Knapsack::new(frame, faces.iter().dedup().flat_map(|&face| [face, face + 1]), |face| {
        let wins = faces.partition_point(|&other| other < face);
        let losses = faces.len() - faces.partition_point(|&other| other <= face);
        per_win * wins as i64 - per_loss * losses as i64
    })
}

/// The knapsack whose optimum is the advantage against `faces`.
pub fn by_margin(frame: Frame, faces: &[i64]) -> Knapsack<i64> {
    weighted(frame, faces, 1, 1)
}

/// The knapsack whose best dice have the best odds against `faces`, or tie every pair. This is
/// Dinkelbach's method: a die betters the odds W to L exactly when L·wins − W·losses > 0. It starts
/// from even odds, or from a die of its own if all are worse.
pub fn by_odds(frame: Frame, faces: &[i64]) -> Knapsack<i64> {
    let mut knapsack = by_margin(frame, faces);
    loop {
        let (gain, better) = knapsack.first_best();
        if gain == 0 {
            return knapsack;
        }
        let Outcome { wins, losses, .. } = Outcome::of(&better, faces);
        let common = wins.gcd(&losses);
        knapsack = weighted(frame, faces, losses / common, wins / common);
    }
}

/// The knapsack of scores against a multiset of faces, of which `weights[v]` are `lowest + v`. The
/// weights must cover the frame.
pub fn to_crowd<W: Worth>(frame: Frame, lowest: i64, weights: &[W]) -> Knapsack<W> {
    let mut below = Vec::with_capacity(weights.len());
    let mut all = W::from(0);
    for weight in weights {
        below.push(all.clone());
        all = all.plus(weight);
    }
    Knapsack::new(frame, frame.floor..=frame.floor + frame.cap, |face| {
        let place = (face - lowest) as usize;
        below[place].times(2).plus(&weights[place]) - all.clone()
    })
}

/// Whether no die with faces from 0 beats these ascending faces.
pub(super) fn is_unbeatable(faces: &[i64]) -> bool {
    let frame = Frame::new(faces.len(), faces.iter().sum(), 0, i64::MAX);
    by_margin(frame.expect("it holds this die"), faces).optimum() == 0
}
