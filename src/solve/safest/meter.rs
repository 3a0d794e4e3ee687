//! The progress of a search whose length nobody knows. One line may hold billions of
//! dice, or of dead ends, so the steps are told in rounds, each with the dice that are found so far.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::base::{Progress, grouped};

const ROUND: u64 = 1000;

/// Its clones count together.
#[derive(Clone)]
pub(super) struct Meter<'a> {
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
