//! Refutes a pattern by trying the listed dice of a small pool, where SAT is slow. It never supplies
//! dice, so the answer does not depend on which of the two searches ends first.

use std::cell::OnceCell;

use itertools::Itertools;

use super::encode;
use crate::base::MustStop;
use crate::dice::{Die, Pattern, Pool};
use crate::solve::dice_set::DiceSet;

/// The faces that are listed, and the dice that are then tried. Their sets take up to 200 MB.
const MAX_LISTED_FACES: u64 = 2_000_000;
const MAX_DICE: usize = 20_000;

/// Whether the pool is small enough to be listed. Only some of its dice may have distinct faces.
pub(super) fn suits(pool: &Pool, pattern: &Pattern) -> bool {
    let listed = MAX_LISTED_FACES / pool.faces() as u64;
    let most = if pattern.has_distinct_faces { listed } else { MAX_DICE as u64 };
    lacks_values(pool, pattern) || pool.small_size().is_some_and(|size| size <= most)
}

fn lacks_values(pool: &Pool, pattern: &Pattern) -> bool {
    let (bounds, faces) = (pool.bounds(), (pattern.names.len() * pool.faces()) as u64);
    pattern.has_distinct_faces && bounds.highest().abs_diff(bounds.min_face) < faces - 1
}

/// Whether there are certainly no such dice, even with their sums left free. The search ends without a verdict once it `must_stop`.
pub fn refutes(pool: &Pool, pattern: &Pattern, must_stop: MustStop) -> bool {
    if lacks_values(pool, pattern) {
        return true;
    }
    if pool.small_size().is_none_or(|size| size > MAX_LISTED_FACES / pool.faces() as u64) {
        return false;
    }
    let mut dice = pool.dice();
    dice.retain(|die| !pattern.has_distinct_faces || die.faces().is_sorted_by(|a, b| a < b));
    if dice.len() > MAX_DICE {
        return false;
    }
    let candidates = |place| {
        let given = pattern.given.get(&place);
        (place, DiceSet::of(dice.iter().map(|die| given.is_none_or(|given| given == die))))
    };
    let open = (0..pattern.names.len()).map(candidates).collect();
    !Search::new(pattern, &dice, must_stop).may_succeed(open)
}

struct Search<'a> {
    pattern: &'a Pattern,
    orderings: Vec<(usize, usize)>,
    must_stop: MustStop<'a>,
    /// The dice in lexicographic order, with each face replaced by its rank among the `values`.
    dice: Vec<Vec<usize>>,
    values: usize,
    partners: Vec<OnceCell<Partners>>,
}

/// The dice that may stand beside one die in the pattern.
struct Partners {
    any: DiceSet,
    /// Those that it loses to, ties and beats.
    by_sign: [DiceSet; 3],
}

impl<'a> Search<'a> {
    fn new(pattern: &'a Pattern, dice: &[Die], must_stop: MustStop<'a>) -> Self {
        let values = dice.iter().flat_map(Die::faces).copied().sorted().dedup().collect_vec();
        let rank = |face| values.partition_point(|other| other < face);
        let partners = dice.iter().map(|_| OnceCell::new()).collect();
        let dice = dice.iter().map(|die| die.faces().iter().map(rank).collect()).collect();
        let (orderings, values) = (encode::orderings(pattern), values.len());
        Self { pattern, orderings, must_stop, dice, values, partners }
    }

    /// Tries each candidate for the `open` place that has the fewest.
    fn may_succeed(&self, mut open: Vec<(usize, DiceSet)>) -> bool {
        let Some(next) = open.iter().position_min_by_key(|it| it.1.count()) else { return true };
        let (place, candidates) = open.swap_remove(next);
        candidates.iter().any(|die| {
            let narrow = |it: &(usize, DiceSet)| Some((it.0, self.beside(place, die, it)?));
            let rest: Option<_> = open.iter().map(narrow).collect();
            (self.must_stop)() || rest.is_some_and(|rest| self.may_succeed(rest))
        })
    }

    /// The candidates for an `open` place that go with this `die` at this `place`, if any.
    fn beside(&self, place: usize, die: usize, open: &(usize, DiceSet)) -> Option<DiceSet> {
        let partners = self.partners[die].get_or_init(|| self.partners_of(die));
        let (other, mut left) = open.clone();
        left.keep_shared(&partners.any);
        for (sign, set) in (-1..).zip(&partners.by_sign) {
            if self.pattern.asks(place, other, sign) {
                left.keep_shared(set);
            }
        }
        if self.orderings.contains(&(place, other)) {
            left.remove_below(die);
        }
        (!left.is_empty()).then_some(left)
    }

    fn partners_of(&self, die: usize) -> Partners {
        let own = &self.dice[die];
        let under = |rank| own.partition_point(|&face| face < rank) as i64;
        let by_face = (0..self.values).map(|rank| (under(rank), under(rank + 1))).collect_vec();
        let [mut any, mut loses, mut ties, mut beats] =
            [(); 4].map(|()| DiceSet::empty(self.dice.len()));
        for (other, faces) in self.dice.iter().enumerate() {
            let add =
                |(below, up_to), &face: &usize| (below + by_face[face].0, up_to + by_face[face].1);
            let (losses, not_won): (i64, i64) = faces.iter().fold((0, 0), add);
            let wins = own.len().pow(2) as i64 - not_won;
            let is_apart = !self.pattern.has_distinct_faces || losses == not_won;
            any.insert_if(other, other != die && is_apart);
            loses.insert_if(other, (losses > wins) & (losses >= self.pattern.wins));
            ties.insert_if(other, losses == wins);
            beats.insert_if(other, (wins > losses) & (wins >= self.pattern.wins));
        }
        Partners { any, by_sign: [loses, ties, beats] }
    }
}
