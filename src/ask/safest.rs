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

fn advantage_alone(collective: &Collective, die: &Die) -> (i64, ()) {
    (textbook::advantage(collective, die), ())
}

/// Lets the reference solver `solve` a die that was proposed for an advantage within `expected`.
fn confirm<T>(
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

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::*;
    use crate::dice::Bounds;
    use crate::dice::testing::{brute_force, collective_within, die, seeded, small_collective};

    fn found(collective: &Collective, at_most: Option<i64>) -> Vec<Safest> {
        safest(collective, at_most).unwrap().map(Result::unwrap).collect()
    }

    /// Compares the answers without a bound and with `bounds` to what `solve` says of every die.
    fn compare(
        collective: &Collective,
        bounds: &[i64],
        solve: fn(&Collective, &Die) -> (i64, Die),
    ) {
        let solved = |die: Die| {
            let (advantage, counter) = solve(collective, &die);
            Safest { outcome: counter.against(&die), die, advantage, counter }
        };
        let all = collective.dice().map(solved).collect_vec();
        let up_to = |bound| all.iter().filter(|die| die.advantage <= bound).cloned().collect_vec();
        let least = all.iter().map(|die| die.advantage).min().unwrap();
        assert_eq!(found(collective, None), up_to(least), "{collective}");
        let (advantage, die) = least_advantage(collective, &Silent).unwrap();
        assert!(advantage == least && up_to(least).iter().any(|safest| safest.die == die));
        assert_eq!(count(collective, least, &Silent).unwrap(), up_to(least).len() as u64);
        for &bound in bounds {
            assert_eq!(found(collective, Some(bound)), up_to(bound), "{collective}, {bound}");
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_safest_dice_equal_brute_force(
            collective in prop_oneof![
                6 => small_collective(7, 22),
                2 => collective_within(10..=40, 0..=12),
                1 => collective_within(178..=185, 0..=5),
                1 => collective_within(2..=2, 0..=700),
                1 => collective_within(3..=3, 20..=70),
            ],
            bound in 0..30_i64,
        ) {
            compare(&collective, &[0, bound, i64::MAX], brute_force);
        }
    }

    /// These collectives are large enough for every rule of the search to drop dice.
    #[test]
    fn the_safest_dice_equal_a_listing_under_every_cap() {
        for (faces, sums) in [(5, 1..=45), (8, 20..=40), (13, 18..=30)] {
            for (sum, max_face) in sums.cartesian_product((1..=10).map(Some).chain([None])) {
                let bounds = Bounds { min_face: 0, max_face };
                if let Ok(collective) = Collective::new(faces, sum, bounds) {
                    compare(&collective, &[1, 3, 6], textbook::solve);
                }
            }
        }
    }

    #[test]
    fn a_wrong_proposal_is_rejected() {
        let collective = Collective::new(6, 21, Bounds::default()).unwrap();
        let standard = die(&[1, 2, 3, 4, 5, 6]);
        assert!(confirm(&collective, &standard, &(2..=2), textbook::solve).is_ok());
        let planted = [
            (standard.clone(), 0, 1),
            (standard, 3, 3),
            (die(&[1, 2, 3, 4, 5, 7]), 0, 36),
            (die(&[-1, 2, 3, 4, 5, 8]), 0, 36),
        ];
        for (die, least, most) in planted {
            let confirmed = confirm(&collective, &die, &(least..=most), advantage_alone);
            assert!(matches!(confirmed, Err(crate::Error::WrongAnswer(_))));
        }
    }
}
