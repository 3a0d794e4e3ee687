//! A sweep's main loop.
//!
//! It runs in short rounds. In each, threads take units of work and their results are added up in
//! order. Between two rounds no unit is under way, so the sum and the work that is left make a
//! checkpoint.

use std::iter;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::base::{Result, in_order};
use crate::run::cost::forecast::Forecast;
use crate::run::total::{Tables, Total};
use crate::run::work::copy::copy_whole;
use crate::run::work::unit::{Round, Unit, Work};
use crate::run::work::worker::Solver;

const LONGEST_ROUND: Duration = Duration::from_millis(500);
/// A round ends once its units have left this many tasks, which keeps a checkpoint small.
const MOST_NEW_TASKS: usize = 2000;
/// A thread may be this far ahead of a slow one. A block's rows take memory, and a task's do not.
const BLOCKS_AHEAD: usize = 16;
const TASKS_AHEAD: usize = 4096;

/// Does all the work. `pause` is called after each round, and may end the loop with an error. A
/// round is over after `pause_every`, or when a signal comes.
pub(super) fn run_loop<T: Tables>(
    solver: &Solver,
    mut work: Work,
    total: &mut Total<T>,
    pause_every: Duration,
    mut pause: impl FnMut(&Work, &mut Total<T>) -> Result<()>,
) -> Result<()> {
    let (plan, progress) = (solver.plan, solver.progress);
    let mut forecast = Forecast::new(solver, &work);
    while let Some(index) = work.first_collective(plan) {
        total.require_complete_before(index)?;
        forecast.show(&work);
        if plan.is_copied_whole(index) {
            copy_whole(plan, index, total)?;
            work.next = plan.ranks(index).end;
        } else {
            let round = Round::new(pause_every.min(LONGEST_ROUND), progress);
            run_round(solver, &mut work, total, &round, &mut forecast)?;
        }
        pause(&work, total)?;
    }
    total.require_complete_before(plan.collectives.len())
}

/// Works on the queue, or if that is empty on new dice. It does at least one unit. No dice are
/// begun while tasks wait, so the queue stays short and collectives are finished in their order.
fn run_round<T: Tables>(
    solver: &Solver,
    work: &mut Work,
    total: &mut Total<T>,
    round: &Round,
    forecast: &mut Forecast,
) -> Result<()> {
    let has_tasks = !work.queue.is_empty();
    let mut is_first = true;
    let units = iter::from_fn(|| {
        if !std::mem::take(&mut is_first) && round.is_over() {
            return None;
        }
        let unit = if has_tasks {
            work.queue.pop_front().map(|task| Ok(Unit::Task(task)))
        } else {
            begin_next(work, solver)
        };
        if unit.is_none() {
            // A thread has nothing to do. Ending the round makes the others put their open boxes
            // in the queue, which is how one collective comes to be shared among the threads.
            round.end();
        }
        unit
    });
    let new_tasks = AtomicUsize::new(0);
    let solve = |unit: Result<Unit>| {
        let solved = solver.solve(unit?, round)?;
        if new_tasks.fetch_add(solved.tasks.len(), Relaxed) + solved.tasks.len() >= MOST_NEW_TASKS {
            round.end();
        }
        Ok(solved)
    };
    let mut left_over = Vec::new();
    in_order(if has_tasks { TASKS_AHEAD } else { BLOCKS_AHEAD }, units, solve, |solved| {
        forecast.note(&solved);
        left_over.extend(solved.tasks);
        total.add(solved.results)
    })?;
    // What a unit leaves comes before all that was not begun, so the queue stays in table order.
    for task in left_over.into_iter().rev() {
        work.queue.push_front(task);
    }
    Ok(())
}

/// Begins on the next dice, unless they are to be copied whole, which happens between rounds.
fn begin_next(work: &mut Work, solver: &Solver) -> Option<Result<Unit>> {
    let plan = solver.plan;
    if let Some(mut block) = solver.block(work.next) {
        work.next = block.end();
        return Some(plan.fetch_rows(&mut block).map(|()| Unit::Block(block)));
    }
    let index = plan.next_unlisted(work.next).filter(|&index| !plan.is_copied_whole(index))?;
    work.next = plan.ranks(index).end;
    Some(Ok(Unit::Collective(index)))
}
