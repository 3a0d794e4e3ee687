//! What a knapsack chooses from: the heights at which worth rises.

use std::ops::Sub;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::dice::Frame;

/// An exact integer. Totals of a whole die's worth must fit in it.
pub trait Worth: Clone + Ord + Sub<Output = Self> + ToPrimitive + From<i64> {
    fn plus(&self, other: &Self) -> Self;
    fn times(&self, count: usize) -> Self;
}

impl Worth for i64 {
    /// The sum is unchecked so that it vectorises. [`Knapsack::new`] has checked the greatest one.
    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        self.wrapping_add(*other)
    }

    fn times(&self, count: usize) -> Self {
        self.checked_mul(count as i64).expect("a die's worth fits in 64 bits")
    }
}

impl Worth for BigInt {
    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn times(&self, count: usize) -> Self {
        self * count
    }
}

#[derive(Clone)]
pub struct Knapsack<W> {
    pub frame: Frame,
    /// The worth of height 0.
    pub base: W,
    /// Height 0 and each height at which worth rises, with its worth above `base`.
    pub steps: Vec<(i64, W)>,
}

impl<W: Worth> Knapsack<W> {
    /// `worth` takes a face, not its height. It must rise only at faces among `rises`.
    pub fn new(frame: Frame, rises: impl Iterator<Item = i64>, worth: impl Fn(i64) -> W) -> Self {
        let base = worth(frame.floor);
        let heights = rises.map(|face| face - frame.floor).filter(|v| (1..=frame.cap).contains(v));
        let mut steps = vec![(0, W::from(0))];
        steps.extend(heights.sorted().map(|v| (v, worth(frame.floor + v) - base.clone())));
        steps.dedup_by(|step, lower| step.1 == lower.1);
        let problem = Self { frame, base, steps };
        // This panics if the greatest total overflows, which `Worth::plus` does not check.
        problem.worth(frame.cap).times(frame.faces);
        problem
    }

    /// The same problem for `faces` heights of at least `least` that add up to `sum`.
    pub(super) fn part(&self, faces: usize, sum: i64, least: i64) -> Option<Self> {
        let floor = self.frame.floor;
        let mut frame = Frame::new(faces, sum, least, self.frame.cap)?;
        frame.floor += floor;
        let rises = self.steps.iter().map(|(height, _)| floor + height);
        Some(Self::new(frame, rises, |face| self.total(&[face])))
    }

    pub(super) fn total(&self, faces: &[i64]) -> W {
        let worths = faces.iter().map(|face| self.worth(face - self.frame.floor));
        worths.fold(self.base.times(faces.len()), |total, worth| total.plus(worth))
    }

    /// The worth of a height, measured above `base`.
    pub(super) fn worth(&self, height: i64) -> &W {
        &self.steps[self.steps.partition_point(|step| step.0 <= height) - 1].1
    }

    /// The height above which worth rises no more. It is at least 1, because the halves of an odd
    /// sum differ.
    pub(super) fn reach(&self) -> i64 {
        self.steps[self.steps.len() - 1].0.max(1)
    }

    /// The heights, ascending, that can be the least in a first best choice of `faces` heights
    /// with this sum. Any other could be lowered for free, and a higher face raised.
    pub fn least_candidates(&self, faces: usize, sum: i64) -> impl Iterator<Item = i64> {
        let least = self.frame.least_height(faces, sum);
        let steps = self.steps.iter().map(|step| step.0).skip_while(move |&v| v <= least);
        [least].into_iter().chain(steps.take_while(move |&v| v <= sum / faces as i64))
    }
}
