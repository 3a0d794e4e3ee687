//! Deals boxes to the shards, and estimates from a sample of boxes how many a search will split.
//!
//! Every shard splits the broad boxes in the same way. Each narrow box, and each settled part of a
//! broad one, then belongs to the shard that a hash of it names. Stored shards depend on all this,
//! and so on the choice of counters and branches: a change to any of it must raise [`Deal::RULE`].
//!
//! A *survey* takes the boxes by their [`breadth`], the broadest first. Of each breadth only some are split,
//! and they stand for all. That is Chen's stratified form of Knuth's estimate. A whole search needs
//! hundreds of samples of each breadth, as a few small boxes hide much of the work.
//!
//! Only the four operations of floating point are used, so every machine finds the same numbers.

use super::Boxes;
use super::split::{tighten, total};
use crate::dice::DiceBox;

/// At most about this many boxes are broad for each shard.
const BROAD_FOR_A_SHARD: u128 = 16_384;
/// The top of a search is even enough for this many samples of each breadth.
const SAMPLES: usize = 32;
/// Dealing pauses once it has found this many boxes of its own.
const MOST_OWN: usize = 1024;

/// Which boxes of one collective belong to one shard.
#[derive(Clone, Copy)]
pub struct Deal {
    pub shard: u64,
    pub shards: u64,
    /// The collective's place in its sweep turns the shards round, so that like boxes spread out.
    pub place: usize,
    /// A box of greater breadth than this is broad.
    pub breadth: u32,
}

/// What a box was cut into, as far as it was.
pub struct Dealt {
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

/// Its multiples spread evenly between whole numbers, as random ones would.
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

/// A box that stands for `weight` others.
#[derive(Clone)]
struct Weighted {
    dice_box: DiceBox,
    weight: f64,
}

/// The sample of a search, down to some breadth.
pub struct Survey {
    /// About how many boxes of that breadth or more the search splits.
    pub boxes: f64,
    pub breadth: u32,
}

/// About how many binary digits the product of the faces' choices has. It never grows from a box to
/// those that it splits into, and it foretells their work better than their number of dice does.
pub fn breadth(dice_box: &DiceBox) -> u32 {
    let choices =
        dice_box.low.iter().zip(&dice_box.high).map(|(low, high)| u64::from(high - low + 1));
    choices.map(|choices| choices.pow(4).ilog2()).sum::<u32>() / 4
}

/// Samples the search below the `open` boxes, until it ends or has more than `most` boxes. There is
/// no survey if it `must_stop` first.
pub fn survey(
    boxes: &mut Boxes,
    open: &[DiceBox],
    samples: usize,
    most: f64,
    must_stop: impl Fn() -> bool,
) -> Option<Survey> {
    let mut strata = vec![Vec::new(); open.iter().map(breadth).max().unwrap_or(0) as usize + 1];
    for dice_box in open.iter().cloned() {
        strata[breadth(&dice_box) as usize].push(Weighted { dice_box, weight: 1.0 });
    }
    let mut survey = Survey { boxes: 0.0, breadth: 0 };
    while survey.boxes <= most
        && let Some(stratum) = strata.pop()
    {
        survey.breadth = strata.len() as u32;
        let mut kept = thin_out(stratum, samples, f64::from(survey.breadth) * GOLDEN_RATIO);
        while let Some(Weighted { mut dice_box, weight }) = kept.pop() {
            if must_stop() {
                return None;
            }
            for dice_box in boxes.split(&mut dice_box).1 {
                // A box of the same breadth has no stratum left, and is split in any case.
                let stratum = strata.get_mut(breadth(&dice_box) as usize).unwrap_or(&mut kept);
                stratum.push(Weighted { dice_box, weight });
            }
            survey.boxes += weight;
        }
    }
    Some(survey)
}

/// Keeps at most so many `samples`, evenly spaced by weight, with the same weight in all. The
/// fraction of `offset` says where the spacing starts.
fn thin_out(mut all: Vec<Weighted>, samples: usize, offset: f64) -> Vec<Weighted> {
    if all.len() <= samples {
        return all;
    }
    // Boxes with about the same slack are more alike still, so they are put side by side.
    all.sort_by_cached_key(|sample| total(&sample.dice_box.low));
    let spacing = all.iter().map(|sample| sample.weight).sum::<f64>() / samples as f64;
    let (mut kept, mut passed) = (Vec::new(), spacing * offset.fract());
    for Weighted { dice_box, weight } in all {
        passed += weight;
        let weight = (passed / spacing).floor() * spacing;
        if weight > 0.0 {
            passed -= weight;
            kept.push(Weighted { dice_box, weight });
        }
    }
    kept
}
