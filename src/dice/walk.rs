//! Steps through the dice of a frame, and numbers them.

use super::{Die, Frame, counting};

/// A die of a frame that steps through the others in lexicographic order, in place.
#[derive(Debug)]
pub(crate) struct Walk {
    frame: Frame,
    heights: Vec<i64>,
}

impl Clone for Walk {
    fn clone(&self) -> Self {
        Self { frame: self.frame, heights: self.heights.clone() }
    }

    /// Reuses the allocation, which the derived method would not.
    fn clone_from(&mut self, source: &Self) {
        self.frame = source.frame;
        self.heights.clone_from(&source.heights);
    }
}

impl Walk {
    /// Starts at the first die.
    pub fn new(frame: Frame) -> Self {
        let mut walk = Self { frame, heights: vec![0; frame.faces] };
        walk.restart_from(0, 0, frame.sum);
        walk
    }

    /// Starts at the die with `rank` others before it. The frame has more than `rank` dice, and
    /// few enough for [`counting::wide`].
    pub fn at(frame: Frame, mut rank: u128) -> Self {
        let mut walk = Self::new(frame);
        let mut sum = frame.sum;
        for place in 0..frame.faces {
            if rank == 0 {
                break;
            }
            let endings_from = |least| endings(frame, place, least, sum);
            let mut height = walk.heights[place];
            let from_rank_on = endings_from(height) - rank;
            // Gallop to the greatest height whose endings still include the one sought.
            let mut stride = 1;
            while stride > 0 {
                let endings = endings_from(height + stride);
                if endings >= from_rank_on {
                    (height, rank) = (height + stride, endings - from_rank_on);
                    stride *= 2;
                } else {
                    stride /= 2;
                }
            }
            walk.restart_from(place, height, sum);
            sum -= height;
        }
        walk
    }

    /// How many dice of the frame come before `die`.
    pub fn rank_of(frame: Frame, die: &Die) -> u128 {
        let (mut rank, mut least, mut sum) = (0, 0, frame.sum);
        for (place, height) in die.heights_above(frame.floor).into_iter().enumerate() {
            if height > least {
                rank += endings(frame, place, least, sum) - endings(frame, place, height, sum);
            }
            least = height;
            sum -= height;
        }
        rank
    }

    pub fn frame(&self) -> Frame {
        self.frame
    }

    #[inline]
    pub fn heights(&self) -> &[i64] {
        &self.heights
    }

    pub fn die(&self) -> Die {
        Die::above(self.frame.floor, &self.heights)
    }

    /// Steps to the next die. At the last one it stays, and returns false.
    #[inline]
    pub fn advance(&mut self) -> bool {
        self.leap(1).is_some()
    }

    /// How many dice, from this one on, differ only in their two highest faces: those close in
    /// on each other one step at a time.
    #[inline(always)]
    pub fn run(&self) -> usize {
        let top = self.heights.len() - 1;
        (self.heights[top] - self.heights[top - 1]) as usize / 2 + 1
    }

    /// Moves on by `steps` dice, at most a [`Self::run`], and returns the first place that
    /// changed. There is none if that would pass the last die.
    #[inline(always)]
    pub fn leap(&mut self, steps: usize) -> Option<usize> {
        let top = self.heights.len() - 1;
        if steps < self.run() {
            self.heights[top - 1] += steps as i64;
            self.heights[top] -= steps as i64;
            return Some(top - 1);
        }
        let mut sum = self.heights[top] + self.heights[top - 1];
        for place in (0..top - 1).rev() {
            sum += self.heights[place];
            let raised = self.heights[place] + 1;
            if raised * (top + 1 - place) as i64 <= sum {
                self.restart_from(place, raised, sum);
                return Some(place);
            }
        }
        None
    }

    /// Fills the places from `place` on with the first ending of this sum that starts at `least`.
    #[inline(always)]
    fn restart_from(&mut self, place: usize, mut least: i64, mut sum: i64) {
        let ending = &mut self.heights[place..];
        let mut faces = ending.len();
        for height in ending {
            least = least.max(self.frame.least_height(faces, sum));
            *height = least;
            sum -= least;
            faces -= 1;
        }
    }
}

/// Counts the ways to fill the places from `place` on with this sum, and no height below `least`.
fn endings(frame: Frame, place: usize, least: i64, sum: i64) -> u128 {
    match Frame::new(frame.faces - place, sum, least, frame.cap) {
        Some(rest) => counting::wide(rest).expect("a part has no more dice than the whole"),
        None => 0,
    }
}
