//! Finds dice that form a pattern by SAT, without listing the collective.

mod embedded;
mod encode;
mod outside;
mod symmetry;

use std::path::Path;
use std::time::Instant;

pub(crate) use self::encode::{Formula, clauses};
use crate::base::{OutputFile, Result};

pub(crate) enum Answer {
    /// The value of each variable.
    Satisfiable(Vec<bool>),
    Unsatisfiable,
    OutOfTime,
}

impl Formula {
    /// Runs an outside `program`, or else the embedded solver. Either writes DRAT to the draft of
    /// `proof`.
    pub fn solve(
        &self,
        program: Option<&Path>,
        proof: Option<&OutputFile>,
        deadline: Option<Instant>,
    ) -> Result<Answer> {
        match program {
            None => embedded::solve(self, proof, deadline),
            Some(program) => outside::solve(self, program, proof, deadline),
        }
    }
}
