//! A pattern of wins and ties among named dice.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::Die;

/// Who is to beat or tie whom, among distinct dice.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    /// The names of the dice, in sorted order.
    pub names: Vec<String>,
    /// Each relation holds the places of two dice, the earlier first, and the sign of the earlier
    /// one's score against the other.
    pub relations: BTreeSet<(usize, usize, i64)>,
    /// The dice at these places are fixed.
    pub given: BTreeMap<usize, Die>,
}

impl Pattern {
    /// Whether the pattern asks for the score of `one` against `other` to have this sign.
    pub fn asks(&self, one: usize, other: usize, sign: i64) -> bool {
        self.relations.contains(&ordered(one, other, sign))
    }

    pub fn is_met_by(&self, dice: &[Die]) -> bool {
        let is_met = |&(one, other, sign): &(usize, usize, i64)| {
            dice[one].against(&dice[other]).score().signum() == sign
        };
        dice.len() == self.names.len()
            && dice.iter().all_unique()
            && self.given.iter().all(|(&place, die)| dice[place] == *die)
            && self.relations.iter().all(is_met)
    }
}

/// Restates a relation with the earlier die first.
pub(crate) fn ordered(one: usize, other: usize, sign: i64) -> (usize, usize, i64) {
    if one <= other { (one, other, sign) } else { (other, one, -sign) }
}
