//! The reference solver: the knapsack recurrence over (faces, sum), as plain as it can be.
//!
//! One face of height v scores f(v) = (faces below v) − (faces above v) against the die, and a
//! counter scores the sum of f over its faces. As f never falls, a sum of *at most* s is as good
//! as one of exactly s, and only the heights at which f rises need to be tried.

use itertools::Itertools;

use super::halving;
use super::listing::Heights;
use crate::base::{Error, Result};
use crate::claims::Census;
use crate::dice::{Collective, Die};

/// A disputed die that would take more steps than this is left undecided.
const MAX_COST: u64 = 100_000_000_000;
/// A counter takes about this many knapsacks by halving.
const HALVINGS: i64 = 6;

/// Finds the advantage against `die`, and the lexicographically first die of the collective that
/// reaches it.
pub(crate) fn solve(collective: &Collective, die: &Die) -> (i64, Die) {
    let limits = Heights::of(collective);
    let heights = die.heights_above(limits.floor);
    let counter = match worth_for_halving(limits, &heights) {
        Some(worth) => halving::first_counter(limits, &worth),
        None => first_counter(limits, &heights),
    };
    (counter.iter().map(|&v| score(v, &heights)).sum(), Die::above(limits.floor, &counter))
}

/// Finds the advantage alone, which is quicker with many faces.
pub(crate) fn advantage(collective: &Collective, die: &Die) -> i64 {
    let limits = Heights::of(collective);
    match worth_for_halving(limits, &die.heights_above(limits.floor)) {
        Some(worth) => halving::advantage(limits, &worth),
        None => solve(collective, die).0,
    }
}

/// f(v), against ascending heights.
fn score(v: i64, heights: &[i64]) -> i64 {
    let below = heights.partition_point(|&height| height < v);
    let above = heights.len() - heights.partition_point(|&height| height <= v);
    below as i64 - above as i64
}

/// f up to the height above which it rises no more, if halving takes fewer steps than a table.
fn worth_for_halving(limits: Heights, heights: &[i64]) -> Option<Vec<i64>> {
    let n = limits.faces as i64;
    let top = limits.cap.min(heights[limits.faces - 1] + 1);
    let rises = top.min(2 * heights.iter().dedup().count() as i64);
    // A step of the table by sums is the quicker by far, as its cells are narrow.
    let by_table = n * rises * (limits.sum / 8).min(scores(limits) / 4);
    let by_halving = top.saturating_mul(top).saturating_mul(HALVINGS * i64::from(n.ilog2()));
    (by_halving < by_table).then(|| (0..=top).map(|v| score(v, heights)).collect())
}

fn first_counter(limits: Heights, heights: &[i64]) -> Vec<i64> {
    let f = |v: i64| score(v, heights);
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
    counter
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

/// Bounds the steps that [`solve`] takes.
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
    let mut least = vec![vec![0_i64]];
    for k in 0..n {
        let mut next = vec![limits.sum + 1; least[k].len() + 2 * n];
        for &(v, worth) in rises {
            // Let this be the face that scores least. Both terms are at most 10¹⁸ + 1.
            let t = (worth + n as i64) as usize;
            for (sum, rest) in next[(k + 1) * t..].iter_mut().zip(&least[k][k * t..]) {
                *sum = rest.wrapping_add(v).min(*sum);
            }
        }
        least.push(next);
    }
    Box::new(move |k, s| {
        let t = least[k].iter().rposition(|&sum| sum <= s).expect("k faces of height 0 fit");
        t as i64 - (k * n) as i64
    })
}
