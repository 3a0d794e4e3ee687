//! Proposes the dice whose advantage is at most a bound t, without listing their collective.
//!
//! Against a die of n faces, a face of height v is *worth* w(v): twice the faces below it, plus those
//! equal to it. An opponent's score is the worth of its faces less n², so the advantage is at most t
//! exactly when no opponent is worth more than n² + t.
//!
//! The search by [`lines`] reaches a thousand faces. Where the lines would be about as many as the
//! dice, and those are few enough, the dice are listed instead.

pub mod lines;

use std::iter;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use itertools::{Either, Itertools};

use super::tuned::{Tuned, Want};
use crate::base::{Progress, grouped, map_in_parallel};
use crate::dice::{Frame, Walk, counting};

/// At most so many dice are listed, by measurement, with up to three faces and with more.
const MAX_LISTED: [u64; 2] = [2_000_000_000, 5_000_000];
/// A thread lists so many dice at a time.
const BLOCK: u64 = 20_000;

/// The least advantage, and the heights of a die that has it.
pub fn least(frame: Frame, progress: &dyn Progress) -> (i64, Vec<i64>) {
    // A sum of 0 leaves one die, and no line.
    if frame.sum == 0 { (0, vec![0; frame.faces]) } else { lines::least(frame, progress) }
}

/// The heights of the dice of advantage at most `bound`, in lexicographic order.
pub fn dice(frame: Frame, bound: i64, progress: &dyn Progress) -> impl Iterator<Item = Vec<i64>> {
    // No score is greater than n².
    let (bound, meter) = (bound.min(frame.faces.pow(2) as i64), Meter::new(progress));
    // With two or three faces, or a bound of n and more, the lines are about as many as the dice.
    let suits_listing = frame.sum == 0 || frame.faces <= 3 || bound >= frame.faces as i64;
    let most = MAX_LISTED[usize::from(frame.faces > 3)];
    let dice = match counting::small(frame).filter(|&size| suits_listing && size <= most) {
        Some(size) => Either::Left(listed(frame, size, bound, meter.clone())),
        None => Either::Right(lines::dice(frame, bound, meter.clone())),
    };
    dice.zip(1..).map(move |(die, given)| {
        meter.found.fetch_max(given, Relaxed);
        meter.step();
        die
    })
}

/// Solves each of the `size` dice, a block for each thread at a time.
fn listed(frame: Frame, size: u64, bound: i64, meter: Meter) -> impl Iterator<Item = Vec<i64>> {
    let solve = move |start: u64| {
        let (mut walk, count) = (Walk::at(frame, start.into()), BLOCK.min(size - start));
        let answers = Tuned::detect().solve(&mut walk.clone(), count as usize, Want::Advantages);
        let mut dice = Vec::new();
        for advantage in answers.advantages {
            dice.extend((i64::from(advantage) <= bound).then(|| walk.heights().to_vec()));
            walk.advance();
        }
        meter.step();
        dice
    };
    let mut starts = (0..size).step_by(BLOCK as usize);
    let next_blocks = move || {
        let starts = starts.by_ref().take(rayon::current_num_threads()).collect_vec();
        (!starts.is_empty()).then(|| map_in_parallel(starts.len(), |at| solve(starts[at])).concat())
    };
    iter::from_fn(next_blocks).flatten()
}

const ROUND: u64 = 1000;

/// Its clones count together.
#[derive(Clone)]
pub struct Meter<'a> {
    progress: &'a dyn Progress,
    steps: Arc<AtomicU64>,
    /// So many different dice are known.
    pub found: Arc<AtomicU64>,
}

impl<'a> Meter<'a> {
    pub fn new(progress: &'a dyn Progress) -> Self {
        Self { progress, steps: Arc::default(), found: Arc::default() }
    }

    pub fn step(&self) {
        let steps = self.steps.fetch_add(1, Relaxed);
        if steps.is_multiple_of(ROUND) {
            let (round, found) = (grouped(steps / ROUND + 1), grouped(self.found.load(Relaxed)));
            let things = format!("steps in round {round} of the search ({found} dice found)");
            self.progress.stage(&things, 0, ROUND);
        }
        self.progress.advance(1);
    }
}
