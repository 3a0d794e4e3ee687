//! Finds the advantage that a die's own box gives it, by going down to that box alone.

use std::ops::Range;

use super::search::Boxes;
use crate::dice::{DiceBox, Die, Frame};

/// With few faces and a large sum the way down is thousands of boxes long. Dice that are close share
/// most of it, so each box is kept once it is split.
pub(crate) struct Descent {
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
