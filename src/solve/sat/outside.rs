//! Any solver that follows the conventions of the SAT competition: `PROGRAM FORMULA [PROOF]`, with
//! `s` and `v` lines in reply.

use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::{Answer, Formula};
use crate::base::{At, Error, Result};

pub(super) fn solve(
    formula: &Formula,
    program: &Path,
    proof: Option<&Path>,
    deadline: Option<Instant>,
) -> Result<Answer> {
    let scratch = std::env::temp_dir();
    let input = tempfile::Builder::new().suffix(".cnf").tempfile().at(&scratch)?;
    formula.write_dimacs(input.as_file()).at(input.path())?;
    // A file and not a pipe, which would fill up while we wait.
    let mut output = tempfile::tempfile().at(&scratch)?;
    let proof = proof.map(|proof| std::path::absolute(proof).at(proof)).transpose()?;
    let mut command = Command::new(program);
    command
        .arg(input.path())
        .args(proof)
        .stdin(Stdio::null())
        .stdout(output.try_clone().at(&scratch)?);
    let complain =
        |what: String| Error::Input(format!("--sat-solver {}: {what}", program.display()));
    let mut child = command.spawn().map_err(|error| complain(error.to_string()))?;

    let status = loop {
        if let Some(status) = child.try_wait().at(program)? {
            break status;
        }
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return child.kill().and_then(|()| child.wait()).at(program).map(|_| Answer::OutOfTime);
        }
        std::thread::sleep(Duration::from_millis(5));
    };
    let mut reply = Vec::new();
    output.rewind().and_then(|()| output.read_to_end(&mut reply)).at(&scratch)?;
    let reply = String::from_utf8_lossy(&reply);
    match reply.lines().find_map(|line| line.strip_prefix("s ")).map(str::trim) {
        Some("UNSATISFIABLE") => Ok(Answer::Unsatisfiable),
        Some("SATISFIABLE") => {
            let mut values = vec![false; formula.variables as usize];
            let literals = reply
                .lines()
                .filter_map(|line| line.strip_prefix("v "))
                .flat_map(str::split_whitespace);
            for index in
                literals.filter_map(|literal| literal.parse::<usize>().ok()?.checked_sub(1))
            {
                values.get_mut(index).into_iter().for_each(|value| *value = true);
            }
            Ok(Answer::Satisfiable(values))
        }
        Some(_) => Err(Error::Undecided(format!("{} gave up", program.display()))),
        None => Err(complain(format!(
            "it ended ({status}) without a line `s SATISFIABLE` or `s UNSATISFIABLE`"
        ))),
    }
}
