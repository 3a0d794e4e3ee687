//! Claims about single dice are tallied while the dice go by, as their rows may never be stored.

use super::UserClaim;
use crate::base::{Progress, Result};
use crate::claims::Case;
use crate::store::{Counterexample, DiceRow, Tally};

/// Some claims about dice. Their tallies always stand in the same order as they do.
#[derive(Default)]
pub(crate) struct Tallier<'a>(pub Vec<&'a UserClaim>);

impl Tallier<'_> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives each claim's tally among these, or else one of no dice.
    pub fn select(&self, tallies: &[Tally]) -> Vec<Tally> {
        let blank = |claim: &UserClaim| Tally {
            when: claim.written.when.clone(),
            holds: claim.written.holds.clone(),
            cases: 0,
            counterexample: None,
        };
        let own =
            |claim: &&UserClaim| claim.tally(tallies).map_or_else(|| blank(claim), Tally::clone);
        self.0.iter().map(own).collect()
    }

    pub fn blank(&self) -> Vec<Tally> {
        self.select(&[])
    }

    /// Judges the claims on the die of this rank, which comes after those tallied so far.
    pub fn judge(
        &self,
        rank: u64,
        row: &DiceRow,
        tallies: &mut [Tally],
        progress: &dyn Progress,
    ) -> Result<()> {
        for (claim, tally) in self.0.iter().zip(tallies) {
            let case = claim.judge(row, progress)?;
            tally.cases += u64::from(case != Case::Outside);
            if let Case::Fails(text) = case {
                tally.counterexample.get_or_insert(Counterexample { rank, text });
            }
        }
        Ok(())
    }
}

/// Adds the tallies of the same claims on other dice, earlier or later.
pub(crate) fn add_tallies(tallies: &mut [Tally], more: Vec<Tally>) {
    for (tally, more) in tallies.iter_mut().zip(more) {
        tally.cases += more.cases;
        let both = tally.counterexample.take().into_iter().chain(more.counterexample);
        tally.counterexample = both.min();
    }
}
