//! `manifest.json`: what a run is, and how far it has come.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::Path;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::checkpoint::{Checkpoint, Mark, Subtotal, Task};
use super::checksums::digest_of;
use super::{Ilp, MANIFEST, Question, Rows, SweepQuestion, Tally};
use crate::base::{At, Error, Result};
use crate::dice::Histogram;

const FORMAT: u64 = 2;
/// Dates the list of built-in claims. The first two editions came with the formats of their numbers.
pub const EDITION: u64 = 4;
const PROGRAM: &str = "counterdice";
const PLAIN_DATA: &str = "a manifest is plain data";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Manifest {
    /// The format in which the run was stored. It is always saved in the newest.
    pub format: u64,
    pub complete: bool,
    pub program: String,
    /// The version of the program that made the rows.
    pub version: String,
    pub question: Question,
    /// The tables do not depend on the method, but the dice of a shard do. Format 1 always lists.
    #[serde(default)]
    pub method: Method,
    /// The rule by which a shard's boxes were dealt, if it has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dealing: Option<u64>,
    pub timings: Timings,
    pub ilp: IlpCounts,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reused: Vec<Reused>,
    /// The ids in `claims.csv`.
    pub claims: Vec<String>,
    /// The run lists every built-in claim of this edition that its range touches.
    #[serde(default)]
    pub edition: u64,
    /// The digest of a `claims.toml` that is still in the language of version 0.3 and before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub old_claims: Option<String>,
    /// The digest of `claims.toml` as it was copied in, by which an edit shows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copied_claims: Option<String>,
    /// The digest of the claims that the shards of a merged run had.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub merged_claims: Option<String>,
    /// The tallies of the user's claims about single dice, as those may have no rows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tallies: Vec<Tally>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checkpoint: Option<Checkpoint>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seal: Option<String>,
}

/// How a sweep finds the advantages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Each collective gets whichever of the other two is quicker.
    Auto,
    #[default]
    List,
    Boxes,
}

impl Method {
    pub fn word(self) -> &'static str {
        ["auto", "list", "boxes"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Timings {
    /// The time on the wall clock, summed over restarts and shards.
    pub seconds: f64,
    pub threads: usize,
    /// The number of boxes that were split.
    #[serde(default)]
    pub boxes: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct IlpCounts {
    pub solved: u64,
    pub undecided: u64,
    pub wrong: u64,
}

/// What a sweep took from one other run, and so did not solve.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reused {
    pub from: String,
    /// The version of the program that made that run.
    pub version: String,
    pub collectives: u64,
    pub dice: u128,
    /// The ranks of those dice in this sweep, ascending.
    pub ranks: Vec<Range<u128>>,
}

impl Reused {
    /// Adds this to the record of its run among `all`. Its dice come after all that are recorded.
    pub fn add_to(self, all: &mut Vec<Self>) {
        let is_its_run = |own: &&mut Self| own.from == self.from && own.version == self.version;
        let Some(own) = all.iter_mut().find(is_its_run) else { return all.push(self) };
        own.collectives += self.collectives;
        own.dice += self.dice;
        for ranks in self.ranks {
            match own.ranks.last_mut() {
                Some(last) if last.end == ranks.start => last.end = ranks.end,
                _ => own.ranks.push(ranks),
            }
        }
    }

    pub fn contains(&self, rank: u128) -> bool {
        let passed = self.ranks.partition_point(|ranks| ranks.end <= rank);
        self.ranks.get(passed).is_some_and(|ranks| ranks.contains(&rank))
    }
}

impl Manifest {
    pub fn new(question: Question) -> Self {
        let (program, version) = (PROGRAM.into(), env!("CARGO_PKG_VERSION").into());
        let timings = Timings { threads: rayon::current_num_threads(), ..Timings::default() };
        let blank = Self { format: FORMAT, edition: EDITION, ..Self::default() };
        Self { program, version, question, timings, ..blank }
    }

    /// Rejects the manifest of the run in `folder`.
    pub fn damaged(folder: &Path, reason: impl ToString) -> Error {
        Error::damaged(&folder.join(MANIFEST), None, reason)
    }

    /// Rejects a run whose method cannot have answered its question.
    pub fn require_possible_method(&self, folder: &Path, question: &SweepQuestion) -> Result<()> {
        let needs_each_die = question.rows == Rows::All || question.ilp == Ilp::All;
        let reason = "its method counts by boxes, but its question needs each die";
        ensure!(self.method == Method::List || !needs_each_die, Self::damaged(folder, reason));
        Ok(())
    }

    /// Whether all its counterexamples were worded by today's edition.
    pub fn is_current(&self) -> bool {
        self.edition == EDITION && self.tallies.iter().all(|tally| tally.exact)
    }

    /// Reads the manifest of the run in `folder`, if a run is there.
    pub fn find(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(MANIFEST);
        let bytes = match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => bytes.at(&path)?,
        };
        let remedy = "restore the file, or delete the folder to start again";
        let damaged = |reason: &dyn Display| Self::damaged(folder, format!("{reason}; {remedy}"));
        let is_ours = || bytes.is_empty() || String::from_utf8_lossy(&bytes).contains(PROGRAM);
        let fields: Value = match serde_json::from_slice(&bytes) {
            Err(error) if is_ours() => return Err(damaged(&error)),
            fields => fields.unwrap_or_default(),
        };
        if fields["program"] != PROGRAM {
            return Ok(None);
        }
        let (seal, mut manifest) = match fields["format"].as_u64() {
            Some(FORMAT) => {
                let manifest: Self = serde_json::from_slice(&bytes).map_err(|it| damaged(&it))?;
                (manifest.expected_seal(), manifest)
            }
            Some(1) => {
                (Some(seal_of_format_1(&fields)), upgrade(fields).map_err(|it| damaged(&it))?)
            }
            Some(format) if format > FORMAT => return Err(Error::newer(&path, format, FORMAT)),
            _ => return Err(damaged(&"it has no format that was ever released")),
        };
        let is_sound = manifest.seal == seal || manifest.seal.is_none() && manifest.format == 1;
        ensure!(is_sound, damaged(&"a tally or its checkpoint differs from its seal"));
        if manifest.edition == 0 {
            manifest.edition = manifest.format;
        }
        Ok(Some(manifest))
    }

    /// Reads the manifest of a run that must be there.
    pub fn read(folder: &Path) -> Result<Self> {
        let cause = format!("holds no run: it has no {MANIFEST} of counterdice");
        Self::find(folder)?.ok_or_else(|| Error::Input(format!("{} {cause}", folder.display())))
    }

    /// Reads the manifest of a run that must be there, and finished.
    pub fn of_finished(folder: &Path) -> Result<Self> {
        let manifest = Self::read(folder)?;
        if !manifest.complete {
            let (place, question) = (folder.display(), &manifest.question);
            let remedy = format!("to finish it, give `{question}` with that --out again");
            let reuse = ", or take its finished collectives into a smaller sweep with --reuse";
            let meanwhile = if question.is_whole_sweep() { reuse } else { "" };
            bail!(Undecided, "{place} is unfinished; {remedy}{meanwhile}");
        }
        Ok(manifest)
    }

    pub(super) fn into_json(mut self) -> String {
        self.format = FORMAT;
        self.seal = self.expected_seal();
        serde_json::to_string_pretty(&self).expect(PLAIN_DATA) + "\n"
    }

    /// Digests the fields whose numbers reach the tables, as `SHA256SUMS` does not cover them.
    fn expected_seal(&self) -> Option<String> {
        let sealed = serde_json::to_vec(&(&self.tallies, &self.checkpoint)).expect(PLAIN_DATA);
        (!self.tallies.is_empty() || self.checkpoint.is_some()).then(|| digest_of(&sealed))
    }
}

/// Its `bookmark` into the closing pass is not read, as that pass simply starts again.
#[derive(Deserialize)]
struct OldCheckpoint {
    next: u64,
    parts: BTreeMap<String, Mark>,
    histogram: OpenHistogram,
    /// The ranks and advantages of the dice that the ILP had yet to solve.
    owed: Vec<(u64, u32)>,
    #[serde(default)]
    unjudged: Vec<Range<u64>>,
}

/// The advantages so far of the collective at this place in the sweep.
#[derive(Deserialize)]
struct OpenHistogram {
    collective: usize,
    dice: Histogram,
}

/// The seal that the `fields` of a manifest should have.
fn seal_of_format_1(fields: &Value) -> String {
    let mut sealed = json!([fields["tallies"], fields["checkpoint"]]);
    sealed.sort_all_objects();
    digest_of(sealed.to_string().as_bytes())
}

/// Reads a manifest of format 1, of which only the checkpoint differs from today's.
fn upgrade(mut fields: Value) -> serde_json::Result<Manifest> {
    let old: Option<OldCheckpoint> = serde_json::from_value(fields["checkpoint"].take())?;
    let checkpoint = old.map(|OldCheckpoint { next, parts, histogram: open, owed, unjudged }| {
        let mut subtotals = BTreeMap::<_, Subtotal>::new();
        if !open.dice.is_empty() {
            subtotals.entry(open.collective).or_default().histogram = open.dice;
        }
        let task = |(rank, advantage): (u64, u32)| Task::Ilp { rank: rank.into(), advantage };
        let queue = owed.into_iter().map(task).collect();

        Checkpoint { next: next.into(), queue, subtotals, parts, unjudged }
    });
    Ok(Manifest { checkpoint, ..serde_json::from_value(fields)? })
}
