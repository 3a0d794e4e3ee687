//! A sweep's growing tables of facts, and what is still to be done for the dice in them.

use std::time::Duration;

use super::Sweep;
use super::block::{Solved, pack};
use super::checkpoints::Checkpoints;
use super::crosscheck::Opinion;
use super::finish::Gathered;
use crate::base::{Error, Progress, Result};
use crate::check::{Examiner, Facts, Ledger};
use crate::run::Plan;
use crate::store::checksums::Checksums;
use crate::store::{
    ADVANTAGES, Checkpoint, DICE, Folder, MANIFEST, Manifest, Part, Tally, UNBEATABLE,
};

pub(super) struct Journal<'a> {
    manifest: Manifest,
    dice: Option<Part>,
    ledger: Ledger<Part>,
    checkpoints: Checkpoints<'a>,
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
        let checkpoint = manifest.checkpoint.take();
        let (examiner, dice, ledger);
        if let Some(checkpoint) = &checkpoint {
            let misfit = "its checkpoint does not fit its question";
            let damaged = || Error::damaged(&folder.path().join(MANIFEST), None, misfit);
            if !checkpoint.fits(&sweep.plan) {
                return Err(damaged());
            }
            let resume = |name| {
                folder.resume(name, checkpoint.parts.get(name).ok_or_else(damaged)?, progress)
            };
            let tallies;
            (examiner, tallies) =
                Examiner::continuing(classification, &sweep.claims, &manifest.tallies);
            dice = dice_file.map(resume).transpose()?;
            ledger = Ledger {
                advantages: resume(ADVANTAGES.file)?,
                unbeatable: resume(UNBEATABLE.file)?,
                histogram: checkpoint.histogram.clone(),
                tallies,
            };
        } else {
            folder.start(&manifest)?;
            examiner = Examiner::new(classification, &sweep.claims, |_| true);
            dice = dice_file.map(|name| begin_dice(folder, &sweep.plan, name)).transpose()?;
            ledger = Ledger::begin(
                folder.create(ADVANTAGES.file)?,
                folder.create(UNBEATABLE.file)?,
                examiner.blank_tallies(),
            )?;
        }
        folder.keep_claims(sweep.claims.text.as_deref())?;
        let checkpoints = Checkpoints::new(folder, every, checkpoint.unwrap_or_default());
        Ok((examiner, Self { manifest, dice, ledger, checkpoints }))
    }

    /// How far the sweep has come, and what it has put off.
    pub fn standing(&self) -> &Checkpoint {
        &self.checkpoints.coming
    }

    pub fn enter_block(&mut self, plan: &Plan, solved: Solved) -> Result<()> {
        self.dice.iter_mut().try_for_each(|dice| dice.append(&solved.rows))?;
        self.ledger.enter(plan, solved.facts)?;
        let standing = &mut self.checkpoints.coming;
        standing.next = solved.end;
        standing.owed.extend(solved.owed);
        standing.unjudged.append(solved.unjudged);
        self.checkpoint_if_due()
    }

    /// On the first die that the integer linear program is owed.
    pub fn enter_opinion(&mut self, opinion: Opinion, progress: &dyn Progress) -> Result<()> {
        opinion.count(&mut self.manifest.ilp, progress);
        self.checkpoints.coming.owed.pop_front();
        self.checkpoint_if_due()
    }

    /// Of the first die that was left unjudged.
    pub fn enter_judgement(&mut self, facts: Facts) -> Result<()> {
        Tally::absorb_each(&mut self.ledger.tallies, facts.tallies);
        self.checkpoints.coming.unjudged.remove_first();
        self.checkpoint_if_due()
    }

    /// Leaves a checkpoint of all that was entered.
    pub fn suspend(mut self) -> Result<()> {
        self.checkpoint()?;
        self.checkpoints.close(&mut self.manifest)
    }

    pub fn close(mut self, plan: &Plan) -> Result<Gathered<'a>> {
        self.ledger.close(plan)?;
        self.copy_open_counts();
        let parts = [self.ledger.advantages, self.ledger.unbeatable].into_iter().chain(self.dice);
        Ok(Gathered {
            manifest: self.manifest,
            parts: parts.collect(),
            published: Checksums::new(),
            checkpoints: Some(self.checkpoints),
        })
    }

    fn checkpoint_if_due(&mut self) -> Result<()> {
        if self.checkpoints.is_due() { self.checkpoint() } else { Ok(()) }
    }

    fn checkpoint(&mut self) -> Result<()> {
        self.copy_open_counts();
        let facts = [&mut self.ledger.advantages, &mut self.ledger.unbeatable];
        self.checkpoints.save(&mut self.manifest, facts.into_iter().chain(&mut self.dice))
    }

    /// What the ledger has counted and no table holds yet.
    fn copy_open_counts(&mut self) {
        self.manifest.tallies.clone_from(&self.ledger.tallies);
        self.checkpoints.coming.histogram.clone_from(&self.ledger.histogram);
    }
}

/// The table of dice with its header.
pub(super) fn begin_dice(folder: &Folder, plan: &Plan, name: &'static str) -> Result<Part> {
    let mut dice = folder.create(name)?;
    dice.append(&pack(plan, DICE.first_line()))?;
    Ok(dice)
}
