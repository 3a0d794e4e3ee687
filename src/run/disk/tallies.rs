//! Tallies of the user's claims about dice that were solved without them.

use std::ops::Range;

use crate::base::{Error, Progress, Result};
use crate::run::plan::Plan;
use crate::store::{DiceRow, Tallier, Tally, UserClaims};
use crate::verify::textbook;

/// Refuses claims about dice that have none of these tallies, unless there are rows to tally them on.
pub(crate) fn require(plan: &Plan, claims: &UserClaims, tallies: &[Tally]) -> Result<()> {
    match claims.untallied(tallies).next() {
        Some(claim) if plan.question.dice_file().is_none() => Err(Error::Input(format!(
            "claim `{}` is about dice that this run has solved without keeping their rows; use \
             `sweep --fresh`, or `check --recompute --claims`",
            claim.written.id
        ))),
        _ => Ok(()),
    }
}

/// Tallies claims on the dice of these ranks, by solving each again.
pub(crate) fn of_ranks(
    plan: &Plan,
    tallier: &Tallier,
    ranks: &[Range<u64>],
    progress: &dyn Progress,
) -> Result<Vec<Tally>> {
    let mut tallies = tallier.blank();
    for rank in ranks.iter().cloned().flatten() {
        progress.keep_going()?;
        let (collective, die) = plan.dice.die(rank.into());
        let counter = textbook::solve(&collective, &die).1;
        tallier.judge(rank, &DiceRow::new(collective, die, counter), &mut tallies)?;
    }
    Ok(tallies)
}
