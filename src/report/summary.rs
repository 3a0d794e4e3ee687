//! What the figures know of one collective, or of several that are taken together.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::dice::{Collective, Moments};
use crate::output::Cell;

const PLACES_OF_A_MEAN: usize = 3;

pub(super) type Summaries = BTreeMap<Collective, Overview>;
/// Some of the collectives of a run, in table order.
pub(super) type Subset<'a> = [(&'a Collective, &'a Overview)];

/// The family of an unbeatable die. A legend lists them in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Kind {
    TwoFaced,
    Sporadic,
    Growing,
    Alternating,
    Unlisted,
    Capped,
}

impl Kind {
    /// The kind for a `family` cell, which is empty in a collective with a `max_face`.
    pub fn of(family: Option<&str>) -> Self {
        match family {
            Some("two_faced") => Self::TwoFaced,
            Some("sporadic") => Self::Sporadic,
            Some("a_1_a_plus_1") => Self::Growing,
            Some("alternating") => Self::Alternating,
            Some(_) => Self::Unlisted,
            None => Self::Capped,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Overview {
    /// `None` from `classify`, which finds only unbeatable dice.
    pub least: Option<u32>,
    pub greatest: u32,
    pub kinds: BTreeSet<Kind>,
    pub advantages: Moments,
}

impl Overview {
    /// Adds so many `dice` that have this `advantage`.
    pub fn count(&mut self, advantage: u32, dice: u128) {
        self.least = Some(self.least.map_or(advantage, |least| least.min(advantage)));
        self.greatest = self.greatest.max(advantage);
        self.advantages.count(advantage, dice);
    }

    pub fn merge(&mut self, other: &Self) {
        self.least = self.least.into_iter().chain(other.least).min();
        self.greatest = self.greatest.max(other.greatest);
        self.kinds.extend(&other.kinds);
        self.advantages += &other.advantages;
    }

    pub fn rounded_mean(&self) -> Cell {
        Cell::rounded(self.advantages.total.clone(), self.advantages.dice.clone(), PLACES_OF_A_MEAN)
    }

    /// The mean in floating point, only for placing a point.
    pub fn mean(&self) -> f64 {
        let float = |number: &BigUint| number.to_f64().expect("a float can be infinite");
        float(&self.advantages.total) / float(&self.advantages.dice).max(1.0)
    }
}
