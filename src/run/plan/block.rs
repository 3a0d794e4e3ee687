//! Listed dice are cut into blocks, which the threads take in order.

use std::ops::Range;

use super::numbering::Numbering;
use crate::dice::{Collective, Walk};

/// A block's room is counted in this many parts.
const ROOM: u128 = 1_000_000;
/// Each piece takes this much room besides its dice, as its first die must be found.
const ROOM_OF_A_PIECE: u128 = ROOM / 400;
/// A piece that does not end its stripe or collective fills whole vectors of this many lanes.
const LANES: u128 = 64;

/// Consecutive dice of one collective.
pub(crate) struct Piece {
    pub collective: Collective,
    /// The collective's index in the plan.
    pub index: usize,
    pub ranks: Range<u128>,
    /// The rank of the first die within its collective.
    pub offset: u128,
}

/// The pieces that one thread takes at a time. There is at least one.
pub(crate) struct Block(pub Vec<Piece>);

/// How many rows of a collective fill a block. Each block of a compressed table is one gzip member,
/// so this rule is part of the format: it must depend on nothing but the question.
pub(crate) fn rows_in_a_block(collective: &Collective) -> u64 {
    (1 << 16) / (collective.faces() as u64 + 4)
}

impl Piece {
    /// Those of the ranks that lie in the same collective as the first.
    pub(super) fn of(dice: &Numbering, ranks: Range<u128>) -> Self {
        let index = dice.index_of(ranks.start);
        let whole = dice.ranks(index);
        Self {
            collective: dice.collectives[index],
            index,
            offset: ranks.start - whole.start,
            ranks: ranks.start..ranks.end.min(whole.end),
        }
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
    /// Fills a block from `rank` on. `longest_from` gives the longest piece from a rank on.
    pub(super) fn cut(
        mut rank: u128,
        longest_from: impl Fn(u128) -> Option<Piece>,
        capacity: impl Fn(&Collective) -> u64,
    ) -> Option<Self> {
        let (mut pieces, mut filled) = (Vec::new(), 0);
        while filled < ROOM
            && let Some(mut piece) = longest_from(rank)
        {
            let capacity = u128::from(capacity(&piece.collective)).max(1);
            let most = (capacity * (ROOM - filled) / ROOM + 1).next_multiple_of(LANES);
            piece.ranks.end = piece.ranks.end.min(piece.ranks.start + most);
            filled += ROOM_OF_A_PIECE + piece.count() as u128 * ROOM / capacity;
            rank = piece.ranks.end;
            pieces.push(piece);
        }
        (!pieces.is_empty()).then_some(Self(pieces))
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(Piece::count).sum()
    }

    /// The rank after the last die.
    pub fn end(&self) -> u128 {
        self.0[self.0.len() - 1].ranks.end
    }
}
