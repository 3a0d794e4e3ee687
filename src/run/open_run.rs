//! A run while it is written. Solving, resuming, reusing and merging all give [`Sums`], which it adds
//! up. Each collective goes to the tables once it is complete.
//!
//! The tables only grow, so a checkpoint needs only their lengths and digests. It is saved on
//! another thread, after the bytes that it speaks of have reached the disk.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Instant;

use itertools::Itertools;

use super::plan::Plan;
use super::work::{WorkLeft, pack};
use crate::base::{BackgroundTask, Result};
use crate::claims::{Classification, PUBLISHED};
use crate::dice::{Collective, Die, Histogram};
use crate::store::checksums::Digests;
use crate::store::{AdvantageRow, DiceRow, Row, Tally, UnbeatableRow};
use crate::store::{Checkpoint, Folder, IlpCounts, Manifest, Part, Reused, Subtotal};

/// What some dice came to: those of a unit of work, of a checkpoint, or of a shard.
#[derive(Default)]
pub struct Sums {
    /// The counts that are not yet in the tables, by the collective's index in the plan.
    pub subtotals: BTreeMap<usize, Subtotal>,
    pub ilp: IlpCounts,
    /// A tally for each of the tallier's claims, or none at all.
    pub tallies: Vec<Tally>,
    /// The number of boxes that were split.
    pub boxes: u64,
    pub reused: Vec<Reused>,
}

impl Sums {
    pub fn add_subtotal(&mut self, index: usize, more: Subtotal) {
        self.subtotals.entry(index).or_default().add(more);
    }
}

pub struct OpenRun<'a> {
    pub folder: &'a Folder<'a>,
    plan: &'a Plan,
    /// It has all sums so far, but for the `subtotals`.
    manifest: Manifest,
    subtotals: BTreeMap<usize, Subtotal>,
    pub classification: Classification,
    /// `advantages.csv`, `unbeatable.csv`, and the table of dice if there is one.
    parts: Vec<Part>,
    /// The moment up to which the manifest's timings count the time.
    pub saved: Instant,
    pub saving: BackgroundTask,
}

impl<'a> OpenRun<'a> {
    /// Opens each table as the manifest's checkpoint left it, or else begins it with its header.
    pub fn new(folder: &'a Folder, plan: &'a Plan, mut manifest: Manifest) -> Result<Self> {
        let (checkpoint, mut parts) = (manifest.checkpoint.take(), Vec::new());
        let headers = [AdvantageRow::HEADER, UnbeatableRow::HEADER, DiceRow::HEADER];
        for (name, header) in plan.question.fact_files().into_iter().zip(headers) {
            let mut part = match &checkpoint {
                Some(checkpoint) => folder.resume(name, &checkpoint.parts[name])?,
                None => folder.create(name)?,
            };
            let line = if checkpoint.is_none() { format!("{header}\n").into() } else { Vec::new() };
            part.append(&if header == DiceRow::HEADER { pack(plan, line) } else { line })?;
            parts.push(part);
        }
        let subtotals = checkpoint.unwrap_or_default().subtotals;
        let (classification, saved, saving) = (PUBLISHED, Instant::now(), Default::default());
        let mut run =
            Self { folder, plan, manifest, subtotals, classification, parts, saved, saving };
        // A checkpoint of format 1 may hold a collective that is complete.
        run.add(Sums::default()).map(|()| run)
    }

    /// Each collective's first sums must come in table order. It is complete once its counts add up
    /// to its share of the dice.
    pub fn add(&mut self, more: Sums) -> Result<()> {
        let Manifest { ilp, tallies, timings, reused, .. } = &mut self.manifest;
        ilp.solved += more.ilp.solved;
        ilp.undecided += more.ilp.undecided;
        ilp.wrong += more.ilp.wrong;
        timings.boxes += more.boxes;
        Tally::add(tallies, more.tallies);
        more.reused.into_iter().for_each(|more| more.add_to(reused));
        for (index, subtotal) in more.subtotals {
            self.subtotals.entry(index).or_default().add(subtotal);
        }
        while let Some((index, mut subtotal)) = self.subtotals.pop_first() {
            let collective = self.plan.collective(index);
            let is_complete = subtotal.dice() == self.expected_dice(index, &subtotal);
            // Listed dice come in order and can be very many. Boxes give theirs in any order.
            if is_complete || !subtotal.by_boxes {
                let mut dice = subtotal.unbeatable.drain(..).sorted_unstable();
                dice.try_for_each(|die| self.add_unbeatable(collective, die))?;
            }
            if !is_complete {
                self.subtotals.insert(index, subtotal);
                break;
            }
            self.add_histogram(collective, subtotal.histogram)?;
        }
        Ok(())
    }

    /// The number of dice that this run must solve of the collective at this index.
    fn expected_dice(&self, index: usize, subtotal: &Subtotal) -> u128 {
        match subtotal.by_boxes {
            true => self.plan.dice.size(index).saturating_sub(subtotal.dealt_away),
            false => self.plan.dice.share_of(self.plan.dice.ranks(index)),
        }
    }

    /// Requires that all collectives before this index are complete, as no work is left on them.
    pub fn require_complete_before(&self, index: usize) -> Result<()> {
        let Some((&first, sums)) = self.subtotals.range(..index).next() else { return Ok(()) };
        let (collective, expected) = (self.plan.collective(first), self.expected_dice(first, sums));
        let found = format!("the counts of {collective} add up to {} dice", sums.dice());
        bail!(WrongAnswer, "{found}, and not to {expected}")
    }

    pub fn add_histogram(&mut self, collective: Collective, histogram: Histogram) -> Result<()> {
        let row = |(advantage, dice)| AdvantageRow { collective, advantage, dice };
        histogram.into_iter().try_for_each(|entry| self.parts[0].push(row(entry)))
    }

    pub fn add_unbeatable(&mut self, collective: Collective, die: Die) -> Result<()> {
        self.parts[1].push(UnbeatableRow::new(collective, die, self.classification))
    }

    pub fn add_rows(&mut self, rows: &[u8]) -> Result<()> {
        self.parts.get_mut(2).map_or(Ok(()), |dice| dice.append(rows))
    }

    /// Begins to save a checkpoint. It waits for the one before, so a slow disk slows the sweep
    /// and puts no more work at risk.
    pub fn save_checkpoint(&mut self, WorkLeft { next, queue }: WorkLeft) -> Result<()> {
        let parts = self.parts.iter().map(|part| (part.name.into(), part.mark())).collect();
        let (subtotals, unjudged) = (self.subtotals.clone(), Vec::new());
        let checkpoint = Some(Checkpoint { next, queue, subtotals, parts, unjudged });
        let manifest = Manifest { checkpoint, ..self.manifest_now()? };
        let syncers = self.parts.iter_mut().map(Part::syncer).collect::<Result<Vec<_>>>()?;
        let folder = self.folder.path.clone();
        self.saving = BackgroundTask::start(move || {
            syncers.into_iter().try_for_each(|sync| sync())?;
            Folder::save(&folder, manifest)
        });
        Ok(())
    }

    /// Hands on the tables, once all sums are added.
    pub fn close(mut self) -> Result<Facts> {
        let manifest = self.manifest_now()?;
        self.parts.iter_mut().try_for_each(Part::flush)?;
        Ok(Facts { manifest, parts: self.parts, published: Digests::new() })
    }

    /// The manifest with the time up to now, once the last checkpoint is on the disk.
    fn manifest_now(&mut self) -> Result<Manifest> {
        self.saving.wait()?;
        self.manifest.timings.seconds += self.saved.elapsed().as_secs_f64();
        self.saved = Instant::now();
        Ok(self.manifest.clone())
    }
}

/// A run whose tables of facts are whole.
pub struct Facts {
    pub manifest: Manifest,
    /// The new tables, which still lack their final names.
    pub parts: Vec<Part>,
    /// The checksums of the tables that have their final names already.
    pub published: Digests,
}

impl Facts {
    pub fn path(&self, folder: &Folder, name: &str) -> PathBuf {
        let part = self.parts.iter().find(|part| part.name == name);
        part.map_or_else(|| folder.path.join(name), |part| part.path.clone())
    }
}
