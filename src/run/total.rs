//! What adds up. Solving, resuming, reusing and merging all give [`Sums`]. The [`Total`] adds those, and
//! passes each collective to the tables once it is complete.

use std::collections::BTreeMap;

use super::plan::Plan;
use crate::base::{Error, Result};
use crate::dice::{Collective, Die, Histogram};
use crate::store::{IlpCounts, Manifest, Reused, Subtotal, Tallier, Tally};

/// What some dice came to: those of a unit of work, of a checkpoint, or of a shard.
#[derive(Default)]
pub(super) struct Sums {
    /// The counts that are not yet in the tables, by the collective's index in the plan.
    pub subtotals: BTreeMap<usize, Subtotal>,
    pub ilp: IlpCounts,
    /// A tally for each of the tallier's claims, or none at all.
    pub tallies: Vec<Tally>,
    /// The number of boxes that were split.
    pub boxes: u64,
    pub reused: Vec<Reused>,
}

impl Sums {
    /// The sums that a manifest keeps, with the tallies of these claims.
    pub fn stored_in(manifest: &Manifest, tallier: &Tallier) -> Self {
        Self {
            subtotals: manifest.checkpoint.iter().flat_map(|it| it.subtotals.clone()).collect(),
            ilp: manifest.ilp,
            tallies: tallier.select(&manifest.tallies),
            boxes: manifest.timings.boxes,
            reused: manifest.reused.clone(),
        }
    }

    pub fn store_in(&self, manifest: &mut Manifest) {
        if let Some(checkpoint) = &mut manifest.checkpoint {
            checkpoint.subtotals.clone_from(&self.subtotals);
        }
        manifest.ilp = self.ilp;
        manifest.tallies.clone_from(&self.tallies);
        manifest.timings.boxes = self.boxes;
        manifest.reused.clone_from(&self.reused);
    }

    pub fn add(&mut self, more: Self) {
        for (index, subtotal) in more.subtotals {
            self.add_subtotal(index, subtotal);
        }
        self.ilp.solved += more.ilp.solved;
        self.ilp.undecided += more.ilp.undecided;
        self.ilp.wrong += more.ilp.wrong;
        Tally::add(&mut self.tallies, more.tallies);
        self.boxes += more.boxes;
        for reused in more.reused {
            reused.add_to(&mut self.reused);
        }
    }

    pub fn add_subtotal(&mut self, index: usize, more: Subtotal) {
        match self.subtotals.get_mut(&index) {
            Some(subtotal) => subtotal.add(more),
            None => _ = self.subtotals.insert(index, more),
        }
    }
}

/// Takes what is final, in table order.
pub(super) trait Tables: Send {
    /// Only a run on the disk keeps rows.
    fn add_rows(&mut self, _rows: &[u8]) -> Result<()> {
        Ok(())
    }

    fn add_unbeatable(&mut self, collective: Collective, die: Die) -> Result<()>;

    fn add_histogram(&mut self, collective: Collective, histogram: Histogram) -> Result<()>;
}

pub(super) struct Total<'a, T> {
    plan: &'a Plan,
    pub tables: T,
    pub sums: Sums,
}

impl<'a, T: Tables> Total<'a, T> {
    /// Starts from nothing.
    pub fn new(plan: &'a Plan, tables: T, tallier: &Tallier) -> Self {
        Self { plan, tables, sums: Sums { tallies: tallier.blank(), ..Sums::default() } }
    }

    /// Each collective's first sums must come in table order. It is complete once its counts add up
    /// to its share of the dice.
    pub fn add(&mut self, more: Sums) -> Result<()> {
        self.sums.add(more);
        while let Some(mut first) = self.sums.subtotals.first_entry() {
            let (index, subtotal) = (*first.key(), first.get_mut());
            let collective = self.plan.collective(index);
            let is_complete = subtotal.dice() == dice_due(self.plan, index, subtotal);
            // Listed dice come in order and can be very many. Boxes give theirs in any order.
            if is_complete || !subtotal.by_boxes {
                subtotal.unbeatable.sort_unstable();
                for die in subtotal.unbeatable.drain(..) {
                    self.tables.add_unbeatable(collective, die)?;
                }
            }
            if !is_complete {
                break;
            }
            self.tables.add_histogram(collective, first.remove().histogram)?;
        }
        Ok(())
    }

    /// Requires that all collectives before this index are complete, as no work is left on them.
    pub fn require_complete_before(&self, index: usize) -> Result<()> {
        let Some((&first, subtotal)) = self.sums.subtotals.range(..index).next() else {
            return Ok(());
        };
        Err(Error::WrongAnswer(format!(
            "the counts of {} add up to {} dice, and not to {}",
            self.plan.collective(first),
            subtotal.dice(),
            dice_due(self.plan, first, subtotal)
        )))
    }
}

/// The number of dice that this run must solve of the collective at this index.
fn dice_due(plan: &Plan, index: usize, subtotal: &Subtotal) -> u128 {
    if subtotal.by_boxes {
        plan.dice.size(index).saturating_sub(subtotal.dealt_away)
    } else {
        plan.dice.share_of(plan.dice.ranks(index))
    }
}
