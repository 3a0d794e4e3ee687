//! Finds dice that form a pattern by SAT, which need not list the collective.

pub mod encode;
pub mod listed;
pub mod solvers;

use std::cell::Cell;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

pub use self::encode::{Answer, Formula, clauses};
use crate::base::{At, MustStop, OutputFile, Progress, Result};
use crate::dice::{Die, Pattern, Pool};

/// The conflicts in the embedded solver's first turn. They double so many times.
const CONFLICTS: u64 = 2000;
const DOUBLINGS: u64 = 6;

/// Runs an outside `program`, or else the embedded solver. Either writes DRAT to the draft of `proof`.
///
/// A `rival` search gets a turn beside each turn of the embedded solver but the first, and is told its
/// number and its conflicts. If both succeed in one turn, the solver's dice count.
pub fn solve(
    (pool, pattern): (&Pool, &Pattern),
    formula: &Arc<Formula>,
    (program, proof): (Option<&Path>, Option<&OutputFile>),
    limit: &Limit,
    rival: impl Fn(u64, u64, MustStop) -> Option<Vec<Die>>,
) -> Result<Option<Vec<Die>>> {
    if let Some(program) = program {
        return Ok(formula.decode(solvers::outside(formula, program, proof, limit)?));
    }
    let path = proof.map_or(Path::new(""), OutputFile::path);
    let file = proof.map(|proof| File::create(proof.draft().path())).transpose().at(path)?;
    let control = Arc::new(solvers::Control::default());
    let is_alone = rayon::current_num_threads() == 1;
    let allow = |conflicts: u64| control.allowed.store(conflicts, Relaxed);
    let by_listing = |must_stop: MustStop| {
        // With one thread, the listing and the solver take turns of time. Neither changes the other's answer.
        let turn = Cell::new(Instant::now() - POLL_INTERVAL);
        let must_stop = || {
            if is_alone && turn.get().elapsed() >= POLL_INTERVAL {
                allow(u64::MAX);
                thread::sleep(POLL_INTERVAL);
                allow(0);
                turn.set(Instant::now());
            }
            must_stop()
        };
        allow(u64::MAX);
        let is_refuted = proof.is_none() && listed::refutes(pool, pattern, &must_stop);
        allow(u64::MAX);
        is_refuted.then_some(Ok(None))
    };
    let in_turns = |must_stop: MustStop| {
        let finish_turn = || {
            while control.waiting_at.load(Relaxed) < control.allowed.load(Relaxed) && !must_stop() {
                thread::sleep(POLL_INTERVAL / 10);
            }
        };
        for turn in (0..).take_while(|_| !must_stop()) {
            let conflicts = CONFLICTS << DOUBLINGS.min(turn);
            control.allowed.fetch_add(conflicts, Relaxed);
            is_alone.then(finish_turn);
            let dice = (turn > 0).then(|| rival(turn, conflicts, must_stop)).flatten();
            finish_turn();
            if dice.is_some() && !must_stop() {
                return Some(Ok(dice));
            }
        }
        None
    };
    let (formula, shared) = (formula.clone(), control.clone());
    let work = move || solvers::embedded(&formula, file, shared).map(|it| formula.decode(it));
    let answer = match listed::suits(pool, pattern) {
        true => limit.run_beside(work, by_listing),
        false => limit.run_beside(work, in_turns),
    };
    control.is_cancelled.store(true, Relaxed);
    answer?.at(path)
}

const POLL_INTERVAL: Duration = Duration::from_millis(5);

pub struct Limit<'a> {
    deadline: Option<Instant>,
    pub progress: &'a dyn Progress,
}

impl<'a> Limit<'a> {
    /// The time counts from now.
    pub fn new(time: Option<Duration>, progress: &'a dyn Progress) -> Self {
        Self { deadline: time.map(|time| Instant::now() + time), progress }
    }

    pub fn keep_going(&self) -> Result<()> {
        self.progress.keep_going()?;
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            bail!(Undecided, "--time-limit was reached");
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
        shortcut: impl FnOnce(MustStop) -> Option<T>,
    ) -> Result<T> {
        self.keep_going()?;
        // Nothing is sent. The channel closes when the work ends, and that wakes the wait below.
        let (sender, receiver) = mpsc::channel::<()>();
        let worker = thread::spawn(move || {
            let _sender = sender;
            work()
        });
        if let Some(result) = shortcut(&|| worker.is_finished() || self.keep_going().is_err()) {
            return Ok(result);
        }
        while receiver.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            self.keep_going()?;
        }
        Ok(worker.join().expect("a search does not panic"))
    }
}
