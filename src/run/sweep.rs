//! A sweep from start to finish. [`Sweep::prepare`] decides everything and writes nothing. Its result
//! can be estimated, or run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;

use super::cost::{self, Estimate};
use super::driver::run_loop;
use super::finish::{Finished, finish, require_tallies};
use super::open_run::{Facts, OpenRun};
use super::plan::{Numbering, Plan, Strategy, method_for};
use super::reuse::open_sources;
use super::work::{Steps, WorkLeft, Worker, own_boxes};
use crate::base::{Progress, Result, grouped};
use crate::conjecture::ClaimsFile;
use crate::dice::{Collective, DiceBox};
use crate::solve::boxes::{Boxes, Deal};
use crate::store::{Checkpoint, Folder, Manifest, Method, Question, StoredSweep, SweepQuestion};
use crate::store::{DiceRow, Tallier, Tally, Task, USER_CLAIMS, UserClaims, checksums};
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
    /// The run whose work is kept. If it is unfinished, the sweep goes on from its checkpoint.
    /// Otherwise its claims are judged again.
    kept: Option<Manifest>,
    claims: UserClaims,
    sources: Vec<StoredSweep>,
    pub steps: Steps,
}

impl Sweep {
    pub fn prepare(request: SweepRequest, progress: &dyn Progress) -> Result<Self> {
        let (dice, mut question) = Numbering::of(request.question)?;
        let asked = Question::Sweep(question.clone());
        let folder = request.out.unwrap_or_else(|| asked.default_folder());

        // A folder that holds something else is refused by `require_place`, so that a dry run can
        // still give its estimate.
        let earlier = Folder::inspect(&folder, &asked).unwrap_or_default();
        let mut claims = UserClaims::given(request.claims, &folder, progress)?;
        if let Some(Manifest { question: Question::Sweep(stored), .. }) = &earlier {
            // It is the same question, in the spelling that the tables already have.
            question = stored.clone();
            claims = to_judge(claims, &folder, progress)?;
        }

        let kept = earlier.filter(|it| !request.fresh && (it.complete || it.checkpoint.is_some()));

        let about_dice = claims.about_dice().next().map(|claim| &claim.written.id[..]);
        let wanted = method_for(&question, request.method, about_dice)?;
        let method = kept.as_ref().map_or(Ok(wanted), |it| method_of(&folder, it, &question))?;
        let needs_rows = question.dice_file().is_some() || about_dice.is_some();
        let sources =
            open_sources(&request.reuse, (&question, &dice), &folder, about_dice, progress)?;
        let next = work_left(kept.as_ref(), &dice).next;
        // A collective that is begun is solved to its end.
        let source_of = |dice: &Numbering, index: usize| {
            let has_it = |source: &StoredSweep| source.has_finished(&dice.collectives[index]);
            sources.iter().position(has_it).filter(|_| dice.ranks(index).start >= next)
        };
        let plan = Plan::new(question, dice, method, needs_rows, source_of)?;

        let checkpoint =
            kept.as_ref().and_then(|it| it.checkpoint.as_ref().filter(|_| !it.complete));
        let is_sound = checkpoint.is_none_or(|checkpoint| fits(checkpoint, &plan));
        ensure!(is_sound, Manifest::damaged(&folder, Checkpoint::UNFIT));
        if (checkpoint.is_some() || plan.question.shard.is_some()) && !plan.follows(wanted) {
            let reason = "as this run began; --fresh starts anew";
            progress.remark(&format!("keeping to --method {}, {reason}", method.word()));
        }
        Ok(Self { plan, folder, kept, claims, sources, steps: Steps::TRUE })
    }

    pub fn estimate(&self) -> Result<Estimate> {
        cost::estimate(&self.plan, self.tallier(), &work_left(self.kept.as_ref(), &self.plan.dice))
    }

    /// Whether the folder has work of this sweep already, which the estimate leaves out.
    pub fn is_begun(&self) -> bool {
        self.kept.is_some()
    }

    /// Finds out, without writing, whether the sweep can be made in its folder.
    pub fn require_place(&self) -> Result<()> {
        Folder::inspect(&self.folder, &self.plan.asked())?;
        if self.finished().is_none() {
            cost::require_room(&self.plan, &self.folder)?;
        }
        let Some(Manifest { tallies, complete, .. }) = &self.kept else { return Ok(()) };
        require_tallies(&self.plan, &self.claims, tallies)?;
        if *complete || self.plan.question.dice_file().is_some() {
            return Ok(());
        }
        // Without rows, the tally of a claim that is given up could never be made whole.
        let tallies = self.tallier().select(tallies);
        if let Some(claim) = UserClaims::stored(&self.folder)?.untallied(&tallies).next() {
            let (id, file) = (&claim.written.id, self.folder.join(USER_CLAIMS));
            let cause = format!("is judging claim `{id}` on dice whose rows it does not keep");
            let remedy = format!("give that claim too, or delete {} to give it up", file.display());
            bail!("--claims: this unfinished run {cause}; {remedy}");
        }
        Ok(())
    }

    fn finished(&self) -> Option<&Manifest> {
        self.kept.as_ref().filter(|run| run.complete)
    }

    /// Starts the run, resumes it, or judges its claims again.
    pub fn run(mut self, checkpoint_every: Duration, progress: &dyn Progress) -> Result<Finished> {
        self.require_place()?;
        let folder = Folder::open(&self.folder, &self.plan.asked(), progress)?;
        // The plan rests on what the folder held before it was locked.
        let state = |manifest: &Manifest| (manifest.complete, manifest.timings.seconds);
        if self.is_begun() && self.kept.as_ref().map(state) != folder.earlier.as_ref().map(state) {
            bail!("{} has just changed; give the command again", self.folder.display());
        }
        let facts = if let Some(manifest) = self.finished().cloned() {
            let (files, version) = (self.plan.question.fact_files(), &manifest.version);
            progress.remark(&format!("reusing the rows that counterdice {version} made"));
            let published = checksums::confirm(&self.folder, &files, progress)?;
            Facts { manifest, parts: Vec::new(), published }
        } else {
            let mut sources = std::mem::take(&mut self.sources);
            let worker =
                Worker { steps: self.steps, ..Worker::new(&self.plan, self.tallier(), progress) };
            let mut run = OpenRun::new(&folder, &self.plan, self.begin(&folder, &worker)?)?;
            run.classification = self.steps.classification;
            let left = work_left(self.kept.as_ref(), &self.plan.dice);
            run_loop(&worker, &mut sources, left, &mut run, checkpoint_every)?;
            run.close()?
        };
        finish(self.plan, &self.claims, self.steps.classification, facts, &folder)
    }

    /// Stores the claims, and gives the manifest with which the work begins or goes on.
    fn begin(&self, folder: &Folder, worker: &Worker) -> Result<Manifest> {
        let mut manifest = self.kept.clone().unwrap_or_else(|| self.plan.manifest());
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
            let (_, counter) = textbook::solve(&collective, &die);
            let mut more = worker.tallier.blank();
            worker.tallier.judge(rank, &DiceRow::new(collective, die, counter), &mut more)?;
            Tally::add(&mut manifest.tallies, more);
        }
        Ok(manifest)
    }

    /// The claims that are judged as the dice go by. One that is new to a run has no tally to go on
    /// with, and is judged on the rows at the end.
    fn tallier(&self) -> Tallier<'_> {
        let goes_on =
            |claim: &&_| self.kept.iter().all(|it| Tally::of(claim, &it.tallies).is_some());
        Tallier(self.claims.about_dice().filter(goes_on).collect())
    }
}

fn work_left(kept: Option<&Manifest>, dice: &Numbering) -> WorkLeft {
    match kept.map(|run| (run.complete, run.checkpoint.clone().unwrap_or_default())) {
        Some((true, _)) => WorkLeft { next: dice.total(), ..WorkLeft::default() },
        Some((false, Checkpoint { queue, next, .. })) => WorkLeft { queue, next },
        None => WorkLeft::default(),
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

/// The method by which the run in `folder` was made, which a sweep must go on with.
fn method_of(folder: &Path, manifest: &Manifest, question: &SweepQuestion) -> Result<Method> {
    manifest.require_possible_method(folder, question)?;
    if let Some(rule) = manifest.dealing.filter(|&rule| rule != Deal::RULE) {
        let cause = format!("were dealt by rule {rule}, which this version does not know");
        bail!(Limit, "the boxes of {} {cause}; upgrade counterdice", folder.display());
    }
    Ok(manifest.method)
}

/// The run in `folder` keeps the user's claims until it is `given` others.
fn to_judge(given: UserClaims, folder: &Path, progress: &dyn Progress) -> Result<UserClaims> {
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
        Task::Deal { index, dice_box, .. } => plan.deals_boxes() && is_box_of(*index, dice_box),
    };
    plan.question.fact_files().iter().all(|&name| checkpoint.parts.contains_key(name))
        && checkpoint.next <= plan.dice.total()
        && checkpoint.queue.iter().all(is_begun)
        && checkpoint.subtotals.keys().all(|&index| index < plan.dice.collectives.len())
        && checkpoint.unjudged.iter().all(|ranks| u128::from(ranks.end) <= checkpoint.next)
}

/// Gives a shard's boxes of each collective that it counted by boxes. Any other run has none.
pub fn dealt_boxes(folder: &Path, run: &Manifest) -> Result<BTreeMap<Collective, Vec<DiceBox>>> {
    let Question::Sweep(question) = &run.question else { return Ok(BTreeMap::new()) };
    let Some(shard) = question.shard else { return Ok(BTreeMap::new()) };
    let damaged = |error| Manifest::damaged(folder, error);
    let method = method_of(folder, run, question)?;
    let plan = Plan::plain(question.clone(), method).map_err(damaged)?;
    let own = |index: usize| (plan.collective(index), own_boxes(&plan, shard, index));
    Ok(plan.strategies.iter().positions(|&it| it == Strategy::Boxes).map(own).collect())
}
