//! A run while it is written: its growing tables of facts, and their checkpoints.
//!
//! The tables only grow, so a checkpoint needs only their lengths and digests. It is saved on
//! another thread, after the bytes that it speaks of have reached the disk.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::base::{BackgroundTask, Error, Progress, Result};
use crate::claims::Classification;
use crate::dice::{Collective, DiceBox, Die, Histogram};
use crate::run::Plan;
use crate::run::Sweep;
use crate::run::disk::finish::Facts;
use crate::run::total::{Tables, Total};
use crate::run::work::listing::pack;
use crate::run::work::unit::Work;
use crate::solve::boxes::Boxes;
use crate::store::checksums::Checksums;
use crate::store::{
    AdvantageRow, Checkpoint, DiceRow, Folder, MANIFEST, Manifest, Mark, Part, Row, Task,
    UnbeatableRow,
};

pub(in crate::run) struct OpenRun<'a> {
    folder: &'a Folder,
    manifest: Manifest,
    classification: Classification,
    advantages: Part,
    unbeatable: Part,
    dice: Option<Part>,
    /// The manifest's timings count the time up to this moment.
    last_checkpoint: Instant,
    saving: BackgroundTask,
}

impl<'a> OpenRun<'a> {
    /// Begins each table with its header.
    pub fn create(folder: &'a Folder, sweep: &Sweep, manifest: Manifest) -> Result<Self> {
        let mut dice = None;
        if let Some(name) = sweep.plan.question.dice_file() {
            let header = pack(&sweep.plan, format!("{}\n", DiceRow::HEADER).into_bytes());
            dice.insert(folder.create(name)?).append(&header)?;
        }
        let advantages = folder.create_table::<AdvantageRow>()?;
        let unbeatable = folder.create_table::<UnbeatableRow>()?;
        Ok(Self::new(folder, sweep, manifest, [advantages, unbeatable], dice))
    }

    /// Opens each table as the checkpoint left it.
    pub fn resume(
        folder: &'a Folder,
        sweep: &Sweep,
        manifest: Manifest,
        checkpoint: &Checkpoint,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let files = sweep.plan.question.fact_files();
        if !fits(checkpoint, &sweep.plan)
            || !files.iter().all(|it| checkpoint.parts.contains_key(*it))
        {
            let reason = "its checkpoint does not fit its question";
            return Err(Error::damaged(&folder.path().join(MANIFEST), None, reason));
        }
        let resume = |name| folder.resume(name, &checkpoint.parts[name], progress);
        let dice = sweep.plan.question.dice_file().map(resume).transpose()?;
        let tables = [resume(AdvantageRow::FILE)?, resume(UnbeatableRow::FILE)?];
        Ok(Self::new(folder, sweep, manifest, tables, dice))
    }

    fn new(
        folder: &'a Folder,
        sweep: &Sweep,
        manifest: Manifest,
        [advantages, unbeatable]: [Part; 2],
        dice: Option<Part>,
    ) -> Self {
        Self {
            folder,
            manifest,
            classification: sweep.methods.classification,
            advantages,
            unbeatable,
            dice,
            last_checkpoint: Instant::now(),
            saving: BackgroundTask::default(),
        }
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

impl Total<'_, OpenRun<'_>> {
    /// Begins to save a checkpoint. It waits for the one before, so a slow disk slows the sweep
    /// and puts no more work at risk.
    pub fn save_checkpoint(&mut self, work: &Work) -> Result<()> {
        self.update_manifest()?;
        let run = &mut self.tables;
        let (mut parts, mut syncers) = (BTreeMap::<String, Mark>::new(), Vec::new());
        for part in [&mut run.advantages, &mut run.unbeatable].into_iter().chain(&mut run.dice) {
            parts.insert(part.name.into(), part.mark());
            syncers.push(part.syncer()?);
        }
        let mut manifest = run.manifest.clone();
        manifest.checkpoint = Some(Checkpoint {
            next: work.next,
            queue: work.queue.clone(),
            subtotals: self.subtotals.clone(),
            parts,
            unjudged: Vec::new(),
        });
        let folder = run.folder.path().to_owned();
        run.saving = BackgroundTask::start(move || {
            for sync in syncers {
                sync()?;
            }
            Folder::save(&folder, manifest)
        });
        Ok(())
    }

    /// Hands on the tables, once every result is added.
    pub fn close(mut self) -> Result<Facts> {
        self.update_manifest()?;
        let OpenRun { manifest, advantages, unbeatable, dice, .. } = self.tables;
        let mut parts: Vec<_> = [advantages, unbeatable].into_iter().chain(dice).collect();
        for part in &mut parts {
            part.flush()?;
        }
        Ok(Facts { manifest, parts, published: Checksums::new() })
    }

    fn update_manifest(&mut self) -> Result<()> {
        let run = &mut self.tables;
        run.wait()?;
        run.manifest.timings.seconds += run.since_checkpoint().as_secs_f64();
        run.last_checkpoint = Instant::now();
        run.manifest.timings.boxes = self.boxes;
        run.manifest.ilp = self.ilp;
        run.manifest.reused.clone_from(&self.reused);
        run.manifest.tallies.clone_from(&self.tallies);
        Ok(())
    }
}

/// Whether the checkpoint speaks only of dice and collectives that the plan has.
fn fits(checkpoint: &Checkpoint, plan: &Plan) -> bool {
    let is_box_of = |index: usize, dice: &DiceBox| {
        let frame = plan.collectives.get(index).map(Collective::frame);
        frame.is_some_and(|frame| frame.sum <= DiceBox::MAX_SUM && Boxes::new(frame).is_valid(dice))
    };
    let is_begun = |task: &Task| match task {
        Task::Ilp { rank, .. } => *rank < checkpoint.next,
        Task::IlpSample { ranks } => !ranks.is_empty() && ranks.end <= checkpoint.next,
        Task::Count { index, dice_box } => is_box_of(*index, dice_box),
        Task::Deal { index, dice_box, .. } => {
            plan.question.shard.is_some() && is_box_of(*index, dice_box)
        }
    };
    checkpoint.next <= plan.total()
        && checkpoint.queue.iter().all(is_begun)
        && checkpoint.subtotals.keys().all(|&index| index < plan.collectives.len())
        && checkpoint.unjudged.iter().all(|ranks| u128::from(ranks.end) <= checkpoint.next)
}
