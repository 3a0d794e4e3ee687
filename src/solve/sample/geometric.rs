//! Draws dice from independent geometric numbers, of which the last is not drawn but worked out.
//!
//! Let P(G ≥ g) = xᵍ. Where terms tᵢ have probabilities in proportion to x^tᵢ, all lists of terms
//! with one sum are equally likely. So all terms but one are drawn, and the rest r of the sum is
//! accepted as the last with probability xʳ. This is the probabilistic divide-and-conquer of Arratia
//! and DeSalvo. Any x is exact, and a good one accepts about one attempt in 2.5·√faces.

use super::Bits;
use crate::dice::counting::Partitions;
use crate::dice::{Die, Frame};

/// The ratio is x = exp(−`UNIT` / `scale`).
#[derive(Clone, Copy)]
struct Geometric {
    scale: u128,
}

const UNIT: u128 = 1024;

impl Geometric {
    /// Chooses the ratio at which the terms add up to `sum` on average. With a greater scale than
    /// the greatest, numbers up to the sum would be as good as uniform.
    fn with_mean(sum: i64, mean: impl Fn(Self) -> f64) -> Self {
        let (mut low, mut high) = (1, 1000 * UNIT * (sum as u128 + 1));
        while low < high {
            let scale = low.midpoint(high);
            if mean(Self { scale }) < sum as f64 { low = scale + 1 } else { high = scale }
        }
        Self { scale: low }
    }

    /// The mean of G rounded down to a multiple of `step`, which is step / (x^−step − 1). The
    /// series stands in for `exp`, whose last digit may differ between machines.
    fn mean_in_steps(self, step: i64) -> f64 {
        let scale = self.scale as f64 / UNIT as f64;
        let exponent = step as f64 / scale;
        scale / (2..30).rev().fold(1.0, |rest, k| 1.0 + rest * exponent / f64::from(k))
    }

    /// The method is that of Canonne, Kamath and Steinke, in integers alone.
    fn draw(self, bits: &mut Bits) -> u128 {
        let mut number = bits.below(self.scale);
        while !exp_happens(number, self.scale, bits) {
            number = bits.below(self.scale);
        }
        while exp_happens(1, 1, bits) {
            number += self.scale;
        }
        number / UNIT
    }
}

/// Whether an event of probability exp(−y) happens, for y = `part / whole` ≤ 1. Events of
/// probability y, y/2, y/3, … first fail at an odd place just so often.
fn exp_happens(part: u128, whole: u128, bits: &mut Bits) -> bool {
    let mut place = 1;
    while bits.happens(part, whole * place) {
        place += 1;
    }
    place % 2 == 1
}

/// Uniform multisets. If mᵢ is the gap below the i-th highest face, the terms are i·mᵢ.
pub struct Gaps {
    frame: Frame,
    ratio: Geometric,
}

impl Gaps {
    pub fn new(frame: Frame) -> Self {
        let Partitions { parts, sum, .. } = Partitions::of(frame);
        let mean = |ratio: Geometric| (1..=parts as i64).map(|i| ratio.mean_in_steps(i)).sum();
        Self { frame, ratio: Geometric::with_mean(sum, mean) }
    }

    pub fn attempt(&self, bits: &mut Bits) -> Option<Die> {
        let Partitions { parts, sum, cap } = Partitions::of(self.frame);
        let (mut rest, mut height, mut heights) = (sum as u128, 0, Vec::with_capacity(parts));
        for i in (2..=parts as u128).rev() {
            let gap = self.ratio.draw(bits) / i;
            rest = rest.checked_sub(i * gap)?;
            height += gap as i64;
            heights.push(height);
        }
        height += rest as i64;
        heights.push(height);
        (height <= cap && self.ratio.draw(bits) >= rest)
            .then(|| Partitions::die(self.frame, heights))
    }
}

/// Uniform ordered lists. The terms are the heights, each a geometric number modulo cap + 1.
pub struct Lists {
    frame: Frame,
    /// The sum, measured down from the cap if that makes it less.
    sum: i64,
    ratio: Geometric,
}

impl Lists {
    pub fn new(frame: Frame) -> Self {
        let sum = Partitions::of(frame).sum;
        let mean = |ratio: Geometric| {
            frame.faces as f64 * (ratio.mean_in_steps(1) - ratio.mean_in_steps(frame.cap + 1))
        };
        Self { frame, sum, ratio: Geometric::with_mean(sum, mean) }
    }

    pub fn attempt(&self, bits: &mut Bits) -> Option<Die> {
        let Frame { faces, sum, cap, floor } = self.frame;
        let (mut rest, mut heights) = (self.sum as u128, Vec::with_capacity(faces));
        for _ in 1..faces {
            let height = self.ratio.draw(bits) % (cap as u128 + 1);
            rest = rest.checked_sub(height)?;
            heights.push(height as i64);
        }
        if rest > cap as u128 || self.ratio.draw(bits) < rest {
            return None;
        }
        heights.push(rest as i64);
        if self.sum < sum {
            heights.iter_mut().for_each(|height| *height = cap - *height);
        }
        heights.sort_unstable();
        Some(Die::above(floor, &heights))
    }
}
