//! A collective as the solvers see it, in heights above its lowest face, and its dice in lexicographic order.

use num_bigint::BigUint;

use super::counting::{self, MAX_COST};
use super::{Collective, Die};
use crate::base::{Result, grouped};

/// A non-empty set of dice, measured from the lowest face that any of them has: `faces` heights
/// in `0..=cap` that add up to `sum`. Scores do not change when all faces move together, so the
/// solvers work on heights alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub faces: usize,
    pub sum: i64,
    /// The greatest height that a die of the set reaches.
    pub cap: i64,
    /// The face whose height is 0.
    pub floor: i64,
}

impl Frame {
    /// The dice of at least one face with this sum and faces in `lowest..=highest`, if any.
    /// The sum must exceed `faces · lowest` by no more than an `i64` holds.
    pub fn new(faces: usize, sum: i64, lowest: i64, highest: i64) -> Option<Self> {
        let [n, sum, lowest, highest] = [faces as i64, sum, lowest, highest].map(i128::from);
        if sum < n * lowest || sum > n * highest {
            return None;
        }
        let floor = lowest.max(sum - (n - 1) * highest);
        let spare = sum - n * floor;
        let cap = spare.min(highest - floor);
        Some(Self { faces, sum: spare as i64, cap: cap as i64, floor: floor as i64 })
    }

    /// Whether these are the ascending heights of one of the dice.
    #[inline]
    pub fn contains(&self, heights: &[i64]) -> bool {
        let sum: i128 = heights.iter().map(|&height| i128::from(height)).sum();
        heights.len() == self.faces
            && heights.is_sorted()
            && heights[0] >= 0
            && heights[self.faces - 1] <= self.cap
            && sum == self.sum.into()
    }

    /// The least that one of `faces` heights can be, if they are to add up to `sum`.
    #[inline]
    pub fn least_height(&self, faces: usize, sum: i64) -> i64 {
        (sum - self.cap.saturating_mul(faces as i64 - 1)).max(0)
    }
}

/// A die of a frame that steps through the others in lexicographic order, in place.
#[derive(Debug)]
pub struct Walk {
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
    let rest = Frame::new(frame.faces - place, sum, least, frame.cap);
    rest.map_or(0, |rest| counting::wide(rest).expect("a part has no more dice than the whole"))
}

impl Collective {
    /// The number of dice, counted without listing them.
    ///
    /// # Errors
    /// If counting would take more than 2·10⁸ additions, about `faces × sum` of them.
    pub fn size(&self) -> Result<BigUint> {
        self.require_countable()?;
        Ok(counting::exact(self.frame()))
    }

    pub(crate) fn require_countable(&self) -> Result<()> {
        let (fits, limit) = (counting::cost(self.frame()) <= MAX_COST, grouped(MAX_COST));
        ensure!(fits, Limit, "{self} takes more than {limit} additions to count");
        Ok(())
    }

    /// The number of dice if it is below 2⁶³. A larger one is recognised quickly.
    pub(crate) fn small_size(&self) -> Option<u64> {
        counting::small(self.frame())
    }

    /// The dice in lexicographic order, one at a time.
    pub fn dice(&self) -> Dice {
        Dice(Some(Walk::new(self.frame())))
    }

    /// The dice from the one with `rank` others before it. Those others are counted, not listed.
    ///
    /// # Errors
    /// If the collective has 2⁶³ dice or more.
    pub fn dice_from(&self, rank: u64) -> Result<Dice> {
        let Some(size) = self.small_size() else {
            bail!(Limit, "{self} has too many dice to number them");
        };
        Ok(Dice((rank < size).then(|| Walk::at(self.frame(), rank.into()))))
    }

    pub(crate) fn frame(&self) -> Frame {
        let (lowest, highest) = (self.bounds().min_face, self.bounds().highest());
        Frame::new(self.faces(), self.sum(), lowest, highest).expect("a collective is never empty")
    }
}

/// The dice of a [`Collective`] in lexicographic order.
#[derive(Clone, Debug)]
pub struct Dice(Option<Walk>);

impl Iterator for Dice {
    type Item = Die;

    fn next(&mut self) -> Option<Die> {
        let walk = self.0.as_mut()?;
        let die = walk.die();
        if !walk.advance() {
            self.0 = None;
        }
        Some(die)
    }

    /// Skips dice without building them.
    fn nth(&mut self, skipped: usize) -> Option<Die> {
        let walk = self.0.as_mut()?;
        if !(0..skipped).all(|_| walk.advance()) {
            self.0 = None;
        }
        self.next()
    }
}
