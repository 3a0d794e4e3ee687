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
    let Some(size) = size_if_listed(frame, 0) else { return lines::least(frame, progress) };
    // The listing ends at the first die that reaches a lower bound. No advantage is negative, and
    // with three faces the lines find the least one sooner than a long listing would.
    let lowest = if frame.faces == 3 && size > BLOCK { lines::least(frame, progress).0 } else { 0 };
    let all = (0..).zip(listed_advantages(frame, size, Meter::new(progress)));
    let seen = all.take_while_inclusive(|&(_, advantage)| i64::from(advantage) > lowest);
    let (rank, least) = seen.min_by_key(|&(_, advantage)| advantage).expect("a frame has a die");
    (least.into(), Walk::at(frame, rank).heights().into())
}

/// The heights of the dice of advantage at most `bound`, in lexicographic order.
pub fn dice(frame: Frame, bound: i64, progress: &dyn Progress) -> impl Iterator<Item = Vec<i64>> {
    // No score is greater than n².
    let (bound, meter) = (bound.min(frame.faces.pow(2) as i64), Meter::new(progress));
    let dice = match size_if_listed(frame, bound) {
        Some(size) => Either::Left(listed(frame, size, bound, meter.clone())),
        None => Either::Right(lines::dice(frame, bound, meter.clone())),
    };
    dice.zip(1..).map(move |(die, given)| {
        meter.found.fetch_max(given, Relaxed);
        meter.step();
        die
    })
}

/// With two or three faces, or a bound of n and more, the lines are about as many as the dice. A sum
/// of 0 leaves no height above the mean, and so no line.
fn size_if_listed(frame: Frame, bound: i64) -> Option<u64> {
    let suits = frame.sum == 0 || frame.faces <= 3 || bound >= frame.faces as i64;
    counting::small(frame).filter(|&size| suits && size <= MAX_LISTED[usize::from(frame.faces > 3)])
}

fn listed(frame: Frame, size: u64, bound: i64, meter: Meter) -> impl Iterator<Item = Vec<i64>> {
    let mut walk = Walk::new(frame);
    listed_advantages(frame, size, meter).filter_map(move |advantage| {
        let die = (i64::from(advantage) <= bound).then(|| walk.heights().to_vec());
        walk.advance();
        die
    })
}

/// The advantage of each of the `size` dice. Each thread solves a block at a time.
fn listed_advantages(frame: Frame, size: u64, meter: Meter) -> impl Iterator<Item = u32> {
    let solve = move |start: u64| {
        meter.step();
        let (mut walk, count) = (Walk::at(frame, start.into()), BLOCK.min(size - start));
        Tuned::detect().solve(&mut walk, count as usize, Want::Advantages).advantages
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
