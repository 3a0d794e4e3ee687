//! `manifest.json`: what a run is, and how far it has come.

use std::fmt::Display;
use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::checksums::digest_of;
use super::{Checkpoint, Question};
use crate::base::{At, Error, Result};

pub(crate) const MANIFEST: &str = "manifest.json";
const FORMAT: u64 = 1;
const PROGRAM: &str = "counterdice";
const VERSION: &str = env!("CARGO_PKG_VERSION");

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
            version: VERSION.into(),
            question,
            timings: Timings { seconds: 0.0, threads: rayon::current_num_threads() },
            ilp: IlpCounts::default(),
            claims: Vec::new(),
            tallies: Vec::new(),
            checkpoint: None,
        }
    }

    pub fn is_of_this_version(&self) -> bool {
        self.version == VERSION
    }

    /// The manifest of the run in `folder`, if a run is there.
    pub fn find(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(MANIFEST);
        let bytes = match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => bytes.at(&path)?,
        };
        let damaged = |reason: &dyn Display| {
            let reason = format!("{reason}; restore the file, or delete the folder to start again");
            Error::damaged(&path, None, reason)
        };
        let fields: Value = match serde_json::from_slice(&bytes) {
            Err(error) if bytes.is_empty() || String::from_utf8_lossy(&bytes).contains(PROGRAM) => {
                return Err(damaged(&error));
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
        if fields["seal"].is_string() && fields["seal"].as_str() != seal(&fields).as_deref() {
            return Err(damaged(&"its tallies or its checkpoint differ from its seal"));
        }
        serde_json::from_slice(&bytes).map(Some).map_err(|error| damaged(&error))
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
        #[derive(Serialize)]
        struct Sealed<'a> {
            #[serde(flatten)]
            manifest: &'a Manifest,
            #[serde(skip_serializing_if = "Option::is_none")]
            seal: Option<String>,
        }
        let sealed = Sealed { manifest: self, seal: seal(&json!(self)) };
        serde_json::to_string_pretty(&sealed).expect("a manifest is plain data") + "\n"
    }
}

/// A digest of the fields whose numbers reach the tables, as `SHA256SUMS` does not cover them.
fn seal(fields: &Value) -> Option<String> {
    let mut sealed = json!([fields["tallies"], fields["checkpoint"]]);
    sealed.sort_all_objects();
    (sealed != json!([null, null])).then(|| digest_of(sealed.to_string().as_bytes()))
}
