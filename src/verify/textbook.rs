//! The kernel's reference solver, on the crate's own types. Each die must be of its collective.

use super::kernel::{self, Heights};
use crate::base::Result;
use crate::claims::Census;
use crate::dice::{Collective, Die};

/// A disputed die that would take more steps than this is left undecided.
const MAX_COST: u64 = 100_000_000_000;
const IS_MEMBER: &str = "the die is of the collective";

pub fn heights(collective: &Collective) -> Heights {
    let bounds = collective.bounds();
    Heights::new(collective.faces(), collective.sum(), bounds.min_face, bounds.highest())
        .expect("every collective is within the kernel's limits")
}

/// Finds the advantage against `die`, and the lexicographically first die of the collective that
/// reaches it.
pub fn solve(collective: &Collective, die: &Die) -> (i64, Die) {
    let (advantage, counter) = kernel::solve(heights(collective), die.faces()).expect(IS_MEMBER);
    (advantage, Die::above(0, &counter))
}

/// The same against any ascending faces, unless the table for them would be too large.
pub fn solve_against(collective: &Collective, faces: &[i64]) -> Option<(i64, Die)> {
    let (score, counter) = kernel::solve_against(heights(collective), faces).ok()?;
    Some((score, Die::above(0, &counter)))
}

/// The greatest `per_win`·wins − `per_loss`·losses against those faces, on the same condition.
pub fn greatest_weighted(collective: &Collective, faces: &[i64], weights: [u32; 2]) -> Option<i64> {
    kernel::greatest_weighted(heights(collective), faces, weights).ok()
}

/// Finds the advantage alone, which is quicker with many faces.
pub fn advantage(collective: &Collective, die: &Die) -> i64 {
    kernel::advantage(heights(collective), die.faces()).expect(IS_MEMBER)
}

/// Bounds the steps that [`solve`] takes.
pub fn cost(collective: &Collective) -> u64 {
    kernel::cost(heights(collective))
}

/// Solves again the dice that speak against a classification. No theorem is blamed before this.
pub fn confirm_disputed(census: &Census) -> Result<()> {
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
    let claim = format!("{die} in {collective} was found {word}");
    ensure!(cost(collective) <= MAX_COST, Undecided, "{claim}, and is too large to confirm");
    let (advantage, _) = solve(collective, die);
    ensure!((advantage == 0) == found, WrongAnswer, "{claim}, but its advantage is {advantage}");
    Ok(())
}

/// A die that is only a sample is repeated unless that takes more steps than this.
const SPOT_CHECK_STEPS: u64 = 2_000_000;

/// Works as [`confirm`] does, and gives the first counter, where that is cheap.
pub fn spot_check(collective: &Collective, die: &Die, advantage: u32) -> Result<Option<Die>> {
    (cost(collective) <= SPOT_CHECK_STEPS).then(|| confirm(collective, die, advantage)).transpose()
}

/// Gives the first counter, if its score is the `advantage` that a sweep has found.
pub fn confirm(collective: &Collective, die: &Die, advantage: u32) -> Result<Die> {
    ensure!(collective.contains(die), WrongAnswer, "the sweep finds {die} in {collective}");
    let (score, first) = solve(collective, die);
    if score != i64::from(advantage) {
        let given = format!("{die} in {collective} the advantage {advantage}");
        bail!(
            WrongAnswer,
            "the sweep gives {given}, but its first counter is {first}, with {score}"
        );
    }
    Ok(first)
}
