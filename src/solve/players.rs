//! How many can play with a set of dice, so that the last to choose beats all the others.
//!
//! That is the size of the smallest set of dice that no other die beats all of. A die that beats all
//! of a set so far must be spoiled by a further member: one that it does not beat, which may be itself.

use std::array::from_fn;

use super::dice_set;
use super::tournament::Tournament;

/// The search takes seconds for the worst sets of this size, and grows as its fifth power.
pub const MAX_DICE: usize = 400;
const WORDS: usize = MAX_DICE.div_ceil(64);

/// A set of dice with one bit for each. Unlike a `DiceSet`, it needs no allocation.
type Bits = [u64; WORDS];

struct Search {
    /// For each die, those that beat it, and those that it does not beat.
    beaten_by: Vec<Bits>,
    spoilers: Vec<Bits>,
}

pub fn players(Tournament(standings): &Tournament) -> usize {
    let bits = |has: &dyn Fn(usize) -> bool| {
        let mut bits = [0; WORDS];
        (0..standings.len()).for_each(|die| bits[die / 64] |= u64::from(has(die)) << (die % 64));
        bits
    };
    let beaten_by = standings.iter().map(|it| bits(&|die| it.beaten_by.contains(die))).collect();
    let spoilers = standings.iter().map(|it| bits(&|die| !it.beats.contains(die))).collect();
    let (search, all) = (Search { beaten_by, spoilers }, bits(&|_| true));
    (1..).find(|&size| search.can_spoil(all, all, size)).expect("no die beats itself")
}

impl Search {
    /// Whether so many of the `allowed` dice can spoil all the `winners`.
    fn can_spoil(&self, winners: Bits, mut allowed: Bits, size: usize) -> bool {
        if size == 1 {
            let some = |bits: &Bits| *bits != [0; WORDS];
            let narrow = |left, die: usize| Some(both(left, self.spoilers[die])).filter(some);
            return members(winners).try_fold(allowed, narrow).is_some();
        }
        let Some(winner) = members(winners).next() else { return true };
        members(both(allowed, self.spoilers[winner])).any(|die| {
            // Every set with this die is tried now, so later branches leave it out.
            allowed[die / 64] &= !(1 << (die % 64));
            self.can_spoil(both(winners, self.beaten_by[die]), allowed, size - 1)
        })
    }
}

fn both(one: Bits, other: Bits) -> Bits {
    from_fn(|at| one[at] & other[at])
}

fn members(bits: Bits) -> impl Iterator<Item = usize> {
    bits.into_iter().enumerate().flat_map(|(at, word)| dice_set::members(at, word))
}
