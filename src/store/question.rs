//! What a run was asked, and how the command line spells that. The tables' bytes depend on this alone.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::checksums::digest_of;
use super::rows::*;
use super::{CERTIFICATE, DICE_GZ, SMT};
use crate::base::Result;
use crate::dice::MAX_FACES;
use crate::input::{Selection, Values};

/// The length at which a folder's name is cut off, to end in a digest.
const LONGEST_NAME: usize = 120;

/// A question displays as its command line, without the flags that have their default value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum Question {
    Sweep(SweepQuestion),
    Classify(ClassifyQuestion),
    #[default]
    Prove,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SweepQuestion {
    #[serde(flatten)]
    pub selection: Selection,
    pub rows: Rows,
    pub ilp: Ilp,
    pub compress: bool,
    pub shard: Option<Shard>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassifyQuestion {
    pub faces: String,
    pub min_face: i64,
    pub rows: Rows,
}

/// Which dice get a row of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rows {
    All,
    Unbeatable,
    None,
}

/// Which dice the integer linear program solves as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ilp {
    All,
    /// So many evenly spaced dice and every unbeatable one, or with 0 none at all.
    #[serde(untagged)]
    Sample(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub of: u64,
}

impl Shard {
    /// The size of Slurm's job arrays, unless a site raises it.
    pub const MAX: u64 = 1000;

    pub fn is_valid(self) -> bool {
        self.index < self.of && self.of <= Self::MAX
    }

    /// Shards take turns at stripes of this many dice of a sweep. Stored shards depend on the rule.
    pub fn stripe(self, dice: u128) -> u128 {
        (dice / (256 * u128::from(self.of))).clamp(1, 1 << 16)
    }

    /// Whether the die of this rank is in one of the shard's stripes.
    pub fn owns(self, rank: u128, stripe: u128) -> bool {
        rank / stripe % u128::from(self.of) == self.index.into()
    }
}

impl Question {
    /// The files that a finished run has checksums for, in the order of their names.
    pub fn files(&self) -> Vec<&'static str> {
        let mut files = match self {
            Self::Sweep(sweep) if sweep.shard.is_some() => sweep.fact_files(),
            Self::Sweep(it) => {
                [it.fact_files(), vec![CollectiveRow::FILE, ClaimRow::FILE]].concat()
            }
            Self::Classify(it) if it.rows == Rows::None => vec![FacesRow::FILE, ClaimRow::FILE],
            Self::Classify(_) => vec![FacesRow::FILE, UnbeatableRow::FILE, ClaimRow::FILE],
            Self::Prove => vec![CERTIFICATE, SMT, ClaimRow::FILE],
        };
        files.sort_unstable();
        files
    }

    pub fn shard(&self) -> Option<Shard> {
        if let Self::Sweep(sweep) = self { sweep.shard } else { None }
    }

    pub fn is_whole_sweep(&self) -> bool {
        matches!(self, Self::Sweep(sweep) if sweep.shard.is_none())
    }

    /// Whether both ask the same, however their ranges are spelled.
    pub fn means(&self, other: &Self) -> bool {
        let (Self::Sweep(own), Self::Sweep(other)) = (self, other) else { return self == other };
        let collectives = |it: &SweepQuestion| Some(it.selection.expand().ok()?.collectives);
        let flags = |it: &SweepQuestion| (it.rows, it.ilp, it.compress, it.shard);
        flags(own) == flags(other)
            && (own.selection == other.selection || collectives(own) == collectives(other))
    }

    /// Names a folder under `runs/` after the question.
    pub fn default_folder(&self) -> PathBuf {
        let spelled = self.to_string();
        let name = spelled.replace(" --", "_").replace(" -", " minus").replace("..", "to");
        let name = name.replace(' ', "-").replace('/', "of");
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-,".contains(c);
        let mut plain: String = name.chars().filter(|&c| is_plain(c)).take(LONGEST_NAME).collect();
        if plain != name {
            plain = format!("{plain}_{}", &digest_of(spelled.as_bytes())[..8]);
        }
        PathBuf::from("runs").join(plain)
    }
}

impl ClassifyQuestion {
    /// The numbers of faces, if the question is within the limits.
    pub fn faces(&self) -> Result<Values> {
        let is_within = self.min_face.unsigned_abs() <= 10_u64.pow(12);
        ensure!(is_within, Limit, "--min-face must lie within ±10^12 here");
        Values::parse("--faces", &self.faces, 3, MAX_FACES as i64)
    }

    pub fn range(&self) -> String {
        format!("faces {}; every sum; min_face {}", self.faces, self.min_face)
    }
}

impl SweepQuestion {
    pub const DEFAULT_ILP: Ilp = Ilp::Sample(20_000);

    pub fn dice_file(&self) -> Option<&'static str> {
        (self.rows == Rows::All).then_some(if self.compress { DICE_GZ } else { DiceRow::FILE })
    }

    /// The tables that hold what was computed. The others follow from these.
    pub fn fact_files(&self) -> Vec<&'static str> {
        [AdvantageRow::FILE, UnbeatableRow::FILE].into_iter().chain(self.dice_file()).collect()
    }
}

impl Display for Question {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sweep(sweep) => sweep.fmt(out),
            Self::Classify(ClassifyQuestion { faces, min_face, rows }) => {
                let floor = (*min_face != 0).then(|| format!(" --min-face {min_face}"));
                let rows = if *rows == Rows::None { " --rows none" } else { "" };
                write!(out, "classify --faces {faces}{}{rows}", floor.unwrap_or_default())
            }
            Self::Prove => out.write_str("prove"),
        }
    }
}

impl Display for SweepQuestion {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { selection: Selection { faces, sum, min_face, max_face }, ilp, .. } = self;
        let flags = [
            (min_face != "0").then(|| format!(" --min-face {min_face}")),
            max_face.as_ref().map(|max_face| format!(" --max-face {max_face}")),
            (self.rows == Rows::Unbeatable).then(|| " --rows unbeatable".into()),
            (*ilp != Self::DEFAULT_ILP).then(|| format!(" --ilp {ilp}")),
            self.compress.then(|| " --compress".into()),
            self.shard.map(|shard| format!(" --shard {shard}")),
        ];
        let flags: String = flags.into_iter().flatten().collect();
        write!(out, "sweep --faces {faces} --sum {sum}{flags}")
    }
}

impl Display for Ilp {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Self::Sample(dice) = self { dice.fmt(out) } else { out.write_str("all") }
    }
}

impl Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.of)
    }
}

impl FromStr for Ilp {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sample = text.parse().map(Self::Sample).map_err(|_| "give a number of dice, or `all`");
        if text == "all" { Ok(Self::All) } else { sample }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |(index, of): (&str, &str)| Some((index.parse().ok()?, of.parse().ok()?));
        let shard = text.split_once('/').and_then(parse).map(|(index, of)| Self { index, of });
        let remedy = format!("give I/K with 0 <= I < K <= {}, such as 0/16", Self::MAX);
        shard.filter(|shard| shard.is_valid()).ok_or(remedy)
    }
}
