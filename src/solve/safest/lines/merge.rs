//! Merges the dice of all lines into lexicographic order, in bounded memory.
//!
//! A *pass* finds the next die of every line, and keeps as many lines as there is room for, those
//! with the earliest dice. Their dice are merged up to the last of those, as no other line has one
//! before it. Nearly always there is room for all lines, and one pass is enough.

use std::collections::BinaryHeap;
use std::iter;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;

use super::goal::Goal;
use super::line::Line;
use super::walk;
use crate::solve::safest::meter::Meter;

/// A line's walk starts again after at most this many dice, so that no tables are kept meanwhile.
const MAX_DICE_AT_ONCE: usize = 256;

/// All dice of the lines that `each_line` goes through. At most `room` dice wait for their turn.
pub(super) fn dice(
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
                let mut earliest = earliest.lock().expect("no holder panics");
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
        let lines =
            earliest.into_iter().map(|(die, line)| from(goal, line, die, at_once, meter.clone()));
        Some(lines.kmerge().take_while(move |die| last.as_ref().is_none_or(|last| die <= last)))
    };
    iter::from_fn(pass).flatten()
}

/// The dice of a line from `first` on, found so many `at_once`.
fn from(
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
