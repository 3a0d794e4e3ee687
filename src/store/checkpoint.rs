//! Where an unfinished sweep goes on. It is kept in the manifest.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Mark;
use crate::run::Plan;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    /// The rank in the whole sweep before which all dice are solved.
    pub next: u64,
    /// How much of each table is safely on disk.
    pub parts: BTreeMap<String, Mark>,
    pub histogram: OpenHistogram,
    /// The rank and advantage of solved dice that the integer linear program has yet to see.
    pub owed: VecDeque<(u64, u32)>,
    /// The ranks of solved dice on which the user's claims have yet to be judged.
    #[serde(default, skip_serializing_if = "Ranks::is_empty")]
    pub unjudged: Ranks,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bookmark: Option<Bookmark>,
}

/// The advantages so far of the collective in hand.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct OpenHistogram {
    /// Its place among the sweep's collectives.
    pub collective: usize,
    pub dice: BTreeMap<u32, u64>,
}

/// A queue of ranks, most of them consecutive.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ranks(VecDeque<Range<u64>>);

/// How far the verdicts have come, once all dice are solved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    /// A digest of the program's version and all claims. Under any others the verdicts start again.
    pub basis: String,
    /// The rows so far of `collectives.csv`, `advantages.csv` and `unbeatable.csv`.
    pub collectives: usize,
    pub advantages: u64,
    pub unbeatable: u64,
    /// The rows of `unbeatable.csv` on which the user's claims have been judged.
    pub claimed: u64,
    /// The collectives so far whose verdict is `disagrees`.
    pub disagreeing: u64,
    /// Each claim's cases and first counterexample: the built-in claims, and then the user's.
    pub findings: Vec<(u64, Option<String>)>,
}

impl Checkpoint {
    pub fn fits(&self, plan: &Plan) -> bool {
        self.next <= plan.total()
            && self.owed.iter().all(|&(rank, _)| rank < self.next)
            && self.unjudged.0.iter().all(|ranks| !ranks.is_empty() && ranks.end <= self.next)
            && self.put_off() <= plan.share_before(self.next)
            && self.histogram.collective < plan.collectives.len()
    }

    /// Whether every die is solved, and nothing is put off.
    pub fn is_through(&self, plan: &Plan) -> bool {
        plan.share_before(self.next) == plan.share() && self.put_off() == 0
    }

    /// About how many dice need no more work. It never falls.
    pub fn dice_done(&self, plan: &Plan) -> u64 {
        plan.share_before(self.next) - self.put_off()
    }

    fn put_off(&self) -> u64 {
        self.unjudged.len().max(self.owed.len() as u64)
    }
}

impl Ranks {
    pub fn len(&self) -> u64 {
        self.0.iter().fold(0, |len, ranks| len.saturating_add(ranks.end - ranks.start))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `more` is not empty.
    pub fn push(&mut self, more: Range<u64>) {
        match self.0.back_mut() {
            Some(last) if last.end == more.start => last.end = more.end,
            _ => self.0.push_back(more),
        }
    }

    pub fn append(&mut self, more: Self) {
        more.0.into_iter().for_each(|ranks| self.push(ranks));
    }

    pub fn remove_first(&mut self) {
        self.0[0].start += 1;
        if self.0[0].is_empty() {
            self.0.pop_front();
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = u64> + use<> {
        self.0.clone().into_iter().flatten()
    }
}
