//! Reading the two tables of facts a collective at a time, and finding what is amiss in them.

use std::path::{Path, PathBuf};

use super::facts::unbeatable_row;
use crate::base::{Error, Progress, Result};
use crate::claims::Classification;
use crate::dice::{Collective, Die};
use crate::store::{AdvantageRow, CollectiveRow, Lines, Row, UnbeatableRow};

pub(super) struct Stored<R> {
    path: PathBuf,
    lines: Lines,
    /// A row that was read and not taken.
    ahead: Option<R>,
    pub rows_taken: u64,
}

impl<R: Row> Stored<R> {
    pub fn open(path: &Path) -> Result<Self> {
        let lines = Lines::open(path, &R::SCHEMA)?;
        Ok(Self { path: path.to_owned(), lines, ahead: None, rows_taken: 0 })
    }

    /// Passes over the first `rows` rows.
    pub fn skip(&mut self, rows: u64, progress: &dyn Progress) -> Result<()> {
        let mut line = Vec::new();
        while self.rows_taken < rows {
            progress.keep_going()?;
            line.clear();
            self.lines.append_rows(1, &mut line)?;
            self.rows_taken += 1;
        }
        Ok(())
    }

    /// Damage so many lines `ahead` of the row taken last.
    pub fn damaged(&self, ahead: u64, reason: impl Into<String>) -> Error {
        Error::damaged(&self.path, Some(1 + self.rows_taken + ahead), reason)
    }

    pub fn require_end(&mut self) -> Result<()> {
        self.next_if(|_| true)?.map_or(Ok(()), |_| {
            Err(self.damaged(0, "this row is out of order, or not of this sweep"))
        })
    }

    pub fn next_if(&mut self, belongs: impl Fn(&R) -> bool) -> Result<Option<R>> {
        if self.ahead.is_none() {
            self.ahead = self.lines.parse_next(R::parse_line)?.map(|(_, row)| row);
        }
        let row = self.ahead.take_if(|row| belongs(row));
        self.rows_taken += u64::from(row.is_some());
        Ok(row)
    }
}

impl Stored<AdvantageRow> {
    /// A collective's row, but for the prediction.
    pub fn histogram(&mut self, collective: Collective, size: u64) -> Result<CollectiveRow> {
        let mut histogram: Vec<AdvantageRow> = Vec::new();
        while let Some(row) = self.next_if(|row| row.collective == collective)? {
            if row.dice == 0 || histogram.last().is_some_and(|last| last.advantage >= row.advantage)
            {
                return Err(self.damaged(0, "this row is repeated, out of order or counts no die"));
            }
            histogram.push(row);
        }
        let dice: u128 = histogram.iter().map(|row| u128::from(row.dice)).sum();
        if dice != size.into() {
            return Err(self.damaged(
                0,
                format!("up to here {collective} is given {dice} dice, but it has {size}"),
            ));
        }
        let (least, greatest) = (&histogram[0], &histogram[histogram.len() - 1]);
        Ok(CollectiveRow {
            collective,
            dice: size,
            unbeatable: if least.advantage == 0 { least.dice } else { 0 },
            prediction: None,
            least_advantage: least.advantage,
            greatest_advantage: greatest.advantage,
        })
    }
}

impl Stored<UnbeatableRow> {
    pub fn next_die(
        &mut self,
        classification: Classification,
        collective: Collective,
        previous: &mut Option<Die>,
    ) -> Result<Option<UnbeatableRow>> {
        let Some(row) = self.next_if(|row| row.collective == collective)? else { return Ok(None) };
        if previous.replace(row.die.clone()).is_some_and(|previous| previous >= row.die) {
            return Err(self.damaged(0, "this row is repeated or out of order"));
        }
        let proper = unbeatable_row(classification, collective, row.die);
        if proper.family != row.family {
            return Err(self.damaged(
                0,
                format!("the family should read `{}`", proper.family.unwrap_or_default()),
            ));
        }
        Ok(Some(proper))
    }
}
