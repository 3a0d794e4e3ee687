//! Adding up results. Solving, resuming and merging all come down to [`Total::add`].

use std::collections::BTreeMap;

use crate::base::{Error, Result};
use crate::conjecture::add_tallies;
use crate::dice::{Collective, Die, Histogram};
use crate::run::Plan;
use crate::store::{IlpCounts, Reused, Subtotal, Tally};

/// What some dice came to: those of a unit of work, of a checkpoint, or of a shard.
#[derive(Default)]
pub(super) struct Results {
    /// These are the next bytes of the table of dice.
    pub rows: Vec<u8>,
    /// Each belongs to the collective at that index in the plan.
    pub subtotals: Vec<(usize, Subtotal)>,
    pub ilp: IlpCounts,
    pub tallies: Vec<Tally>,
    /// This many boxes were split.
    pub boxes: u64,
    pub reused: Vec<Reused>,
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

/// The sum of all results so far.
pub(super) struct Total<'a, T> {
    plan: &'a Plan,
    pub tables: T,
    /// These collectives are not yet in the tables, as they or an earlier one still lack dice.
    pub subtotals: BTreeMap<usize, Subtotal>,
    pub ilp: IlpCounts,
    pub tallies: Vec<Tally>,
    pub boxes: u64,
    pub reused: Vec<Reused>,
}

impl<'a, T: Tables> Total<'a, T> {
    /// Starts from nothing, with these blank tallies.
    pub fn new(plan: &'a Plan, tables: T, tallies: Vec<Tally>) -> Self {
        Self {
            plan,
            tables,
            subtotals: BTreeMap::new(),
            ilp: IlpCounts::default(),
            tallies,
            boxes: 0,
            reused: Vec::new(),
        }
    }

    /// Rows, and each collective's first results, must come in table order.
    pub fn add(&mut self, results: Results) -> Result<()> {
        self.tables.add_rows(&results.rows)?;
        self.ilp.solved += results.ilp.solved;
        self.ilp.undecided += results.ilp.undecided;
        self.ilp.wrong += results.ilp.wrong;
        self.boxes += results.boxes;
        for reused in results.reused {
            reused.add_to(&mut self.reused);
        }
        add_tallies(&mut self.tallies, results.tallies);
        for (index, subtotal) in results.subtotals {
            self.subtotals.entry(index).or_default().add(subtotal);
        }
        self.write_what_is_final()
    }

    /// A collective is complete once its counts add up to its share of the dice.
    fn write_what_is_final(&mut self) -> Result<()> {
        while let Some(mut first) = self.subtotals.first_entry() {
            let (index, subtotal) = (*first.key(), first.get_mut());
            let collective = self.plan.collectives[index];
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
        let Some((&first, subtotal)) = self.subtotals.range(..index).next() else { return Ok(()) };
        Err(Error::WrongAnswer(format!(
            "the counts of {} add up to {} dice, and not to {}",
            self.plan.collectives[first],
            subtotal.dice(),
            dice_due(self.plan, first, subtotal)
        )))
    }
}

/// Counts the dice that this run must solve of the collective at this index.
fn dice_due(plan: &Plan, index: usize, subtotal: &Subtotal) -> u128 {
    if subtotal.by_boxes {
        plan.size(index).saturating_sub(subtotal.dealt_away)
    } else {
        plan.share_of(plan.ranks(index))
    }
}
