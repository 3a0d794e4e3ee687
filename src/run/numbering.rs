//! A sweep's dice in one long row, numbered by *rank*.
//!
//! Where dice are listed, shards take turns at stripes of equally many ranks, so each gets a fair
//! share of every part of every large collective, with no coordinator.

use std::ops::Range;

use num_bigint::BigUint;
use num_integer::Integer;

use crate::base::{Result, grouped};
use crate::dice::{Collective, Die, Walk, counting};
use crate::input::Selected;
use crate::store::{Ilp, Shard, SweepQuestion};

const MAX_DICE: u128 = 10_u128.pow(30);
const MAX_FACES: usize = 1000;
/// The advice that goes with a refusal of too many dice.
pub const NARROW: &str = "narrow --faces or --sum, or use `classify`, which finds the \
                                 unbeatable dice without counting the others";

pub struct Numbering {
    pub collectives: Vec<Collective>,
    /// How many collectives were skipped for holding no die.
    pub empty: u64,
    /// The rank of each collective's first die, and then the number of dice.
    starts: Vec<u128>,
    shard: Option<Shard>,
    /// How many evenly spaced dice the integer linear program solves, in all shards together.
    pub sample_size: u128,
}

impl Numbering {
    /// Numbers the dice of a question, and gives that in its canonical spelling.
    pub fn of(question: SweepQuestion) -> Result<(Self, SweepQuestion)> {
        let Selected { collectives, empty, canonical } = question.selection.expand()?;
        ensure!(question.shard.is_none_or(Shard::is_valid), "--shard: there is no such shard");
        let (faces, limit) = (collectives[collectives.len() - 1].faces(), grouped(MAX_FACES));
        ensure!(faces <= MAX_FACES, Limit, "--faces: a sweep takes at most {limit} faces");
        let Some(starts) = starts(&collectives) else {
            let limit = "10^30 dice, or 10^16 dice where it lists them";
            bail!(Limit, "a sweep takes at most {limit}; {NARROW}");
        };
        let sample_size = match question.ilp {
            Ilp::All => starts[collectives.len()],
            Ilp::Sample(dice) => starts[collectives.len()].min(dice.into()),
        };
        let numbering = Self { collectives, empty, starts, shard: question.shard, sample_size };
        Ok((numbering, SweepQuestion { selection: canonical, ..question }))
    }

    /// The number of dice in all shards together.
    pub fn total(&self) -> u128 {
        self.starts[self.collectives.len()]
    }

    /// The ranks of the collective at this index.
    pub fn ranks(&self, index: usize) -> Range<u128> {
        self.starts[index]..self.starts[index + 1]
    }

    pub fn size(&self, index: usize) -> u128 {
        self.starts[index + 1] - self.starts[index]
    }

    /// The index of the collective that holds the die of this rank.
    pub fn index_of(&self, rank: u128) -> usize {
        self.starts.partition_point(|&start| start <= rank) - 1
    }

    pub fn die(&self, rank: u128) -> (Collective, Die) {
        let index = self.index_of(rank);
        let collective = self.collectives[index];
        (collective, Walk::at(collective.frame(), rank - self.starts[index]).die())
    }

    /// The rank of a die of the collective at this index.
    pub fn rank_of(&self, index: usize, die: &Die) -> u128 {
        self.starts[index] + Walk::rank_of(self.collectives[index].frame(), die)
    }

    /// The number of dice in this shard's stripes.
    pub fn share(&self) -> u128 {
        self.share_of(0..self.total())
    }

    /// The number of these ranks in this shard's stripes.
    pub fn share_of(&self, ranks: Range<u128>) -> u128 {
        let Some(shard) = self.shard else { return ranks.end - ranks.start };
        let stripe = shard.stripe(self.total());
        let before = |rank: u128| {
            let (rounds, rest) = rank.div_rem(&(stripe * u128::from(shard.of)));
            rounds * stripe + rest.saturating_sub(u128::from(shard.index) * stripe).min(stripe)
        };
        before(ranks.end) - before(ranks.start)
    }

    /// Whether the die of this rank lies in one of this shard's stripes.
    pub fn owns(&self, rank: u128) -> bool {
        self.shard.is_none_or(|shard| shard.owns(rank, shard.stripe(self.total())))
    }

    /// The first stretch of these ranks that lies in one of this shard's stripes.
    pub fn first_own(&self, mut ranks: Range<u128>) -> Option<Range<u128>> {
        if let Some(shard) = self.shard {
            let stripe = shard.stripe(self.total());
            let (index, of) = (u128::from(shard.index), u128::from(shard.of));
            let next = ranks.start / stripe + (index + of - ranks.start / stripe % of) % of;
            ranks = ranks.start.max(next * stripe)..ranks.end.min((next + 1) * stripe);
        }
        (!ranks.is_empty()).then_some(ranks)
    }

    pub fn is_sampled(&self, rank: u128) -> bool {
        self.sample(&(rank..rank + 1)).next().is_some()
    }

    /// The ranks of the sampled dice among `ranks`. The i-th has rank ⌊i · total / size⌋.
    pub fn sample(&self, ranks: &Range<u128>) -> impl Iterator<Item = u128> + use<> {
        let (size, total) = (self.sample_size, self.total());
        let numbers = self.sampled_before(ranks.start)..self.sampled_before(ranks.end);
        numbers.map(move |i| i * (total / size) + i * (total % size) / size)
    }

    /// The number of sampled dice before this rank.
    pub fn sampled_before(&self, rank: u128) -> u128 {
        let (size, total) = (self.sample_size, self.total());
        let big = || (BigUint::from(rank) * size).div_ceil(&total.into()).try_into();
        let small = rank.checked_mul(size).map(|product| product.div_ceil(total));
        small.unwrap_or_else(|| big().expect("it is at most the size of the sample"))
    }
}

/// Numbers the dice, unless there are too many.
fn starts(collectives: &[Collective]) -> Option<Vec<u128>> {
    // Counting from the largest collective finds out soonest that there are too many dice.
    let (mut total, mut from_here) = (0, vec![0]);
    for collective in collectives.iter().rev() {
        total += counting::wide(collective.frame())?;
        if total > MAX_DICE {
            return None;
        }
        from_here.push(total);
    }
    Some(from_here.iter().rev().map(|dice| total - dice).collect())
}
