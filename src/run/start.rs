//! What a sweep makes of the run that its folder holds.

use std::path::Path;

use super::plan::Plan;
use crate::base::{Error, Progress, Result};
use crate::dice::{Collective, DiceBox};
use crate::solve::boxes::{Boxes, Deal};
use crate::store::{
    Checkpoint, Ilp, MANIFEST, Manifest, Method, Rows, SweepQuestion, Tallier, Tally, Task,
    USER_CLAIMS, UserClaims,
};

pub(super) enum Start {
    /// It computes everything.
    Fresh,
    /// It goes on from the checkpoint of this unfinished run.
    Resume(Manifest),
    /// It takes the facts of this finished run, and judges the claims again.
    JudgeAgain(Manifest),
}

impl Start {
    pub fn choose(earlier: Option<Manifest>, fresh: bool) -> Self {
        match earlier.filter(|_| !fresh) {
            Some(manifest) if manifest.complete => Self::JudgeAgain(manifest),
            Some(manifest) if manifest.checkpoint.is_some() => Self::Resume(manifest),
            _ => Self::Fresh,
        }
    }

    /// The run whose work is kept.
    pub fn kept(&self) -> Option<&Manifest> {
        match self {
            Self::Fresh => None,
            Self::Resume(manifest) | Self::JudgeAgain(manifest) => Some(manifest),
        }
    }
}

/// The method by which the run in `folder` was made, which a sweep must go on with.
pub(super) fn stored_method(
    folder: &Path,
    manifest: &Manifest,
    question: &SweepQuestion,
) -> Result<Method> {
    let needs_each_die = question.rows == Rows::All || question.ilp == Ilp::All;
    if manifest.method != Method::List && needs_each_die {
        let reason = "its method counts by boxes, but its question needs each die";
        return Err(Error::damaged(&folder.join(MANIFEST), None, reason));
    }
    if let Some(rule) = manifest.dealing.filter(|&rule| rule != Deal::RULE) {
        return Err(Error::Limit(format!(
            "the boxes of {} were dealt by rule {rule}, which this version does not know; \
             upgrade counterdice",
            folder.display()
        )));
    }
    Ok(manifest.method)
}

/// The run in `folder` keeps the user's claims until it is `given` others.
pub(super) fn claims_to_judge(
    given: UserClaims,
    folder: &Path,
    progress: &dyn Progress,
) -> Result<UserClaims> {
    let Ok(stored) = std::fs::read_to_string(folder.join(USER_CLAIMS)) else { return Ok(given) };
    match &given.text {
        Some(text) if *text == stored => {}
        Some(_) => progress.remark("the claims given replace those stored in the run"),
        None => {
            progress.remark("judging the claims stored in the run as well");
            return UserClaims::stored(folder);
        }
    }
    Ok(given)
}

/// Those of the claims that have one of these tallies to go on with.
pub(super) fn tallied<'a>(claims: &'a UserClaims, tallies: &[Tally]) -> Tallier<'a> {
    Tallier(claims.iter().filter(|claim| Tally::of(claim, tallies).is_some()).collect())
}

/// Refuses to go on without rows if that gives up a claim, whose tally could never be made whole.
pub(super) fn require_stored_claims(
    folder: &Path,
    claims: &UserClaims,
    tallies: &[Tally],
) -> Result<()> {
    let kept = tallied(claims, tallies).select(tallies);
    match UserClaims::stored(folder)?.untallied(&kept).next() {
        Some(claim) => Err(Error::Input(format!(
            "--claims: this unfinished run is judging claim `{}` on dice whose rows it does \
             not keep; give that claim too, or delete {} to give it up",
            claim.written.id,
            folder.join(USER_CLAIMS).display()
        ))),
        None => Ok(()),
    }
}

/// Refuses a checkpoint that does not fit the plan of the run in `folder`.
pub(super) fn require_fit(checkpoint: &Checkpoint, plan: &Plan, folder: &Path) -> Result<()> {
    if fits(checkpoint, plan) {
        return Ok(());
    }
    Err(Error::damaged(&folder.join(MANIFEST), None, "its checkpoint does not fit its question"))
}

/// Whether the checkpoint speaks of the plan's tables, and only of dice that the plan has.
fn fits(checkpoint: &Checkpoint, plan: &Plan) -> bool {
    let is_box_of = |index: usize, dice: &DiceBox| {
        let frame = plan.dice.collectives.get(index).map(Collective::frame);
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
    plan.question.fact_files().iter().all(|&name| checkpoint.parts.contains_key(name))
        && checkpoint.next <= plan.dice.total()
        && checkpoint.queue.iter().all(is_begun)
        && checkpoint.subtotals.keys().all(|&index| index < plan.dice.collectives.len())
        && checkpoint.unjudged.iter().all(|ranks| u128::from(ranks.end) <= checkpoint.next)
}
