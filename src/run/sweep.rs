//! A sweep from start to finish.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::base::{Error, Progress, Result, Silent, grouped};
use crate::conjecture::{TableName, Tallier, UserClaims};
use crate::run::Plan;
use crate::run::disk::finish::{Facts, Finished};
use crate::run::disk::open_run::OpenRun;
use crate::run::disk::tallies;
use crate::run::driver::run_loop;
use crate::run::total::{Results, Total};
use crate::run::work::copy::Source;
use crate::run::work::unit::Work;
use crate::run::work::worker::{Methods, Solver};
use crate::store::{
    Checkpoint, Folder, Manifest, Method, Question, Subtotal, Tally, USER_CLAIMS, checksums,
};

pub(crate) struct Sweep {
    pub plan: Plan,
    pub claims: UserClaims,
    /// This method was asked for. The plan has the one in use.
    asked: Method,
    pub(super) methods: Methods,
    pub(super) sources: Vec<Arc<Source>>,
}

/// What a sweep makes of its folder.
enum Start {
    /// It computes everything.
    Fresh,
    /// It goes on from the checkpoint of an unfinished run.
    Resume(Manifest, Checkpoint),
    /// It takes the facts of a finished run, and judges the claims again.
    JudgeAgain(Manifest),
}

impl Sweep {
    pub fn new(mut plan: Plan, claims: UserClaims, asked: Method) -> Result<Self> {
        plan.choose_method(asked, &claims)?;
        Ok(Self { plan, claims, asked, methods: Methods::default(), sources: Vec::new() })
    }

    pub fn question(&self) -> Question {
        Question::Sweep(self.plan.question.clone())
    }

    /// Takes the method of the run in `path`, if the sweep would go on with that. What is said or
    /// estimated before the sweep starts then holds for it.
    pub fn foresee_method(&mut self, path: &Path) -> Result<()> {
        match Folder::inspect(path, &self.question()) {
            Ok(Some(earlier)) if earlier.has_work() => self.plan.adopt_method(path, &earlier),
            _ => Ok(()),
        }
    }

    /// Starts the run in `path`, resumes it, or judges its claims again.
    pub fn run(
        mut self,
        path: &Path,
        fresh: bool,
        checkpoint_every: Duration,
        progress: &dyn Progress,
    ) -> Result<Finished> {
        self.claims.rehearse(&self.plan.collectives)?;
        let is_finished = Folder::inspect(path, &self.question())?.is_some_and(|run| run.complete);
        if fresh || !is_finished {
            self.require_room(path)?;
        }
        let (folder, earlier) = Folder::open(path, &self.question())?;
        let facts = match self.choose_start(path, earlier, fresh, progress)? {
            Start::Fresh => {
                self.choose_sources(0, progress);
                self.solve_all(&folder, checkpoint_every, progress)?
            }
            Start::Resume(manifest, checkpoint) => {
                self.choose_sources(checkpoint.next, progress);
                self.resume(&folder, manifest, checkpoint, checkpoint_every, progress)?
            }
            Start::JudgeAgain(manifest) => self.stored_facts(path, manifest, progress)?,
        };
        self.finish(facts, &folder, progress)
    }

    /// Takes over what belongs to the `earlier` run, and refuses claims that it cannot serve.
    fn choose_start(
        &mut self,
        path: &Path,
        earlier: Option<Manifest>,
        fresh: bool,
        progress: &dyn Progress,
    ) -> Result<Start> {
        let Some(mut manifest) = earlier else { return Ok(Start::Fresh) };
        if let Question::Sweep(question) = &manifest.question {
            // It is the same question, in the spelling that the tables already have.
            self.plan.question = question.clone();
        }
        self.adopt_stored_claims(path, progress)?;
        // The claims that were stored may rule boxes out.
        self.plan.choose_method(self.asked, &self.claims)?;
        if fresh || !manifest.has_work() {
            return Ok(Start::Fresh);
        }
        tallies::require(&self.plan, &self.claims, &manifest.tallies)?;
        let wanted = self.plan.method;
        self.plan.adopt_method(path, &manifest)?;
        let method_matters = !manifest.complete || self.plan.question.shard.is_some();
        if method_matters && self.plan.method != wanted {
            let began = manifest.method;
            progress.remark(&format!(
                "keeping to --method {began}, as this run began; --fresh starts anew"
            ));
        }
        match manifest.checkpoint.take() {
            Some(checkpoint) if !manifest.complete => {
                self.require_stored_claims(path, &manifest.tallies)?;
                Ok(Start::Resume(manifest, checkpoint))
            }
            _ => Ok(Start::JudgeAgain(manifest)),
        }
    }

    fn solve_all(
        &self,
        folder: &Folder,
        every: Duration,
        progress: &dyn Progress,
    ) -> Result<Facts> {
        let manifest = self.plan.manifest();
        folder.start(&manifest, progress)?;
        folder.keep_claims(self.claims.text.as_deref())?;
        let tallier = Tallier(self.claims.over(TableName::Dice).collect());
        let total =
            Total::new(&self.plan, OpenRun::create(folder, self, manifest)?, tallier.blank());
        solve(
            &Solver::new(&self.plan, self.methods, tallier, progress),
            Work::default(),
            total,
            every,
        )
    }

    /// Adds the checkpoint's results to nothing, and does the work that it left.
    fn resume(
        &self,
        folder: &Folder,
        manifest: Manifest,
        checkpoint: Checkpoint,
        every: Duration,
        progress: &dyn Progress,
    ) -> Result<Facts> {
        // A claim that is new has no tally to go on with. It is judged on the rows at the end.
        let tallier = self.tallied_claims(&manifest.tallies);
        let (ilp, tallies) = (manifest.ilp, tallier.select(&manifest.tallies));
        let (boxes, reused) = (manifest.timings.boxes, manifest.reused.clone());
        let run = OpenRun::resume(folder, self, manifest, &checkpoint, progress)?;
        folder.keep_claims(self.claims.text.as_deref())?;

        let Checkpoint { next, queue, subtotals, unjudged, .. } = checkpoint;
        let work = Work { queue, next };
        progress.remark(&format!("resuming after {}", self.describe(&work, &subtotals)));
        let mut total = Total::new(&self.plan, run, tallier.blank());
        let subtotals = subtotals.into_iter().collect();
        total.add(Results { subtotals, ilp, tallies, boxes, reused, rows: Vec::new() })?;
        let tallies = tallies::of_ranks(&self.plan, &tallier, unjudged, progress)?;
        total.add(Results { tallies, ..Results::default() })?;
        solve(&Solver::new(&self.plan, self.methods, tallier, progress), work, total, every)
    }

    /// Says how far a checkpoint has come.
    fn describe(&self, work: &Work, subtotals: &BTreeMap<usize, Subtotal>) -> String {
        match subtotals.first_key_value() {
            Some((&index, subtotal)) if subtotal.by_boxes => {
                format!("{} dice of {}", grouped(subtotal.dice()), self.plan.collectives[index])
            }
            _ => format!("{} dice", grouped(self.plan.share_of(0..work.next))),
        }
    }

    fn stored_facts(
        &self,
        path: &Path,
        manifest: Manifest,
        progress: &dyn Progress,
    ) -> Result<Facts> {
        let version = &manifest.version;
        progress.remark(&format!("reusing the rows that counterdice {version} made"));
        let published = checksums::confirm(path, &self.plan.question.fact_files(), progress)?;
        Ok(Facts { manifest, parts: Vec::new(), published })
    }

    fn tallied_claims(&self, tallies: &[Tally]) -> Tallier<'_> {
        Tallier(self.claims.iter().filter(|claim| claim.tally(tallies).is_some()).collect())
    }

    /// A run keeps the user's claims until it is given others.
    fn adopt_stored_claims(&mut self, path: &Path, progress: &dyn Progress) -> Result<()> {
        let Ok(stored) = std::fs::read_to_string(path.join(USER_CLAIMS)) else { return Ok(()) };
        match &self.claims.text {
            Some(given) if *given == stored => {}
            Some(_) => progress.remark("the claims given replace those stored in the run"),
            None => {
                progress.remark("judging the claims stored in the run as well");
                self.claims = UserClaims::stored(path, progress)?;
            }
        }
        Ok(())
    }

    /// Refuses to go on without a claim whose tally could never be made whole again.
    fn require_stored_claims(&self, path: &Path, tallies: &[Tally]) -> Result<()> {
        if self.plan.question.dice_file().is_some() {
            return Ok(());
        }
        let kept = self.tallied_claims(tallies).select(tallies);
        match UserClaims::stored(path, &Silent)?.untallied(&kept).next() {
            Some(claim) => Err(Error::Input(format!(
                "--claims: this unfinished run is judging claim `{}` on dice whose rows it does \
                 not keep; give that claim too, or delete {} to give it up",
                claim.written.id,
                path.join(USER_CLAIMS).display()
            ))),
            None => Ok(()),
        }
    }
}

/// Does the work, with a checkpoint at `every` interval and when a signal comes.
fn solve(solver: &Solver, work: Work, mut total: Total<OpenRun>, every: Duration) -> Result<Facts> {
    run_loop(solver, work, &mut total, every, |work, total| {
        if let Err(interruption) = solver.progress.keep_going() {
            total.save_checkpoint(work)?;
            total.tables.wait()?;
            return Err(interruption);
        }
        if total.tables.since_checkpoint() >= every {
            total.save_checkpoint(work)?;
        }
        Ok(())
    })?;
    total.close()
}
