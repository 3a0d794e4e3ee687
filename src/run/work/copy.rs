//! Takes collectives from another run instead of solving them.
//!
//! No die is solved again, but the source's tables must agree with each other and with the number of
//! dice. They are read once, from front to back, so collectives must be taken in their order.

use std::ops::Range;

use crate::base::{Progress, Result, grouped};
use crate::dice::{Collective, Die, Histogram};
use crate::run::plan::{Numbering, Piece};
use crate::run::sums::Sums;
use crate::run::total::{Tables, Total};
use crate::store::{DiceRow, KEY_CELLS, Reused, Row, StoredSweep, Subtotal};

/// A run to take collectives from.
pub(crate) struct Source {
    pub stored: StoredSweep,
    /// The rows that are read so far of the collective in hand, and their advantages.
    rows_read: u128,
    histogram: Histogram,
}

/// A piece as a source has it.
pub(crate) struct Copied {
    pub rows: Vec<u8>,
    pub subtotal: Subtotal,
    pub record: Reused,
}

impl Source {
    pub fn new(stored: StoredSweep) -> Self {
        Self { stored, rows_read: 0, histogram: Histogram::new() }
    }

    pub fn copy_piece(&mut self, dice: &Numbering, piece: &Piece) -> Result<Copied> {
        // A sweep that resumes has copied these rows before, but they count for the histogram.
        while self.rows_read < piece.offset {
            self.read_row(piece.collective, &mut Vec::new())?;
        }
        let (mut rows, mut subtotal) = (Vec::new(), Subtotal::default());
        for _ in piece.ranks.clone() {
            let (advantage, unbeatable) = self.read_row(piece.collective, &mut rows)?;
            *subtotal.histogram.entry(advantage).or_default() += 1;
            subtotal.unbeatable.extend(unbeatable);
        }
        if self.rows_read == dice.size(piece.index) {
            self.close(piece.collective, self.rows_read)?;
        }
        Ok(Copied { rows, subtotal, record: self.record(dice, piece.index, piece.ranks.clone()) })
    }

    /// Copies the collective at this index into the tables, which must hold all before it.
    pub fn copy_whole(
        &mut self,
        dice: &Numbering,
        index: usize,
        total: &mut Total<impl Tables>,
        progress: &dyn Progress,
    ) -> Result<()> {
        let (collective, size) = (dice.collectives[index], dice.size(index));
        let mut line = Vec::new();
        while self.stored.dice.is_some() && self.rows_read < size {
            progress.keep_going()?;
            line.clear();
            if let (_, Some(die)) = self.read_row(collective, &mut line)? {
                total.tables.add_unbeatable(collective, die)?;
            }
        }
        while self.stored.dice.is_none()
            && let Some(row) = self.stored.unbeatable.next_row(collective)?
        {
            *self.histogram.entry(0).or_default() += 1;
            total.tables.add_unbeatable(collective, row.die)?;
        }
        total.tables.add_histogram(collective, self.close(collective, size)?)?;
        let reused = vec![self.record(dice, index, dice.ranks(index))];
        total.add(Sums { reused, ..Sums::default() })
    }

    /// Appends the next row to `rows`. Gives its advantage, and its die if that is unbeatable.
    fn read_row(
        &mut self,
        collective: Collective,
        rows: &mut Vec<u8>,
    ) -> Result<(u32, Option<Die>)> {
        let StoredSweep { dice, unbeatable, .. } = &mut self.stored;
        let table = dice.as_mut().expect("the source has rows");
        let start = rows.len();
        rows.extend_from_slice(table.next_line(collective)?.unwrap_or_default());
        let advantage = advantage_in(&rows[start..])
            .ok_or_else(|| table.damaged(format!("a row of {collective} is missing or broken")))?;
        self.rows_read += 1;
        *self.histogram.entry(advantage).or_default() += 1;
        if advantage > 0 {
            return Ok((advantage, None));
        }
        let die = DiceRow::parse(&rows[start..]).map_err(|reason| table.damaged(reason))?.die;
        match unbeatable.next_row(collective)? {
            Some(row) if row.die == die => Ok((0, Some(die))),
            _ => Err(unbeatable.damaged(format!("{die} belongs here, by its row in dice.csv"))),
        }
    }

    /// Gives the collective's histogram, if all that was read of it agrees with that.
    fn close(&mut self, collective: Collective, size: u128) -> Result<Histogram> {
        let StoredSweep { advantages, unbeatable, dice, .. } = &mut self.stored;
        let read = std::mem::take(&mut self.histogram);
        self.rows_read = 0;
        let mut histogram = Histogram::new();
        while let Some(row) = advantages.next_row(collective)? {
            histogram.insert(row.advantage, row.dice);
        }
        if histogram.values().fold(0, |sum: u128, &dice| sum.saturating_add(dice)) != size {
            let size = grouped(size);
            return Err(advantages.damaged(format!("{collective} should have {size} dice")));
        }
        if let Some(table) = dice
            && (read != histogram || table.next_line(collective)?.is_some())
        {
            return Err(table.damaged(format!("the rows of {collective} contradict its histogram")));
        }
        if read.get(&0) != histogram.get(&0) || unbeatable.next_line(collective)?.is_some() {
            let reason = format!("the rows of {collective} are not its dice of advantage 0");
            return Err(unbeatable.damaged(reason));
        }
        Ok(histogram)
    }

    /// The record that these dice of the collective at this index were reused.
    fn record(&self, dice: &Numbering, index: usize, ranks: Range<u128>) -> Reused {
        Reused {
            from: self.stored.path.display().to_string(),
            version: self.stored.manifest.version.clone(),
            collectives: u64::from(ranks.end == dice.ranks(index).end),
            dice: ranks.end - ranks.start,
            ranks: vec![ranks],
        }
    }
}

/// Reads only the cell after the die, as parsing a whole row takes longer than solving it.
fn advantage_in(line: &[u8]) -> Option<u32> {
    let cell = line.split(|&byte| byte == b',').nth(KEY_CELLS + 1)?;
    str::from_utf8(cell).ok()?.parse().ok()
}
