//! Finds distinct dice of one pool that form a pattern, by SAT and by a local search.
//!
//! The two take turns of fixed work, not of time, so the answer is the same on every machine and any
//! number of threads. Only SAT can say that there are no such dice.

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use itertools::Itertools;

use crate::base::{Error, OutputFile, Progress, Result, grouped, printable};
use crate::dice::{Die, Pattern, Pool};
use crate::solve::sat::{self, Formula, Limit};
use crate::solve::{face_values, words};

const MAX_CLAUSES: u128 = 20_000_000;
/// A formula of more clauses takes so long to build that the local search goes first, for about as long.
const QUICK_CLAUSES: u128 = 1_000_000;
const NANOSECONDS_PER_CLAUSE: u64 = 500;
/// The faces of all dice together, in a local search.
const MAX_FACES: usize = 1_000_000;
/// The sweeps of an attempt of the local search, where it has no turns to take.
const SWEEPS: u64 = 200_000;

#[derive(Default)]
pub struct FindOptions {
    pub time_limit: Option<Duration>,
    pub seed: u64,
    pub sat_solver: Option<PathBuf>,
    pub dimacs: Option<OutputFile>,
    /// The file for the proof, which is written only if there are no such dice.
    pub proof: Option<OutputFile>,
}

/// Returns a die for each name of the pattern, or None if the solver shows that there are none.
pub fn find(
    pool: &Pool,
    pattern: &Pattern,
    mut options: FindOptions,
    progress: &dyn Progress,
) -> Result<Option<Vec<Die>>> {
    let limit = Limit::new(options.time_limit, progress);
    require_feasible(pool, pattern, &options)?;
    // No time at all is the way to ask for the formula alone.
    let only_writes = options.time_limit == Some(Duration::ZERO);
    let time_to_write = Limit::new(options.time_limit.filter(|_| !only_writes), progress);
    save(pool, pattern, options.dimacs.take(), &time_to_write)?;
    let dice = Search::new(pool, pattern, &options, &limit).run()?;
    options.proof.filter(|_| dice.is_none()).map_or(Ok(()), OutputFile::finish)?;
    Ok(dice)
}

/// The strongest dice that were found.
pub struct Strongest {
    pub dice: Vec<Die>,
    /// The pairs of faces that each winner wins, at the least.
    pub wins: i64,
    /// Why one win more was not refuted, if it was not.
    pub undecided: Option<Error>,
}

/// Asks for more wins until there are no such dice. The formula and the proof are of that last step.
pub fn find_strongest(
    pool: &Pool,
    pattern: &Pattern,
    options: FindOptions,
    progress: &dyn Progress,
) -> Result<Option<Strongest>> {
    let limit = Limit::new(options.time_limit, progress);
    require_feasible(pool, &Pattern { wins: pattern.wins.max(2), ..pattern.clone() }, &options)?;
    let (mut pattern, mut best) = (pattern.clone(), None);
    let undecided = loop {
        match Search::new(pool, &pattern, &options, &limit).run() {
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
    let dimacs = options.dimacs.filter(|_| progress.signal().is_none());
    save(pool, &pattern, dimacs, &Limit::new(None, progress))?;
    options.proof.filter(|_| undecided.is_none()).map_or(Ok(()), OutputFile::finish)?;
    match best {
        Some(dice) => Ok(Some(Strongest { dice, wins: pattern.wins - 1, undecided })),
        None => undecided.map_or(Ok(None), Err),
    }
}

fn require_feasible(pool: &Pool, pattern: &Pattern, options: &FindOptions) -> Result<()> {
    for (&place, die) in &pattern.given {
        let place = format!("--given {}", printable(&pattern.names[place]));
        require_member(pool, die).map_err(|error| error.within(&place))?;
    }
    let (sat_pool, sat_pattern) = &for_sat(pool, pattern)[0];
    let clauses = sat::clauses(sat_pool, sat_pattern);
    let needs_sat =
        options.sat_solver.is_some() || options.dimacs.is_some() || options.proof.is_some();
    if clauses > MAX_CLAUSES && (needs_sat || local_problem(pool, pattern).is_none()) {
        let cause = match needs_sat {
            true => "--sat-solver, --dimacs and --proof need it",
            false => {
                "the local search cannot stand in: it needs room for up to 1,000,000 distinct faces, \
                an even number of them for a tie, and a pattern that does not contradict itself or its given dice"
            }
        };
        let [clauses, limit] = [clauses, MAX_CLAUSES].map(grouped);
        return Err(Error::Limit(format!(
            "the formula for {pool} would have about {clauses} clauses, and the limit is {limit}; {cause}"
        )));
    }
    Ok(())
}

fn require_member(pool: &Pool, die: &Die) -> Result<()> {
    if pool.contains(die) {
        return Ok(());
    }
    let (faces, sum) = (die.faces().len(), die.sum());
    let mut cause = format!("{die}, with {faces} faces and sum {sum}, is not in {pool}");
    if faces == pool.faces() && pool.sum().is_some_and(|common| common != sum) {
        cause += "; for dice of different sums, give --sum any";
    }
    Err(Error::Input(cause))
}

/// The questions for SAT. If the first has no answer, neither has the user's. Any later one is
/// narrower than the user's, and can only supply dice.
///
/// Where any sum will do, only the order of the faces matters. So one value for each face, above the
/// given ones, loses no answer. Equal sums without a cap have no such bound. They are refuted by
/// leaving the sums free, and sought under two caps.
fn for_sat(pool: &Pool, pattern: &Pattern) -> Vec<(Pool, Pattern)> {
    let &Pool::AnySum { faces, min_face, max_face } = pool else {
        return vec![(*pool, pattern.clone())];
    };
    let top = pattern.given.values().map(|die| die.faces()[faces - 1]).fold(min_face - 1, i64::max);
    let values = (faces * (pattern.names.len() - pattern.given.len())) as i64;
    let capped = |values: i64, has_equal_sums| {
        let pool = Pool::AnySum { faces, min_face, max_face: max_face.min(top + values) };
        (pool, Pattern { has_equal_sums, ..pattern.clone() })
    };
    match pattern.has_equal_sums {
        false => vec![capped(values, false)],
        true if pool.is_unbounded() => {
            vec![capped(values, false), capped(values, true), capped(4 * values, true)]
        }
        true => vec![(*pool, pattern.clone())],
    }
}

fn local_problem(pool: &Pool, pattern: &Pattern) -> Option<words::Problem> {
    let (faces, bounds) = (pattern.names.len() * pool.faces(), pool.bounds());
    // With one sum, all dice have the mean of all the faces, and distinct faces need that to be high.
    let is_roomy = pool
        .sum()
        .is_none_or(|sum| sum / pool.faces() as i64 - bounds.min_face >= faces as i64 - 1);
    (is_roomy && faces <= MAX_FACES).then(|| words::Problem::new(pattern, pool.faces(), bounds))?
}

fn encode(pool: Pool, pattern: Pattern, limit: &Limit) -> Result<Arc<Formula>> {
    limit.run(move || Arc::new(Formula::new(&pool, &pattern)))
}

fn save(pool: &Pool, pattern: &Pattern, dimacs: Option<OutputFile>, limit: &Limit) -> Result<()> {
    let Some(file) = dimacs else { return Ok(()) };
    let (pool, pattern) = for_sat(pool, pattern).swap_remove(0);
    encode(pool, pattern, limit)?.save(file.draft(), file.path(), limit)?;
    file.finish()
}

struct Search<'a> {
    pool: &'a Pool,
    pattern: &'a Pattern,
    options: &'a FindOptions,
    limit: &'a Limit<'a>,
    local: Option<words::Problem>,
}

impl<'a> Search<'a> {
    fn new(
        pool: &'a Pool,
        pattern: &'a Pattern,
        options: &'a FindOptions,
        limit: &'a Limit,
    ) -> Self {
        let local = local_problem(pool, pattern).filter(|_| options.sat_solver.is_none());
        Self { pool, pattern, options, limit, local }
    }

    /// Whoever proposes the dice, they are scored again before they are returned.
    fn run(&self) -> Result<Option<Vec<Die>>> {
        match self.propose()? {
            Some(dice) if !self.is_answer(&dice) => {
                let (dice, pool) = (dice.iter().join(", "), self.pool);
                Err(Error::WrongAnswer(format!("{dice} do not form the pattern in {pool}")))
            }
            answer => Ok(answer),
        }
    }

    fn is_answer(&self, dice: &[Die]) -> bool {
        dice.iter().all(|die| self.pool.contains(die)) && self.pattern.is_met_by(dice)
    }

    fn propose(&self) -> Result<Option<Vec<Die>>> {
        let Self { options, limit, .. } = *self;
        for (stage, (pool, pattern)) in for_sat(self.pool, self.pattern).into_iter().enumerate() {
            let clauses = sat::clauses(&pool, &pattern);
            if clauses > MAX_CLAUSES {
                break;
            }
            let attempt = |turn: u64, nanoseconds: u64, must_stop: &dyn Fn() -> bool| {
                let sweeps = nanoseconds / self.local.as_ref()?.price_of_a_sweep();
                self.attempt(turn, sweeps, must_stop)
            };
            let head_start =
                (clauses > QUICK_CLAUSES).then_some(clauses as u64 * NANOSECONDS_PER_CLAUSE);
            if let Some(dice) =
                head_start.and_then(|time| attempt(0, time, &|| limit.keep_going().is_err()))
            {
                return Ok(Some(dice));
            }
            // The local search gets a tenth of the time beside a small formula, and half beside a large one.
            let per_conflict = 2000 + (clauses.pow(2) / 5_000_000) as u64;
            let turn = |turn, conflicts: u64, must_stop: &dyn Fn() -> bool| {
                attempt(turn, conflicts * per_conflict, must_stop)
            };
            let formula = encode(pool, pattern.clone(), limit)?;
            let proof = options.proof.as_ref().filter(|_| stage == 0);
            let solver = (options.sat_solver.as_deref(), proof);
            match sat::solve((&pool, &pattern), &formula, solver, limit, turn)? {
                None if stage == 0 => return Ok(None),
                Some(dice)
                    if pattern.has_equal_sums == self.pattern.has_equal_sums
                        || self.is_answer(&dice) =>
                {
                    return Ok(Some(dice));
                }
                _ => {}
            }
        }
        self.search_locally().map(Some)
    }

    /// The threads make one attempt after another, and the first in their order that succeeds is the answer.
    fn search_locally(&self) -> Result<Vec<Die>> {
        let (next, first) = (AtomicU64::new(0), AtomicU64::new(u64::MAX));
        let found = rayon::broadcast(|_| {
            loop {
                let number = next.fetch_add(1, Relaxed);
                let must_stop = || number > first.load(Relaxed) || self.limit.keep_going().is_err();
                self.local.as_ref().filter(|_| !must_stop())?;
                if let Some(dice) = self.attempt(number, SWEEPS, &must_stop) {
                    first.fetch_min(number, Relaxed);
                    return Some((number, dice));
                }
            }
        });
        if let Some((_, dice)) = found.into_iter().flatten().min() {
            return Ok(dice);
        }
        self.limit.keep_going()?;
        Err(Error::Undecided("no dice were found, and no search can rule them out".into()))
    }

    /// A word may have no values with the sums that are asked for, and the attempt then fails.
    fn attempt(&self, number: u64, sweeps: u64, must_stop: &dyn Fn() -> bool) -> Option<Vec<Die>> {
        let local = self.local.as_ref()?;
        let word =
            local.search((self.options.seed, number), sweeps, self.limit.progress, must_stop)?;
        let (given, pool, equal_sums) =
            (local.given.clone(), *self.pool, self.pattern.has_equal_sums);
        let dice = self
            .limit
            .run(move || face_values::dice_of(&word, &given, &pool, equal_sums))
            .ok()??;
        self.is_answer(&dice).then_some(dice)
    }
}
