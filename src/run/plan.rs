//! What a sweep will do: its collectives, the strategy by which each gets its advantages, and the blocks
//! into which listed dice are cut. A plan never changes, and owns no file.

use std::ops::Range;

use itertools::Itertools;

use super::numbering::NARROW;
pub(super) use super::numbering::Numbering;
use crate::base::{Result, grouped};
use crate::dice::{Collective, DiceBox, Walk};
use crate::solve::boxes::{Deal, are_quicker};
use crate::store::{Ilp, Manifest, Method, Question, Rows, SweepQuestion, Task};

pub struct Plan {
    pub question: SweepQuestion,
    pub dice: Numbering,
    /// The plainest method that comes to these strategies, apart from what is copied.
    pub method: Method,
    /// Whether each die needs its row, for the table of dice or for a claim of the user's.
    pub needs_rows: bool,
    /// The strategy of each collective.
    pub strategies: Vec<Strategy>,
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
        let mut strategies = of_each(&dice, method)?;
        let method = plainest_method(&strategies);
        for (index, strategy) in strategies.iter_mut().enumerate() {
            *strategy = source_of(&dice, index).map_or(*strategy, Strategy::Copied);
        }
        let whole = strategies.iter().positions(|&it| it != Strategy::Listed).collect();
        Ok(Self { question, dice, method, needs_rows, strategies, whole })
    }

    /// The plan of a sweep that copies nothing, and has no claim about dice.
    pub fn plain(question: SweepQuestion, method: Method) -> Result<Self> {
        let (dice, question) = Numbering::of(question)?;
        let needs_rows = question.dice_file().is_some();
        Self::new(question, dice, method, needs_rows, |_, _| None)
    }

    pub(super) fn collective(&self, index: usize) -> Collective {
        self.dice.collectives[index]
    }

    /// Whether that method would come to the same as the plan's.
    pub(super) fn follows(&self, method: Method) -> bool {
        of_each(&self.dice, method).is_ok_and(|it| plainest_method(&it) == self.method)
    }

    /// Whether the shards are dealt boxes, so that their dice are known only afterwards.
    pub fn deals_boxes(&self) -> bool {
        self.question.shard.is_some() && self.method != Method::List
    }

    pub(super) fn asked(&self) -> Question {
        Question::Sweep(self.question.clone())
    }

    /// The manifest of a run that begins with this plan.
    pub(super) fn manifest(&self) -> Manifest {
        let dealing = self.deals_boxes().then_some(Deal::RULE);
        Manifest { method: self.method, dealing, ..Manifest::new(self.asked()) }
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
    pub fn block(&self, mut rank: u128, capacity: impl Fn(&Collective) -> u64) -> Option<Block> {
        let (mut pieces, mut filled) = (Vec::new(), 0);
        while filled < ROOM
            && let Some(ranks) = self.next_listed(rank)
        {
            let mut piece = Piece::of(&self.dice, ranks);
            let capacity = u128::from(capacity(&piece.collective)).max(1);
            let most = (capacity * (ROOM - filled) / ROOM + 1).next_multiple_of(LANES);
            piece.ranks.end = piece.ranks.end.min(piece.ranks.start + most);
            filled += ROOM_OF_A_PIECE + piece.count() as u128 * ROOM / capacity;
            rank = piece.ranks.end;
            pieces.push(piece);
        }
        (!pieces.is_empty()).then_some(Block(pieces))
    }

    /// The blocks of this shard's table of dice, if nothing is copied.
    pub fn blocks_of_rows(&self) -> impl Iterator<Item = Block> {
        let from = |rank| self.block(rank, rows_in_a_block);
        std::iter::successors(from(0), move |last| from(last.end()))
    }
}

const NEEDS_ROWS: &str = "--rows all needs a row for each; add --rows unbeatable";
const MAX_LISTED: u128 = 10_u128.pow(16);

/// How a collective gets its advantages. A source is named by its place among those of `--reuse`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Listed,
    Boxes,
    Copied(usize),
}

impl Strategy {
    pub fn is_copied(self) -> bool {
        matches!(self, Self::Copied(_))
    }
}

/// Follows the method that was `asked` for, as far as the question and a `claim` about dice allow.
pub fn method_for(question: &SweepQuestion, asked: Method, claim: Option<&str>) -> Result<Method> {
    let obstacle = match claim {
        _ if question.rows == Rows::All => NEEDS_ROWS.into(),
        Some(id) => format!("claim `{id}` is over `dice`"),
        None => return Ok(if question.ilp == Ilp::All { Method::List } else { asked }),
    };
    let cause = "--method boxes counts the dice without listing them";
    ensure!(asked != Method::Boxes, "{cause}, but {obstacle}");
    Ok(Method::List)
}

fn of_each(dice: &Numbering, method: Method) -> Result<Vec<Strategy>> {
    let (mut strategies, mut listed) = (Vec::new(), 0);
    for (index, collective) in dice.collectives.iter().enumerate() {
        let (frame, size) = (collective.frame(), dice.size(index));
        if method == Method::Boxes && frame.sum > DiceBox::MAX_SUM {
            let limit =
                format!("a sum of at most {} above faces × min_face", grouped(DiceBox::MAX_SUM));
            let remedy = "leave --method out";
            bail!(Limit, "--method boxes takes {limit}, which {collective} exceeds; {remedy}");
        }
        let by_boxes =
            method == Method::Boxes || method == Method::Auto && are_quicker(frame, size);
        listed += if by_boxes { 0 } else { size };
        strategies.push(if by_boxes { Strategy::Boxes } else { Strategy::Listed });
    }
    if listed > MAX_LISTED {
        let by_boxes = "with --rows unbeatable it can count more by boxes, or else ";
        let remedy = if method == Method::List { by_boxes } else { "" };
        bail!(Limit, "a sweep lists at most 10^16 dice, even in shards; {remedy}{NARROW}");
    }
    Ok(strategies)
}

fn plainest_method(strategies: &[Strategy]) -> Method {
    match (strategies.contains(&Strategy::Listed), strategies.contains(&Strategy::Boxes)) {
        (_, false) => Method::List,
        (false, true) => Method::Boxes,
        (true, true) => Method::Auto,
    }
}

/// A block's room is counted in this many parts.
const ROOM: u128 = 1_000_000;
/// Each piece takes this much room besides its dice, as its first die must be found.
const ROOM_OF_A_PIECE: u128 = ROOM / 400;
/// A piece that does not end its stripe or collective fills whole vectors of this many lanes.
const LANES: u128 = 64;

/// Consecutive dice of one collective.
pub struct Piece {
    pub collective: Collective,
    /// The collective's index in the plan.
    pub index: usize,
    pub ranks: Range<u128>,
    /// The rank of the first die within its collective.
    pub offset: u128,
}

/// The pieces that one thread takes at a time. There is at least one.
pub struct Block(pub Vec<Piece>);

/// How many rows of a collective fill a block. Each block of a compressed table is one gzip member,
/// so this rule is part of the format: it must depend on nothing but the question.
pub fn rows_in_a_block(collective: &Collective) -> u64 {
    (1 << 16) / (collective.faces() as u64 + 4)
}

impl Piece {
    /// Those of the ranks that lie in the same collective as the first.
    fn of(dice: &Numbering, ranks: Range<u128>) -> Self {
        let index = dice.index_of(ranks.start);
        let whole = dice.ranks(index);
        let (offset, ranks) = (ranks.start - whole.start, ranks.start..ranks.end.min(whole.end));
        Self { collective: dice.collectives[index], index, offset, ranks }
    }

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

    /// The rank after the last die.
    pub fn end(&self) -> u128 {
        self.0[self.0.len() - 1].ranks.end
    }
}
