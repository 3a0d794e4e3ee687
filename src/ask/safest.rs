//! The dice of least advantage: the paper's portfolio question, where no die is unbeatable.
//!
//! The search proposes the dice, and the reference solver finds the advantage and the counter of
//! each. That no die is missing rests on the search.

use std::iter;
use std::ops::RangeInclusive;

use super::require_at_most;
use crate::base::{Progress, Result, Silent, map_in_parallel};
use crate::dice::{Collective, Die, Outcome};
use crate::solve::safest as search;
use crate::verify::textbook;

/// The walk keeps tables of about a mean's width for each face, and a sum or a worth in 32 bits.
const MAX_FACES: usize = 2000;
const MAX_SUM: i64 = 2_001_000;

/// A thread confirms dice of about this many pairs of faces at a time, which takes milliseconds.
const PAIRS_AT_ONCE: usize = 50_000;

/// A die that is hard to beat, with its counter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Safest {
    /// The die.
    pub die: Die,
    /// The greatest score that a die of the collective has against it.
    pub advantage: i64,
    /// The lexicographically first die that reaches that score.
    pub counter: Die,
    /// How the counter fares against the die.
    pub outcome: Outcome,
}

/// All dice of least advantage in a collective, or all whose advantage is `at_most` a bound. They
/// come in lexicographic order, and are found on rayon's threads as they are asked for.
///
/// ```
/// use counterdice::{Bounds, Collective, safest};
///
/// let collective = Collective::new(7, 28, Bounds::default())?;
/// let dice = safest(&collective, None)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!((dice.len(), dice[0].advantage), (1, 2));
/// # Ok::<(), counterdice::Error>(())
/// ```
///
/// # Errors
/// If `at_most` is negative, or the collective has more than 2,000 faces or a sum more than 2,001,000
/// above faces × `min_face`. An item is an error if the exact check rejects its die.
pub fn safest(
    collective: &Collective,
    at_most: Option<i64>,
) -> Result<impl Iterator<Item = Result<Safest>> + use<>> {
    with_progress(collective, at_most, &Silent)
}

pub fn with_progress<'a>(
    collective: &Collective,
    at_most: Option<i64>,
    progress: &'a dyn Progress,
) -> Result<impl Iterator<Item = Result<Safest>> + use<'a>> {
    require_feasible(collective, at_most)?;
    let expected = match at_most {
        Some(bound) => 0..=bound,
        None => {
            let (least, _) = search::least(collective.frame(), progress);
            least..=least
        }
    };
    let (collective, bound) = (*collective, *expected.end());
    let solve = move |die: Die| {
        let (advantage, counter) = confirm(&collective, &die, &expected, textbook::solve)?;
        Ok(Safest { outcome: counter.against(&die), die, advantage, counter })
    };
    Ok(each_die(collective, bound, solve, progress))
}

/// The least advantage in a collective, and one die that has it.
pub fn least_advantage(collective: &Collective, progress: &dyn Progress) -> Result<(i64, Die)> {
    require_feasible(collective, None)?;
    let frame = collective.frame();
    let (least, heights) = search::least(frame, progress);
    let die = Die::above(frame.floor, &heights);
    confirm(collective, &die, &(least..=least), advantage_alone)?;
    Ok((least, die))
}

/// How many dice have the `least` advantage. Each is found, and confirmed.
pub fn count(collective: &Collective, least: i64, progress: &dyn Progress) -> Result<u64> {
    let solve = |die: Die| confirm(collective, &die, &(least..=least), advantage_alone);
    each_die(*collective, least, solve, progress).try_fold(0, |count, die| die.map(|_| count + 1))
}

pub fn require_feasible(collective: &Collective, at_most: Option<i64>) -> Result<()> {
    ensure!(at_most.unwrap_or(0) >= 0, "the bound must be 0 or more, as no advantage is negative");
    require_at_most(MAX_FACES, MAX_SUM, "its safest dice", collective)
}

/// Gives each die that is proposed for the `bound` to `solve`, a batch at a time on all threads.
fn each_die<T: Send, Solve: Fn(Die) -> T + Sync>(
    collective: Collective,
    bound: i64,
    solve: Solve,
    progress: &dyn Progress,
) -> impl Iterator<Item = T> {
    let frame = collective.frame();
    let mut dice = search::dice(frame, bound, progress).fuse();
    let next_batch = move || {
        let size = PAIRS_AT_ONCE.div_ceil(frame.faces.pow(2)) * rayon::current_num_threads();
        let batch: Vec<_> = dice.by_ref().take(size).collect();
        let solve = |place: usize| solve(Die::above(frame.floor, &batch[place]));
        (!batch.is_empty()).then(|| map_in_parallel(batch.len(), solve))
    };
    iter::from_fn(next_batch).flatten()
}

pub fn advantage_alone(collective: &Collective, die: &Die) -> (i64, ()) {
    (textbook::advantage(collective, die), ())
}

/// Lets the reference solver `solve` a die that was proposed for an advantage within `expected`.
pub fn confirm<T>(
    collective: &Collective,
    die: &Die,
    expected: &RangeInclusive<i64>,
    solve: fn(&Collective, &Die) -> (i64, T),
) -> Result<(i64, T)> {
    ensure!(collective.contains(die), WrongAnswer, "{die} is no die of {collective}");
    let (advantage, more) = solve(collective, die);
    if !expected.contains(&advantage) {
        let claim =
            format!("{die} in {collective} was found safest for the bound {}", expected.end());
        bail!(WrongAnswer, "{claim}, but its advantage is {advantage}");
    }
    Ok((advantage, more))
}
