//! Finds dice that form a pattern by SAT, which need not list the collective.

mod encode;
pub(crate) mod listed;
mod solvers;

use std::cell::Cell;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

pub(crate) use self::encode::{Formula, SatAnswer, clauses};
use crate::base::{At, Error, OutputFile, Progress, Result};
use crate::dice::{Pattern, Pool};

/// Runs an outside `program`, or else the embedded solver. Either writes DRAT to the draft of `proof`.
pub(crate) fn solve(
    (pool, pattern): (&Pool, &Pattern),
    formula: &Arc<Formula>,
    program: Option<&Path>,
    proof: Option<&OutputFile>,
    limit: &Limit,
) -> Result<SatAnswer> {
    if let Some(program) = program {
        return solvers::outside(formula, program, proof, limit);
    }
    let formula = formula.clone();
    let path = proof.map_or(Path::new(""), OutputFile::path);
    let file = proof.map(|proof| File::create(proof.draft().path())).transpose().at(path)?;
    // With one thread, the two searches take turns.
    let control = Arc::new(solvers::Control::default());
    let (is_paused, turn) = (&control.is_paused, Cell::new(Instant::now()));
    let take_turns = || {
        if rayon::current_num_threads() == 1
            && (!is_paused.load(Relaxed) || turn.get().elapsed() > POLL_INTERVAL)
        {
            is_paused.store(false, Relaxed);
            thread::sleep(POLL_INTERVAL);
            is_paused.store(true, Relaxed);
            turn.set(Instant::now());
        }
    };
    let by_listing = |must_stop: &dyn Fn() -> bool| {
        let must_stop = || {
            take_turns();
            must_stop()
        };
        let is_refuted = proof.is_none() && listed::refutes(pool, pattern, &must_stop);
        is_paused.store(false, Relaxed);
        is_refuted.then_some(Ok(SatAnswer::Unsatisfiable))
    };
    let shared = control.clone();
    let answer = limit.run_beside(move || solvers::embedded(&formula, file, shared), by_listing);
    control.is_cancelled.store(true, Relaxed);
    answer?.at(path)
}

/// The embedded solver's verdict alone.
#[cfg(test)]
pub(crate) fn is_satisfiable(formula: &Formula) -> bool {
    matches!(solvers::embedded(formula, None, Arc::default()), Ok(SatAnswer::Satisfiable(_)))
}

const POLL_INTERVAL: Duration = Duration::from_millis(5);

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
    fn run_beside<T: Send + 'static>(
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
