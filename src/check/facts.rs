//! From solved dice to the tables of facts, `advantages.csv` and `unbeatable.csv`.

use std::io::Write;

use itertools::Itertools;

use super::UserClaims;
use super::user_claims::{Cells, blank_tally, tally_of};
use crate::base::{At, Result};
use crate::claims::{Case, Classification};
use crate::conjecture::{Over, UserClaim};
use crate::dice::{Collective, Die, Sequence};
use crate::run::{Piece, Plan};
use crate::store::{
    ADVANTAGES, AdvantageRow, Counterexample, DiceRow, OpenHistogram, Row, Tally, UNBEATABLE,
    UnbeatableRow,
};

/// What is asked of each die.
pub(crate) struct Examiner<'a> {
    classification: Classification,
    claims: Vec<&'a UserClaim>,
}

/// What the dice of one block came to.
pub(crate) struct Facts<'a> {
    examiner: &'a Examiner<'a>,
    /// Each piece's collective, by its place in the plan, with the dice of each advantage.
    histograms: Vec<(usize, Vec<(u32, u64)>)>,
    /// Rows of `unbeatable.csv`.
    pub unbeatable: Vec<u8>,
    pub tallies: Vec<Tally>,
}

/// Adds up the facts of consecutive blocks.
pub(crate) struct Ledger<W> {
    pub advantages: W,
    pub unbeatable: W,
    pub histogram: OpenHistogram,
    pub tallies: Vec<Tally>,
}

impl<'a> Examiner<'a> {
    /// With those of the user's claims about dice that are `wanted`.
    pub fn new(
        classification: Classification,
        claims: &'a UserClaims,
        wanted: impl Fn(&UserClaim) -> bool,
    ) -> Self {
        Self {
            classification,
            claims: claims.over(Over::Dice).filter(|claim| wanted(claim)).collect(),
        }
    }

    /// With the claims that have been tallied so far, and their tallies in the same order.
    pub fn continuing(
        classification: Classification,
        claims: &'a UserClaims,
        so_far: &[Tally],
    ) -> (Self, Vec<Tally>) {
        let examiner = Self::new(classification, claims, |claim| tally_of(claim, so_far).is_some());
        (examiner, claims.own_tallies(so_far))
    }

    pub fn has_claims(&self) -> bool {
        !self.claims.is_empty()
    }

    pub fn blank_tallies(&self) -> Vec<Tally> {
        self.claims.iter().map(|claim| blank_tally(claim)).collect()
    }

    pub fn facts(&self) -> Facts<'_> {
        Facts {
            examiner: self,
            histograms: Vec::new(),
            unbeatable: Vec::new(),
            tallies: self.blank_tallies(),
        }
    }
}

pub(crate) fn unbeatable_row(
    classification: Classification,
    collective: Collective,
    die: Die,
) -> UnbeatableRow {
    let bounds = collective.bounds();
    let family = || classification.label(&Sequence::of(&die, bounds.min_face)).into();
    UnbeatableRow { family: bounds.max_face.is_none().then(family), collective, die }
}

impl Facts<'_> {
    pub fn note_advantages(&mut self, piece: &Piece, advantages: &[u32]) {
        let pairs = piece.collective.faces().pow(2);
        let histogram = if pairs <= 16 * advantages.len() {
            let mut dice = vec![0; pairs + 1];
            advantages.iter().for_each(|&advantage| dice[advantage as usize] += 1);
            (0..).zip(dice).filter(|&(_, dice)| dice > 0).collect()
        } else {
            advantages
                .iter()
                .sorted()
                .dedup_with_count()
                .map(|(dice, &advantage)| (advantage, dice as u64))
                .collect()
        };
        self.histograms.push((piece.index, histogram));
    }

    pub fn note_unbeatable(&mut self, collective: Collective, die: Die) {
        unbeatable_row(self.examiner.classification, collective, die).write(&mut self.unbeatable);
    }

    /// Judges the user's claims on a die.
    pub fn note_row(&mut self, rank: u64, row: &DiceRow) -> Result<()> {
        if !self.examiner.has_claims() {
            return Ok(());
        }
        let cells = Cells::of(row.collective, row);
        for (claim, tally) in self.examiner.claims.iter().zip(&mut self.tallies) {
            let case = claim.judge(&cells)?;
            tally.cases += u64::from(case != Case::Outside);
            if let Case::Fails(text) = case {
                tally.counterexample.get_or_insert(Counterexample { rank, text });
            }
        }
        Ok(())
    }
}

impl<W: Write> Ledger<W> {
    /// Begins both tables.
    pub fn begin(mut advantages: W, mut unbeatable: W, tallies: Vec<Tally>) -> Result<Self> {
        advantages.write_all(&ADVANTAGES.first_line()).at(ADVANTAGES.file)?;
        unbeatable.write_all(&UNBEATABLE.first_line()).at(UNBEATABLE.file)?;
        Ok(Self { advantages, unbeatable, histogram: OpenHistogram::default(), tallies })
    }

    pub fn enter(&mut self, plan: &Plan, facts: Facts) -> Result<()> {
        let mut rows = Vec::new();
        for (collective, histogram) in facts.histograms {
            if collective != self.histogram.collective {
                self.drain_histogram(plan, &mut rows);
                self.histogram.collective = collective;
            }
            histogram.into_iter().for_each(|(advantage, dice)| {
                *self.histogram.dice.entry(advantage).or_default() += dice
            });
        }
        Tally::absorb_each(&mut self.tallies, facts.tallies);
        self.advantages.write_all(&rows).at(ADVANTAGES.file)?;
        self.unbeatable.write_all(&facts.unbeatable).at(UNBEATABLE.file)
    }

    /// Writes the histogram of the last collective.
    pub fn close(&mut self, plan: &Plan) -> Result<()> {
        let mut rows = Vec::new();
        self.drain_histogram(plan, &mut rows);
        self.advantages.write_all(&rows).at(ADVANTAGES.file)
    }

    fn drain_histogram(&mut self, plan: &Plan, rows: &mut Vec<u8>) {
        for (advantage, dice) in std::mem::take(&mut self.histogram.dice) {
            AdvantageRow {
                collective: plan.collectives[self.histogram.collective],
                advantage,
                dice,
            }
            .write(rows);
        }
    }
}
