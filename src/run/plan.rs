//! A sweep's dice in one long row, numbered by *rank*, and how they are dealt out.
//!
//! Shards take turns at stripes of equally many ranks, so each gets a fair share of every part of
//! every large collective, with no coordinator. A shard's dice are then cut into blocks of about
//! equal work, which threads take in order.

use std::ops::Range;

use crate::base::{Error, Result, grouped};
use crate::dice::{Collective, Dice, Walk};
use crate::store::{Ilp, Shard, SweepQuestion};

const MAX_DICE: u64 = 10_u64.pow(16);
const MAX_FACES: usize = 1000;

/// Work is counted in rough nanoseconds.
const BLOCK_WORK: u64 = 2_000_000;
const PIECE_WORK: u64 = 5_000;

pub(crate) struct Plan {
    pub question: SweepQuestion,
    pub collectives: Vec<Collective>,
    /// How many collectives were skipped for holding no die.
    pub empty: u64,
    /// The rank of each collective's first die, and then the number of dice.
    starts: Vec<u64>,
}

/// Consecutive dice of one collective.
pub(crate) struct Piece {
    pub collective: Collective,
    /// The collective's place in the plan.
    pub index: usize,
    pub ranks: Range<u64>,
    /// The rank of the first within its collective.
    offset: u64,
}

/// The pieces that one thread takes at a time; at least one.
pub(crate) struct Block(pub Vec<Piece>);

impl Plan {
    pub fn new(mut question: SweepQuestion) -> Result<Self> {
        let selected = question.selection.expand()?;
        question.selection = selected.canonical;
        if question.shard.is_some_and(|shard| !shard.is_valid()) {
            return Err(Error::Input("--shard: there is no such shard".into()));
        }
        if selected.collectives.last().is_some_and(|last| last.faces() > MAX_FACES) {
            return Err(Error::Limit(format!(
                "--faces: a sweep takes at most {} faces",
                grouped(MAX_FACES)
            )));
        }
        let too_many = || {
            Error::Limit(
                "a sweep takes at most 10^16 dice, even in shards; narrow --faces or --sum, or use \
                 `classify`, which finds the unbeatable dice without listing the others"
                    .into(),
            )
        };
        // Counting from the largest collective finds out soonest that there are too many dice.
        let mut starts = vec![0];
        for collective in selected.collectives.iter().rev() {
            let from_here = collective.small_size().map(|size| size + starts[starts.len() - 1]);
            starts.push(from_here.filter(|&dice| dice <= MAX_DICE).ok_or_else(too_many)?);
        }
        let total = starts[starts.len() - 1];
        let starts = starts.iter().rev().map(|from_here| total - from_here).collect();
        Ok(Self { question, collectives: selected.collectives, empty: selected.empty, starts })
    }

    /// The dice of all shards together.
    pub fn total(&self) -> u64 {
        self.starts[self.collectives.len()]
    }

    pub fn size(&self, index: usize) -> u64 {
        self.starts[index + 1] - self.starts[index]
    }

    /// This shard's dice.
    pub fn share(&self) -> u64 {
        self.share_before(self.total())
    }

    /// This shard's dice of a rank below `rank`.
    pub fn share_before(&self, rank: u64) -> u64 {
        let Some(Shard { index, of }) = self.question.shard else { return rank };
        let stripe = self.stripe(of);
        let (rounds, rest) = (rank / (stripe * of), rank % (stripe * of));
        rounds * stripe + rest.saturating_sub(index * stripe).min(stripe)
    }

    /// The ranks in a stripe when there are this many shards. Stored shards depend on this rule.
    pub fn stripe(&self, shards: u64) -> u64 {
        (self.total() / (256 * shards)).clamp(1, 1 << 16)
    }

    /// At most `most` dice from `rank` on, within its collective.
    pub fn piece(&self, rank: u64, most: u64) -> Piece {
        let index = self.starts.partition_point(|&start| start <= rank) - 1;
        let ranks = rank..self.starts[index + 1].min(rank + most);
        Piece {
            collective: self.collectives[index],
            index,
            ranks,
            offset: rank - self.starts[index],
        }
    }

    /// This shard's blocks from `rank` on, where a die of a collective takes `work`.
    pub fn blocks(
        &self,
        mut rank: u64,
        work: impl Fn(&Collective) -> u64,
    ) -> impl Iterator<Item = Block> {
        std::iter::from_fn(move || {
            let (mut pieces, mut spent) = (Vec::new(), 0);
            while let Some(own) = self.own_ranks(rank).filter(|_| spent < BLOCK_WORK) {
                let mut piece = self.piece(own.start, own.end - own.start);
                let each = work(&piece.collective).max(1);
                // Whole vectors of lanes, and enough dice to pay for finding the first.
                let most = ((BLOCK_WORK - spent) / each + 1).next_multiple_of(64);
                piece.ranks.end = piece.ranks.end.min(own.start + most);
                spent += PIECE_WORK + each.saturating_mul(piece.count() as u64).min(BLOCK_WORK);
                rank = piece.ranks.end;
                pieces.push(piece);
            }
            (!pieces.is_empty()).then_some(Block(pieces))
        })
    }

    /// The first stretch of this shard's ranks from `rank` on.
    fn own_ranks(&self, rank: u64) -> Option<Range<u64>> {
        let own = self.question.shard.map_or(0..u64::MAX, |Shard { index, of }| {
            let stripe = self.stripe(of);
            let next = rank / stripe + (index + of - rank / stripe % of) % of;
            next * stripe..(next + 1) * stripe
        });
        Some(own.start.max(rank)..own.end.min(self.total())).filter(|own| !own.is_empty())
    }

    /// How many evenly spaced dice the integer linear program solves, in all shards together.
    pub fn sample_size(&self) -> u64 {
        match self.question.ilp {
            Ilp::All => self.total(),
            Ilp::Sample(dice) => dice.min(self.total()),
        }
    }

    /// Those of them among `ranks`. The i-th has rank ⌊i · total / size⌋.
    pub fn sample(&self, ranks: &Range<u64>) -> impl Iterator<Item = u64> + use<> {
        let (size, total) = (u128::from(self.sample_size()), u128::from(self.total()));
        let before = |rank: u64| (u128::from(rank) * size).div_ceil(total);
        (before(ranks.start)..before(ranks.end)).map(move |i| (i * total / size) as u64)
    }
}

impl Piece {
    pub fn count(&self) -> usize {
        (self.ranks.end - self.ranks.start) as usize
    }

    pub fn walk(&self) -> Walk {
        Walk::at(self.collective.frame(), self.offset)
    }

    pub fn dice(&self) -> std::iter::Take<Dice> {
        Dice::along(self.walk()).take(self.count())
    }
}

impl Block {
    pub fn count(&self) -> usize {
        self.0.iter().map(Piece::count).sum()
    }

    /// The rank after its last die.
    pub fn end(&self) -> u64 {
        self.0[self.0.len() - 1].ranks.end
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::input::Selection;
    use crate::store::Rows;

    fn plan(ilp: Ilp, shard: Option<Shard>) -> Plan {
        let selection = Selection::new("2..8", "0..natural", "0", None);
        Plan::new(SweepQuestion { selection, rows: Rows::All, ilp, compress: false, shard })
            .unwrap()
    }

    #[test]
    fn shards_share_out_every_rank_once_and_evenly() {
        for of in [1, 2, 7, 1000] {
            let mut all = Vec::new();
            for index in 0..of {
                let plan = plan(Ilp::All, Some(Shard { index, of }));
                let pieces = plan.blocks(0, |_| 9000).flat_map(|block| block.0);
                let own = pieces.flat_map(|piece| piece.ranks).collect_vec();
                assert_eq!(own.len() as u64, plan.share());
                assert!(plan.share().abs_diff(plan.total() / of) <= plan.stripe(of));
                all.extend(own);
            }
            assert!(all.into_iter().sorted().eq(0..plan(Ilp::All, None).total()));
        }
    }

    #[test]
    fn the_sample_is_evenly_spaced_however_it_is_cut() {
        let plan = plan(Ilp::Sample(1000), None);
        let pieces = plan.blocks(0, |_| 9000).flat_map(|block| block.0);
        let sample = pieces.flat_map(|piece| plan.sample(&piece.ranks));
        assert!(sample.eq((0..1000).map(|i| i * plan.total() / 1000)));
    }
}
