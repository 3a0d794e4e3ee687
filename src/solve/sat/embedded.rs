//! Runs the embedded solver, batsat, and writes its learnt clauses out as a DRAT proof.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::limit::POLL_INTERVAL;
use super::{Formula, SatAnswer};

/// What another thread asks of the search.
#[derive(Default)]
pub(super) struct Control {
    pub is_paused: AtomicBool,
    pub is_cancelled: AtomicBool,
}

/// Fails if the proof cannot be written, or if the search is cancelled.
pub(super) fn solve(
    formula: &Formula,
    proof: Option<File>,
    control: Arc<Control>,
) -> io::Result<SatAnswer> {
    let hooks = Hooks { proof: proof.map(BufWriter::new), failure: None, control };
    let mut solver = Solver::new(SolverOpts::default(), hooks);
    let variables: Vec<_> = (0..formula.variables).map(|_| solver.new_var_default()).collect();
    for clause in &formula.cnf {
        let mut literals = clause
            .iter()
            .map(|literal| Lit::new(variables[literal.vidx()], literal.is_pos()))
            .collect();
        solver.add_clause_reuse(&mut literals);
    }
    let result = solver.solve_limited(&[]);
    if result == lbool::TRUE {
        let values = variables.iter().map(|&variable| solver.value_var(variable) == lbool::TRUE);
        return Ok(SatAnswer::Satisfiable(values.collect()));
    }
    if result == lbool::FALSE {
        solver.cb_mut().log(&[]);
    }
    solver.cb_mut().finish_proof()?;
    if result == lbool::FALSE {
        Ok(SatAnswer::Unsatisfiable)
    } else {
        Err(io::ErrorKind::Interrupted.into())
    }
}

/// The solver's callbacks, which write the proof, and stop the search if they cannot.
struct Hooks {
    proof: Option<BufWriter<File>>,
    /// The first error in writing the proof.
    failure: Option<io::Error>,
    control: Arc<Control>,
}

impl Hooks {
    fn log(&mut self, clause: &[Lit]) {
        let Some(proof) = &mut self.proof else { return };
        if let Err(error) = write_clause(proof, clause) {
            self.failure.get_or_insert(error);
        }
    }

    fn finish_proof(&mut self) -> io::Result<()> {
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        if let Some(proof) = &mut self.proof {
            proof.flush()?;
        }
        Ok(())
    }
}

fn write_clause(out: &mut impl Write, clause: &[Lit]) -> io::Result<()> {
    for literal in clause {
        let variable = i64::from(literal.var().idx()) + 1;
        write!(out, "{} ", if literal.sign() { variable } else { -variable })?;
    }
    writeln!(out, "0")
}

/// Deletions are left out of the proof: batsat shortens clauses without saying so, and a checker
/// would not find the ones that it then deletes.
impl Callbacks for Hooks {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind == ClauseKind::Learnt {
            self.log(clause);
        }
    }

    fn stop(&self) -> bool {
        let Control { is_paused, is_cancelled } = &*self.control;
        while is_paused.load(Relaxed) && !is_cancelled.load(Relaxed) {
            std::thread::sleep(POLL_INTERVAL / 10);
        }
        self.failure.is_some() || is_cancelled.load(Relaxed)
    }
}
