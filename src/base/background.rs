//! Runs one task on another thread.

use std::thread::{self, JoinHandle};

use super::Result;

/// A task on another thread. It never outlives its owner. The default value has no task.
#[derive(Default)]
pub(crate) struct BackgroundTask(Option<JoinHandle<Result<()>>>);

impl BackgroundTask {
    pub fn start(work: impl FnOnce() -> Result<()> + Send + 'static) -> Self {
        Self(Some(thread::spawn(work)))
    }

    pub fn is_over(&self) -> bool {
        self.0.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn wait(&mut self) -> Result<()> {
        let Some(thread) = self.0.take() else { return Ok(()) };
        thread.join().expect("a background task does not panic")
    }
}

impl Drop for BackgroundTask {
    fn drop(&mut self) {
        // An owner that has not waited is already failing for a reason of its own.
        let _ = self.wait();
    }
}
