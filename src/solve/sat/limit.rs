//! Ends a search at its time limit, or when a signal asks for that.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::base::{Error, Progress, Result};

pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(5);

pub(crate) struct Limit<'a> {
    deadline: Option<Instant>,
    progress: &'a dyn Progress,
}

impl<'a> Limit<'a> {
    /// The time counts from now.
    pub fn new(time: Option<Duration>, progress: &'a dyn Progress) -> Self {
        Self { deadline: time.map(|time| Instant::now() + time), progress }
    }

    pub fn keep_going(&self) -> Result<()> {
        self.progress.keep_going()?;
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Error::Undecided("--time-limit was reached".into()));
        }
        Ok(())
    }

    /// Waits for `work` on another thread. The libraries that build and load a formula cannot be
    /// interrupted, so at the limit the work is left to end with the process. It must therefore own
    /// nothing that needs cleaning up.
    pub fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        self.run_beside(work, |_| None)
    }

    /// Meanwhile a `shortcut` may find the result first. It is told how to see that it is too late.
    pub(super) fn run_beside<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        shortcut: impl FnOnce(&dyn Fn() -> bool) -> Option<T>,
    ) -> Result<T> {
        self.keep_going()?;
        let (sender, receiver) = mpsc::channel();
        let worker = thread::spawn(move || sender.send(work()));
        if let Some(result) = shortcut(&|| worker.is_finished() || self.keep_going().is_err()) {
            return Ok(result);
        }
        loop {
            match receiver.recv_timeout(POLL_INTERVAL) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => self.keep_going()?,
                Err(RecvTimeoutError::Disconnected) => panic!("the search panicked"),
            }
        }
    }
}
