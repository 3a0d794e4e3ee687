//! batsat, with its learnt clauses written out as a DRAT proof.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Instant;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::{Answer, Formula};
use crate::base::{At, Result};

pub(super) fn solve(
    formula: &Formula,
    proof_path: Option<&Path>,
    deadline: Option<Instant>,
) -> Result<Answer> {
    let proof =
        proof_path.map(|path| File::create(path).map(BufWriter::new).at(path)).transpose()?;
    let mut solver = Solver::new(SolverOpts::default(), Watcher { deadline, proof, failure: None });
    let variables: Vec<_> = (0..formula.variables).map(|_| solver.new_var_default()).collect();
    for clause in &formula.cnf {
        let mut literals = clause
            .iter()
            .map(|literal| Lit::new(variables[literal.vidx()], literal.is_pos()))
            .collect();
        solver.add_clause_reuse(&mut literals);
    }
    let answer = match solver.solve_limited(&[]) {
        result if result == lbool::TRUE => Answer::Satisfiable(
            variables.iter().map(|&variable| solver.value_var(variable) == lbool::TRUE).collect(),
        ),
        result if result == lbool::FALSE => {
            solver.cb_mut().log(&[]);
            Answer::Unsatisfiable
        }
        _ => Answer::OutOfTime,
    };
    let Watcher { proof, failure, .. } = solver.cb_mut();
    let written = failure.take().map_or_else(|| proof.iter_mut().try_for_each(Write::flush), Err);
    written.at(proof_path.unwrap_or(Path::new(""))).map(|()| answer)
}

struct Watcher {
    deadline: Option<Instant>,
    proof: Option<BufWriter<File>>,
    failure: Option<io::Error>,
}

impl Watcher {
    fn log(&mut self, clause: &[Lit]) {
        let Some(proof) = &mut self.proof else { return };
        let signed = |literal: &Lit| {
            (i64::from(literal.var().idx()) + 1) * if literal.sign() { 1 } else { -1 }
        };
        let written = clause
            .iter()
            .try_for_each(|literal| write!(proof, "{} ", signed(literal)))
            .and_then(|()| writeln!(proof, "0"));
        self.failure = self.failure.take().or(written.err());
    }
}

/// Deletions are left out of the proof: batsat shortens clauses without saying so, and a checker
/// would not find the ones that it then deletes.
impl Callbacks for Watcher {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind == ClauseKind::Learnt {
            self.log(clause);
        }
    }

    fn stop(&self) -> bool {
        self.failure.is_some() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
