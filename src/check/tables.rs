//! Holds what the kernel has counted against `advantages.csv` and `unbeatable.csv`, and derives
//! `collectives.csv` and the built-in verdicts from those.

use std::mem;
use std::path::Path;

use itertools::Itertools;

use super::Request;
use super::numbering::Numbered;
use super::receipt::Receipt;
use crate::base::Result;
use crate::claims::{Judge, PUBLISHED};
use crate::dice::{Collective, Die, bracketed};
use crate::store::{AdvantageRow, CollectiveRow, DiceRow, PlainRow, Reader, UnbeatableRow};
use crate::verify::kernel::{Counted, RowFault};
use crate::verify::textbook;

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
pub fn expect_row<R: PlainRow>(table: &mut Reader<R>, expected: R) -> Result<()> {
    let found = match table.next_row()? {
        Some(found) if found == expected => return Ok(()),
        Some(found) => format!("it reads `{}`", found.to_string().escape_debug()),
        None => "the file ends".into(),
    };
    Err(table.damaged(format!("{found}, but should read `{expected}`")))
}

fn expect_end_of<R: PlainRow>(table: &mut Reader<R>, collective: Collective) -> Result<()> {
    let reason = || format!("this row comes after the last one that belongs to {collective}");
    table.row_of(collective)?.map_or(Ok(()), |_| Err(table.damaged(reason())))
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
        let advantages = AdvantageRow::table(folder)?;
        let unbeatable = UnbeatableRow::table(folder)?;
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
            let row = UnbeatableRow::new(collective, Die::above(0, &faces), PUBLISHED);
            expect_row(&mut self.unbeatable, row)?;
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
        expect_end_of(&mut self.advantages, collective)?;
        expect_end_of(&mut self.unbeatable, collective)?;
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
    let mut table = UnbeatableRow::table(folder)?;
    let mut previous = None;
    while let Some(UnbeatableRow { collective, die, family }) = table.next_row()? {
        if solve && let (advantage @ 1.., counter) = textbook::solve(&collective, &die) {
            bail!(table.damaged(format!("{counter} beats {die} by {advantage}")));
        }
        let expected = PUBLISHED.column(&die, collective.bounds());
        if family != expected {
            let expected = expected.unwrap_or_default();
            bail!(table.damaged(format!("the family should read `{expected}`")));
        }
        let current = Some((collective, die));
        ensure!(previous < current, table.damaged("this row is repeated or out of order"));
        previous = current;
    }
    Ok(())
}

/// Confirms `collectives.csv`, and returns a judge who has seen every collective.
pub fn check_collectives(request: &Request, collectives: &[Numbered]) -> Result<Judge> {
    let Request { folder, progress, .. } = *request;
    let mut advantages = AdvantageRow::table(folder)?;
    let mut unbeatable = UnbeatableRow::table(folder)?;
    let mut summary = CollectiveRow::table(folder)?;
    let mut judge = Judge::new(PUBLISHED);
    progress.stage("collectives", 0, collectives.len() as u64);
    for numbered in collectives {
        let (collective, size) = (numbered.collective, numbered.count());
        let histogram = advantages.whole_histogram(collective, size)?;

        let found = unbeatable.sequences(collective);
        let census = found.process_results(|it| judge.collective(collective, Some(size), it))?;
        let (rows, dice) = (census.unbeatable, histogram.get(&0).copied().unwrap_or(0));
        let reason =
            || format!("up to here {collective} has {rows} rows, but {dice} dice of advantage 0");
        ensure!(dice == rows.into(), unbeatable.damaged(reason()));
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
