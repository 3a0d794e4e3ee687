//! The dice of least advantage: the paper's portfolio question, where no die is unbeatable.
//!
//! The search proposes the dice, and the reference solver finds the advantage and the counter of
//! each. That no die is missing rests on the search.

use std::iter;

use rayon::prelude::*;

use crate::base::{Error, Progress, Result, Silent, grouped};
use crate::dice::{Collective, Die, Outcome};
use crate::solve::safest::{Subtrees, dice};
use crate::verify::textbook;

/// With up to so many faces, the sum may lie so far above the lowest faces.
const LIMITS: [(usize, i64); 6] =
    [(2, 100_000), (3, 3000), (34, 600), (60, 400), (100, 300), (1000, 200)];

/// The threads work ahead on this many subtrees each, and keep this many dice from each subtree.
const SUBTREES_AHEAD: usize = 32;
const DICE_AHEAD: usize = 256;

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
/// If `at_most` is negative, or the collective is too large. The sum may lie above faces ×
/// `min_face` by 100,000 with 2 faces, 3,000 with 3, 600 with up to 34, 400 with up to 60, 300 with
/// up to 100, and 200 with up to 1,000. An item is an error if the exact check rejects its die.
pub fn safest(
    collective: &Collective,
    at_most: Option<i64>,
) -> Result<impl Iterator<Item = Result<Safest>> + use<>> {
    safest_with_progress(collective, at_most, &Silent)
}

pub(crate) fn safest_with_progress<'a>(
    collective: &Collective,
    at_most: Option<i64>,
    progress: &'a dyn Progress,
) -> Result<impl Iterator<Item = Result<Safest>> + use<'a>> {
    require_safest_feasible(collective, at_most)?;
    let (collective, frame) = (*collective, collective.frame());
    let Subtrees { bound, prefixes } = match at_most {
        // No score is greater than n².
        Some(bound) => Subtrees::at_most(frame, bound.min(frame.faces.pow(2) as i64)),
        None => Subtrees::least(frame, progress),
    };
    let least = if at_most.is_some() { 0 } else { bound };
    let things = format!("subtrees of {collective} listed");
    progress.stage(&things, 0, prefixes.len() as u64);

    let confirmed = move |prefix: Vec<i64>| {
        dice(frame, bound, &prefix).map(move |heights| {
            confirm(&collective, Die::above(frame.floor, &heights), least, bound)
        })
    };
    Ok(flatten_in_parallel(prefixes, confirmed, progress))
}

pub(crate) fn require_safest_feasible(collective: &Collective, at_most: Option<i64>) -> Result<()> {
    if at_most.is_some_and(|bound| bound < 0) {
        return Err(Error::Input(
            "--at-most must be 0 or more, as no advantage is negative".into(),
        ));
    }
    let faces = collective.faces();
    let limit = match LIMITS.iter().find(|&&(most, _)| faces <= most) {
        Some(&(_, sum)) if collective.frame().sum <= sum => return Ok(()),
        Some((_, sum)) => {
            format!("a sum of {} above faces × min_face, for {faces} faces", grouped(sum))
        }
        None => format!("{} faces", grouped(LIMITS[LIMITS.len() - 1].0)),
    };
    Err(Error::Limit(format!(
        "{collective} is too large for its safest dice: the limit is {limit}"
    )))
}

/// Solves a die that was proposed for an advantage from `least` to `most`.
fn confirm(collective: &Collective, die: Die, least: i64, most: i64) -> Result<Safest> {
    if !collective.contains(&die) {
        return Err(Error::WrongAnswer(format!("{die} is no die of {collective}")));
    }
    let (advantage, counter) = textbook::solve(collective, &die);
    if advantage < least || advantage > most {
        return Err(Error::WrongAnswer(format!(
            "{die} in {collective} was found safest for the bound {most}, \
             but its advantage is {advantage}"
        )));
    }
    Ok(Safest { outcome: counter.against(&die), die, advantage, counter })
}

/// Gives the `items` of each subtree in turn. The threads start a few subtrees at a time, and what
/// is left of a subtree with many items is found when its turn comes, so memory stays bounded.
fn flatten_in_parallel<'a, Subtree: Send, Items: Iterator<Item: Send> + Send, Start>(
    subtrees: Vec<Subtree>,
    items: Start,
    progress: &'a dyn Progress,
) -> impl Iterator<Item = Items::Item> + use<'a, Subtree, Items, Start>
where
    Start: Fn(Subtree) -> Items + Sync,
{
    let mut subtrees = subtrees.into_iter();
    let next_batch = move || {
        let size = SUBTREES_AHEAD * rayon::current_num_threads();
        let batch: Vec<_> = subtrees.by_ref().take(size).collect();
        if batch.is_empty() {
            return None;
        }
        let start = |subtree| {
            let mut rest = items(subtree);
            let first: Vec<_> = rest.by_ref().take(DICE_AHEAD).collect();
            // A search that has ended gives up its tables here.
            let rest = if first.len() == DICE_AHEAD { Some(rest) } else { None };
            first.into_iter().chain(rest.into_iter().flatten())
        };
        Some(batch.into_par_iter().with_max_len(1).map(start).collect::<Vec<_>>())
    };
    iter::from_fn(next_batch).flatten().inspect(|_| progress.advance(1)).flatten()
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
        assert!(confirm(&collective, standard.clone(), 2, 2).is_ok());
        let planted = [
            (standard.clone(), 0, 1),
            (standard, 3, 3),
            (die(&[1, 2, 3, 4, 5, 7]), 0, 36),
            (die(&[-1, 2, 3, 4, 5, 8]), 0, 36),
        ];
        for (die, least, most) in planted {
            assert!(matches!(confirm(&collective, die, least, most), Err(Error::WrongAnswer(_))));
        }
    }
}
