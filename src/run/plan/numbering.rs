//! A sweep's dice in one long row, numbered by *rank*, and how they are dealt out.
//!
//! Where dice are listed, shards take turns at stripes of equally many ranks, so each gets a fair
//! share of every part of every large collective, with no coordinator. A shard's dice are then cut
//! into blocks, which threads take in order. A collective that is counted by boxes is taken whole.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigUint;
use num_integer::Integer;

use crate::base::{Error, Result, grouped};
use crate::dice::{Collective, Die, Walk, counting};
use crate::input::Selected;
use crate::run::work::copy::Source;
use crate::store::{Ilp, Method, SweepQuestion, Task};

const MAX_DICE: u128 = 10_u128.pow(30);
const MAX_FACES: usize = 1000;
/// This advice goes with a refusal of too many dice.
pub(in crate::run) const NARROW: &str = "narrow --faces or --sum, or use `classify`, which finds the \
                                 unbeatable dice without counting the others";

/// A block's room is counted in this many parts.
const ROOM: u128 = 1_000_000;
/// Each piece takes this much room besides its dice, as its first die must be found.
const ROOM_OF_A_PIECE: u128 = ROOM / 400;
/// A piece that does not end its stripe or collective fills whole vectors of this many lanes.
const LANES: u128 = 64;

pub(crate) struct Plan {
    pub question: SweepQuestion,
    pub collectives: Vec<Collective>,
    /// How many collectives were skipped for holding no die.
    pub empty: u64,
    /// This has the rank of each collective's first die, and then the number of dice.
    starts: Vec<u128>,
    /// This is the plainest method that comes to the same as the one in use.
    pub method: Method,
    /// The collectives at these indices, which ascend, are counted by boxes.
    pub(in crate::run) by_boxes: Vec<usize>,
    /// The collectives at these indices come from other runs.
    pub(in crate::run) reused: BTreeMap<usize, Arc<Source>>,
    /// These, which ascend, are taken whole: by boxes, or from another run without their rows.
    pub(in crate::run) unlisted: Vec<usize>,
}

/// Consecutive dice of one collective.
pub(in crate::run) struct Piece {
    pub collective: Collective,
    /// The collective has this index in the plan.
    pub index: usize,
    pub ranks: Range<u128>,
    /// The first die has this rank within its collective.
    pub offset: u128,
    /// Another run has given these rows, so the dice need not be solved.
    pub stored_rows: Option<Vec<u8>>,
}

/// The pieces that one thread takes at a time. There is at least one.
pub(in crate::run) struct Block(pub Vec<Piece>);

impl Plan {
    /// Plans to list every die, until a method is chosen.
    pub fn new(mut question: SweepQuestion) -> Result<Self> {
        let selected = question.selection.expand()?;
        question.selection = selected.canonical;
        if question.shard.is_some_and(|shard| !shard.is_valid()) {
            return Err(Error::Input("--shard: there is no such shard".into()));
        }
        if selected.collectives.last().is_some_and(|last| last.faces() > MAX_FACES) {
            let limit = grouped(MAX_FACES);
            return Err(Error::Limit(format!("--faces: a sweep takes at most {limit} faces")));
        }
        let Some(starts) = starts(&selected.collectives) else {
            return Err(Error::Limit(format!(
                "a sweep takes at most 10^30 dice, or 10^16 dice where it lists them; {NARROW}"
            )));
        };
        let Selected { collectives, empty, .. } = selected;
        Ok(Self {
            question,
            collectives,
            empty,
            starts,
            method: Method::List,
            by_boxes: Vec::new(),
            reused: BTreeMap::new(),
            unlisted: Vec::new(),
        })
    }

    /// Counts the dice of all shards together.
    pub fn total(&self) -> u128 {
        self.starts[self.collectives.len()]
    }

    /// Gives the ranks of the collective at this index.
    pub(in crate::run) fn ranks(&self, index: usize) -> Range<u128> {
        self.starts[index]..self.starts[index + 1]
    }

    pub(in crate::run) fn size(&self, index: usize) -> u128 {
        self.starts[index + 1] - self.starts[index]
    }

    /// Counts this shard's dice. Where boxes are dealt, that is only a rough guide.
    pub fn share(&self) -> u128 {
        self.share_of(0..self.total())
    }

    /// Counts this shard's dice among these ranks.
    pub(in crate::run) fn share_of(&self, ranks: Range<u128>) -> u128 {
        let Some(shard) = self.question.shard else { return ranks.end - ranks.start };
        let stripe = shard.stripe(self.total());
        let before = |rank: u128| {
            let (rounds, rest) = rank.div_rem(&(stripe * u128::from(shard.of)));
            rounds * stripe + rest.saturating_sub(u128::from(shard.index) * stripe).min(stripe)
        };
        before(ranks.end) - before(ranks.start)
    }

    /// Whether the die of this rank lies in one of this shard's stripes.
    pub(in crate::run) fn owns(&self, rank: u128) -> bool {
        self.question.shard.is_none_or(|shard| shard.owns(rank, shard.stripe(self.total())))
    }

    /// Finds the first collective from `rank` on that is taken whole.
    pub(in crate::run) fn next_unlisted(&self, rank: u128) -> Option<usize> {
        let passed = self.unlisted.partition_point(|&index| self.starts[index] < rank);
        self.unlisted.get(passed).copied()
    }

    /// Finds the first stretch of this shard's ranks from `rank` on, before any such collective.
    pub(in crate::run) fn own_ranks(&self, rank: u128) -> Option<Range<u128>> {
        let mut own =
            rank..self.next_unlisted(rank).map_or(self.total(), |index| self.starts[index]);
        if let Some(shard) = self.question.shard {
            let stripe = shard.stripe(self.total());
            let (index, of) = (u128::from(shard.index), u128::from(shard.of));
            let next = rank / stripe + (index + of - rank / stripe % of) % of;
            own = own.start.max(next * stripe)..own.end.min((next + 1) * stripe);
        }
        (!own.is_empty()).then_some(own)
    }

    /// Finds the index of the collective that holds the die of this rank.
    pub(in crate::run) fn index_of(&self, rank: u128) -> usize {
        self.starts.partition_point(|&start| start <= rank) - 1
    }

    /// Finds the index of the collective that a task belongs to.
    pub(in crate::run) fn index_of_task(&self, task: &Task) -> usize {
        match task {
            Task::Ilp { rank, .. } => self.index_of(*rank),
            Task::IlpSample { ranks } => self.index_of(ranks.start),
            Task::Count { index, .. } | Task::Deal { index, .. } => *index,
        }
    }

    /// Takes those of the ranks that lie in the same collective as the first.
    pub(in crate::run) fn piece(&self, ranks: Range<u128>) -> Piece {
        let index = self.index_of(ranks.start);
        let whole = self.ranks(index);
        Piece {
            collective: self.collectives[index],
            index,
            offset: ranks.start - whole.start,
            ranks: ranks.start..ranks.end.min(whole.end),
            stored_rows: None,
        }
    }

    pub(in crate::run) fn die(&self, rank: u128) -> (Collective, Die) {
        let piece = self.piece(rank..rank + 1);
        (piece.collective, piece.walk().die())
    }

    /// Cuts this shard's next block from `rank` on. `capacity` says how many dice of a collective
    /// would fill one.
    pub(in crate::run) fn block(
        &self,
        mut rank: u128,
        capacity: impl Fn(&Collective) -> u64,
    ) -> Option<Block> {
        let (mut pieces, mut filled) = (Vec::new(), 0);
        while filled < ROOM
            && let Some(own) = self.own_ranks(rank)
        {
            let mut piece = self.piece(own);
            let capacity = u128::from(capacity(&piece.collective)).max(1);
            let most = (capacity * (ROOM - filled) / ROOM + 1).next_multiple_of(LANES);
            piece.ranks.end = piece.ranks.end.min(piece.ranks.start + most);
            filled += ROOM_OF_A_PIECE + piece.count() as u128 * ROOM / capacity;
            rank = piece.ranks.end;
            pieces.push(piece);
        }
        (!pieces.is_empty()).then_some(Block(pieces))
    }

    /// Cuts all of this shard's dice into blocks, where all are listed.
    pub(in crate::run) fn blocks(
        &self,
        capacity: impl Fn(&Collective) -> u64,
    ) -> impl Iterator<Item = Block> {
        std::iter::successors(self.block(0, &capacity), move |last| {
            self.block(last.end(), &capacity)
        })
    }

    /// Counts the evenly spaced dice that the integer linear program solves, in all shards together.
    pub(in crate::run) fn sample_size(&self) -> u128 {
        match self.question.ilp {
            Ilp::All => self.total(),
            Ilp::Sample(dice) => self.total().min(dice.into()),
        }
    }

    /// Whether the die of this rank is one of the sample.
    pub(in crate::run) fn is_sampled(&self, rank: u128) -> bool {
        self.sample(&(rank..rank + 1)).next().is_some()
    }

    /// Gives the rank of a die of the collective at this index.
    pub(in crate::run) fn rank_of(&self, index: usize, die: &Die) -> u128 {
        self.starts[index] + Walk::rank_of(self.collectives[index].frame(), die)
    }

    /// Gives the ranks of the sampled dice among `ranks`. The i-th has rank ⌊i · total / size⌋.
    pub(in crate::run) fn sample(&self, ranks: &Range<u128>) -> impl Iterator<Item = u128> + use<> {
        let (size, total) = (self.sample_size(), self.total());
        let before = |rank: u128| match rank.checked_mul(size) {
            Some(product) => product.div_ceil(total),
            None => {
                let quotient = (BigUint::from(rank) * size).div_ceil(&total.into());
                quotient.try_into().expect("it is at most the size of the sample")
            }
        };
        let numbers = before(ranks.start)..before(ranks.end);
        numbers.map(move |i| i * (total / size) + i * (total % size) / size)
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

impl Piece {
    pub fn count(&self) -> usize {
        (self.ranks.end - self.ranks.start) as usize
    }

    /// Starts a walk at the first die.
    pub fn walk(&self) -> Walk {
        Walk::at(self.collective.frame(), self.offset)
    }
}

impl Block {
    pub fn count(&self) -> usize {
        self.0.iter().map(Piece::count).sum()
    }

    /// Gives the rank after the last die.
    pub fn end(&self) -> u128 {
        self.0[self.0.len() - 1].ranks.end
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::input::Selection;
    use crate::store::{Rows, Shard};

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
                let shard = Shard { index, of };
                let plan = plan(Ilp::All, Some(shard));
                let pieces = plan.blocks(|_| 222).flat_map(|block| block.0);
                let own = pieces.flat_map(|piece| piece.ranks).collect_vec();
                let stripe = shard.stripe(plan.total());
                assert_eq!(own.len() as u128, plan.share());
                assert!(plan.share().abs_diff(plan.total() / u128::from(of)) <= stripe);
                assert!(own.iter().all(|&rank| plan.owns(rank)));
                all.extend(own);
            }
            assert!(all.into_iter().sorted().eq(0..plan(Ilp::All, None).total()));
        }
    }

    #[test]
    fn the_sample_is_evenly_spaced_however_it_is_cut() {
        let plan = plan(Ilp::Sample(1000), None);
        let pieces = plan.blocks(|_| 222).flat_map(|block| block.0);
        let sample = pieces.flat_map(|piece| plan.sample(&piece.ranks));
        assert!(sample.eq((0..1000).map(|i| i * plan.total() / 1000)));
    }
}
