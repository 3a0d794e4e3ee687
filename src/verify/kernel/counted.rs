//! What some dice of a collective come to.

use std::collections::BTreeMap;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Counted {
    /// How many dice have each advantage. An advantage that no die has is left out.
    pub histogram: BTreeMap<u32, u128>,
    /// The faces of the dice of advantage 0, in no order.
    pub unbeatable: Vec<Vec<i64>>,
}

impl Counted {
    pub fn add_die(&mut self, die: &[i64], advantage: u32) {
        self.add_dice(advantage, 1);
        if advantage == 0 {
            self.unbeatable.push(die.to_vec());
        }
    }

    /// Adds what other dice of the collective came to.
    pub fn add(&mut self, other: Self) {
        for (advantage, dice) in other.histogram {
            self.add_dice(advantage, dice);
        }
        self.unbeatable.extend(other.unbeatable);
    }

    pub(super) fn add_dice(&mut self, advantage: u32, dice: u128) {
        if dice > 0 {
            let count = self.histogram.entry(advantage).or_default();
            *count = count.checked_add(dice).expect("no die is counted twice");
        }
    }
}
