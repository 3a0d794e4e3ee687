//! A sweep from start to finish. [`Sweep::prepare`] decides everything and writes nothing. Its result
//! can be estimated, or run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cost::{self, Estimate};
use super::driver::run_loop;
use super::finish::{Finished, finish, require_tallies};
use super::open_run::{Facts, OpenRun};
use super::plan::{Numbering, Plan, Strategy, choose_method};
use super::reuse::open_sources;
use super::work::{Steps, WorkLeft, Worker, own_boxes};
use crate::base::{Error, Progress, Result, grouped};
use crate::conjecture::ClaimsFile;
use crate::dice::{Collective, DiceBox};
use crate::solve::boxes::{Boxes, Deal};
use crate::store::{
    Checkpoint, DiceRow, Folder, Ilp, MANIFEST, Manifest, Method, Question, Rows, StoredSweep,
    SweepQuestion, Tallier, Tally, Task, USER_CLAIMS, UserClaims, checksums,
};
use crate::verify::textbook;

/// A sweep as the user asked for it.
pub struct SweepRequest {
    pub question: SweepQuestion,
    pub method: Method,
    pub claims: Option<ClaimsFile>,
    /// The folder, unless it is to be named after the question.
    pub out: Option<PathBuf>,
    pub reuse: Vec<PathBuf>,
    pub fresh: bool,
}

pub struct Sweep {
    pub plan: Plan,
    pub folder: PathBuf,
    start: Start,
    claims: UserClaims,
    sources: Vec<StoredSweep>,
    pub(super) steps: Steps,
}

impl Sweep {
    pub fn prepare(request: SweepRequest, progress: &dyn Progress) -> Result<Self> {
        let (dice, mut question) = Numbering::of(request.question)?;
        let asked = Question::Sweep(question.clone());
        let folder = request.out.unwrap_or_else(|| asked.default_folder());

        // A folder that holds something else is refused by `require_place`, so that a dry run can
        // still give its estimate.
        let earlier = Folder::inspect(&folder, &asked).unwrap_or_default();
        let mut claims = UserClaims::given(request.claims.as_ref(), &folder, progress)?;
        if let Some(Manifest { question: Question::Sweep(stored), .. }) = &earlier {
            // It is the same question, in the spelling that the tables already have.
            question = stored.clone();
            claims = claims_to_judge(claims, &folder, progress)?;
        }

        let start = Start::choose(earlier, request.fresh);

        let about_dice = claims.about_dice().next().map(|claim| &claim.written.id[..]);
        let wanted = choose_method(&question, request.method, about_dice)?;
        let method = match start.kept() {
            Some(manifest) => stored_method(&folder, manifest, &question)?,
            None => wanted,
        };
        let needs_rows = question.dice_file().is_some() || about_dice.is_some();
        let sources =
            open_sources(&request.reuse, (&question, &dice), &folder, about_dice, progress)?;
        let next = work_left(&start, &dice).next;
        // A collective that is begun is solved to its end.
        let source_of = |dice: &Numbering, index: usize| {
            let has_it = |source: &StoredSweep| source.has_finished(&dice.collectives[index]);
            sources.iter().position(has_it).filter(|_| dice.ranks(index).start >= next)
        };
        let plan = Plan::new(question, dice, method, needs_rows, source_of)?;

        if let Start::Resume(Manifest { checkpoint: Some(checkpoint), .. }) = &start {
            let damaged = Error::damaged(
                &folder.join(MANIFEST),
                None,
                "its checkpoint does not fit its question",
            );
            fits(checkpoint, &plan).then_some(()).ok_or(damaged)?;
        }
        let method_matters = matches!(start, Start::Resume(_)) || plan.question.shard.is_some();
        if method_matters && !plan.follows(wanted) {
            progress.remark(&format!(
                "keeping to --method {method}, as this run began; --fresh starts anew"
            ));
        }
        Ok(Self { plan, folder, start, claims, sources, steps: Steps::TRUE })
    }

    pub fn estimate(&self) -> Result<Estimate> {
        cost::estimate(&self.plan, self.tallier(), &work_left(&self.start, &self.plan.dice))
    }

    /// Whether the folder has work of this sweep already, which the estimate leaves out.
    pub fn is_begun(&self) -> bool {
        self.start.kept().is_some()
    }

    /// Finds out, without writing, whether the sweep can be made in its folder.
    pub fn require_place(&self) -> Result<()> {
        Folder::inspect(&self.folder, &self.plan.asked())?;
        if !matches!(self.start, Start::JudgeAgain(_)) {
            cost::require_room(&self.plan, &self.folder)?;
        }
        if let Some(manifest) = self.start.kept() {
            require_tallies(&self.plan, &self.claims, &manifest.tallies)?;
        }
        match &self.start {
            Start::Resume(manifest) if self.plan.question.dice_file().is_none() => {
                require_stored_claims(&self.folder, &self.claims, &manifest.tallies)
            }
            _ => Ok(()),
        }
    }

    /// Starts the run, resumes it, or judges its claims again.
    pub fn run(mut self, checkpoint_every: Duration, progress: &dyn Progress) -> Result<Finished> {
        self.require_place()?;
        let (folder, earlier) = Folder::open(&self.folder, &self.plan.asked(), progress)?;
        // The plan rests on what the folder held before it was locked.
        let state = |manifest: &Manifest| (manifest.complete, manifest.timings.seconds);
        if self.is_begun() && self.start.kept().map(state) != earlier.as_ref().map(state) {
            let place = self.folder.display();
            return Err(Error::Input(format!("{place} has just changed; give the command again")));
        }
        let facts = if let Start::JudgeAgain(manifest) = &self.start {
            progress
                .remark(&format!("reusing the rows that counterdice {} made", manifest.version));
            let published =
                checksums::confirm(&self.folder, &self.plan.question.fact_files(), progress)?;
            Facts { manifest: manifest.clone(), parts: Vec::new(), published }
        } else {
            let mut sources = std::mem::take(&mut self.sources);
            let worker = Worker::new(&self.plan, self.steps, self.tallier(), progress);
            let mut run = OpenRun::new(&folder, &self.plan, self.begin(&folder, &worker)?)?;
            run.classification = self.steps.classification;
            let left = work_left(&self.start, &self.plan.dice);
            run_loop(&worker, &mut sources, left, &mut run, checkpoint_every)?;
            run.close()?
        };
        finish(self.plan, &self.claims, self.steps.classification, facts, &folder)
    }

    /// Stores the claims, and gives the manifest with which the work begins or goes on.
    fn begin(&self, folder: &Folder, worker: &Worker) -> Result<Manifest> {
        let mut manifest = self.start.kept().cloned().unwrap_or_else(|| self.plan.manifest());
        let Some(checkpoint) = manifest.checkpoint.clone() else {
            folder.start(&manifest)?;
            folder.keep_claims(&self.claims, &mut manifest)?;
            Folder::save(&folder.path, manifest.clone())?;
            return Ok(Manifest { tallies: worker.tallier.blank(), ..manifest });
        };
        folder.keep_claims(&self.claims, &mut manifest)?;
        worker.progress.remark(&format!("resuming after {}", describe(&self.plan, &checkpoint)));
        manifest.tallies = worker.tallier.select(&manifest.tallies);
        // Format 1 could leave dice out of the tallies, so those are solved again.
        for rank in checkpoint.unjudged.into_iter().flatten() {
            worker.progress.keep_going()?;
            let (collective, die) = self.plan.dice.die(rank.into());
            let (counter, mut more) =
                (textbook::solve(&collective, &die).1, worker.tallier.blank());
            worker.tallier.judge(rank, &DiceRow::new(collective, die, counter), &mut more)?;
            Tally::add(&mut manifest.tallies, more);
        }
        Ok(manifest)
    }

    /// The claims that are judged as the dice go by. One that is new to a run has no tally to go on
    /// with, and is judged on the rows at the end.
    fn tallier(&self) -> Tallier<'_> {
        match self.start.kept() {
            Some(manifest) => tallied(&self.claims, &manifest.tallies),
            None => Tallier(self.claims.about_dice().collect()),
        }
    }
}

fn work_left(start: &Start, dice: &Numbering) -> WorkLeft {
    match start {
        Start::Resume(Manifest { checkpoint: Some(Checkpoint { queue, next, .. }), .. }) => {
            WorkLeft { queue: queue.clone(), next: *next }
        }
        Start::JudgeAgain(_) => WorkLeft { next: dice.total(), ..WorkLeft::default() },
        _ => WorkLeft::default(),
    }
}

/// Says how far a checkpoint has come.
fn describe(plan: &Plan, checkpoint: &Checkpoint) -> String {
    match checkpoint.subtotals.first_key_value() {
        Some((&index, subtotal)) if subtotal.by_boxes => {
            format!("{} dice of {}", grouped(subtotal.dice()), plan.collective(index))
        }
        _ => format!("{} dice", grouped(plan.dice.share_of(0..checkpoint.next))),
    }
}

pub enum Start {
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
fn stored_method(folder: &Path, manifest: &Manifest, question: &SweepQuestion) -> Result<Method> {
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
fn claims_to_judge(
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
pub fn tallied<'a>(claims: &'a UserClaims, tallies: &[Tally]) -> Tallier<'a> {
    Tallier(claims.iter().filter(|claim| Tally::of(claim, tallies).is_some()).collect())
}

/// Refuses to go on without rows if that gives up a claim, whose tally could never be made whole.
fn require_stored_claims(folder: &Path, claims: &UserClaims, tallies: &[Tally]) -> Result<()> {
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

/// Gives a shard's boxes of each collective that it counted by boxes. Any other run has none.
pub fn dealt_boxes(
    folder: &Path,
    manifest: &Manifest,
) -> Result<BTreeMap<Collective, Vec<DiceBox>>> {
    let Question::Sweep(question) = &manifest.question else { return Ok(BTreeMap::new()) };
    let Some(shard) = question.shard else { return Ok(BTreeMap::new()) };
    let damaged = |error| Error::damaged(&folder.join(MANIFEST), None, error);
    let method = stored_method(folder, manifest, question)?;
    let plan = Plan::plain(question.clone(), method).map_err(damaged)?;
    let own = |index: usize| (plan.collective(index), own_boxes(&plan, shard, index));
    Ok((0..plan.strategies.len())
        .filter(|&index| plan.strategies[index] == Strategy::Boxes)
        .map(own)
        .collect())
}
