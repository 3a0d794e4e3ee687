//! Claims about single dice are tallied while the dice go by, as their rows may never be stored.

use std::ops::Not;
use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::reader::Reader;
use super::rows::DiceRow;
use crate::base::{Progress, Result};
use crate::conjecture::{UserClaim, Written};

/// The cases of one claim about dice. It belongs to the claim's conditions, whatever its id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub when: Option<String>,
    pub holds: String,
    /// Whether the conditions are in today's language, and not in that of version 0.3 and before.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub exact: bool,
    pub cases: u64,
    pub counterexample: Option<Counterexample>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Counterexample {
    /// The number of earlier dice in the whole sweep.
    pub rank: u64,
    pub text: String,
}

impl Tally {
    /// Finds the tally of this very claim: the same text, with the same meaning.
    pub fn of<'a>(claim: &UserClaim, tallies: &'a [Self]) -> Option<&'a Self> {
        let Written { over, when, holds, .. } = &claim.written;
        let means_the_same = |it: &Self| it.exact != claim.is_old || !claim.depends_on_language;
        let is_own = |it: &&Self| it.when == *when && it.holds == *holds && means_the_same(it);
        tallies.iter().find(is_own).filter(|_| over == "dice")
    }

    fn blank(claim: &UserClaim) -> Self {
        let Written { when, holds, .. } = claim.written.clone();
        Self { when, holds, exact: !claim.is_old, cases: 0, counterexample: None }
    }

    /// Adds the tallies of the same claims on `more` dice, which may come earlier or later.
    pub fn add(tallies: &mut [Self], more: Vec<Self>) {
        for (tally, more) in tallies.iter_mut().zip(more) {
            tally.cases += more.cases;
            tally.counterexample =
                tally.counterexample.take().into_iter().chain(more.counterexample).min();
        }
    }
}

/// Some claims about dice. Their tallies always stand in the same order as they do.
#[derive(Default)]
pub(crate) struct Tallier<'a>(pub Vec<&'a UserClaim>);

impl Tallier<'_> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a claim looks at a die's counter, which takes longer to find than its advantage.
    pub fn needs_counters(&self) -> bool {
        let columns = ["counter", "counter_wins", "counter_ties", "counter_losses"];
        self.0.iter().cartesian_product(columns).any(|(claim, column)| claim.reads(column))
    }

    /// Gives each claim's tally among these, or else one of no dice.
    pub fn select(&self, tallies: &[Tally]) -> Vec<Tally> {
        self.0
            .iter()
            .map(|it| Tally::of(it, tallies).map_or_else(|| Tally::blank(it), Tally::clone))
            .collect()
    }

    pub fn blank(&self) -> Vec<Tally> {
        self.select(&[])
    }

    /// Judges the claims on the die of this rank, which comes after those tallied so far.
    pub fn judge(&self, rank: u64, row: &DiceRow, tallies: &mut [Tally]) -> Result<()> {
        self.judge_partly(rank, row, || Ok(row.clone()), tallies)
    }

    /// Judges them on a `row` that has only the columns which they read. A counterexample is taken
    /// from the `whole` row.
    pub fn judge_partly(
        &self,
        rank: u64,
        row: &DiceRow,
        whole: impl Fn() -> Result<DiceRow>,
        tallies: &mut [Tally],
    ) -> Result<()> {
        for (claim, tally) in self.0.iter().zip(tallies) {
            let holds = claim.judge(row)?;
            tally.cases += u64::from(holds.is_some());
            if holds == Some(false) && tally.counterexample.is_none() {
                let text = claim.holds.counterexample(&whole()?);
                tally.counterexample = Some(Counterexample { rank, text });
            }
        }
        Ok(())
    }

    /// Tallies the rows at `path` as they stand. They are those of so many `dice`, with these `ranks`.
    pub fn judge_table(
        &self,
        path: &Path,
        ranks: impl Iterator<Item = u128>,
        dice: u128,
        progress: &dyn Progress,
    ) -> Result<Vec<Tally>> {
        let mut tallies = self.blank();
        if self.is_empty() {
            return Ok(tallies);
        }
        let mut table = Reader::<DiceRow>::open(path)?;
        progress.steady_stage("dice", dice as u64);
        for rank in ranks {
            progress.keep_going()?;
            let row =
                table.next().ok_or_else(|| table.damaged("the table ends before its last die"))?;
            self.judge(rank as u64, &row?, &mut tallies)?;
            progress.advance(1);
        }
        table.require_end().map(|()| tallies)
    }
}
