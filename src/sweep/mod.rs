//! The commands that make runs. A sweep goes from question to plan, blocks, rows, claims and tables.

mod block;
mod classify;
mod crosscheck;
mod estimate;
mod journal;
mod merge;
mod prove;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use self::block::Solver;
pub(crate) use self::classify::classify;
pub(crate) use self::estimate::Estimate;
use self::journal::Journal;
pub(crate) use self::merge::merge;
pub(crate) use self::prove::store_proof;
use crate::base::{Progress, Result, grouped, in_order};
use crate::check::{self, Summary, UserClaims};
use crate::claims::{Classification, PUBLISHED, Ruling};
use crate::dice::Walk;
use crate::solve::tuned::{Answers, Tuned, Want};
use crate::table::run::checksums::{self, Checksums};
use crate::table::run::{
    ADVANTAGES, CLAIMS, COLLECTIVES, Folder, Manifest, Part, Plan, Question, UNBEATABLE,
    USER_CLAIMS,
};

/// Solving pauses for the integer linear program once it is owed this many dice.
const MOST_OWED: usize = 2000;

/// As [`Tuned::solve`].
type Solve = fn(&mut Walk, usize, Want) -> Answers;

/// The two things that a sweep plays against each other.
#[derive(Clone, Copy)]
pub(crate) struct Methods {
    pub solve: Solve,
    pub classification: Classification,
}

impl Default for Methods {
    fn default() -> Self {
        Self {
            solve: |walk, count, want| Tuned::detect().solve(walk, count, want),
            classification: PUBLISHED,
        }
    }
}

pub(crate) struct Sweep {
    pub plan: Plan,
    pub claims: UserClaims,
    pub methods: Methods,
}

pub(crate) struct Finished {
    pub folder: PathBuf,
    pub plan: Plan,
    pub manifest: Manifest,
    /// None for a shard.
    pub summary: Option<Summary>,
}

impl Sweep {
    pub fn question(&self) -> Question {
        Question::Sweep(self.plan.question.clone())
    }

    /// Starts the run in `path`, resumes it, or reuses its rows.
    pub fn run(
        mut self,
        path: &Path,
        fresh: bool,
        checkpoint_every: Duration,
        progress: &dyn Progress,
    ) -> Result<Finished> {
        self.claims.rehearse(&self.plan)?;
        if fresh
            || !Folder::inspect(path, &self.question())?.is_some_and(|manifest| manifest.complete)
        {
            self.require_room(path)?;
        }
        let (folder, earlier) = Folder::open(path, &self.question())?;
        if let Some(Manifest { question: Question::Sweep(question), .. }) = &earlier {
            // The same question, in the spelling that the tables already have.
            self.plan.question = question.clone();
            self.adopt_stored_claims(path, progress)?;
        }
        let has_work = |manifest: &Manifest| manifest.complete || manifest.checkpoint.is_some();
        let earlier = earlier.filter(|manifest| !fresh && has_work(manifest));
        if let Some(manifest) = &earlier {
            check::require_tallies(&self.plan, &self.claims, &manifest.tallies)?;
        }

        if let Some(mut manifest) = earlier.clone().filter(|manifest| manifest.complete) {
            let version = &manifest.version;
            progress.remark(&format!(
                "reusing the rows that counterdice {version} made; --fresh recomputes them"
            ));
            let checksums = checksums::confirm(path, &self.plan.question.fact_files(), progress)?;
            manifest.tallies =
                check::Examiner::continuing(PUBLISHED, &self.claims, &manifest.tallies).1;
            return self.finish(&folder, manifest, Vec::new(), checksums, progress);
        }
        let (examiner, journal) =
            Journal::open(&folder, &self, earlier, checkpoint_every, progress)?;
        let (manifest, parts) = self.solve(&Solver::new(&self, examiner), journal, progress)?;
        self.finish(&folder, manifest, parts, Checksums::new(), progress)
    }

    /// A run keeps the user's claims until it is given others.
    fn adopt_stored_claims(&mut self, path: &Path, progress: &dyn Progress) -> Result<()> {
        let Ok(stored) = std::fs::read_to_string(path.join(USER_CLAIMS)) else { return Ok(()) };
        match &self.claims.text {
            Some(given) if *given == stored => {}
            Some(_) => progress.remark("the claims given replace those stored in the run"),
            None => {
                progress.remark("judging the claims stored in the run as well");
                self.claims = UserClaims::stored(path)?;
            }
        }
        Ok(())
    }

    /// Takes turns between solving blocks and showing dice to the integer linear program. Those go
    /// one die at a time, so that its time-outs never hold a checkpoint up for long.
    fn solve(
        &self,
        solver: &Solver,
        mut journal: Journal,
        progress: &dyn Progress,
    ) -> Result<(Manifest, Vec<Part>)> {
        let done = self.plan.share_before(journal.next).saturating_sub(journal.owed.len() as u64);
        if done > 0 {
            progress.remark(&format!("resuming after {} dice", grouped(done)));
        }
        progress.stage("dice", done, self.plan.share());
        let unsignalled = || progress.signal().is_none();
        loop {
            let owed = journal.owed.clone().into_iter().take_while(|_| unsignalled());
            in_order(
                256,
                owed,
                |owed| crosscheck::second_opinion(&self.plan, owed, crosscheck::TIME_LIMIT),
                |opinion| {
                    opinion.count(&mut journal.manifest.ilp, progress);
                    journal.owed.pop_front();
                    journal.checkpoint_if_due()
                },
            )?;
            if let Err(interruption) = progress.keep_going() {
                return journal.checkpoint_now().and(Err(interruption));
            }
            if self.plan.share_before(journal.next) == self.plan.share() {
                return journal.close(&self.plan);
            }
            let owed = AtomicUsize::new(0);
            let blocks = solver
                .blocks(journal.next)
                .take_while(|_| unsignalled() && owed.load(Relaxed) < MOST_OWED);
            in_order(
                16,
                blocks,
                |block| solver.solve(&block),
                |solved| {
                    owed.fetch_add(solved.owed.len(), Relaxed);
                    progress.advance((solved.dice - solved.owed.len()) as u64);
                    journal.enter(&self.plan, solved)
                },
            )?;
        }
    }

    /// Judges the facts, which are in `parts` or already published with `checksums`.
    fn finish(
        self,
        folder: &Folder,
        mut manifest: Manifest,
        mut parts: Vec<Part>,
        checksums: Checksums,
        progress: &dyn Progress,
    ) -> Result<Finished> {
        let Self { plan, claims, methods } = self;
        let path = |name| {
            parts
                .iter()
                .find(|part| part.name == name)
                .map_or(folder.path().join(name), |part| part.path.clone())
        };
        if let Some(dice) = plan.question.dice_file() {
            check::complete_tallies(&plan, &path(dice), &claims, &mut manifest.tallies, progress)?;
        }
        let mut summary = None;
        if plan.question.shard.is_none() {
            let facts = [ADVANTAGES.file, UNBEATABLE.file].map(path);
            let mut collectives = folder.create(COLLECTIVES.file)?;
            let (facts, tallied) = ([&*facts[0], &*facts[1]], (&claims, &manifest.tallies[..]));
            let summary = summary.insert(check::summarise(
                &plan,
                facts,
                methods.classification,
                tallied,
                &mut collectives,
                progress,
            )?);
            parts.extend([
                collectives,
                record_verdicts(folder, &mut manifest, &mut summary.rulings)?,
            ]);
        }
        folder.keep_claims(claims.text.as_deref())?;
        folder.publish(&mut manifest, parts, checksums)?;
        Ok(Finished { folder: folder.path().to_owned(), plan, manifest, summary })
    }
}

/// Sorts the rulings into `claims.csv`, and lists them in the manifest.
fn record_verdicts(
    folder: &Folder,
    manifest: &mut Manifest,
    rulings: &mut [Ruling],
) -> Result<Part> {
    let mut part = folder.create(CLAIMS.file)?;
    check::write_claims(rulings, &mut part)?;
    manifest.claims = rulings.iter().map(|ruling| ruling.id.clone()).collect();
    Ok(part)
}

/// A run so short that it is simply made again. An earlier one stays whole until this one is ready.
fn in_one_go<T>(
    question: Question,
    path: &Path,
    make: impl FnOnce(&Folder) -> Result<(Vec<Part>, Vec<Ruling>, T)>,
) -> Result<T> {
    let began = Instant::now();
    let (folder, earlier) = Folder::open(path, &question)?;
    let mut manifest = Manifest::new(question);
    if earlier.is_none() {
        folder.start(&manifest)?;
    }
    let (mut parts, mut rulings, result) = make(&folder)?;
    parts.push(record_verdicts(&folder, &mut manifest, &mut rulings)?);
    manifest.timings.seconds = began.elapsed().as_secs_f64();
    folder.publish(&mut manifest, parts, Checksums::new()).map(|()| result)
}
