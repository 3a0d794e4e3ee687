//! A run while it is written: its growing tables of facts, and their checkpoints.
//!
//! The tables only grow, so a checkpoint needs only their lengths and digests. It is saved on
//! another thread, after the bytes that it speaks of have reached the disk.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::plan::Plan;
use super::total::{Sums, Tables};
use super::work::{WorkLeft, pack};
use crate::base::{BackgroundTask, Progress, Result};
use crate::claims::Classification;
use crate::dice::{Collective, Die, Histogram};
use crate::store::checksums::Checksums;
use crate::store::{AdvantageRow, Checkpoint, DiceRow, Folder, Manifest, Part, Row, UnbeatableRow};

pub(crate) struct OpenRun<'a> {
    folder: &'a Folder,
    manifest: Manifest,
    classification: Classification,
    advantages: Part,
    unbeatable: Part,
    dice: Option<Part>,
    /// The moment up to which the manifest's timings count the time.
    last_checkpoint: Instant,
    saving: BackgroundTask,
}

impl<'a> OpenRun<'a> {
    /// Begins each table with its header.
    pub fn create(
        folder: &'a Folder,
        plan: &Plan,
        classification: Classification,
        manifest: Manifest,
    ) -> Result<Self> {
        let mut dice = None;
        if let Some(name) = plan.question.dice_file() {
            let header = pack(plan, format!("{}\n", DiceRow::HEADER).into_bytes());
            dice.insert(folder.create(name)?).append(&header)?;
        }
        let advantages = folder.create_table::<AdvantageRow>()?;
        let unbeatable = folder.create_table::<UnbeatableRow>()?;
        Ok(Self::new(folder, classification, manifest, [advantages, unbeatable], dice))
    }

    /// Opens each table as the manifest's checkpoint left it.
    pub fn resume(
        folder: &'a Folder,
        plan: &Plan,
        classification: Classification,
        mut manifest: Manifest,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let Checkpoint { parts, .. } = manifest.checkpoint.take().expect("the run has one");
        let resume = |name| folder.resume(name, &parts[name], progress);
        let dice = plan.question.dice_file().map(resume).transpose()?;
        let tables = [resume(AdvantageRow::FILE)?, resume(UnbeatableRow::FILE)?];
        Ok(Self::new(folder, classification, manifest, tables, dice))
    }

    fn new(
        folder: &'a Folder,
        classification: Classification,
        manifest: Manifest,
        [advantages, unbeatable]: [Part; 2],
        dice: Option<Part>,
    ) -> Self {
        let (last_checkpoint, saving) = (Instant::now(), BackgroundTask::default());
        Self {
            folder,
            manifest,
            classification,
            advantages,
            unbeatable,
            dice,
            last_checkpoint,
            saving,
        }
    }

    /// Begins to save a checkpoint. It waits for the one before, so a slow disk slows the sweep
    /// and puts no more work at risk.
    pub fn save_checkpoint(&mut self, sums: &Sums, left: &WorkLeft) -> Result<()> {
        let mut manifest = self.manifest_now()?;
        let WorkLeft { next, queue } = left.clone();
        let mut checkpoint = Checkpoint { next, queue, ..Checkpoint::default() };
        let mut syncers = Vec::new();
        for part in [&mut self.advantages, &mut self.unbeatable].into_iter().chain(&mut self.dice) {
            checkpoint.parts.insert(part.name.into(), part.mark());
            syncers.push(part.syncer()?);
        }
        manifest.checkpoint = Some(checkpoint);
        sums.store_in(&mut manifest);
        let folder = self.folder.path().to_owned();
        self.saving = BackgroundTask::start(move || {
            for sync in syncers {
                sync()?;
            }
            Folder::save(&folder, manifest)
        });
        Ok(())
    }

    /// Hands on the tables, once all sums are added.
    pub fn close(mut self, sums: &Sums) -> Result<Facts> {
        let mut manifest = self.manifest_now()?;
        sums.store_in(&mut manifest);
        let mut parts = vec![self.advantages, self.unbeatable];
        parts.extend(self.dice);
        for part in &mut parts {
            part.flush()?;
        }
        Ok(Facts { manifest, parts, published: Checksums::new() })
    }

    /// The manifest with the time up to now, once the last checkpoint is on the disk.
    fn manifest_now(&mut self) -> Result<Manifest> {
        self.wait()?;
        self.manifest.timings.seconds += self.since_checkpoint().as_secs_f64();
        self.last_checkpoint = Instant::now();
        Ok(self.manifest.clone())
    }

    pub fn since_checkpoint(&self) -> Duration {
        self.last_checkpoint.elapsed()
    }

    /// Waits until the last checkpoint is on the disk.
    pub fn wait(&mut self) -> Result<()> {
        self.saving.wait()
    }
}

impl Tables for OpenRun<'_> {
    fn add_rows(&mut self, rows: &[u8]) -> Result<()> {
        match &mut self.dice {
            Some(dice) => dice.append(rows),
            None => Ok(()),
        }
    }

    fn add_unbeatable(&mut self, collective: Collective, die: Die) -> Result<()> {
        let family = self.classification.column(&die, collective.bounds());
        self.unbeatable.push(UnbeatableRow { collective, die, family })
    }

    fn add_histogram(&mut self, collective: Collective, histogram: Histogram) -> Result<()> {
        for (advantage, dice) in histogram {
            self.advantages.push(AdvantageRow { collective, advantage, dice })?;
        }
        Ok(())
    }
}

/// A run whose tables of facts are whole.
pub(crate) struct Facts {
    pub manifest: Manifest,
    /// The new tables, which still lack their final names.
    pub parts: Vec<Part>,
    /// The checksums of the tables that have their final names already.
    pub published: Checksums,
}

impl Facts {
    pub fn path(&self, folder: &Folder, name: &str) -> PathBuf {
        match self.parts.iter().find(|part| part.name == name) {
            Some(part) => part.path.clone(),
            None => folder.path().join(name),
        }
    }
}
