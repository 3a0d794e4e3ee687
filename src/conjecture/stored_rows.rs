//! Tallies claims about dice on a table that was written without them.

use std::iter;
use std::path::Path;

use itertools::Itertools;

use super::tally::{Tallier, add_tallies};
use crate::base::{Error, Progress, Result, in_order};
use crate::store::{DiceRow, Reader, Row, Tally};

/// The rows that a thread takes at a time.
const BATCH: usize = 1024;
const BATCHES_AHEAD: usize = 4;

/// Tallies the rows at `path` as they stand. They are those of so many `dice`, with these `ranks`.
pub(crate) fn tally_rows(
    tallier: &Tallier,
    path: &Path,
    mut ranks: impl Iterator<Item = u128> + Send,
    dice: u128,
    progress: &dyn Progress,
) -> Result<Vec<Tally>> {
    let mut tallies = tallier.blank();
    if tallier.is_empty() {
        return Ok(tallies);
    }
    let mut table = Reader::<DiceRow>::open(path)?;
    let read = |ranks: Vec<u128>| {
        let (first_line, mut text) = (table.line() + 1, Vec::new());
        for _ in &ranks {
            table.append_line(&mut text)?;
        }
        Ok((ranks, first_line, text))
    };
    let judge = |read: Result<(Vec<u128>, u64, Vec<u8>)>| {
        let (ranks, first_line, text) = read?;
        let lines = (first_line..).zip(text.split_inclusive(|&byte| byte == b'\n'));
        let mut tallies = tallier.blank();
        for (&rank, (number, line)) in ranks.iter().zip(lines) {
            progress.keep_going()?;
            let row =
                DiceRow::parse(line).map_err(|why| Error::damaged(path, Some(number), why))?;
            tallier.judge(rank as u64, &row, &mut tallies, progress)?;
        }
        progress.advance(ranks.len() as u64);
        Ok(tallies)
    };
    let batches = iter::from_fn(|| Some(ranks.by_ref().take(BATCH).collect_vec()));
    progress.steady_stage("dice", dice as u64);
    in_order(BATCHES_AHEAD, batches.take_while(|it| !it.is_empty()).map(read), judge, |more| {
        add_tallies(&mut tallies, more);
        Ok(())
    })?;
    table.require_end()?;
    Ok(tallies)
}
