//! Counts the dice of each advantage without listing them.
//!
//! A *box* is all dice of a collective that lie, face by face, between two lists `low` and `high`.
//!
//! 1. Raising a face never helps an opponent. So one knapsack, against `low`, bounds the advantage
//!    of every die in the box.
//! 2. Its counter's score depends only on how many faces lie up to v − 1 and up to v, for each of its
//!    own faces v. Every die that equals `low` in those few *columns* has exactly that advantage, and
//!    those dice are counted.
//! 3. The other dice fall into smaller boxes, by the first of the columns in which they differ.
//!
//! No theorem about unbeatable dice is used. The idea is that of branch-and-count for integer
//! programs, by Achterberg, Heinz and Koch.

mod count;
mod deal;
mod knapsack;
mod split;

use std::ops::Range;

use fearless_simd::{Level, dispatch, u16x32, u32x16};

use self::count::DiceCounts;
pub use self::deal::{Deal, survey};
use self::split::{Splitter, cost_of_a_point, tighten};
use super::lanes;
use crate::dice::{DiceBox, Die, Frame, Histogram};

/// A box takes as long as some tens of listed dice, so it must hold more than that. It fixes about
/// four columns, and holds many dice only if there are enough faces and heights to leave others free.
///
/// The thresholds are measured. Stored shards and checkpoints depend on them, so they are part of
/// the rule of dealing, and do not follow the prices of `run::cost` when those are tuned.
pub fn are_quicker(frame: Frame, dice: u128) -> bool {
    let least_dice = match (frame.faces, frame.cap) {
        (..=3, _) | (_, ..=4) => return false,
        (_, 5) => 100_000_000,
        (_, 6..=8) => 2_000_000,
        _ => 500_000,
    };
    frame.sum <= DiceBox::MAX_SUM && dice >= least_dice
}

/// An exploration asks whether it must stop after each time this many boxes. With a larger sum than
/// this, one box can take milliseconds, and it asks after each.
const BOXES_AT_A_TIME: u64 = 64;
const SMALL_SUM: i64 = 1000;

/// One box in this many gives a witness.
const BOXES_FOR_A_WITNESS: u64 = 8192;

/// What a box came to, as far as it was explored.
#[derive(Debug, Default)]
pub struct Explored {
    pub histogram: Histogram,
    pub unbeatable: Vec<Die>,
    /// A few dice with the advantage of their box, for another solver to confirm.
    pub witnesses: Vec<(Die, u32)>,
    /// The number of boxes that were split.
    pub boxes: u64,
    /// The boxes that are still to be explored, the next one first.
    pub open: Vec<DiceBox>,
}

/// The solver for one collective, whose sum is at most [`DiceBox::MAX_SUM`].
pub struct Boxes {
    frame: Frame,
    pub level: Level,
    pub splitter: Width,
    counts: DiceCounts,
}

pub enum Width {
    Narrow(Splitter<u16>),
    Wide(Splitter<u32>),
}

impl Boxes {
    pub fn new(frame: Frame) -> Self {
        // A counter that scores 0 costs less than this, and the best one scores no less.
        let most = (frame.faces.pow(2) + 1) * cost_of_a_point(frame.faces);
        let splitter = if most <= u16::MAX.into() {
            Width::Narrow(Splitter::new(frame))
        } else {
            Width::Wide(Splitter::new(frame))
        };
        Self { frame, level: lanes::detect(), splitter, counts: DiceCounts::default() }
    }

    /// Gives the box of the whole collective.
    pub fn root(&self) -> DiceBox {
        let mut root = DiceBox::whole(self.frame.faces, self.frame.cap);
        tighten(&mut root.low, &mut root.high, self.sum());
        root
    }

    /// Counts the dice of a box.
    pub fn size(&mut self, dice_box: &DiceBox) -> u128 {
        self.count(&dice_box.low, &dice_box.high)
    }

    /// Whether a stored box is well formed, and holds dice of this collective.
    pub fn is_valid(&self, dice_box: &DiceBox) -> bool {
        let whole = DiceBox::whole(self.frame.faces, self.frame.cap);
        let mut tight = dice_box.clone();
        let is_within = |list: &[u16], limits: &[u16]| {
            list.len() == limits.len()
                && list.is_sorted()
                && list.iter().zip(limits).all(|(own, most)| own <= most)
        };
        is_within(&dice_box.high, &whole.high)
            && is_within(&dice_box.low, &dice_box.high)
            && tighten(&mut tight.low, &mut tight.high, self.sum())
    }

    /// Explores a box depth first, until it is done or `must_stop`.
    pub fn explore(&mut self, start: &DiceBox, must_stop: impl Fn() -> bool) -> Explored {
        let n = self.frame.faces;
        let mut explored = Explored::default();
        let mut by_advantage = Vec::new();
        // The stack holds each box as its `low` and then its `high`.
        let mut stack = [&start.low[..], &start.high[..]].concat();
        let mut current = stack.clone();
        while let Some(top) = stack.len().checked_sub(2 * n) {
            current.copy_from_slice(&stack[top..]);
            stack.truncate(top);
            let (low, high) = current.split_at_mut(n);
            let advantage = self.split_onto(low, high, &mut stack) as usize;
            if by_advantage.len() <= advantage {
                by_advantage.resize(advantage + 1, 0);
            }
            let settled = self.count(low, high);
            by_advantage[advantage] += settled;
            // A box may settle no die, and then the next one gives the witness.
            let is_due = explored.witnesses.len() as u64 <= explored.boxes / BOXES_FOR_A_WITNESS;
            if advantage == 0 {
                explored.unbeatable.extend(self.list(low, high));
            } else if is_due && settled > 0 {
                let first = self.list(low, high).next();
                explored.witnesses.extend(first.map(|die| (die, advantage as u32)));
            }
            explored.boxes += 1;
            let must_ask = explored.boxes % BOXES_AT_A_TIME == 0 || self.frame.sum > SMALL_SUM;
            if must_ask && must_stop() {
                break;
            }
        }
        explored.histogram.extend((0..).zip(by_advantage).filter(|&(_, dice)| dice > 0));
        explored.open = unstack(&stack, n).rev().collect();
        explored
    }

    /// Narrows a box to dice of one advantage. Returns that, and the boxes of the other dice.
    fn split(&mut self, whole: &mut DiceBox) -> (u32, Vec<DiceBox>) {
        let mut rest = Vec::new();
        let advantage = self.split_onto(&whole.low, &mut whole.high, &mut rest);
        (advantage, unstack(&rest, self.frame.faces).collect())
    }

    fn split_onto(&mut self, low: &[u16], high: &mut [u16], stack: &mut Vec<u16>) -> u32 {
        match &mut self.splitter {
            Width::Narrow(splitter) => {
                dispatch!(self.level, simd => splitter.split::<_, u16x32<_>>(simd, low, high, stack))
            }
            Width::Wide(splitter) => {
                dispatch!(self.level, simd => splitter.split::<_, u32x16<_>>(simd, low, high, stack))
            }
        }
    }

    fn count(&mut self, low: &[u16], high: &[u16]) -> u128 {
        let sum = self.sum();
        dispatch!(self.level, _ => self.counts.count(low, high, sum))
    }

    /// Lists the dice of a box in order, by splitting it at its first face that can move.
    fn list(&self, low: &[u16], high: &[u16]) -> impl Iterator<Item = Die> {
        let mut stack = vec![DiceBox { low: low.to_vec(), high: high.to_vec() }];
        std::iter::from_fn(move || {
            loop {
                let DiceBox { mut low, mut high } = stack.pop()?;
                if !tighten(&mut low, &mut high, self.sum()) {
                    continue;
                }
                let Some(place) = low.iter().zip(&high).position(|(low, high)| low < high) else {
                    let heights: Vec<i64> = low.into_iter().map(i64::from).collect();
                    return Some(Die::above(self.frame.floor, &heights));
                };
                let raised = low.iter().enumerate().map(|(at, &height)| {
                    if at < place { height } else { height.max(low[place] + 1) }
                });
                stack.push(DiceBox { low: raised.collect(), high: high.clone() });
                high[place] = low[place];
                stack.push(DiceBox { low, high });
            }
        })
    }

    fn sum(&self) -> u32 {
        self.frame.sum as u32
    }
}

fn unstack(stack: &[u16], faces: usize) -> impl DoubleEndedIterator<Item = DiceBox> {
    let limits = stack.chunks_exact(2 * faces).map(move |both| both.split_at(faces));
    limits.map(|(low, high)| DiceBox { low: low.to_vec(), high: high.to_vec() })
}

/// With few faces and a large sum the way down is thousands of boxes long. Dice that are close share
/// most of it, so each box is kept once it is split.
pub struct Descent {
    boxes: Boxes,
    /// The boxes that were met, starting with that of the whole collective.
    nodes: Vec<Node>,
}

struct Node {
    dice_box: DiceBox,
    /// The advantage of its settled dice, and the nodes of its other dice.
    split: Option<(u32, Range<usize>)>,
}

impl Descent {
    pub fn new(frame: Frame) -> Self {
        let boxes = Boxes::new(frame);
        Self { nodes: vec![Node { dice_box: boxes.root(), split: None }], boxes }
    }

    /// There is none if the descent `must_stop` first.
    pub fn advantage_of(&mut self, die: &Die, must_stop: impl Fn() -> bool) -> Option<u32> {
        let heights = die.heights_above(self.boxes.frame.floor);
        let mut place = 0;
        while !must_stop() {
            while let Some((advantage, mut others)) = self.nodes[place].split.clone() {
                match others.find(|&other| self.nodes[other].dice_box.contains(&heights)) {
                    Some(own) => place = own,
                    None => return Some(advantage),
                }
            }
            let (advantage, others) = self.boxes.split(&mut self.nodes[place].dice_box.clone());
            let first = self.nodes.len();
            self.nodes[place].split = Some((advantage, first..first + others.len()));
            self.nodes.extend(others.into_iter().map(|dice_box| Node { dice_box, split: None }));
        }
        None
    }
}
