//! Finds distinct dice of one pool that form a pattern, by SAT and by a local search.
//!
//! The two take turns of fixed work, not of time, so the answer is the same on every machine and any
//! number of threads. Only SAT can say that there are no such dice.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use itertools::Itertools;

use crate::base::{Error, MustStop, OutputFile, Progress, Result, grouped, printable};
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

const NEEDS_SAT: &str = "--sat-solver, --dimacs and --proof need it";
const NO_LOCAL_SEARCH: &str = "the local search cannot stand in: it needs room for up to 1,000,000 distinct faces, \
    an even number of them for a tie, and a pattern that does not contradict itself or its given dice";

#[derive(Default)]
pub struct FindOptions {
    pub time_limit: Option<Duration>,
    pub seed: u64,
    pub sat_solver: Option<PathBuf>,
    pub dimacs: Option<OutputFile>,
    /// The file for the proof, which is written only if there are no such dice.
    pub proof: Option<OutputFile>,
}

/// A die for each name of the pattern, or `None` if it is shown that there are none.
type Found = Option<Vec<Die>>;

pub fn find(
    pool: &Pool,
    pattern: &Pattern,
    mut options: FindOptions,
    progress: &dyn Progress,
) -> Result<Found> {
    let limit = Limit::new(options.time_limit, progress);
    require_feasible(pool, pattern, &options)?;
    // No time at all is the way to ask for the formula alone.
    let only_writes = options.time_limit == Some(Duration::ZERO);
    let time_to_write = Limit::new(options.time_limit.filter(|_| !only_writes), progress);
    save(pool, pattern, options.dimacs.take(), &time_to_write)?;
    let dice = search(pool, pattern, &options, &limit)?;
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
        match search(pool, &pattern, &options, &limit) {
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
    let FindOptions { sat_solver, dimacs, proof, .. } = options;
    let needs_sat = sat_solver.is_some() || dimacs.is_some() || proof.is_some();
    if clauses > MAX_CLAUSES && (needs_sat || local_problem(pool, pattern).is_none()) {
        let cause = if needs_sat { NEEDS_SAT } else { NO_LOCAL_SEARCH };
        let [clauses, limit] = [clauses, MAX_CLAUSES].map(grouped);
        let size = format!("about {clauses} clauses, and the limit is {limit}");
        bail!(Limit, "the formula for {pool} would have {size}; {cause}");
    }
    Ok(())
}

fn require_member(pool: &Pool, die: &Die) -> Result<()> {
    if pool.contains(die) {
        return Ok(());
    }
    let (faces, sum) = (die.faces().len(), die.sum());
    let has_other_sum = faces == pool.faces() && pool.sum().is_some_and(|common| common != sum);
    let remedy = if has_other_sum { "; for dice of different sums, give --sum any" } else { "" };
    bail!("{die}, with {faces} faces and sum {sum}, is not in {pool}{remedy}")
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

pub fn local_problem(pool: &Pool, pattern: &Pattern) -> Option<words::Problem> {
    let (faces, bounds) = (pattern.names.len() * pool.faces(), pool.bounds());
    // With one sum, all dice have the mean of all the faces, and distinct faces need that to be high.
    let mean_height = pool.sum().map(|sum| sum / pool.faces() as i64 - bounds.min_face);
    let is_roomy = mean_height.is_none_or(|mean| mean >= faces as i64 - 1);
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

/// Whoever proposes the dice, they are scored again before they are returned.
fn search(pool: &Pool, pattern: &Pattern, options: &FindOptions, limit: &Limit) -> Result<Found> {
    let local = local_problem(pool, pattern).filter(|_| options.sat_solver.is_none());
    let search = Search { pool, pattern, options, limit, local };
    let found = search.propose()?;
    if let Some(dice) = found.as_ref().filter(|dice| !search.is_answer(dice)) {
        bail!(WrongAnswer, "{} do not form the pattern in {pool}", dice.iter().join(", "));
    }
    Ok(found)
}

impl Search<'_> {
    fn is_answer(&self, dice: &[Die]) -> bool {
        dice.iter().all(|die| self.pool.contains(die)) && self.pattern.is_met_by(dice)
    }

    fn propose(&self) -> Result<Found> {
        let Self { options, limit, .. } = *self;
        for (stage, (pool, pattern)) in for_sat(self.pool, self.pattern).into_iter().enumerate() {
            let clauses = sat::clauses(&pool, &pattern);
            if clauses > MAX_CLAUSES {
                break;
            }
            let attempt = |turn: u64, nanoseconds: u64, must_stop: MustStop| {
                let sweeps = nanoseconds / self.local.as_ref()?.price_of_a_sweep();
                self.attempt(turn, sweeps, must_stop)
            };
            let head_start = clauses as u64 * NANOSECONDS_PER_CLAUSE;
            let must_stop = || limit.keep_going().is_err();
            if clauses > QUICK_CLAUSES
                && let Some(dice) = attempt(0, head_start, &must_stop)
            {
                return Ok(Some(dice));
            }
            // The local search gets a tenth of the time beside a small formula, and half beside a large one.
            let per_conflict = 2000 + (clauses.pow(2) / 5_000_000) as u64;
            let turn = |turn, conflicts: u64, must_stop: MustStop| {
                attempt(turn, conflicts * per_conflict, must_stop)
            };
            let formula = encode(pool, pattern.clone(), limit)?;
            let proof = options.proof.as_ref().filter(|_| stage == 0);
            let solver = (options.sat_solver.as_deref(), proof);
            let is_asked = pattern.has_equal_sums == self.pattern.has_equal_sums;
            match sat::solve((&pool, &pattern), &formula, solver, limit, turn)? {
                None if stage == 0 => return Ok(None),
                Some(dice) if is_asked || self.is_answer(&dice) => return Ok(Some(dice)),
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
        bail!(Undecided, "no dice were found, and no search can rule them out")
    }

    /// A word may have no values with the sums that are asked for, and the attempt then fails.
    fn attempt(&self, number: u64, sweeps: u64, must_stop: MustStop) -> Option<Vec<Die>> {
        let (local, limit) = (self.local.as_ref()?, self.limit);
        let word = local.search((self.options.seed, number), sweeps, limit.progress, must_stop)?;
        let (given, pool, equal) = (local.given.clone(), *self.pool, self.pattern.has_equal_sums);
        let dice = limit.run(move || face_values::dice(&word, &given, &pool, equal)).ok()??;
        self.is_answer(&dice).then_some(dice)
    }
}
