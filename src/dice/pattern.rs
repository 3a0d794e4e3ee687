use std::collections::BTreeSet;

use itertools::Itertools;

use super::Die;

/// Who is to beat or tie whom, among distinct dice.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    /// Sorted.
    pub names: Vec<String>,
    /// Two dice by their places, the earlier first, and the sign of its score against the other.
    pub relations: BTreeSet<(usize, usize, i64)>,
}

impl Pattern {
    pub fn asks(&self, one: usize, other: usize, sign: i64) -> bool {
        self.relations.contains(&ordered(one, other, sign))
    }

    pub fn is_met_by(&self, dice: &[Die]) -> bool {
        let is_met = |&(one, other, sign): &(usize, usize, i64)| {
            dice[one].against(&dice[other]).score().signum() == sign
        };
        dice.len() == self.names.len()
            && dice.iter().all_unique()
            && self.relations.iter().all(is_met)
    }
}

pub(crate) fn ordered(one: usize, other: usize, sign: i64) -> (usize, usize, i64) {
    if one <= other { (one, other, sign) } else { (other, one, -sign) }
}
