//! Runs the embedded solver, batsat, whose learnt clauses are a DRAT proof, or any solver that follows
//! the conventions of the SAT competition: `PROGRAM FORMULA [PROOF]`, with `s` and `v` lines in reply.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::{Answer, Formula, Limit, POLL_INTERVAL};
use crate::base::{At, Error, OutputFile, Result};

const VERDICTS: &str = "`s SATISFIABLE` or `s UNSATISFIABLE`";

/// What another thread asks of the search.
#[derive(Default)]
pub struct Control {
    /// The search waits once it has had so many conflicts, and says how many it has had by then.
    pub allowed: AtomicU64,
    pub waiting_at: AtomicU64,
    pub is_cancelled: AtomicBool,
}

/// Fails if the proof cannot be written, or if the search is cancelled.
pub fn embedded(
    formula: &Formula,
    proof: Option<File>,
    control: Arc<Control>,
) -> io::Result<Answer> {
    let hooks = Hooks { proof: proof.map(BufWriter::new), failure: None, control, conflicts: 0 };
    let mut solver = Solver::new(SolverOpts::default(), hooks);
    let variables: Vec<_> = (0..formula.variables).map(|_| solver.new_var_default()).collect();
    for clause in &formula.cnf {
        let literals = clause.iter().map(|it| Lit::new(variables[it.vidx()], it.is_pos()));
        solver.add_clause_reuse(&mut literals.collect());
    }
    let result = solver.solve_limited(&[]);
    if result == lbool::TRUE {
        let values = variables.iter().map(|&variable| solver.value_var(variable) == lbool::TRUE);
        return Ok(Answer::Satisfiable(values.collect()));
    }
    let hooks = solver.cb_mut();
    if result != lbool::FALSE {
        return Err(hooks.failure.take().unwrap_or(io::ErrorKind::Interrupted.into()));
    }
    hooks.log(&[]);
    hooks.failure.take().map_or(Ok(()), Err)?;
    hooks.proof.iter_mut().try_for_each(Write::flush).map(|()| Answer::Unsatisfiable)
}

/// The solver's callbacks, which write the proof, and stop the search if they cannot.
struct Hooks {
    proof: Option<BufWriter<File>>,
    /// The first error in writing the proof.
    failure: Option<io::Error>,
    control: Arc<Control>,
    conflicts: u64,
}

impl Hooks {
    fn log(&mut self, clause: &[Lit]) {
        let Some(proof) = &mut self.proof else { return };
        if let Err(error) = write_clause(proof, clause) {
            self.failure.get_or_insert(error);
        }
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
            self.conflicts += 1;
            self.log(clause);
        }
    }

    fn stop(&self) -> bool {
        let Control { allowed, waiting_at, is_cancelled } = &*self.control;
        while self.conflicts >= allowed.load(Relaxed) && !is_cancelled.load(Relaxed) {
            waiting_at.store(self.conflicts, Relaxed);
            std::thread::sleep(POLL_INTERVAL / 10);
        }
        self.failure.is_some() || is_cancelled.load(Relaxed)
    }
}

/// A solver at work. It never outlives its owner.
struct Running(Child);

impl Running {
    fn wait(mut self, program: &Path, limit: &Limit) -> Result<ExitStatus> {
        loop {
            let status = self.0.try_wait().at(program)?;
            // Ctrl-C reaches the solver too, and then its end is no answer.
            limit.keep_going()?;
            if let Some(status) = status {
                return Ok(status);
            }
            std::thread::sleep(POLL_INTERVAL);
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Neither call harms a process that has ended.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn outside(
    formula: &Arc<Formula>,
    program: &Path,
    proof: Option<&OutputFile>,
    limit: &Limit,
) -> Result<Answer> {
    let scratch = std::env::temp_dir();
    let input = tempfile::Builder::new().suffix(".cnf").tempfile().at(&scratch)?;
    formula.save(&input, input.path(), limit)?;
    // The output goes to a file, because a pipe would fill up while we wait.
    let mut output = tempfile::tempfile().at(&scratch)?;
    let mut command = Command::new(program);
    command.arg(input.path()).args(proof.map(|proof| proof.draft().path()));
    command.stdin(Stdio::null()).stdout(output.try_clone().at(&scratch)?);
    let solver = format!("--sat-solver {}", program.display());
    let child = command.spawn().map_err(|error| Error::Input(format!("{solver}: {error}")))?;
    let status = Running(child).wait(program, limit)?;

    let mut reply = Vec::new();
    output.rewind().at(&scratch)?;
    output.read_to_end(&mut reply).at(&scratch)?;
    let reply = String::from_utf8_lossy(&reply);
    match reply.lines().find_map(|line| line.strip_prefix("s ")).map(str::trim) {
        Some("UNSATISFIABLE") => {
            if let Some(proof) = proof
                && !reaches_empty_clause(proof.draft().path()).at(proof.path())?
            {
                let cause =
                    format!("it wrote no complete DRAT proof for {}", proof.path().display());
                let remedy = "it must take the proof's file as its second argument";
                bail!("{solver}: {cause}; {remedy}, and the disk must have room");
            }
            Ok(Answer::Unsatisfiable)
        }
        Some("SATISFIABLE") => Ok(Answer::Satisfiable(parse_values(&reply, formula.variables))),
        Some(_) => bail!(Undecided, "{} gave up", program.display()),
        None => bail!("{solver}: it ended ({status}) without a line {VERDICTS}"),
    }
}

/// Whether a DRAT proof adds the empty clause, as a complete one does. Its steps are not checked.
/// In text that step is the line `0`. In binary it is `a`, and each step ends with a zero byte.
fn reaches_empty_clause(proof: &Path) -> io::Result<bool> {
    let mut proof = BufReader::new(File::open(proof)?);
    let is_binary = proof.fill_buf()?.contains(&0);
    let mut step = Vec::new();
    while proof.read_until(if is_binary { 0 } else { b'\n' }, &mut step)? > 0 {
        if step == b"a\0" || !is_binary && step.trim_ascii() == b"0" {
            return Ok(true);
        }
        step.clear();
    }
    Ok(false)
}

/// Reads the `v` lines. A variable is true if they list it as a positive literal.
fn parse_values(reply: &str, variables: u32) -> Vec<bool> {
    let lines = reply.lines().filter_map(|line| line.strip_prefix("v "));
    let given: HashSet<u32> = lines.flat_map(str::split_whitespace).flat_map(str::parse).collect();
    (1..=variables).map(|variable| given.contains(&variable)).collect()
}
