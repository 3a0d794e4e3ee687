//! A sweep's main loop.
//!
//! It runs in short rounds. In each, threads take units of work and their results are added up in
//! order. Between two rounds no unit is under way, so the sum and the work that is left make a
//! checkpoint.

use std::collections::VecDeque;
use std::iter;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Plan;
use super::forecast::Forecast;
use super::plan::Block;
use super::solver::Solver;
use super::total::{Results, Tables, Total};
use crate::base::{Progress, Result, in_order};
use crate::store::Task;

const LONGEST_ROUND: Duration = Duration::from_millis(500);
/// A round ends once its units have left this many tasks, which keeps a checkpoint small.
const MOST_NEW_TASKS: usize = 2000;
/// A thread may be this far ahead of a slow one. A block's rows take memory, and a task's do not.
const BLOCKS_AHEAD: usize = 16;
const TASKS_AHEAD: usize = 4096;

/// What one thread does at a time.
pub(super) enum Unit {
    Block(Block),
    /// This begins the collective at that place, which is counted by boxes.
    Collective(usize),
    Task(Task),
}

/// What a unit came to, and the work that it leaves for later.
#[derive(Default)]
pub(super) struct Solved {
    pub results: Results,
    pub tasks: Vec<Task>,
    /// The unit began in the collective at this place, and split this many boxes.
    pub collective: usize,
    pub boxes: u64,
}

/// The work still to do: the tasks first, and then all dice from the rank `next` on.
#[derive(Default)]
pub(super) struct Work {
    pub queue: VecDeque<Task>,
    pub next: u128,
}

impl Work {
    /// Finds the place of the first collective on which work is left.
    pub fn first_collective(&self, plan: &Plan) -> Option<usize> {
        if let Some(task) = self.queue.front() {
            return Some(collective_of(task, plan));
        }
        let listed = plan.own_ranks(self.next).map(|ranks| plan.index_of(ranks.start));
        listed.or_else(|| plan.next_by_boxes(self.next))
    }

    /// Begins on the next dice.
    fn begin_next(&mut self, solver: &Solver) -> Option<Unit> {
        if let Some(block) = solver.block(self.next) {
            self.next = block.end();
            return Some(Unit::Block(block));
        }
        let index = solver.plan.next_by_boxes(self.next)?;
        self.next = solver.plan.ranks(index).end;
        Some(Unit::Collective(index))
    }
}

/// Finds the place of the collective that a task belongs to.
pub(super) fn collective_of(task: &Task, plan: &Plan) -> usize {
    match task {
        Task::Ilp { rank, .. } => plan.index_of(*rank),
        Task::Sample { ranks } => plan.index_of(ranks.start),
        Task::Count { collective, .. } | Task::Deal { collective, .. } => *collective,
    }
}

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
        let round = Round::new(pause_every.min(LONGEST_ROUND), progress);
        run_round(solver, &mut work, total, &round, &mut forecast)?;
        pause(&work, total)?;
    }
    total.require_complete_before(plan.collectives.len())
}

/// Works on the queue, or if that is empty on new dice. It does at least one unit.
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
            work.queue.pop_front().map(Unit::Task)
        } else {
            work.begin_next(solver)
        };
        if unit.is_none() {
            // A thread has nothing to do, so the others must hand over their open boxes.
            round.end();
        }
        unit
    });
    let new_tasks = AtomicUsize::new(0);
    let solve = |unit| {
        let solved = solver.solve(unit, round)?;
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

/// The time in which units are begun.
pub(super) struct Round<'a> {
    deadline: Instant,
    has_ended: AtomicBool,
    progress: &'a dyn Progress,
}

impl<'a> Round<'a> {
    pub fn new(length: Duration, progress: &'a dyn Progress) -> Self {
        Self { deadline: Instant::now() + length, has_ended: AtomicBool::new(false), progress }
    }

    fn end(&self) {
        self.has_ended.store(true, Relaxed);
    }

    pub fn is_over(&self) -> bool {
        self.has_ended.load(Relaxed)
            || self.progress.signal().is_some()
            || Instant::now() >= self.deadline
    }

    /// Lets a signal end a unit that holds the round up. The last checkpoint then stands.
    pub fn give_up_if_overdue(&self) -> Result<()> {
        match self.progress.keep_going() {
            Err(signal) if Instant::now() > self.deadline + LONGEST_ROUND => Err(signal),
            _ => Ok(()),
        }
    }
}
