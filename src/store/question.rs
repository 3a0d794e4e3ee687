//! What a run was asked. The tables' bytes depend on this alone.

use serde::{Deserialize, Serialize};

use super::{
    AdvantageRow, CERTIFICATE, ClaimRow, CollectiveRow, DICE_GZ, DiceRow, FacesRow, Row, SMT,
    UnbeatableRow,
};
use crate::base::{Error, Result};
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
    /// So many evenly spaced dice and every unbeatable one, or with 0 none at all.
    #[serde(untagged)]
    Sample(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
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
            Self::Sweep(sweep) => {
                [&sweep.fact_files()[..], &[CollectiveRow::FILE, ClaimRow::FILE]].concat()
            }
            Self::Classify(ClassifyQuestion { rows: Rows::None, .. }) => {
                vec![FacesRow::FILE, ClaimRow::FILE]
            }
            Self::Classify(_) => vec![FacesRow::FILE, UnbeatableRow::FILE, ClaimRow::FILE],
            Self::Prove => vec![CERTIFICATE, SMT, ClaimRow::FILE],
        };
        files.sort_unstable();
        files
    }
}

impl ClassifyQuestion {
    /// The numbers of faces, if the question is within the limits.
    pub fn faces(&self) -> Result<Values> {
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
        (self.rows == Rows::All).then_some(if self.compress { DICE_GZ } else { DiceRow::FILE })
    }

    /// The tables that hold what was computed. The others follow from these.
    pub fn fact_files(&self) -> Vec<&'static str> {
        [AdvantageRow::FILE, UnbeatableRow::FILE].into_iter().chain(self.dice_file()).collect()
    }
}
