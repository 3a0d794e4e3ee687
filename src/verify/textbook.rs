//! The reference solver: the knapsack recurrence over (faces, sum), as plain as it can be.
//!
//! One face of height v scores f(v) = (faces below v) − (faces above v) against the die, and a
//! counter scores the sum of f over its faces. As f never falls, a sum of *at most* s is as good
//! as one of exactly s, and only the heights at which f rises need to be tried.

use itertools::Itertools;

use crate::base::{Error, Result};
use crate::dice::{Collective, Die, Frame};

/// The advantage against `die`, and the lexicographically first die of the collective that
/// reaches it.
pub(crate) fn solve(collective: &Collective, die: &Die) -> (i64, Die) {
    let frame = collective.frame();
    let heights = die.heights_above(frame.floor);
    let f = |v: i64| heights.iter().map(|height| (v - height).signum()).sum::<i64>();
    let rises = heights.iter().flat_map(|&height| [height, height + 1]).chain([0]);
    let rises = rises.filter(|&v| v <= frame.cap).sorted().dedup().map(|v| (v, f(v))).collect_vec();

    let by_sums = frame.sum <= scores(frame);
    let best = if by_sums { by_sum(frame, &rises) } else { by_score(frame, &rises) };

    // The least face that any best counter has comes first, and so on with what remains.
    let mut counter = Vec::new();
    let mut sum = frame.sum;
    for k in (1..=frame.faces).rev() {
        let least = frame.least_height(k, sum);
        let higher = rises.iter().copied().filter(|&(v, _)| least < v && v <= sum);
        let mut choices = [(least, f(least))].into_iter().chain(higher);
        let (v, _) = choices
            .find(|&(v, worth)| worth + best(k - 1, sum - v) == best(k, sum))
            .expect("some face reaches the best score");
        counter.push(v);
        sum -= v;
    }
    (best(frame.faces, frame.sum), Die::above(frame.floor, &counter))
}

/// Confirms that `die` was rightly `found` unbeatable, or beatable. No theorem is blamed before this.
pub(crate) fn require_unbeatable_is(found: bool, collective: &Collective, die: &Die) -> Result<()> {
    const MAX_COST: u64 = 100_000_000_000;
    let word = if found { "unbeatable" } else { "beatable" };
    if cost(collective) > MAX_COST {
        return Err(Error::Undecided(format!(
            "{die} in {collective} was found {word}, and is too large to confirm"
        )));
    }
    match solve(collective, die).0 {
        advantage if (advantage == 0) == found => Ok(()),
        advantage => Err(Error::WrongAnswer(format!(
            "{die} in {collective} was found {word}, but its advantage is {advantage}"
        ))),
    }
}

/// Roughly the steps that [`solve`] takes.
pub(crate) fn cost(collective: &Collective) -> u64 {
    let frame = collective.frame();
    let n = frame.faces as i64;
    (n * frame.sum.min(scores(frame)) * (frame.cap + 1).min(2 * n)) as u64
}

/// Scores lie within ±n².
fn scores(frame: Frame) -> i64 {
    2 * (frame.faces as i64).pow(2)
}

/// best(k, s): the greatest score of k faces whose sum is at most s.
type Best = Box<dyn Fn(usize, i64) -> i64>;

fn by_sum(frame: Frame, rises: &[(i64, i64)]) -> Best {
    // With at most 10,000 faces a score fits in 32 bits, so no addition here wraps.
    let mut best = vec![vec![0_i32; frame.sum as usize + 1]];
    for k in 0..frame.faces {
        let mut next = vec![i32::MIN; best[k].len()];
        for &(v, worth) in rises {
            for (total, rest) in next[v as usize..].iter_mut().zip(&best[k]) {
                *total = rest.wrapping_add(worth as i32).max(*total);
            }
        }
        best.push(next);
    }
    Box::new(move |k, s| best[k][s as usize].into())
}

/// For huge faces, the same table on its side: least[k][t] is the least sum with which k faces
/// score t − k·n, or more than the whole sum if they cannot.
fn by_score(frame: Frame, rises: &[(i64, i64)]) -> Best {
    let n = frame.faces;
    let mut least = vec![vec![0]];
    for k in 0..n {
        let mut next = vec![frame.sum + 1; least[k].len() + 2 * n];
        for &(v, worth) in rises {
            for (sum, rest) in next[(worth + n as i64) as usize..].iter_mut().zip(&least[k]) {
                *sum = (rest + v).min(*sum);
            }
        }
        least.push(next);
    }
    Box::new(move |k, s| {
        let t = least[k].iter().rposition(|&sum| sum <= s).expect("k faces of height 0 fit");
        t as i64 - (k * n) as i64
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::dice::testing::{brute_force, listable_collective, member_of, seeded};

    proptest! {
        #![proptest_config(seeded(600))]

        #[test]
        fn the_textbook_equals_brute_force((collective, die) in member_of(listable_collective())) {
            prop_assert_eq!(solve(&collective, &die), brute_force(&collective, &die));
        }
    }
}
