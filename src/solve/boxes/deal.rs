//! Deals the boxes of a collective out to shards, with no coordinator.
//!
//! Every shard splits the broad boxes in the same way. Each narrow box, and each settled part of a
//! broad one, then belongs to the shard that a hash of it names. Stored shards depend on all this,
//! and so on the choice of counters and branches: a change to any of it must raise [`Deal::RULE`].

use super::search::Boxes;
use super::survey::{breadth, survey};
use super::tighten::tighten;
use crate::dice::DiceBox;

/// At most about this many boxes are broad for each shard.
const BROAD_FOR_A_SHARD: u128 = 16_384;
/// The top of a search is even enough for this many samples of each breadth.
const SAMPLES: usize = 32;
/// Dealing pauses once it has found this many boxes of its own.
const MOST_OWN: usize = 1024;

/// Which boxes of one collective belong to one shard.
#[derive(Clone, Copy)]
pub(crate) struct Deal {
    pub shard: u64,
    pub shards: u64,
    /// The collective's place in its sweep turns the shards round, so that like boxes spread out.
    pub place: usize,
    /// A box of greater breadth than this is broad.
    pub breadth: u32,
}

/// What a box was cut into, as far as it was.
pub(crate) struct Dealt {
    pub own: Vec<DiceBox>,
    /// The boxes that are still to be dealt, the next one first.
    pub open: Vec<DiceBox>,
}

impl Deal {
    /// The manifest of a shard names the rule by this number.
    pub const RULE: u64 = 1;

    /// Chooses the breadth at which a collective of so many `dice` is dealt to so many `shards`,
    /// unless it `must_stop` first.
    pub fn choose_breadth(
        boxes: &mut Boxes,
        dice: u128,
        shards: u64,
        must_stop: impl Fn() -> bool,
    ) -> Option<u32> {
        // A search has a few times √dice boxes, and those that all shards repeat must stay a small
        // part of each one's share.
        let shards = u128::from(shards);
        let broad = (dice.isqrt() / (2 * shards)).min(BROAD_FOR_A_SHARD * shards);
        let root = boxes.root();
        Some(survey(boxes, &[root], SAMPLES, broad as f64, must_stop)?.breadth)
    }

    /// Deals a box depth first, until it is done, has enough of its own, or `must_stop`.
    pub fn cut(self, boxes: &mut Boxes, start: &DiceBox, must_stop: impl Fn() -> bool) -> Dealt {
        let (mut own, mut open) = (Vec::new(), vec![start.clone()]);
        while let Some(mut piece) = open.pop() {
            if breadth(&piece) > self.breadth {
                // This narrows the piece to its settled part, which is dealt like any other.
                open.extend(boxes.split(&mut piece).1);
            }
            if self.owns(&piece) && tighten(&mut piece.low, &mut piece.high, boxes.sum()) {
                own.push(piece);
            }
            if own.len() >= MOST_OWN || must_stop() {
                break;
            }
        }
        open.reverse();
        Dealt { own, open }
    }

    fn owns(self, dice_box: &DiceBox) -> bool {
        // The hash is written out, as that of a library may change with its next release.
        let mix = |hash: u64, &height: &u16| {
            (hash.rotate_left(23) ^ u64::from(height)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hash = dice_box.low.iter().chain(&dice_box.high).fold(1, mix);
        ((hash >> 32) + self.place as u64) % self.shards == self.shard
    }
}
