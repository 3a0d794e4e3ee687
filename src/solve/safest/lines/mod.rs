//! The search by lines, which chooses the opponents that matter before it chooses the die.
//!
//! The concave hull of a die's worth has one edge over the mean S/n, so each die has exactly one
//! [`Line`]. The opponents with nearly all their faces where the worth touches that line are nearly
//! the best, and they are known from the line alone. They give every height a *ceiling*. Low ceilings
//! push faces upwards, and under all but a few lines the sum does not suffice for that.
//!
//! [`slopes`] lists the lines, [`walk`] finds the dice of one, and [`merge`] puts them in order.

mod endings;
mod goal;
mod line;
mod merge;
mod opponents;
mod slopes;
#[cfg(test)]
mod tests;
mod walk;

use rayon::prelude::*;

use self::goal::Goal;
use self::line::Line;
use super::meter::Meter;
use crate::base::{Progress, Silent};
use crate::dice::Frame;

/// The dice that wait for their turn take about this much memory.
const WAITING_BYTES: usize = 32 << 20;

/// The least advantage, and the heights of a die that has it. The frame has a sum above 0.
pub(super) fn least(frame: Frame, progress: &dyn Progress) -> (i64, Vec<i64>) {
    let first_die = |bound: i64, best: Option<&(i64, Vec<i64>)>, only_safe: bool| {
        let goal = Goal::new(frame, bound);
        let so_far = best.map(|best| format!(" (the best so far has {})", best.0));
        let die_of = |line: Line| match only_safe && !line.is_safe(goal) {
            true => None,
            false => walk::dice(goal, line, None, 1, &|| ()).pop(),
        };
        let die = gaps(goal, &so_far.unwrap_or_default(), progress)
            .find_map_first(|gap| slopes::lines(goal, gap).find_map(die_of))?;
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
pub(super) fn dice(frame: Frame, bound: i64, meter: Meter) -> impl Iterator<Item = Vec<i64>> {
    let goal = Goal::new(frame, bound);
    // A line and its bookkeeping take as much as 32 faces.
    let room = WAITING_BYTES / (size_of::<i64>() * (frame.faces + 32));
    merge::dice(goal, room, meter, move |visit| {
        gaps(goal, "", &Silent).for_each(|gap| slopes::lines(goal, gap).for_each(visit));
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
