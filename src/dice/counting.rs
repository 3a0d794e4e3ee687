//! How many dice a frame holds: the coefficient of q^sum in the Gaussian binomial
//!
//! ```text
//! ∏ (1 − q^(cap+i)) / (1 − q^i),   i = 1..faces.
//! ```

use itertools::EitherOrBoth::{Both, Left, Right};
use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_traits::{CheckedAdd, CheckedSub, One, Zero};

use super::{Die, Frame};

pub(super) const MAX_COST: u64 = 200_000_000;

/// Integers whose arithmetic says when it overflows.
pub trait Integer: Clone + Zero + One + CheckedAdd + CheckedSub {}

impl<T: Clone + Zero + One + CheckedAdd + CheckedSub> Integer for T {}

/// The count, if it is below 2⁶³.
pub fn small(frame: Frame) -> Option<u64> {
    let partitions = Partitions::of(frame);
    let count = match partitions.parts {
        0 | 1 => 1,
        2 => partitions.sum / 2 + 1,
        3 if partitions.cap >= partitions.sum => {
            ((i128::from(partitions.sum + 3).pow(2) + 6) / 12).try_into().ok()?
        }
        // No coefficient on the way exceeds the result, so an overflow shows that it is too large.
        _ if partitions.series_cost() <= partitions.halving_cost() => partitions.by_series()?,
        // So long a sum has far more than 2⁶³ partitions once there are nine parts.
        9.. => return None,
        _ => partitions.by_halving::<i128>()?.try_into().ok()?,
    };
    Some(count as u64)
}

/// The count, if it is at most 10³⁰. Some larger counts are given too.
pub fn wide(frame: Frame) -> Option<u128> {
    if let Some(count) = small(frame) {
        return Some(count.into());
    }
    let partitions = Partitions::of(frame);
    if partitions.series_cost() <= partitions.halving_cost() {
        partitions.by_series::<i128>()?.try_into().ok()
    } else if partitions.parts < 12 {
        partitions.by_halving::<BigInt>()?.try_into().ok()
    } else {
        // So long a sum has far more than 10³⁰ partitions once there are twelve parts.
        None
    }
}

pub fn exact(frame: Frame) -> BigUint {
    if let Some(count) = small(frame) {
        return count.into();
    }
    let partitions = Partitions::of(frame);
    let by_series = partitions.series_cost() <= partitions.halving_cost();
    let count = if by_series { partitions.by_series() } else { partitions.by_halving() };
    count.and_then(|count: BigInt| count.to_biguint()).expect("big integers do not overflow")
}

/// Estimates the additions that [`exact`] takes.
pub(super) fn cost(frame: Frame) -> u64 {
    let partitions = Partitions::of(frame);
    partitions.series_cost().min(partitions.halving_cost())
}

/// Turns the counts by sum for `faces − 1` heights up to `cap` into those for `faces` heights.
pub fn add_face<T: Integer>(series: &mut [T], faces: usize, cap: i64) -> Option<()> {
    let too_high = faces + cap as usize;
    for sum in (too_high..series.len()).rev() {
        series[sum] = series[sum].checked_sub(&series[sum - too_high])?;
    }
    for sum in faces..series.len() {
        series[sum] = series[sum].checked_add(&series[sum - faces])?;
    }
    Some(())
}

/// The partitions of `sum` into at most `parts` parts of at most `cap`.
pub struct Partitions {
    pub parts: usize,
    pub sum: i64,
    pub cap: i64,
}

impl Partitions {
    /// Turning the dice upside down, and conjugating, bring the sum and the parts to their least.
    pub fn of(Frame { faces, sum, cap, .. }: Frame) -> Self {
        let sum = sum.min(cap.saturating_mul(faces as i64) - sum);
        let (parts, cap) = (cap.min(faces as i64), cap.max(faces as i64));
        Self { parts: parts.min(sum) as usize, sum, cap }
    }

    /// The die that these `parts` stand for, which undoes [`Self::of`].
    pub fn die(frame: Frame, parts: Vec<i64>) -> Die {
        let mut heights = parts;
        if frame.cap < frame.faces as i64 {
            let above = |level| heights.iter().filter(|&&part| part > level).count() as i64;
            heights = (0..frame.faces as i64).map(above).collect();
        }
        heights.resize(frame.faces, 0);
        if Self::of(frame).sum < frame.sum {
            heights.iter_mut().for_each(|height| *height = frame.cap - *height);
        }
        heights.sort_unstable();
        Die::above(frame.floor, &heights)
    }

    pub fn series_cost(&self) -> u64 {
        (self.sum as u64).saturating_mul(self.parts as u64)
    }

    fn halving_cost(&self) -> u64 {
        (self.parts as u64).pow(4).saturating_mul(4 * u64::from((self.sum + 2).ilog2()))
    }

    pub fn by_series<T: Integer>(&self) -> Option<T> {
        let mut series = vec![T::zero(); self.sum as usize + 1];
        series[0] = T::one();
        for parts in 1..=self.parts {
            add_face(&mut series, parts, self.cap)?;
        }
        series.pop()
    }

    /// Serves few parts and a huge sum. Widening the fraction by 1 + q^i for each odd i leaves only
    /// even powers below the line. Then only the terms above it with the parity of the sum count,
    /// and all powers can be halved.
    pub fn by_halving<T: Integer>(&self) -> Option<T> {
        let mut sum = self.sum;
        let mut below: Vec<i64> = (1..=self.parts as i64).collect();
        let mut above = vec![(0, T::one())];
        for part in &below {
            above = widen(&above, self.cap + part, sum, T::checked_sub)?;
        }
        while sum > 0 {
            for power in &mut below {
                if *power % 2 == 1 {
                    above = widen(&above, *power, sum, T::checked_add)?;
                } else {
                    *power /= 2;
                }
            }
            above.retain(|(power, _)| power % 2 == sum % 2);
            above.iter_mut().for_each(|(power, _)| *power /= 2);
            sum /= 2;
        }
        // No power above the sum is kept, so at most the constant term is left.
        Some(above.pop().map_or_else(T::zero, |(_, term)| term))
    }
}

/// Multiplies a polynomial by 1 ± q^shift, up to the power `highest`. Its `terms` are powers,
/// ascending, with their coefficients.
fn widen<T: Integer>(
    terms: &[(i64, T)],
    shift: i64,
    highest: i64,
    plus_or_minus: fn(&T, &T) -> Option<T>,
) -> Option<Vec<(i64, T)>> {
    let shifted = terms.iter().map(|(power, term)| (power + shift, term));
    let shifted = shifted.take_while(|&(power, _)| power <= highest);
    let pairs = terms.iter().merge_join_by(shifted, |own, other| own.0.cmp(&other.0));
    let product = pairs.map(|pair| match pair {
        Left(own) => Some(own.clone()),
        Right((power, term)) => Some((power, plus_or_minus(&T::zero(), term)?)),
        Both((_, own), (power, term)) => Some((power, plus_or_minus(own, term)?)),
    });
    product.collect()
}
