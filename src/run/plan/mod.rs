//! What a sweep will do: its collectives, and the way in which each gets its advantages.
//!
//! A plan never changes, and owns no file.

mod block;
mod numbering;
mod way;

use std::ops::Range;

pub(super) use self::block::{Block, Piece, rows_in_a_block};
pub(super) use self::numbering::Numbering;
pub(crate) use self::way::Way;
pub(super) use self::way::choose_method;
use crate::base::Result;
use crate::dice::Collective;
use crate::solve::boxes::Deal;
use crate::store::{Manifest, Method, Question, SweepQuestion, Task};

pub(crate) struct Plan {
    pub question: SweepQuestion,
    pub dice: Numbering,
    /// The plainest method that comes to these ways, apart from what is copied.
    pub method: Method,
    /// Whether each die needs its row, for the table of dice or for a claim of the user's.
    pub needs_rows: bool,
    /// The way of each collective.
    pub ways: Vec<Way>,
    /// The ascending indices of the collectives that are taken whole, and not in blocks.
    whole: Vec<usize>,
}

impl Plan {
    /// `source_of` says which source, if any, the collective at an index is copied from.
    pub(super) fn new(
        question: SweepQuestion,
        dice: Numbering,
        method: Method,
        needs_rows: bool,
        source_of: impl Fn(&Numbering, usize) -> Option<usize>,
    ) -> Result<Self> {
        let mut ways = way::of_each(&dice, method)?;
        let method = way::plainest_method(&ways);
        for (index, way) in ways.iter_mut().enumerate() {
            *way = source_of(&dice, index).map_or(*way, Way::Copied);
        }
        let whole = (0..ways.len()).filter(|&index| ways[index] != Way::Listed).collect();
        Ok(Self { question, dice, method, needs_rows, ways, whole })
    }

    /// The plan of a sweep that copies nothing, and has no claim about dice.
    pub(super) fn plain(question: SweepQuestion, method: Method) -> Result<Self> {
        let (dice, question) = Numbering::of(question)?;
        let needs_rows = question.dice_file().is_some();
        Self::new(question, dice, method, needs_rows, |_, _| None)
    }

    pub(super) fn collective(&self, index: usize) -> Collective {
        self.dice.collectives[index]
    }

    /// Whether that method would come to the same as the plan's.
    pub(super) fn follows(&self, method: Method) -> bool {
        way::of_each(&self.dice, method).is_ok_and(|it| way::plainest_method(&it) == self.method)
    }

    /// Whether the shards are dealt boxes, so that their dice are known only afterwards.
    pub fn deals_boxes(&self) -> bool {
        self.question.shard.is_some() && self.method != Method::List
    }

    /// The manifest of a run that begins with this plan.
    pub(super) fn manifest(&self) -> Manifest {
        let mut manifest = Manifest::new(Question::Sweep(self.question.clone()));
        manifest.method = self.method;
        manifest.dealing = self.deals_boxes().then_some(Deal::RULE);
        manifest
    }

    /// The index of the collective that a task belongs to.
    pub(super) fn index_of_task(&self, task: &Task) -> usize {
        match task {
            Task::Ilp { rank, .. } => self.dice.index_of(*rank),
            Task::IlpSample { ranks } => self.dice.index_of(ranks.start),
            Task::Count { index, .. } | Task::Deal { index, .. } => *index,
        }
    }

    /// The first collective from `rank` on that is taken whole.
    pub(super) fn next_whole(&self, rank: u128) -> Option<usize> {
        let passed = self.whole.partition_point(|&index| self.dice.ranks(index).start < rank);
        self.whole.get(passed).copied()
    }

    /// The first stretch of this shard's ranks from `rank` on, before any such collective.
    pub(super) fn next_listed(&self, rank: u128) -> Option<Range<u128>> {
        let end = self.next_whole(rank).map(|index| self.dice.ranks(index).start);
        self.dice.first_own(rank..end.unwrap_or(self.dice.total()))
    }

    /// This shard's next block from `rank` on. `capacity` says how many dice of a collective would
    /// fill one.
    pub(super) fn block(&self, rank: u128, capacity: impl Fn(&Collective) -> u64) -> Option<Block> {
        Block::cut(rank, |rank| Some(Piece::of(&self.dice, self.next_listed(rank)?)), capacity)
    }

    /// The blocks of this shard's table of dice, if nothing is copied.
    pub(super) fn blocks_of_rows(&self) -> impl Iterator<Item = Block> {
        let from = |rank| self.block(rank, rows_in_a_block);
        std::iter::successors(from(0), move |last| from(last.end()))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::input::Selection;
    use crate::store::{Ilp, Rows, Shard};

    fn plan(ilp: Ilp, shard: Option<Shard>) -> Plan {
        let selection = Selection::new("2..9", "0..natural", "0", None);
        let question = SweepQuestion { selection, rows: Rows::All, ilp, compress: false, shard };
        Plan::plain(question, Method::List).unwrap()
    }

    #[test]
    fn shards_share_out_every_rank_once_and_evenly() {
        let total = plan(Ilp::All, None).dice.total();
        for of in [1, 2, 7, 1000] {
            let mut all = Vec::new();
            for index in 0..of {
                let shard = Shard { index, of };
                let plan = plan(Ilp::All, Some(shard));
                let pieces = plan.blocks_of_rows().flat_map(|block| block.0);
                let own = pieces.flat_map(|piece| piece.ranks).collect_vec();
                assert_eq!(own.len() as u128, plan.dice.share());
                assert!(plan.dice.share().abs_diff(total / u128::from(of)) <= shard.stripe(total));
                assert!(own.iter().all(|&rank| plan.dice.owns(rank)));
                all.extend(own);
            }
            assert!(all.into_iter().sorted().eq(0..total));
        }
    }

    #[test]
    fn the_sample_is_evenly_spaced_however_it_is_cut() {
        let plan = plan(Ilp::Sample(1000), None);
        let pieces = plan.blocks_of_rows().flat_map(|block| block.0);
        let sample = pieces.flat_map(|piece| plan.dice.sample(&piece.ranks));
        assert!(sample.eq((0..1000).map(|i| i * plan.dice.total() / 1000)));
    }
}
