//! A sweep's growing tables and its checkpoints.
//!
//! The tables only grow, so a checkpoint is little more than their lengths. It is saved on another
//! thread, after the bytes that it speaks of have reached the disk.

use std::collections::VecDeque;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::Sweep;
use super::block::{Solved, pack};
use crate::base::{Error, Progress, Result};
use crate::check::{Examiner, Ledger};
use crate::table::run::{
    ADVANTAGES, Checkpoint, DICE, Folder, MANIFEST, Manifest, Part, Plan, UNBEATABLE,
};

const WRITE_BEHIND: usize = 16 << 20;

pub(super) struct Journal<'a> {
    pub manifest: Manifest,
    /// The rank before which all dice are solved.
    pub next: u64,
    pub owed: VecDeque<(u64, u32)>,
    folder: &'a Folder,
    dice: Option<Part>,
    ledger: Ledger<Part>,
    every: Duration,
    last_checkpoint: Instant,
    saving: Saving,
    /// Rows on their way to the disk between checkpoints, and the bytes that have come since.
    behind: Saving,
    unsynced: usize,
}

impl<'a> Journal<'a> {
    /// From the checkpoint of `earlier`, or from nothing. The examiner has the claims that the
    /// journal tallies.
    pub fn open<'s>(
        folder: &'a Folder,
        sweep: &'s Sweep,
        earlier: Option<Manifest>,
        every: Duration,
        progress: &dyn Progress,
    ) -> Result<(Examiner<'s>, Self)> {
        let (classification, dice_file) =
            (sweep.methods.classification, sweep.plan.question.dice_file());
        let mut manifest = earlier.unwrap_or_else(|| Manifest::new(sweep.question()));
        let (examiner, dice, ledger, next, owed);
        if let Some(checkpoint) = manifest.checkpoint.take() {
            let damaged = || {
                Error::damaged(
                    &folder.path().join(MANIFEST),
                    None,
                    "its checkpoint does not fit its question",
                )
            };
            let ranks_fit = checkpoint.next <= sweep.plan.total()
                && checkpoint.owed.iter().all(|owed| owed.0 < checkpoint.next);
            if !ranks_fit || checkpoint.histogram.collective >= sweep.plan.collectives.len() {
                return Err(damaged());
            }
            let resume = |name| {
                folder.resume(name, checkpoint.parts.get(name).ok_or_else(damaged)?, progress)
            };
            let (advantages, unbeatable, tallies);
            (dice, advantages, unbeatable) = (
                dice_file.map(resume).transpose()?,
                resume(ADVANTAGES.file)?,
                resume(UNBEATABLE.file)?,
            );
            (examiner, tallies) =
                Examiner::continuing(classification, &sweep.claims, &manifest.tallies);
            ledger = Ledger { advantages, unbeatable, histogram: checkpoint.histogram, tallies };
            (next, owed) = (checkpoint.next, checkpoint.owed);
        } else {
            folder.start(&manifest)?;
            examiner = Examiner::new(classification, &sweep.claims, |_| true);
            dice = dice_file.map(|name| begin_dice(folder, &sweep.plan, name)).transpose()?;
            ledger = Ledger::begin(
                folder.create(ADVANTAGES.file)?,
                folder.create(UNBEATABLE.file)?,
                examiner.blank_tallies(),
            )?;
            (next, owed) = (0, VecDeque::new());
        }
        folder.keep_claims(sweep.claims.text.as_deref())?;
        let (last_checkpoint, saving) = (Instant::now(), Saving(None));
        Ok((
            examiner,
            Self {
                manifest,
                next,
                owed,
                folder,
                dice,
                ledger,
                every,
                last_checkpoint,
                saving,
                behind: Saving(None),
                unsynced: 0,
            },
        ))
    }

    pub fn enter(&mut self, plan: &Plan, solved: Solved) -> Result<()> {
        self.dice.iter_mut().try_for_each(|dice| dice.append(&solved.rows))?;
        self.ledger.enter(plan, solved.facts)?;
        self.owed.extend(solved.owed);
        self.next = solved.end;
        self.checkpoint_if_due()?;
        self.write_behind(solved.rows.len())
    }

    /// Has the disk work while the solvers do, or it would all be left for the next checkpoint.
    fn write_behind(&mut self, bytes: usize) -> Result<()> {
        self.unsynced += bytes;
        if let Some(dice) =
            self.dice.as_ref().filter(|_| self.unsynced > WRITE_BEHIND && self.behind.is_idle())
        {
            self.behind.wait()?;
            (self.behind.0, self.unsynced) = (Some(std::thread::spawn(dice.shedder()?)), 0);
        }
        Ok(())
    }

    pub fn checkpoint_if_due(&mut self) -> Result<()> {
        if self.last_checkpoint.elapsed() >= self.every { self.checkpoint() } else { Ok(()) }
    }

    pub fn checkpoint_now(&mut self) -> Result<()> {
        self.checkpoint()?;
        self.saving.wait()
    }

    /// The manifest and the finished tables of facts.
    pub fn close(mut self, plan: &Plan) -> Result<(Manifest, Vec<Part>)> {
        self.ledger.close(plan)?;
        self.saving.wait()?;
        self.behind.wait()?;
        self.update_manifest();
        let parts = [self.ledger.advantages, self.ledger.unbeatable].into_iter().chain(self.dice);
        Ok((self.manifest, parts.collect()))
    }

    /// Waits for the checkpoint before it, so a slow disk slows the sweep and risks no more work.
    fn checkpoint(&mut self) -> Result<()> {
        self.saving.wait()?;
        self.update_manifest();
        let parts =
            || [&self.ledger.advantages, &self.ledger.unbeatable].into_iter().chain(&self.dice);
        let checkpoint = Checkpoint {
            next: self.next,
            parts: parts().map(|part| (part.name.into(), part.mark())).collect(),
            histogram: self.ledger.histogram.clone(),
            owed: self.owed.clone(),
        };
        let mut manifest = self.manifest.clone();
        manifest.checkpoint = Some(checkpoint);
        let syncers = parts().map(Part::syncer).collect::<Result<Vec<_>>>()?;
        let folder = self.folder.path().to_owned();
        // A failed write is reported only once, so it may be reported there.
        let mut behind = Saving(self.behind.0.take());
        self.saving.0 = Some(std::thread::spawn(move || {
            behind.wait()?;
            syncers.into_iter().try_for_each(|sync| sync())?;
            Folder::save(&folder, &manifest)
        }));
        Ok(())
    }

    fn update_manifest(&mut self) {
        let since = std::mem::replace(&mut self.last_checkpoint, Instant::now());
        self.manifest.timings.seconds += since.elapsed().as_secs_f64();
        self.manifest.tallies.clone_from(&self.ledger.tallies);
    }
}

/// The table of dice with its header.
pub(super) fn begin_dice(folder: &Folder, plan: &Plan, name: &'static str) -> Result<Part> {
    let mut dice = folder.create(name)?;
    dice.append(&pack(plan, DICE.first_line()))?;
    Ok(dice)
}

/// A checkpoint or rows on their way to the disk. This never outlives the journal, and so the folder's lock.
struct Saving(Option<JoinHandle<Result<()>>>);

impl Saving {
    fn is_idle(&self) -> bool {
        self.0.as_ref().is_none_or(JoinHandle::is_finished)
    }

    fn wait(&mut self) -> Result<()> {
        self.0
            .take()
            .map_or(Ok(()), |thread| thread.join().expect("saving a checkpoint does not panic"))
    }
}

impl Drop for Saving {
    fn drop(&mut self) {
        // The sweep is already failing for a reason of its own.
        let _ = self.wait();
    }
}
