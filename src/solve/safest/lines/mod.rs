//! The search by lines, which chooses the opponents that matter before it chooses the die.
//!
//! The concave hull of a die's worth has one edge over the mean S/n, so each die has exactly one
//! [`Line`]. The opponents with nearly all their faces where the worth touches that line are nearly
//! the best, and they are known from the line alone. They give every height a *ceiling*. Low ceilings
//! push faces upwards, and under all but a few lines the sum does not suffice for that.
//!
//! [`slopes`] lists the lines, [`walk`] finds the dice of one, and [`merged_dice`] puts them in order.
//!
//! A *pass* finds the next die of every line, and keeps as many lines as there is room for, those
//! with the earliest dice. Their dice are merged up to the last of those, as no other line has one
//! before it. Nearly always there is room for all lines, and one pass is enough.

mod endings;
pub mod slopes;
pub mod walk;

use std::collections::BinaryHeap;
use std::iter;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;
use rayon::prelude::*;

use super::Meter;
use crate::base::{Progress, Silent, lock};
use crate::dice::Frame;
use crate::solve::reply;

/// The dice that wait for their turn take about this much memory.
const WAITING_BYTES: usize = 32 << 20;

/// The least advantage, and the heights of a die that has it. The frame has a sum above 0.
pub fn least(frame: Frame, progress: &dyn Progress) -> (i64, Vec<i64>) {
    let first_die = |bound: i64, best: Option<&(i64, Vec<i64>)>, only_safe: bool| {
        let goal = Goal::new(frame, bound);
        let so_far = best.map(|best| format!(" (the best so far has {})", best.0));
        let die_of = |line: Line| walk::dice(goal, line, None, 1, &|| ()).pop();
        let die = gaps(goal, &so_far.unwrap_or_default(), progress)
            .find_map_first(|gap| slopes::lines(goal, gap, only_safe).find_map(die_of))?;
        Some((goal.advantage(&die), die))
    };

    // A safe line has no false candidates, however loose the bound. A bisection on those lines comes
    // close to the answer, and at the bound n² every line is safe.
    let mut too_low = -1;
    let mut best = loop {
        let bound = 2 * (too_low + 1);
        match first_die(bound, None, true) {
            Some(found) => break found,
            None => too_low = bound,
        }
    };
    while best.0 - too_low > 1 {
        let bound = too_low.midpoint(best.0);
        match first_die(bound, Some(&best), true) {
            Some(found) => best = found,
            None => too_low = bound,
        }
    }
    while best.0 > 0
        && let Some(found) = first_die(best.0 - 1, Some(&best), false)
    {
        best = found;
    }
    best
}

/// The heights of the dice of advantage at most `bound`, in lexicographic order.
pub fn dice(frame: Frame, bound: i64, meter: Meter) -> impl Iterator<Item = Vec<i64>> {
    let goal = Goal::new(frame, bound);
    // A line and its bookkeeping take as much as 32 faces.
    let room = WAITING_BYTES / (size_of::<i64>() * (frame.faces + 32));
    merged_dice(goal, room, meter, move |visit| {
        gaps(goal, "", &Silent).for_each(|gap| slopes::lines(goal, gap, false).for_each(visit));
    })
}

/// Deals the gaps of the lines to the threads.
fn gaps(goal: Goal, remark: &str, progress: &dyn Progress) -> impl ParallelIterator<Item = i64> {
    let (widest, faces, bound) = (slopes::widest_gap(goal), goal.faces, goal.bound());
    let things = format!("gaps searched for {faces} faces and advantage at most {bound}{remark}");
    progress.stage(&things, 0, widest as u64);
    let gaps = (1..widest as usize + 1).into_par_iter().with_max_len(1);
    gaps.map(|gap| gap as i64).inspect(|_| progress.advance(1))
}

/// The dice of a frame whose advantage is at most t.
#[derive(Clone, Copy)]
pub struct Goal {
    pub faces: i64,
    pub sum: i64,
    pub cap: i64,
    /// The most that an opponent may be worth: n² + t.
    pub allowed: i64,
}

impl Goal {
    pub fn new(Frame { faces, sum, cap, .. }: Frame, bound: i64) -> Self {
        let faces = faces as i64;
        Self { faces, sum, cap, allowed: faces * faces + bound }
    }

    pub fn bound(self) -> i64 {
        self.allowed - self.faces * self.faces
    }

    /// The worth of a height above all faces.
    pub fn full_worth(self) -> i64 {
        2 * self.faces
    }

    /// How far all heights fall short of the full worth. A face adds 2 for each height below it,
    /// and 1 for its own.
    pub fn shortfalls(self) -> i64 {
        2 * self.sum + self.faces
    }

    pub fn advantage(self, heights: &[i64]) -> i64 {
        let frame = Frame { faces: heights.len(), sum: self.sum, cap: self.cap, floor: 0 };
        reply::by_margin(frame, heights).optimum()
    }

    pub fn is_met_by(self, heights: &[i64]) -> bool {
        self.advantage(heights) <= self.bound()
    }
}

/// The edge of a die's concave hull that lies over the mean S/n.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    /// The highest height up to the mean at which the worth touches the line.
    pub a: i64,
    /// The lowest such height above the mean.
    pub b: i64,
    pub worth_a: i64,
    pub worth_b: i64,
}

impl Line {
    fn gap(self) -> i64 {
        self.b - self.a
    }

    fn rise(self) -> i64 {
        self.worth_b - self.worth_a
    }

    /// The line's value at `height`, times the gap.
    fn scaled(self, height: i64) -> i64 {
        self.worth_a * self.gap() + self.rise() * (height - self.a)
    }

    /// The worth that `height` must have, if it is a or b.
    pub fn touch(self, height: i64) -> Option<i64> {
        (height == self.a).then_some(self.worth_a).or((height == self.b).then_some(self.worth_b))
    }

    /// The greatest worth of so many `faces` at a or b, whose sum is at most `sum`.
    pub fn fill(self, faces: i64, sum: i64) -> Option<i64> {
        let spare = sum - faces * self.a;
        (spare >= 0).then(|| faces * self.worth_a + self.rise() * faces.min(spare / self.gap()))
    }

    /// An opponent is worth n times the line at the mean, less the distances of its faces below the
    /// line. It is worth too much only if those add up to at most this margin, times the gap.
    fn margin(self, goal: Goal) -> i64 {
        let Goal { faces, sum, allowed, .. } = goal;
        faces * self.scaled(0) + self.rise() * sum - self.gap() * (allowed + 1)
    }

    /// Whether every die under the line meets the goal.
    pub fn is_safe(self, goal: Goal) -> bool {
        self.margin(goal) < 0
    }

    /// Whether a face of this height and worth can be part of an opponent that is worth too much.
    pub fn is_close(self, goal: Goal, height: i64, worth: i64) -> bool {
        self.scaled(height) - self.gap() * worth <= self.margin(goal)
    }

    /// The most that each height can be worth: under the line, and given the opponent whose other
    /// faces are at a or b. The list ends where even the full worth is not close to the line.
    pub fn ceilings(self, goal: Goal) -> Vec<i32> {
        let (gap, rise, full) = (self.gap(), self.rise(), goal.full_worth());
        let last = (gap * full + self.margin(goal).max(0) - self.scaled(0)) / rise;
        let ceiling = |height: i64| {
            let is_between = self.a < height && height < self.b;
            let on_line = (self.scaled(height) - i64::from(is_between)) / gap;
            let others = self.fill(goal.faces - 1, goal.sum - height);
            on_line.min(full).min(others.map_or(full, |others| goal.allowed - others)) as i32
        };
        (0..=last.min(goal.cap)).map(ceiling).collect()
    }
}

/// A line's walk starts again after at most this many dice, so that no tables are kept meanwhile.
const MAX_DICE_AT_ONCE: usize = 256;

/// All dice of the lines that `each_line` goes through. At most `room` dice wait for their turn.
pub fn merged_dice(
    goal: Goal,
    room: usize,
    meter: Meter,
    each_line: impl Fn(&(dyn Fn(Line) + Sync)),
) -> impl Iterator<Item = Vec<i64>> {
    // The die after which the next pass starts, unless the last pass is made.
    let mut next_pass = Some(None::<Vec<i64>>);
    let pass = move || {
        let after = next_pass.take()?;
        let earliest = Mutex::new(BinaryHeap::new());
        each_line(&|line| {
            if let Some(die) = walk::dice(goal, line, after.as_deref(), 1, &|| meter.step()).pop() {
                // A later pass may find the same dice again.
                meter.found.fetch_add(after.is_none().into(), Relaxed);
                let mut earliest = lock(&earliest);
                earliest.push((die, line));
                if earliest.len() > room {
                    earliest.pop();
                }
            }
        });
        let earliest = earliest.into_inner().expect("no holder panics").into_sorted_vec();
        let last = earliest.get(room - 1).map(|(die, _)| die.clone());
        next_pass = last.clone().map(Some);
        let at_once = (room / earliest.len().max(1)).min(MAX_DICE_AT_ONCE);
        let dice = |(die, line)| dice_from(goal, line, die, at_once, meter.clone());
        let merged = earliest.into_iter().map(dice).kmerge();
        Some(merged.take_while(move |die| last.as_ref().is_none_or(|last| die <= last)))
    };
    iter::from_fn(pass).flatten()
}

/// The dice of a line from `first` on, found so many `at_once`.
fn dice_from(
    goal: Goal,
    line: Line,
    first: Vec<i64>,
    at_once: usize,
    meter: Meter,
) -> impl Iterator<Item = Vec<i64>> {
    let mut last = Some(first.clone());
    let more = move || {
        let dice = walk::dice(goal, line, Some(&last.take()?), at_once, &|| meter.step());
        last = dice.get(at_once - 1).cloned();
        Some(dice)
    };
    iter::once(first).chain(iter::from_fn(more).flatten())
}
