//! What adds up. Solving, resuming, reusing and merging all come down to [`Sums::add`].

use std::collections::BTreeMap;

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
