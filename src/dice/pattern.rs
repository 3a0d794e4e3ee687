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
    /// The pairs of faces that each winner must win.
    pub wins: i64,
    /// Whether no value may stand on two faces.
    pub has_distinct_faces: bool,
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
            && self.least_wins(dice).is_none_or(|wins| wins >= self.wins)
            && (!self.has_distinct_faces || dice.iter().flat_map(Die::faces).all_unique())
    }

    /// The places of each winner and its loser.
    pub fn victories(&self) -> impl Iterator<Item = (usize, usize)> {
        let decided = self.relations.iter().filter(|relation| relation.2 != 0);
        decided.map(|&(one, other, sign)| if sign > 0 { (one, other) } else { (other, one) })
    }

    /// The fewest pairs of faces that any winner wins, if there is a winner.
    pub fn least_wins(&self, dice: &[Die]) -> Option<i64> {
        self.victories().map(|(winner, loser)| dice[winner].against(&dice[loser]).wins).min()
    }
}

/// Restates a relation with the earlier die first.
pub(crate) fn ordered(one: usize, other: usize, sign: i64) -> (usize, usize, i64) {
    if one <= other { (one, other, sign) } else { (other, one, -sign) }
}
