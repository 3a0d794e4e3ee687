//! Finds dice that form a pattern by SAT, without listing the collective.

mod embedded;
mod encode;
mod limit;
mod outside;
mod symmetry;

use std::path::Path;
use std::sync::Arc;

pub(crate) use self::encode::{Answer, Formula, clauses};
pub(crate) use self::limit::Limit;
use crate::base::{At, OutputFile, Result};

/// Runs an outside `program`, or else the embedded solver. Either writes DRAT to the draft of `proof`.
pub(crate) fn solve(
    formula: &Arc<Formula>,
    program: Option<&Path>,
    proof: Option<&OutputFile>,
    limit: &Limit,
) -> Result<Answer> {
    if let Some(program) = program {
        return outside::solve(formula, program, proof, limit);
    }
    let formula = formula.clone();
    let path = proof.map_or(Path::new(""), OutputFile::path);
    let file = proof.map(|proof| proof.draft().reopen()).transpose().at(path)?;
    limit.run(move || embedded::solve(&formula, file))?.at(path)
}
