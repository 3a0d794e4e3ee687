//! Expects what the kernel has counted in `advantages.csv` and `unbeatable.csv`.

use std::mem;
use std::path::Path;

use itertools::Itertools;

use super::fault::{TableFault, expect_row};
use super::receipt::Receipt;
use crate::base::Result;
use crate::claims::PUBLISHED;
use crate::dice::{Collective, Die};
use crate::store::{AdvantageRow, Reader, Row, UnbeatableRow};
use crate::verify::kernel::Counted;

pub(super) struct StoredFacts<'a> {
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
