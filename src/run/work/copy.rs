//! Takes collectives from other runs instead of solving them.
//!
//! Where the sweep needs no rows, a collective's histogram and unbeatable dice are copied whole.
//! Where it does, the rows are copied within the blocks that a fresh sweep has, since each block of
//! a compressed table is one gzip member.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use crate::base::{Error, Progress, Result, grouped};
use crate::conjecture::TableName;
use crate::dice::Histogram;
use crate::run::Plan;
use crate::run::Sweep;
use crate::run::plan::numbering::{Block, Piece};
use crate::run::total::{Results, Tables, Total};
use crate::run::work::unit::Round;
use crate::run::work::worker::Solver;
use crate::store::{DiceRow, Folder, KEY_CELLS, Reused, Row, Rows, StoredSweep, Subtotal};

/// A run to take collectives from.
pub(in crate::run) struct Source(Mutex<StoredSweep>);

impl Source {
    fn stored(&self) -> MutexGuard<'_, StoredSweep> {
        self.0.lock().expect("reading a table does not panic")
    }
}

impl Sweep {
    /// Opens the runs in `paths`, for a sweep that goes to `out`.
    pub fn open_sources(
        &mut self,
        paths: &[PathBuf],
        out: &Path,
        progress: &dyn Progress,
    ) -> Result<()> {
        if !paths.is_empty() && self.plan.question.shard.is_some() {
            return Err(Error::Input(
                "--reuse takes whole collectives, and a shard has only a share of each; shard the \
                 new collectives alone, merge them, and then reuse both runs"
                    .into(),
            ));
        }
        Folder::require_outside(paths, out)?;
        for path in paths {
            let stored = StoredSweep::open(path, progress).map_err(|it| it.within("--reuse"))?;
            self.sources.push(Arc::new(Source(Mutex::new(stored))));
        }
        Ok(())
    }

    /// Gives each collective to the first source that has it, unless it was begun before the rank
    /// `next` and cannot go on row by row. Warns of a source that gives nothing.
    pub fn choose_sources(&mut self, next: u128, progress: &dyn Progress) {
        let need_of_rows = match self.claims.over(TableName::Dice).next() {
            _ if self.plan.question.rows == Rows::All => Some("--rows all".into()),
            Some(claim) => Some(format!("claim `{}`", claim.written.id.escape_debug())),
            None => None,
        };
        let plan = &mut self.plan;
        for source in &self.sources {
            let stored = source.stored();
            let place = stored.path.display();
            if let Some(need) = need_of_rows.as_ref().filter(|_| stored.dice.is_none()) {
                progress.warn(&format!(
                    "nothing is reused from {place}: it has no row for each die, which {need} needs"
                ));
                continue;
            }
            if !plan.collectives.iter().any(|collective| stored.has_finished(collective)) {
                progress.warn(&format!(
                    "nothing is reused from {place}: it has finished no collective of this sweep"
                ));
            }
            for (index, collective) in plan.collectives.iter().enumerate() {
                let can_take_over = need_of_rows.is_some() || plan.ranks(index).start >= next;
                if can_take_over && stored.has_finished(collective) {
                    plan.reused.entry(index).or_insert_with(|| source.clone());
                }
            }
        }
        if need_of_rows.is_none() {
            plan.by_boxes.retain(|index| !plan.reused.contains_key(index));
            plan.unlisted = plan.by_boxes.iter().chain(plan.reused.keys()).copied().collect();
            plan.unlisted.sort_unstable();
        }
    }
}

impl Plan {
    /// Counts the collectives that sources will give, and their dice.
    pub fn to_be_reused(&self) -> (u64, u128) {
        (self.reused.len() as u64, self.reused.keys().map(|&index| self.size(index)).sum())
    }

    /// Whether the collective at this index comes from a source without its rows.
    pub(in crate::run) fn is_copied_whole(&self, index: usize) -> bool {
        self.reused.contains_key(&index) && !self.is_listed(index)
    }

    /// Reads the rows of those pieces that come from a source. Blocks must come in their order.
    pub(in crate::run) fn fetch_rows(&self, block: &mut Block) -> Result<()> {
        for piece in &mut block.0 {
            let Some(source) = self.reused.get(&piece.index) else { continue };
            let mut stored = source.stored();
            let table = stored.dice.as_mut().expect("a source without rows was not chosen");
            table.skip_to(piece.collective, piece.offset)?;
            let rows = piece.stored_rows.insert(Vec::new());
            for _ in piece.ranks.clone() {
                match table.next_line(piece.collective)? {
                    Some(line) => rows.extend_from_slice(line),
                    None => return Err(table.damaged(format!("{} lacks rows", piece.collective))),
                }
            }
        }
        Ok(())
    }

    /// Makes the record that these dice of the collective at this index were reused.
    fn record_of_reuse(&self, index: usize, ranks: Range<u128>) -> Reused {
        let stored = self.reused[&index].stored();
        Reused {
            from: stored.path.display().to_string(),
            version: stored.manifest.version.clone(),
            collectives: u64::from(ranks.end == self.ranks(index).end),
            dice: ranks.end - ranks.start,
            ranks: vec![ranks],
        }
    }
}

/// Copies the collective at this index into the tables, which must hold all before it.
pub(in crate::run) fn copy_whole<T: Tables>(
    plan: &Plan,
    index: usize,
    total: &mut Total<T>,
) -> Result<()> {
    let reused = vec![plan.record_of_reuse(index, plan.ranks(index))];
    let (collective, mut stored) = (plan.collectives[index], plan.reused[&index].stored());
    let mut histogram = Histogram::new();
    while let Some(row) = stored.advantages.next_row(collective)? {
        histogram.insert(row.advantage, row.dice);
    }
    if histogram.values().fold(0, |sum: u128, &dice| sum.saturating_add(dice)) != plan.size(index) {
        let size = grouped(plan.size(index));
        return Err(stored.advantages.damaged(format!("{collective} should have {size} dice")));
    }
    let mut unbeatable = 0;
    while let Some(row) = stored.unbeatable.next_row(collective)? {
        total.tables.add_unbeatable(collective, row.die)?;
        unbeatable += 1;
    }
    if unbeatable != histogram.get(&0).copied().unwrap_or(0) {
        let reason = format!("the rows of {collective} are not its dice of advantage 0");
        return Err(stored.unbeatable.damaged(reason));
    }
    total.tables.add_histogram(collective, histogram)?;
    total.add(Results { reused, ..Results::default() })
}

impl Solver<'_> {
    /// Gives a piece the results that its stored `rows` say, and judges the user's claims on them.
    pub fn copy_rows(
        &self,
        piece: &Piece,
        rows: &[u8],
        round: &Round,
        results: &mut Results,
    ) -> Result<()> {
        let damaged = |reason: String| {
            let source = self.plan.reused[&piece.index].stored();
            Error::damaged(&source.path, None, format!("a row of {}: {reason}", piece.collective))
        };
        let mut subtotal = Subtotal::default();
        for (rank, line) in piece.ranks.clone().zip(rows.split_inclusive(|&byte| byte == b'\n')) {
            let advantage =
                advantage_in(line).ok_or_else(|| damaged("cannot read its advantage".into()))?;
            *subtotal.histogram.entry(advantage).or_default() += 1;
            if advantage == 0 || !self.tallier.is_empty() {
                round.give_up_if_overdue()?;
                let row = DiceRow::parse(line).map_err(damaged)?;
                self.tallier.judge(rank as u64, &row, &mut results.tallies, self.progress)?;
                if advantage == 0 {
                    subtotal.unbeatable.push(row.die);
                }
            }
        }
        if self.plan.question.rows == Rows::All {
            results.rows.extend_from_slice(rows);
        }
        results.subtotals.push((piece.index, subtotal));
        results.reused.push(self.plan.record_of_reuse(piece.index, piece.ranks.clone()));
        Ok(())
    }
}

/// Reads only the cell after the die, as parsing a whole row takes longer than solving it.
fn advantage_in(line: &[u8]) -> Option<u32> {
    let cell = line.split(|&byte| byte == b',').nth(KEY_CELLS + 1)?;
    str::from_utf8(cell).ok()?.parse().ok()
}
