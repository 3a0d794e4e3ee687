//! Finds dice that form a pattern by SAT, without listing the collective.

mod embedded;
mod encode;
mod limit;
mod outside;
mod symmetry;

use std::path::Path;
use std::sync::Arc;

use tempfile::NamedTempFile;

pub(crate) use self::encode::{Formula, clauses};
pub(crate) use self::limit::Limit;
use crate::base::{At, OutputFile, Result};

pub(crate) enum Answer {
    /// The value of each variable.
    Satisfiable(Vec<bool>),
    Unsatisfiable,
}

impl Formula {
    /// Writes the formula as DIMACS into `draft`. An error names the file as `path`.
    pub fn save(self: &Arc<Self>, draft: &NamedTempFile, path: &Path, limit: &Limit) -> Result<()> {
        let (formula, file) = (self.clone(), draft.reopen().at(path)?);
        limit.run(move || formula.write_dimacs(file))?.at(path)
    }

    /// Runs an outside `program`, or else the embedded solver. Either writes DRAT to the draft of
    /// `proof`.
    pub fn solve(
        self: &Arc<Self>,
        program: Option<&Path>,
        proof: Option<&OutputFile>,
        limit: &Limit,
    ) -> Result<Answer> {
        if let Some(program) = program {
            return outside::solve(self, program, proof, limit);
        }
        let formula = self.clone();
        let path = proof.map_or(Path::new(""), OutputFile::path);
        let file = proof.map(|proof| proof.draft().reopen()).transpose().at(path)?;
        limit.run(move || embedded::solve(&formula, file))?.at(path)
    }
}
