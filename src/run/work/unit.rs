//! Units of work, the work that is left, and the rounds in which units are begun.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::base::{Progress, Result};
use crate::run::Plan;
use crate::run::plan::numbering::Block;
use crate::run::total::Results;
use crate::store::Task;

/// A unit that lasts this long after its round has ended is overdue.
const GRACE: Duration = Duration::from_millis(500);

/// What one thread does at a time.
pub(in crate::run) enum Unit {
    Block(Block),
    /// This begins the collective at that index, which is counted by boxes.
    Collective(usize),
    Task(Task),
}

/// What a unit came to, and the work that it leaves for later.
#[derive(Default)]
pub(in crate::run) struct Solved {
    pub results: Results,
    pub tasks: Vec<Task>,
    /// The unit began in the collective at this index.
    pub index: usize,
}

/// The work still to do: the tasks first, and then all dice from the rank `next` on.
#[derive(Default)]
pub(in crate::run) struct Work {
    pub queue: VecDeque<Task>,
    pub next: u128,
}

impl Work {
    /// Finds the index of the first collective on which work is left.
    pub fn first_collective(&self, plan: &Plan) -> Option<usize> {
        if let Some(task) = self.queue.front() {
            return Some(plan.index_of_task(task));
        }
        let listed = plan.own_ranks(self.next).map(|ranks| plan.index_of(ranks.start));
        listed.or_else(|| plan.next_unlisted(self.next))
    }
}

/// The time in which units are begun.
pub(in crate::run) struct Round<'a> {
    deadline: Instant,
    has_ended: AtomicBool,
    progress: &'a dyn Progress,
}

impl<'a> Round<'a> {
    pub fn new(length: Duration, progress: &'a dyn Progress) -> Self {
        Self { deadline: Instant::now() + length, has_ended: AtomicBool::new(false), progress }
    }

    pub fn end(&self) {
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
            Err(signal) if Instant::now() > self.deadline + GRACE => Err(signal),
            _ => Ok(()),
        }
    }
}
