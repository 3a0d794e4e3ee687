//! The reference solver: the knapsack recurrence over (faces, sum), as plain as it can be.
//!
//! One face of height v scores f(v) = (faces below v) − (faces above v) against the die, and a
//! counter scores the sum of f over its faces. As f never falls, a sum of *at most* s is as good
//! as one of exactly s, and only the heights at which f rises need to be tried.

use itertools::Itertools;

use super::listing::Heights;
use crate::base::{Error, Result};
use crate::claims::Census;
use crate::dice::{Collective, Die};

/// A disputed die that would take more steps than this is left undecided.
const MAX_COST: u64 = 100_000_000_000;

/// Finds the advantage against `die`, and the lexicographically first die of the collective that
/// reaches it.
pub(crate) fn solve(collective: &Collective, die: &Die) -> (i64, Die) {
    let limits = Heights::of(collective);
    let heights = die.heights_above(limits.floor);
    let f = |v: i64| heights.iter().map(|height| (v - height).signum()).sum::<i64>();
    let rises = heights.iter().flat_map(|&height| [height, height + 1]).chain([0]);
    let rises =
        rises.filter(|&v| v <= limits.cap).sorted().dedup().map(|v| (v, f(v))).collect_vec();

    let by_sums = limits.sum <= scores(limits);
    let best = if by_sums { by_sum(limits, &rises) } else { by_score(limits, &rises) };

    // The least face that any best counter has comes first, and so on with what remains.
    let mut counter = Vec::new();
    let mut sum = limits.sum;
    for k in (1..=limits.faces).rev() {
        let least = limits.least(k, sum);
        let higher = rises.iter().copied().filter(|&(v, _)| least < v && v <= sum);
        let mut choices = [(least, f(least))].into_iter().chain(higher);
        let (v, _) = choices
            .find(|&(v, worth)| worth + best(k - 1, sum - v) == best(k, sum))
            .expect("some face reaches the best score");
        counter.push(v);
        sum -= v;
    }
    (best(limits.faces, limits.sum), Die::above(limits.floor, &counter))
}

/// Solves again the dice that speak against a classification. No theorem is blamed before this.
pub(crate) fn confirm_disputed(census: &Census) -> Result<()> {
    for (sequence, found) in [(&census.unlisted, true), (&census.missed, false)] {
        if let Some(sequence) = sequence {
            confirm_found(found, &census.collective, &sequence.die(census.min_face()))?;
        }
    }
    Ok(())
}

/// Confirms that `die` was rightly `found` unbeatable, or beatable.
fn confirm_found(found: bool, collective: &Collective, die: &Die) -> Result<()> {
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

/// Estimates the steps that [`solve`] takes.
pub(crate) fn cost(collective: &Collective) -> u64 {
    let limits = Heights::of(collective);
    let n = limits.faces as i64;
    (n * limits.sum.min(scores(limits)) * (limits.cap + 1).min(2 * n)) as u64
}

/// Scores lie within ±n².
fn scores(limits: Heights) -> i64 {
    2 * (limits.faces as i64).pow(2)
}

/// best(k, s) is the greatest score of k faces whose sum is at most s.
type Best = Box<dyn Fn(usize, i64) -> i64>;

fn by_sum(limits: Heights, rises: &[(i64, i64)]) -> Best {
    // With at most 10,000 faces a score fits in 32 bits, so no addition here wraps.
    let mut best = vec![vec![0_i32; limits.sum as usize + 1]];
    for k in 0..limits.faces {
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

/// Huge faces need the same table on its side: `least[k][t]` is the least sum with which k faces
/// score t − k·n, or more than the whole sum if they cannot.
fn by_score(limits: Heights, rises: &[(i64, i64)]) -> Best {
    let n = limits.faces;
    let mut least = vec![vec![0]];
    for k in 0..n {
        let mut next = vec![limits.sum + 1; least[k].len() + 2 * n];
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
