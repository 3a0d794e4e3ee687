//! The commands that make runs. A sweep goes from question to plan, blocks, rows, claims and tables.

mod block;
mod checkpoints;
mod claims;
mod classify;
mod crosscheck;
mod estimate;
mod finish;
mod journal;
mod merge;
mod plan;
mod prove;
#[cfg(test)]
mod tests;
mod turns;

use std::path::Path;
use std::time::{Duration, Instant};

use self::block::Solver;
pub(crate) use self::claims::{Depth, judge_claims};
pub(crate) use self::classify::classify;
pub(crate) use self::estimate::Estimate;
pub(crate) use self::finish::Finished;
use self::finish::{Gathered, record_verdicts};
use self::journal::Journal;
pub(crate) use self::merge::merge;
pub(crate) use self::plan::{Block, Piece, Plan};
pub(crate) use self::prove::store_proof;
use self::turns::Turns;
use crate::base::{Error, Progress, Result};
use crate::check::{self, UserClaims};
use crate::claims::{Classification, PUBLISHED, Ruling};
use crate::dice::Walk;
use crate::solve::tuned::{Answers, Tuned, Want};
use crate::store::checksums::{self, Checksums};
use crate::store::{Folder, Manifest, Part, Question, Tally, USER_CLAIMS};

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
            if !manifest.complete && self.plan.question.dice_file().is_none() {
                self.require_stored_claims(path, &manifest.tallies)?;
            }
        }

        if let Some(manifest) = earlier.clone().filter(|manifest| manifest.complete) {
            let version = &manifest.version;
            progress.remark(&format!(
                "reusing the rows that counterdice {version} made; --fresh recomputes them"
            ));
            let published = checksums::confirm(path, &self.plan.question.fact_files(), progress)?;
            let gathered = Gathered { manifest, parts: Vec::new(), published, checkpoints: None };
            return gathered.finish(self, &folder, progress);
        }
        let (examiner, journal) =
            Journal::open(&folder, &self, earlier, checkpoint_every, progress)?;
        let gathered = Turns::take_all(&Solver::new(&self, examiner), journal, progress)?;
        gathered.finish(self, &folder, progress)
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

    /// Refuses to go on without a claim whose tally could never be made whole again.
    fn require_stored_claims(&self, path: &Path, tallies: &[Tally]) -> Result<()> {
        let (stored, kept) = (UserClaims::stored(path)?, self.claims.own_tallies(tallies));
        match stored.untallied(&kept).next() {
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

/// A run so short that it is simply made again.
fn in_one_go<T>(
    question: Question,
    path: &Path,
    make: impl FnOnce(&Folder) -> Result<(Vec<Part>, Vec<Ruling>, T)>,
) -> Result<T> {
    let began = Instant::now();
    let mut manifest = Manifest::new(question);
    let folder = Folder::open_to_replace(path, &manifest)?;
    let (mut parts, mut rulings, result) = make(&folder)?;
    parts.push(record_verdicts(&folder, &mut manifest, &mut rulings)?);
    manifest.timings.seconds = began.elapsed().as_secs_f64();
    folder.publish(&mut manifest, parts, Checksums::new()).map(|()| result)
}
