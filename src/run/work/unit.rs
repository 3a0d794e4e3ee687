//! Units of work, and the work that is left.

use std::collections::VecDeque;

use crate::run::plan::{Block, Plan};
use crate::run::sums::Sums;
use crate::store::Task;

/// What one thread does at a time.
pub(crate) enum Unit {
    Block(Block),
    /// The beginning of the collective at this index, which is counted by boxes.
    Collective(usize),
    Task(Task),
}

/// What a unit came to, and the work that it leaves for later.
#[derive(Default)]
pub(crate) struct Solved {
    /// The index of the collective in which the unit began.
    pub index: usize,
    /// The next bytes of the table of dice.
    pub rows: Vec<u8>,
    pub sums: Sums,
    pub tasks: Vec<Task>,
}

impl Solved {
    pub fn in_collective(index: usize) -> Self {
        Self { index, ..Self::default() }
    }
}

/// The tasks first, and then all dice from the rank `next` on.
#[derive(Clone, Default)]
pub(crate) struct WorkLeft {
    pub queue: VecDeque<Task>,
    pub next: u128,
}

impl WorkLeft {
    /// The index of the first collective on which work is left.
    pub fn first_collective(&self, plan: &Plan) -> Option<usize> {
        if let Some(task) = self.queue.front() {
            return Some(plan.index_of_task(task));
        }
        let listed = plan.next_listed(self.next).map(|ranks| plan.dice.index_of(ranks.start));
        listed.or_else(|| plan.next_whole(self.next))
    }
}
