//! Finds distinct dice of one pool that form a pattern.

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use crate::base::{Error, OutputFile, Progress, Result, grouped, printable};
use crate::dice::{Die, Pattern, Pool};
use crate::solve::sat::{self, Formula, Limit, SatAnswer};

const MAX_CLAUSES: u128 = 20_000_000;

#[derive(Default)]
pub(crate) struct FindOptions {
    pub time_limit: Option<Duration>,
    pub sat_solver: Option<PathBuf>,
    pub dimacs: Option<OutputFile>,
    /// The file for the proof, which is written only if there are no such dice.
    pub proof: Option<OutputFile>,
}

/// Returns a die for each name of the pattern, or None if the solver shows that there are none.
pub(crate) fn find(
    pool: &Pool,
    pattern: &Pattern,
    options: FindOptions,
    progress: &dyn Progress,
) -> Result<Option<Vec<Die>>> {
    let limit = Limit::new(options.time_limit, progress);
    require_feasible(pool, pattern)?;
    // No time at all is the way to ask for the formula alone.
    let unlimited = Limit::new(None, progress);
    let only_writes = options.dimacs.is_some() && options.time_limit == Some(Duration::ZERO);
    let formula_limit = if only_writes { &unlimited } else { &limit };
    let formula = encode(pool, pattern, formula_limit)?;
    let FindOptions { sat_solver, dimacs, proof, .. } = options;
    save(&formula, dimacs, formula_limit)?;
    let dice = solve(pool, pattern, &formula, (sat_solver.as_deref(), proof.as_ref()), &limit)?;
    proof.filter(|_| dice.is_none()).map_or(Ok(()), OutputFile::finish)?;
    Ok(dice)
}

/// The strongest dice that were found.
pub(crate) struct Strongest {
    pub dice: Vec<Die>,
    /// The pairs of faces that each winner wins, at the least.
    pub wins: i64,
    /// Why one win more was not refuted, if it was not.
    pub undecided: Option<Error>,
}

/// Asks for more wins until there are no such dice. The formula and the proof are of that last step.
pub(crate) fn find_strongest(
    pool: &Pool,
    pattern: &Pattern,
    FindOptions { time_limit, sat_solver, dimacs, proof }: FindOptions,
    progress: &dyn Progress,
) -> Result<Option<Strongest>> {
    let limit = Limit::new(time_limit, progress);
    require_feasible(pool, &Pattern { wins: i64::MAX, ..pattern.clone() })?;
    let (mut pattern, mut best) = (pattern.clone(), None);
    let undecided = loop {
        let solver = (sat_solver.as_deref(), proof.as_ref());
        let formula = encode(pool, &pattern, &limit);
        match formula.and_then(|formula| solve(pool, &pattern, &formula, solver, &limit)) {
            Ok(Some(dice)) => {
                pattern.wins = pattern.least_wins(&dice).expect("the pattern has a winner") + 1;
                progress.stage(&format!("searches for {} wins", pattern.wins), 0, 1);
                best = Some(dice);
            }
            Ok(None) => break None,
            Err(error @ (Error::Undecided(_) | Error::Interrupted(_))) => break Some(error),
            Err(error) => return Err(error),
        }
    };
    if dimacs.is_some() && progress.signal().is_none() {
        let unlimited = Limit::new(None, progress);
        save(&encode(pool, &pattern, &unlimited)?, dimacs, &unlimited)?;
    }
    proof.filter(|_| undecided.is_none()).map_or(Ok(()), OutputFile::finish)?;
    match best {
        Some(dice) => Ok(Some(Strongest { dice, wins: pattern.wins - 1, undecided })),
        None => undecided.map_or(Ok(None), Err),
    }
}

fn require_feasible(pool: &Pool, pattern: &Pattern) -> Result<()> {
    for (&place, die) in &pattern.given {
        let place = format!("--given {}", printable(&pattern.names[place]));
        require_member(pool, die).map_err(|error| error.within(&place))?;
    }
    let clauses = sat::clauses(pool, pattern);
    if clauses > MAX_CLAUSES {
        return Err(Error::Limit(format!(
            "the formula for {pool} would have about {} clauses, and the limit is {}; \
             it grows with the dice, their faces, and the values that a face can have",
            grouped(clauses),
            grouped(MAX_CLAUSES)
        )));
    }
    Ok(())
}

fn encode(pool: &Pool, pattern: &Pattern, limit: &Limit) -> Result<Arc<Formula>> {
    let (pool, pattern) = (*pool, pattern.clone());
    limit.run(move || Arc::new(Formula::new(&pool, &pattern)))
}

fn save(formula: &Arc<Formula>, dimacs: Option<OutputFile>, limit: &Limit) -> Result<()> {
    let Some(file) = dimacs else { return Ok(()) };
    formula.save(file.draft(), file.path(), limit)?;
    file.finish()
}

/// The solver's dice are scored again before they are returned.
fn solve(
    pool: &Pool,
    pattern: &Pattern,
    formula: &Arc<Formula>,
    (program, proof): (Option<&Path>, Option<&OutputFile>),
    limit: &Limit,
) -> Result<Option<Vec<Die>>> {
    let answer = sat::solve((pool, pattern), formula, program, proof, limit)?;
    let SatAnswer::Satisfiable(values) = answer else { return Ok(None) };
    let dice = formula.decode(&values);
    if !dice.iter().all(|die| pool.contains(die)) || !pattern.is_met_by(&dice) {
        let dice = dice.iter().join(", ");
        return Err(Error::WrongAnswer(format!("{dice} do not form the pattern in {pool}")));
    }
    Ok(Some(dice))
}

fn require_member(pool: &Pool, die: &Die) -> Result<()> {
    if pool.contains(die) {
        return Ok(());
    }
    let (faces, sum) = (die.faces().len(), die.sum());
    let mut cause = format!("{die}, with {faces} faces and sum {sum}, is not in {pool}");
    if faces == pool.faces() && pool.sum().is_some_and(|common| common != sum) {
        cause += "; for dice of different sums, give --sum any and a --max-face";
    }
    Err(Error::Input(cause))
}
