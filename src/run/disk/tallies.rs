//! Tallies of the user's claims about dice that were solved without them.

use std::ops::Range;
use std::path::Path;

use crate::base::{Error, Progress, Result, in_order};
use crate::conjecture::{Tallier, UserClaims, add_tallies};
use crate::run::plan::{Block, Plan};
use crate::store::{DiceRow, Reader, Row, Tally};
use crate::verify::textbook;

const BLOCKS_AHEAD: usize = 4;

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

/// Tallies claims on the rows of the table of dice at `path`, as they stand.
pub(crate) fn of_rows(
    plan: &Plan,
    tallier: &Tallier,
    path: &Path,
    progress: &dyn Progress,
) -> Result<Vec<Tally>> {
    let mut tallies = tallier.blank();
    if tallier.is_empty() {
        return Ok(tallies);
    }
    let mut table = Reader::<DiceRow>::open(path)?;
    let read = |block: Block| {
        let (first_line, mut text) = (table.line() + 1, Vec::new());
        for _ in 0..block.count() {
            table.append_line(&mut text)?;
        }
        Ok((block, first_line, text))
    };
    let judge = |read: Result<(Block, u64, Vec<u8>)>| {
        let (block, first_line, text) = read?;
        let ranks = block.0.iter().flat_map(|piece| piece.ranks.clone());
        let lines = (first_line..).zip(text.split_inclusive(|&byte| byte == b'\n'));
        let mut tallies = tallier.blank();
        for (rank, (number, line)) in ranks.zip(lines) {
            progress.keep_going()?;
            let row =
                DiceRow::parse(line).map_err(|why| Error::damaged(path, Some(number), why))?;
            tallier.judge(rank as u64, &row, &mut tallies, progress)?;
        }
        progress.advance(block.count() as u64);
        Ok(tallies)
    };
    progress.steady_stage("dice", plan.dice.share() as u64);
    in_order(BLOCKS_AHEAD, plan.blocks_of_rows().map(read), judge, |more| {
        add_tallies(&mut tallies, more);
        Ok(())
    })?;
    table.require_end()?;
    Ok(tallies)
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
        tallier.judge(rank, &DiceRow::new(collective, die, counter), &mut tallies, progress)?;
    }
    Ok(tallies)
}
