//! Draws capped dice near the middle sum uniformly, as lattice paths.
//!
//! A path starts at the cap. Each step either places a face, or goes down by one, at the odds of
//! faces to cap. The last steps are not drawn so. If they are left k faces and the height h, the
//! beginning had a probability in proportion to 1 / (facesᵏ · capʰ). It is accepted in proportion to
//! its number of endings divided by that, and one of those is taken uniformly.

use num_bigint::BigUint;

use super::{Bits, CountTable};
use crate::dice::{Die, Frame, counting};

/// The steps of an ending. With these, the endings number less than 10³⁰.
const ENDING: i64 = 100;

pub struct Path {
    frame: Frame,
    ending: i64,
    greatest_weight: BigUint,
}

impl Path {
    pub fn new(frame: Frame) -> Self {
        let ending = ENDING.min((frame.faces as i64 + frame.cap) / 2);
        let mut path = Self { frame, ending, greatest_weight: BigUint::ZERO };
        // The middle sum has the most endings, as Gaussian binomials are unimodal.
        let middle = |faces| path.weight(faces, ending - faces, faces * (ending - faces) / 2);
        path.greatest_weight = (0..=ending).map(middle).max().unwrap_or_default();
        path
    }

    /// The weight of a beginning that leaves `faces` heights up to `height` with this `sum`.
    fn weight(&self, faces: i64, height: i64, sum: i64) -> BigUint {
        let count = |rest| counting::wide(rest).expect("the ending is short");
        let endings = match faces {
            0 => (sum == 0).into(),
            _ => Frame::new(faces as usize, sum, 0, height).map_or(0, count),
        };
        BigUint::from(self.frame.faces).pow(faces as u32)
            * BigUint::from(self.frame.cap as u64).pow(height as u32)
            * endings
    }

    pub fn attempt(&self, bits: &mut Bits) -> Option<Die> {
        let Frame { faces, mut sum, cap, floor } = self.frame;
        let (steps, mut height, mut heights) = (faces as i64 + cap, cap, Vec::with_capacity(faces));
        for _ in self.ending..steps {
            if bits.happens(faces as u128, steps as u128) {
                heights.push(height);
                sum -= height;
            } else {
                height -= 1;
            }
        }
        let left = self.ending - height;
        if left < 0
            || height < 0
            || !(0..=left * height).contains(&sum)
            || bits.below_big(&self.greatest_weight) >= self.weight(left, height, sum)
        {
            return None;
        }
        if left > 0 {
            let rest = CountTable::new(Frame::new(left as usize, sum, 0, height)?);
            heights.extend(rest.draw(|bound| bits.below_big(bound)).faces());
        }
        heights.sort_unstable();
        Some(Die::above(floor, &heights))
    }
}
