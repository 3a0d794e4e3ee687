//! A pattern of wins and ties among named dice, and the pool of dice that may meet in it or in a tournament.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use itertools::Itertools;

use super::{Bounds, Collective, Die, MAX_MAGNITUDE, Outcome};
use crate::base::Result;

/// Who is to beat or tie whom, among distinct dice.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    /// The names of the dice, in the order of their rows.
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
    /// Whether all dice must have one sum, which may be any. No die is given then.
    pub has_equal_sums: bool,
}

impl Pattern {
    /// Whether the pattern asks for the score of `one` against `other` to have this sign.
    pub fn asks(&self, one: usize, other: usize, sign: i64) -> bool {
        self.relations.contains(&ordered(one, other, sign))
    }

    /// Whether a relation of this sign allows the `outcome`.
    pub fn allows(&self, outcome: Outcome, sign: i64) -> bool {
        outcome.score().signum() == sign
            && (sign == 0 || outcome.wins.max(outcome.losses) >= self.wins)
    }

    pub fn is_met_by(&self, dice: &[Die]) -> bool {
        let outcome = |one: usize, other: usize| dice[one].against(&dice[other]);
        dice.len() == self.names.len()
            && dice.iter().all_unique()
            && self.given.iter().all(|(&place, die)| dice[place] == *die)
            && self.relations.iter().all(|&(a, b, sign)| self.allows(outcome(a, b), sign))
            && (!self.has_equal_sums || dice.iter().map(Die::sum).all_equal())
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
pub fn ordered(one: usize, other: usize, sign: i64) -> (usize, usize, i64) {
    if one <= other { (one, other, sign) } else { (other, one, -sign) }
}

/// One collective, or all the collectives that differ only in their sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pool {
    OneSum(Collective),
    AnySum { faces: usize, min_face: i64, max_face: i64 },
}

impl Pool {
    /// The dice of every sum, if there are any. It is an error if some are past the limits of a die.
    pub fn any_sum(faces: usize, min_face: i64, max_face: i64) -> Result<Option<Self>> {
        if max_face < min_face {
            return Ok(None);
        }
        for face in [min_face, max_face] {
            Die::new(vec![face; faces])?;
        }
        Ok(Some(Self::AnySum { faces, min_face, max_face }))
    }

    /// The cap that stands for none. It keeps every sum within the limits of a die.
    pub fn greatest_face(faces: usize) -> i64 {
        MAX_MAGNITUDE / faces as i64
    }

    pub fn is_unbounded(&self) -> bool {
        self.sum().is_none() && self.bounds().highest() == Self::greatest_face(self.faces())
    }

    pub fn faces(&self) -> usize {
        match *self {
            Self::OneSum(collective) => collective.faces(),
            Self::AnySum { faces, .. } => faces,
        }
    }

    pub fn sum(&self) -> Option<i64> {
        if let Self::OneSum(collective) = self { Some(collective.sum()) } else { None }
    }

    pub fn bounds(&self) -> Bounds {
        match *self {
            Self::OneSum(collective) => collective.bounds(),
            Self::AnySum { min_face, max_face: it, .. } => Bounds { min_face, max_face: Some(it) },
        }
    }

    pub fn contains(&self, die: &Die) -> bool {
        let bounds = self.bounds();
        die.faces().len() == self.faces()
            && self.sum().is_none_or(|sum| sum == die.sum())
            && die.faces().iter().all(|face| (bounds.min_face..=bounds.highest()).contains(face))
    }

    /// The number of dice if it is below 2⁶³.
    pub fn small_size(&self) -> Option<u64> {
        if let Self::OneSum(collective) = self {
            return collective.small_size();
        }
        // After k steps the size is the binomial coefficient of span + k over k.
        let span = i128::from(self.bounds().highest() - self.bounds().min_face);
        let next = |size: i64, k: i128| (i128::from(size) * (span + k) / k).try_into().ok();
        (1..=self.faces() as i128).try_fold(1, next).map(i64::unsigned_abs)
    }

    /// All the dice, in lexicographic order.
    pub fn dice(&self) -> Vec<Die> {
        match *self {
            Self::OneSum(collective) => collective.dice().collect(),
            Self::AnySum { faces, min_face, max_face } => {
                let all = (0..=max_face - min_face).combinations_with_replacement(faces);
                all.map(|heights| Die::above(min_face, &heights)).collect()
            }
        }
    }
}

impl Display for Pool {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (faces, floor, cap) = (self.faces(), self.bounds().min_face, self.bounds().highest());
        match self {
            Self::OneSum(collective) => collective.fmt(out),
            _ if self.is_unbounded() => write!(out, "[{faces},any] with min_face {floor}"),
            _ => write!(out, "[{faces},any] with faces in {floor}..{cap}"),
        }
    }
}
