//! The time in which units are begun, and at whose end long ones put the rest of their work down.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::base::{Progress, Result};

/// A unit that lasts this long after its round has ended is overdue.
const GRACE: Duration = Duration::from_millis(500);

pub(crate) struct Round<'a> {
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
        self.has_ended.load(Relaxed) || self.is_interrupted() || Instant::now() >= self.deadline
    }

    /// A step that cannot be put down halfway is given up at a signal, and done again on resuming.
    pub fn is_interrupted(&self) -> bool {
        self.progress.signal().is_some()
    }

    /// Lets a signal end a unit that holds the round up. The last checkpoint then stands.
    pub fn give_up_if_overdue(&self) -> Result<()> {
        match self.progress.keep_going() {
            Err(signal) if Instant::now() > self.deadline + GRACE => Err(signal),
            _ => Ok(()),
        }
    }
}
