//! What a run was asked. The tables' bytes depend on this alone.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::checksums::digest_of;
use super::rows::{
    ADVANTAGES, CERTIFICATE, CLAIMS, COLLECTIVES, DICE, DICE_GZ, FACES, SMT, UNBEATABLE,
};
use crate::base::Error;
use crate::dice::MAX_FACES;
use crate::input::{Selection, Values};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
pub(crate) enum Question {
    Sweep(SweepQuestion),
    Classify(ClassifyQuestion),
    Prove,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SweepQuestion {
    #[serde(flatten)]
    pub selection: Selection,
    pub rows: Rows,
    pub ilp: Ilp,
    pub compress: bool,
    pub shard: Option<Shard>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ClassifyQuestion {
    pub faces: String,
    pub min_face: i64,
    pub rows: Rows,
}

/// Which dice get a row of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Rows {
    All,
    Unbeatable,
    None,
}

/// Which dice the integer linear program solves as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ilp {
    All,
    /// This many, evenly spaced, and every unbeatable one. With 0, none at all.
    #[serde(untagged)]
    Sample(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: u64,
    pub of: u64,
}

impl Shard {
    /// A merge holds a file of each shard open, and 1,024 open files is a common limit.
    pub const MAX: u64 = 1000;

    pub fn is_valid(self) -> bool {
        self.index < self.of && self.of <= Self::MAX
    }
}

impl Question {
    /// The files that a finished run has checksums for, in the order of their names.
    pub fn files(&self) -> Vec<&'static str> {
        let mut files = match self {
            Self::Sweep(sweep) if sweep.shard.is_some() => sweep.fact_files(),
            Self::Sweep(sweep) => {
                [&sweep.fact_files()[..], &[COLLECTIVES.file, CLAIMS.file]].concat()
            }
            Self::Classify(ClassifyQuestion { rows: Rows::None, .. }) => {
                vec![FACES.file, CLAIMS.file]
            }
            Self::Classify(_) => vec![FACES.file, UNBEATABLE.file, CLAIMS.file],
            Self::Prove => vec![CERTIFICATE, SMT, CLAIMS.file],
        };
        files.sort_unstable();
        files
    }

    /// Whether both ask the same, however their ranges are spelled.
    pub fn means(&self, other: &Self) -> bool {
        let (Self::Sweep(own), Self::Sweep(other)) = (self, other) else { return self == other };
        let collectives =
            |sweep: &SweepQuestion| sweep.selection.expand().ok().map(|all| all.collectives);
        (own.rows, own.ilp, own.compress, own.shard)
            == (other.rows, other.ilp, other.compress, other.shard)
            && (own.selection == other.selection || collectives(own) == collectives(other))
    }

    /// A folder under `runs/` that is named after the question.
    pub fn default_folder(&self) -> PathBuf {
        let spelled = self.to_string();
        let name = spelled.replace(" --", "_").replace(" -", " minus").replace("..", "to");
        let name = name.replace(' ', "-").replace('/', "of");
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-,".contains(c);
        let mut plain: String = name.chars().filter(|&c| is_plain(c)).take(120).collect();
        if plain != name {
            plain = format!("{plain}_{}", &digest_of(spelled.as_bytes())[..8]);
        }
        PathBuf::from("runs").join(plain)
    }
}

impl ClassifyQuestion {
    /// The numbers of faces, if the question is within the limits.
    pub fn faces(&self) -> crate::base::Result<Values> {
        if self.min_face.unsigned_abs() > 10_u64.pow(12) {
            return Err(Error::Limit("--min-face must lie within ±10^12 here".into()));
        }
        Values::parse("--faces", &self.faces, 3, MAX_FACES as i64)
    }

    pub fn range(&self) -> String {
        format!("faces {}; every sum; min_face {}", self.faces, self.min_face)
    }
}

impl SweepQuestion {
    pub const DEFAULT_ILP: Ilp = Ilp::Sample(20_000);

    pub fn dice_file(&self) -> Option<&'static str> {
        (self.rows == Rows::All).then_some(if self.compress { DICE_GZ } else { DICE.file })
    }

    /// The tables that hold what was computed. The others follow from these.
    pub fn fact_files(&self) -> Vec<&'static str> {
        [ADVANTAGES.file, UNBEATABLE.file].into_iter().chain(self.dice_file()).collect()
    }
}

/// As a command line, without the flags that have their default value.
impl Display for Question {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let flags = match self {
            Self::Sweep(SweepQuestion { selection, rows, ilp, compress, shard }) => vec![
                Some(format!("sweep --faces {} --sum {}", selection.faces, selection.sum)),
                (selection.min_face != "0").then(|| format!(" --min-face {}", selection.min_face)),
                selection.max_face.as_ref().map(|max_face| format!(" --max-face {max_face}")),
                (*rows == Rows::Unbeatable).then(|| " --rows unbeatable".into()),
                (*ilp != SweepQuestion::DEFAULT_ILP).then(|| format!(" --ilp {ilp}")),
                compress.then(|| " --compress".into()),
                shard.map(|shard| format!(" --shard {shard}")),
            ],
            Self::Classify(ClassifyQuestion { faces, min_face, rows }) => vec![
                Some(format!("classify --faces {faces}")),
                (*min_face != 0).then(|| format!(" --min-face {min_face}")),
                (*rows == Rows::None).then(|| " --rows none".into()),
            ],
            Self::Prove => vec![Some("prove".into())],
        };
        flags.iter().flatten().try_for_each(|flag| out.write_str(flag))
    }
}

impl Display for Ilp {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::All => out.write_str("all"),
            Self::Sample(dice) => dice.fmt(out),
        }
    }
}

impl FromStr for Ilp {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sample =
            || text.parse().map(Self::Sample).map_err(|_| "give a number of dice, or `all`");
        if text == "all" { Ok(Self::All) } else { sample() }
    }
}

impl Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.of)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let shard = |(index, of): (&str, &str)| {
            Some(Self { index: index.parse().ok()?, of: of.parse().ok()? })
        };
        let expected = || format!("give I/K with 0 <= I < K <= {}, such as 0/16", Self::MAX);
        text.split_once('/').and_then(shard).filter(|shard| shard.is_valid()).ok_or_else(expected)
    }
}
