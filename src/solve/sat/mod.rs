//! Finds dice that form a pattern by SAT, which need not list the collective.

mod embedded;
mod encode;
mod limit;
pub(crate) mod listed;
mod outside;
mod symmetry;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

pub(crate) use self::encode::{Formula, SatAnswer, clauses};
pub(crate) use self::limit::Limit;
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
    let by_listing = |is_moot: &dyn Fn() -> bool| {
        (proof.is_none() && listed::refutes(pool, pattern, is_moot))
            .then_some(Ok(SatAnswer::Unsatisfiable))
    };
    limit.run_beside(move || embedded::solve(&formula, file), by_listing)?.at(path)
}

/// The embedded solver's verdict alone.
#[cfg(test)]
pub(crate) fn is_satisfiable(formula: &Formula) -> bool {
    matches!(embedded::solve(formula, None), Ok(SatAnswer::Satisfiable(_)))
}
