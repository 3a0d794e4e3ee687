//! The contents of `certificate.json`.

use serde::{Deserialize, Serialize};

pub(crate) const FORMAT: u64 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Certificate {
    pub format: u64,
    /// There is one price for each family but the two-faced dice, in order.
    pub prices: Vec<Price>,
    /// There is one proof for each obligation, in order.
    pub proofs: Vec<Proof>,
}

/// Splits the gain of each shift into a price that is the same for all shifts, and a constant.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Price {
    /// The price is the sum of the counts times these.
    pub per_count: Vec<i64>,
    /// What a shift upwards from each position gains beyond the price.
    pub excess: Vec<i64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Proof {
    pub case: String,
    pub tree: Tree,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Tree {
    /// Conditions by their place among those known here, each with its factor.
    Multipliers(Vec<(usize, i64)>),
    Cases {
        step: Step,
        branches: Vec<Tree>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Step {
    /// An unknown is below this integer, or it is not.
    Split { unknown: usize, at_least: i64 },
    /// These faces, each from one position to another, cannot move or do not win.
    Move(Vec<(usize, usize)>),
    /// The sequence is not in the family at this place in the list.
    Family(usize),
}

impl Certificate {
    /// Writes JSON with a line for each case.
    pub fn to_json(&self) -> String {
        fn lines(items: &[impl Serialize]) -> String {
            let lines = items.iter().map(|item| serde_json::to_string(item).expect("plain data"));
            lines.collect::<Vec<_>>().join(",\n")
        }
        format!(
            "{{\"format\": {},\n\"prices\": [\n{}\n],\n\"proofs\": [\n{}\n]}}\n",
            self.format,
            lines(&self.prices),
            lines(&self.proofs)
        )
    }
}

impl Tree {
    pub fn steps(&self) -> Vec<&Step> {
        match self {
            Self::Multipliers(_) => Vec::new(),
            Self::Cases { step, branches } => {
                [step].into_iter().chain(branches.iter().flat_map(Self::steps)).collect()
            }
        }
    }
}
