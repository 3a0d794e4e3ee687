//! Holds what the kernel has counted against `advantages.csv` and `unbeatable.csv`, and derives
//! `collectives.csv` and the built-in verdicts from those.

use std::mem;
use std::path::Path;

use itertools::Itertools;

use super::numbering::Numbered;
use super::receipt::Receipt;
use crate::base::{Progress, Result};
use crate::claims::{Judge, PUBLISHED};
use crate::dice::{Collective, Die, bracketed};
use crate::store::{AdvantageRow, CollectiveRow, DiceRow, Reader, Row, UnbeatableRow};
use crate::verify::kernel::{Counted, RowFault};
use crate::verify::textbook;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum TableFault {
    #[error("{die} of {collective} belongs here: a row is missing, repeated or out of order")]
    WrongDie { die: Die, collective: Collective },
    #[error("{counter} beats {die} by {advantage}")]
    Beatable { die: Die, counter: Die, advantage: i64 },
    #[error("this row is repeated or out of order")]
    OutOfOrder,
    #[error("the family should read `{0}`")]
    WrongFamily(String),
    #[error("up to here {collective} is given {given} dice, but it has {size}")]
    WrongSize { collective: Collective, given: u128, size: u128 },
    #[error("up to here {collective} has {rows} rows, but {dice} dice of advantage 0")]
    UnbeatableCount { collective: Collective, rows: u128, dice: u128 },
    #[error("it reads `{found}`, but should read `{expected}`")]
    WrongRow { found: String, expected: String },
    #[error("the file ends, but should read `{0}`")]
    MissingRow(String),
    #[error("this row comes after the last one that belongs to {0}")]
    ExtraRow(Collective),
    #[error("the claim `{0}` is missing")]
    MissingClaim(String),
    #[error("the claim `{0}` is repeated, out of order, or not one that the run judges")]
    ExtraClaim(String),
    #[error("the row should start `{0}`, and have a counterexample only if refuted")]
    WrongVerdict(String),
    #[error("the {column} should read `{}`", .expected.escape_debug())]
    WrongCell { column: &'static str, expected: String },
    #[error("its claims are not those of claims.csv")]
    WrongClaimList,
}

/// Says why the kernel rejects a row of `dice.csv`.
pub fn describe(fault: RowFault, row: &DiceRow) -> String {
    let DiceRow { collective, die, advantage: stated, counter, .. } = row;
    match fault {
        RowFault::ForeignDie => format!("{die} is not in {collective}"),
        RowFault::ForeignCounter => format!("the counter {counter} is not in {collective}"),
        RowFault::WrongScore(score) => {
            format!("the counter {counter} scores {score} against {die}, not {stated}")
        }
        RowFault::WrongOutcome([wins, ties, losses]) => {
            format!("the counter wins {wins}, ties {ties} and loses {losses}")
        }
        RowFault::NotOptimal { better, advantage } => {
            let better = bracketed(&better);
            format!("the counter is not optimal: {better} scores {advantage} against {die}")
        }
        RowFault::NotFirst(first) => {
            format!("the counter is not the first: {} is as good against {die}", bracketed(&first))
        }
    }
}

/// Requires that the next row of a table has the values of `expected`.
pub fn expect_row<R: Row>(table: &mut Reader<R>, expected: R) -> Result<()> {
    let fault = match table.next().transpose()? {
        Some(found) if found == expected => return Ok(()),
        Some(found) => TableFault::WrongRow {
            found: found.to_string().escape_debug().to_string(),
            expected: expected.to_string(),
        },
        None => TableFault::MissingRow(expected.to_string()),
    };
    Err(table.damaged(fault))
}

pub struct StoredFacts<'a> {
    receipt: Option<&'a Receipt>,
    advantages: Reader<AdvantageRow>,
    unbeatable: Reader<UnbeatableRow>,
    /// The collective in hand, with its histogram so far.
    open: Option<(Collective, Counted)>,
    /// The dice of the collectives that are confirmed.
    dice: u128,
}

impl<'a> StoredFacts<'a> {
    pub fn open(folder: &Path, receipt: Option<&'a Receipt>) -> Result<Self> {
        let advantages = Reader::open(&folder.join(AdvantageRow::FILE))?;
        let unbeatable = Reader::open(&folder.join(UnbeatableRow::FILE))?;
        Ok(Self { receipt, advantages, unbeatable, open: None, dice: 0 })
    }

    /// Passes over the rows of the next collective, which is not solved.
    pub fn skip(&mut self, collective: Collective) -> Result<()> {
        self.advantages.histogram(collective)?;
        self.unbeatable.sequences(collective).try_for_each(|row| row.map(drop))
    }

    /// Takes the next dice in table order. Unbeatable ones are not kept, as all may be.
    pub fn expect(&mut self, collective: Collective, mut more: Counted) -> Result<()> {
        if self.open.as_ref().is_some_and(|open| open.0 != collective) {
            self.close_collective()?;
        }
        for faces in mem::take(&mut more.unbeatable).into_iter().sorted() {
            let die = Die::above(0, &faces);
            let family = PUBLISHED.column(&die, collective.bounds());
            expect_row(&mut self.unbeatable, UnbeatableRow { collective, die, family })?;
        }
        self.open.get_or_insert((collective, Counted::default())).1.add(more);
        Ok(())
    }

    /// Confirms the histogram of the collective in hand, all of whose dice have come.
    pub fn close_collective(&mut self) -> Result<()> {
        let Some((collective, counted)) = self.open.take() else { return Ok(()) };
        for (&advantage, &dice) in &counted.histogram {
            expect_row(&mut self.advantages, AdvantageRow { collective, advantage, dice })?;
            self.dice += dice;
        }
        if self.advantages.next_if(|row| row.collective == collective)?.is_some() {
            return Err(self.advantages.damaged(TableFault::ExtraRow(collective)));
        }
        if self.unbeatable.next_if(|row| row.collective == collective)?.is_some() {
            return Err(self.unbeatable.damaged(TableFault::ExtraRow(collective)));
        }
        self.receipt.map_or(Ok(()), |receipt| receipt.add(collective, &counted.histogram))
    }

    /// Requires that the tables hold nothing else. Returns how many dice there were.
    pub fn finish(mut self) -> Result<u128> {
        self.advantages.require_end()?;
        self.unbeatable.require_end()?;
        Ok(self.dice)
    }
}

/// Confirms the order and the families of `unbeatable.csv`. It may `solve` each die again too.
pub fn check_unbeatable(folder: &Path, solve: bool) -> Result<()> {
    let mut table = Reader::<UnbeatableRow>::open(&folder.join(UnbeatableRow::FILE))?;
    let mut previous = None;
    while let Some(UnbeatableRow { collective, die, family }) = table.next().transpose()? {
        if solve && let (advantage @ 1.., counter) = textbook::solve(&collective, &die) {
            return Err(table.damaged(TableFault::Beatable { die, counter, advantage }));
        }
        let expected = PUBLISHED.column(&die, collective.bounds());
        if family != expected {
            return Err(table.damaged(TableFault::WrongFamily(expected.unwrap_or_default())));
        }
        let current = Some((collective, die));
        if previous >= current {
            return Err(table.damaged(TableFault::OutOfOrder));
        }
        previous = current;
    }
    Ok(())
}

/// Confirms `collectives.csv`, and returns a judge who has seen every collective.
pub fn check_collectives(
    folder: &Path,
    collectives: &[Numbered],
    progress: &dyn Progress,
) -> Result<Judge> {
    let mut advantages = Reader::<AdvantageRow>::open(&folder.join(AdvantageRow::FILE))?;
    let mut unbeatable = Reader::<UnbeatableRow>::open(&folder.join(UnbeatableRow::FILE))?;
    let mut summary = Reader::open(&folder.join(CollectiveRow::FILE))?;
    let mut judge = Judge::new(PUBLISHED);
    progress.stage("collectives", 0, collectives.len() as u64);
    for numbered in collectives {
        let (collective, size) = (numbered.collective, numbered.count());
        let histogram = advantages.histogram(collective)?;
        let given = histogram.values().fold(0, |sum: u128, &dice| sum.saturating_add(dice));
        if given != size {
            return Err(advantages.damaged(TableFault::WrongSize { collective, given, size }));
        }

        let found = unbeatable.sequences(collective);
        let census =
            found.process_results(|found| judge.collective(collective, Some(size), found))?;
        let rows = census.unbeatable.into();
        let dice = histogram.get(&0).copied().unwrap_or(0);
        if rows != dice {
            return Err(unbeatable.damaged(TableFault::UnbeatableCount { collective, rows, dice }));
        }
        textbook::confirm_disputed(&census)?;

        let row = CollectiveRow::new(&census, &histogram);
        judge.extremes(collective, row.least_advantage, row.greatest_advantage);
        expect_row(&mut summary, row)?;
        progress.advance(1);
    }
    advantages.require_end()?;
    unbeatable.require_end()?;
    summary.require_end()?;
    Ok(judge)
}
