//! A sweep's main loop.
//!
//! It runs in short rounds. In each, threads take units of work and their sums are added up in
//! order. Between two rounds no unit is under way, so the total and the work that is left make a
//! checkpoint.

use std::iter;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::cost::{Forecast, block_capacity};
use super::open_run::OpenRun;
use super::plan::{Plan, Strategy};
use super::reuse;
use super::work::{self, Round, Unit, WorkLeft, Worker};
use crate::base::{Result, in_order};
use crate::store::StoredSweep;

const LONGEST_ROUND: Duration = Duration::from_millis(500);
/// A round ends once its units have left this many tasks, which keeps a checkpoint small.
const MOST_NEW_TASKS: usize = 2000;
/// A thread may be this far ahead of a slow one. A block's rows take memory, and a task's do not.
const BLOCKS_AHEAD: usize = 16;
const TASKS_AHEAD: usize = 4096;

/// Does all the work, with a checkpoint at `every` interval and when a signal comes.
pub fn run_loop(
    worker: &Worker,
    sources: &mut [StoredSweep],
    mut left: WorkLeft,
    run: &mut OpenRun,
    every: Duration,
) -> Result<()> {
    let Worker { plan, progress, .. } = *worker;
    let mut forecast = Forecast::new(plan);
    while let Some(index) = left.first_collective(plan) {
        run.require_complete_before(index)?;
        forecast.show(index, &left, progress);
        if let Strategy::Copied(source) = plan.strategies[index] {
            reuse::copy(&mut sources[source], plan, index, run)?;
            left.next = plan.dice.ranks(index).end;
        } else {
            let round = Round::new(every.min(LONGEST_ROUND), progress);
            run_round(worker, &mut left, run, &round, &mut forecast)?;
        }
        let interruption = progress.keep_going();
        if interruption.is_err() || run.saved.elapsed() >= every {
            run.save_checkpoint(left.clone())?;
        }
        interruption.or_else(|signal| run.saving.wait().and(Err(signal)))?;
    }
    run.require_complete_before(plan.strategies.len())
}

/// Works on the queue, or if that is empty on new dice. It does at least one unit. No dice are
/// begun while tasks wait, so the queue stays short and collectives are finished in their order.
fn run_round(
    worker: &Worker,
    left: &mut WorkLeft,
    run: &mut OpenRun,
    round: &Round,
    forecast: &mut Forecast,
) -> Result<()> {
    let has_tasks = !left.queue.is_empty();
    let mut is_first = true;
    let units = iter::from_fn(|| {
        if !std::mem::take(&mut is_first) && round.is_over() {
            return None;
        }
        let unit = match has_tasks {
            true => left.queue.pop_front().map(Unit::Task),
            false => begin_next(worker.plan, left),
        };
        if unit.is_none() {
            // A thread has nothing to do. Ending the round makes the others put their open boxes
            // in the queue, which is how one collective comes to be shared among the threads.
            round.end();
        }
        unit
    });
    let new_tasks = AtomicUsize::new(0);
    let solve = |unit| {
        let solved = work::solve(worker, unit, round)?;
        if new_tasks.fetch_add(solved.tasks.len(), Relaxed) + solved.tasks.len() >= MOST_NEW_TASKS {
            round.end();
        }
        Ok(solved)
    };
    let mut left_over = Vec::new();
    in_order(if has_tasks { TASKS_AHEAD } else { BLOCKS_AHEAD }, units, solve, |solved| {
        forecast.note(&solved);
        left_over.extend(solved.tasks);
        run.add_rows(&solved.rows)?;
        run.add(solved.sums)
    })?;
    // What a unit leaves comes before all that was not begun, so the queue stays in table order.
    left_over.into_iter().rev().for_each(|task| left.queue.push_front(task));
    Ok(())
}

/// Begins on the next dice, unless they are to be copied, which happens between rounds.
fn begin_next(plan: &Plan, left: &mut WorkLeft) -> Option<Unit> {
    if let Some(block) = plan.block(left.next, |collective| block_capacity(plan, collective)) {
        left.next = block.end();
        return Some(Unit::Block(block));
    }
    let index = plan.next_whole(left.next).filter(|&it| plan.strategies[it] == Strategy::Boxes)?;
    left.next = plan.dice.ranks(index).end;
    Some(Unit::Collective(index))
}
