//! `manifest.json`: what a run is, and how far it has come.

use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Checkpoint, Question};
use crate::base::{At, Error, Result};

pub(crate) const MANIFEST: &str = "manifest.json";
const FORMAT: u64 = 1;
const PROGRAM: &str = "counterdice";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u64,
    pub complete: bool,
    program: String,
    /// Of the program that made the rows.
    pub version: String,
    pub question: Question,
    pub timings: Timings,
    pub ilp: IlpCounts,
    /// The ids in `claims.csv`, since a later version may know more claims than this run lists.
    pub claims: Vec<String>,
    /// How the user's claims about single dice fared, for their rows may not be stored.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tallies: Vec<Tally>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checkpoint: Option<Checkpoint>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Timings {
    /// On the wall clock, summed over restarts and shards.
    pub seconds: f64,
    pub threads: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct IlpCounts {
    pub solved: u64,
    pub undecided: u64,
    pub wrong: u64,
}

impl std::ops::AddAssign for IlpCounts {
    fn add_assign(&mut self, more: Self) {
        self.solved += more.solved;
        self.undecided += more.undecided;
        self.wrong += more.wrong;
    }
}

/// The cases of one claim about dice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub when: Option<String>,
    pub holds: String,
    pub cases: u64,
    pub counterexample: Option<Counterexample>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Counterexample {
    /// In the whole sweep.
    pub rank: u64,
    pub text: String,
}

impl Tally {
    /// Adds the tallies of the same claims on other dice, earlier or later.
    pub fn absorb_each(tallies: &mut [Self], others: Vec<Self>) {
        for (tally, other) in tallies.iter_mut().zip(others) {
            tally.cases += other.cases;
            tally.counterexample =
                tally.counterexample.take().into_iter().chain(other.counterexample).min();
        }
    }
}

impl Manifest {
    pub fn new(question: Question) -> Self {
        Self {
            format: FORMAT,
            complete: false,
            program: PROGRAM.into(),
            version: env!("CARGO_PKG_VERSION").into(),
            question,
            timings: Timings { seconds: 0.0, threads: rayon::current_num_threads() },
            ilp: IlpCounts::default(),
            claims: Vec::new(),
            tallies: Vec::new(),
            checkpoint: None,
        }
    }

    /// The manifest of the run in `folder`, if a run is there.
    pub fn find(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(MANIFEST);
        let bytes = match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => bytes.at(&path)?,
        };
        let damaged = |error: serde_json::Error| Error::damaged(&path, None, error.to_string());
        let fields: serde_json::Value = match serde_json::from_slice(&bytes) {
            Err(error) if String::from_utf8_lossy(&bytes).contains(PROGRAM) => {
                return Err(damaged(error));
            }
            fields => fields.unwrap_or_default(),
        };
        if fields["program"] != PROGRAM {
            return Ok(None);
        }
        if let Some(format) = fields["format"].as_u64().filter(|&format| format != FORMAT) {
            return Err(Error::Input(format!(
                "{} has format {format}, and this version reads format {FORMAT}; upgrade counterdice",
                path.display()
            )));
        }
        serde_json::from_slice(&bytes).map(Some).map_err(damaged)
    }

    /// The manifest of a run that must be there, and finished.
    pub fn of_finished(folder: &Path) -> Result<Self> {
        let place = folder.display();
        match Self::find(folder)? {
            None => Err(Error::Input(format!(
                "{place} holds no run: it has no {MANIFEST} of counterdice"
            ))),
            Some(manifest) if manifest.complete => Ok(manifest),
            Some(Self { question, .. }) => Err(Error::Undecided(format!(
                "{place} is unfinished; to finish it, give `{question}` with that --out again"
            ))),
        }
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest is plain data") + "\n"
    }
}
