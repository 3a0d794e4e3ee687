//! A sweep from start to finish. [`Sweep::prepare`] decides everything and writes nothing. Its result
//! can be estimated, or run.

use std::path::PathBuf;
use std::time::Duration;

use super::cost::{self, Estimate};
use super::disk::{Facts, Finished, OpenRun, finish, tallies};
use super::driver::run_loop;
use super::plan::{Numbering, Plan, choose_method};
use super::reuse::open_sources;
use super::start::{self, Start};
use super::sums::Sums;
use super::total::Total;
use super::work::{Steps, WorkLeft, Worker};
use crate::base::{Error, Progress, Result, grouped};
use crate::conjecture::ClaimsFile;
use crate::store::{
    Checkpoint, Folder, Manifest, Method, Question, StoredSweep, SweepQuestion, Tallier,
    UserClaims, checksums,
};

/// A sweep as the user asked for it.
pub(crate) struct SweepRequest {
    pub question: SweepQuestion,
    pub method: Method,
    pub claims: Option<ClaimsFile>,
    /// The folder, unless it is to be named after the question.
    pub out: Option<PathBuf>,
    pub reuse: Vec<PathBuf>,
    pub fresh: bool,
}

pub(crate) struct Sweep {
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
            claims = start::claims_to_judge(claims, &folder, progress)?;
        }

        let start = Start::choose(earlier, request.fresh);

        let about_dice = claims.about_dice().next().map(|claim| &claim.written.id[..]);
        let wanted = choose_method(&question, request.method, about_dice)?;
        let method = match start.kept() {
            Some(manifest) => start::stored_method(&folder, manifest, &question)?,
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
            start::require_fit(checkpoint, &plan, &folder)?;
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
        Folder::inspect(&self.folder, &Question::Sweep(self.plan.question.clone()))?;
        if !matches!(self.start, Start::JudgeAgain(_)) {
            cost::require_room(&self.plan, &self.folder)?;
        }
        if let Some(manifest) = self.start.kept() {
            tallies::require(&self.plan, &self.claims, &manifest.tallies)?;
        }
        match &self.start {
            Start::Resume(manifest) if self.plan.question.dice_file().is_none() => {
                start::require_stored_claims(&self.folder, &self.claims, &manifest.tallies)
            }
            _ => Ok(()),
        }
    }

    /// Starts the run, resumes it, or judges its claims again.
    pub fn run(mut self, checkpoint_every: Duration, progress: &dyn Progress) -> Result<Finished> {
        self.require_place()?;
        let folder = self.lock_folder()?;
        let mut sources = std::mem::take(&mut self.sources);
        let facts = match &self.start {
            Start::JudgeAgain(manifest) => self.stored_facts(manifest, progress)?,
            _ => self.solve(&folder, &mut sources, checkpoint_every, progress)?,
        };
        finish(self.plan, &self.claims, self.steps.classification, facts, &folder, progress)
    }

    /// The plan rests on what the folder held before it was locked.
    fn lock_folder(&self) -> Result<Folder> {
        let question = Question::Sweep(self.plan.question.clone());
        let (folder, found) = Folder::open(&self.folder, &question)?;
        let state = |manifest: &Manifest| (manifest.complete, manifest.timings.seconds);
        if self.is_begun() && self.start.kept().map(state) != found.as_ref().map(state) {
            let place = self.folder.display();
            return Err(Error::Input(format!("{place} has just changed; give the command again")));
        }
        Ok(folder)
    }

    /// Does the work that is left, with a checkpoint at `every` interval and when a signal comes.
    fn solve(
        &self,
        folder: &Folder,
        sources: &mut [StoredSweep],
        every: Duration,
        progress: &dyn Progress,
    ) -> Result<Facts> {
        let worker = Worker::new(&self.plan, self.steps, self.tallier(), progress);
        let mut total = self.open_total(folder, &worker)?;
        let left = work_left(&self.start, &self.plan.dice);
        run_loop(&worker, sources, left, &mut total, every, |left, total| {
            let interruption = progress.keep_going();
            if interruption.is_err() || total.tables.since_checkpoint() >= every {
                total.tables.save_checkpoint(&total.sums, left)?;
            }
            interruption.or_else(|signal| total.tables.wait().and(Err(signal)))
        })?;
        total.tables.close(&total.sums)
    }

    /// Opens the tables, and adds to them what a checkpoint has.
    fn open_total<'a>(
        &self,
        folder: &'a Folder,
        worker: &Worker<'a>,
    ) -> Result<Total<'a, OpenRun<'a>>> {
        let Worker { plan, ref tallier, progress, .. } = *worker;
        let classification = self.steps.classification;

        let Start::Resume(manifest @ Manifest { checkpoint: Some(checkpoint), .. }) = &self.start
        else {
            let mut manifest = plan.manifest();
            folder.start(&manifest, progress)?;
            folder.keep_claims(&self.claims, &mut manifest, progress)?;
            Folder::save(folder.path(), manifest.clone())?;
            let run = OpenRun::create(folder, plan, classification, manifest)?;
            return Ok(Total::new(plan, run, tallier));
        };
        let mut resumed = manifest.clone();
        folder.keep_claims(&self.claims, &mut resumed, progress)?;
        let run = OpenRun::resume(folder, plan, classification, resumed, progress)?;
        progress.remark(&format!("resuming after {}", describe(plan, checkpoint)));
        let mut total = Total::new(plan, run, tallier);
        total.add(Sums::stored_in(manifest, tallier))?;
        let tallies = tallies::of_ranks(plan, tallier, &checkpoint.unjudged, progress)?;
        total.add(Sums { tallies, ..Sums::default() })?;
        Ok(total)
    }

    /// The claims that are judged as the dice go by. One that is new to a run has no tally to go on
    /// with, and is judged on the rows at the end.
    fn tallier(&self) -> Tallier<'_> {
        match self.start.kept() {
            Some(manifest) => start::tallied(&self.claims, &manifest.tallies),
            None => Tallier(self.claims.about_dice().collect()),
        }
    }

    fn stored_facts(&self, manifest: &Manifest, progress: &dyn Progress) -> Result<Facts> {
        progress.remark(&format!("reusing the rows that counterdice {} made", manifest.version));
        let files = self.plan.question.fact_files();
        let published = checksums::confirm(&self.folder, &files, progress)?;
        Ok(Facts { manifest: manifest.clone(), parts: Vec::new(), published })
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
