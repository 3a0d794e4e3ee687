//! Finds dice that form a pattern by SAT, which need not list the collective.

mod embedded;
mod encode;
mod limit;
pub(crate) mod listed;
mod outside;
mod symmetry;

use std::cell::Cell;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Instant;

pub(crate) use self::encode::{Formula, SatAnswer, clauses};
pub(crate) use self::limit::Limit;
use self::limit::POLL_INTERVAL;
use crate::base::{At, OutputFile, Result};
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
        return outside::solve(formula, program, proof, limit);
    }
    let formula = formula.clone();
    let path = proof.map_or(Path::new(""), OutputFile::path);
    let file = proof.map(|proof| File::create(proof.draft().path())).transpose().at(path)?;
    // With one thread, the two searches take turns.
    let control = Arc::new(embedded::Control::default());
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
    let by_listing = |is_moot: &dyn Fn() -> bool| {
        let is_moot = || {
            take_turns();
            is_moot()
        };
        let is_refuted = proof.is_none() && listed::refutes(pool, pattern, &is_moot);
        is_paused.store(false, Relaxed);
        is_refuted.then_some(Ok(SatAnswer::Unsatisfiable))
    };
    let shared = control.clone();
    let answer = limit.run_beside(move || embedded::solve(&formula, file, shared), by_listing);
    control.is_cancelled.store(true, Relaxed);
    answer?.at(path)
}

/// The embedded solver's verdict alone.
#[cfg(test)]
pub(crate) fn is_satisfiable(formula: &Formula) -> bool {
    matches!(embedded::solve(formula, None, Arc::default()), Ok(SatAnswer::Satisfiable(_)))
}
