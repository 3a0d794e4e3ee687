//! Counts the dice of a box without listing them.
//!
//! The *slack* is what the dice's sum has over that of `low`. Let F(i, x, s) count the ways in which
//! the faces up to the i-th use s of it, with the i-th at most x. Then
//!
//! ```text
//! F(i, x, s) = F(i, x − 1, s) + F(i − 1, x, s − (x − low[i])).
//! ```
//!
//! A row holds all s for one x. Faces that cannot move are passed over, and few others are left.

use num_traits::{One, WrappingAdd, Zero};

use super::split::total;

/// Rows are added in chunks of this many counts, which the compiler turns into vectors.
const CHUNK: usize = 16;

/// Room for the rows, in each width of integer.
#[derive(Default)]
pub struct DiceCounts {
    narrow: CountRows<u32>,
    medium: CountRows<u64>,
    wide: CountRows<u128>,
}

/// The rows of the face before, and those of the face in hand.
#[derive(Default)]
struct CountRows<T> {
    stride: usize,
    before: Vec<T>,
    current: Vec<T>,
}

impl DiceCounts {
    /// The limits ascend, and `low` adds up to at most `sum`. There are fewer than 2¹²⁸ dice.
    #[inline(always)]
    pub fn count(&mut self, low: &[u16], high: &[u16], sum: u32) -> u128 {
        let slack = (sum - total(low)) as usize;
        // The other faces decide the highest, so the product of their choices bounds the count.
        let choices = low.iter().zip(high).take(low.len() - 1).map(|(low, high)| high - low + 1);
        match choices.fold(1, |product: u64, choices| product.saturating_mul(choices.into())) {
            most if most <= u32::MAX.into() => self.narrow.count(low, high, slack).into(),
            most if most < u64::MAX => self.medium.count(low, high, slack).into(),
            _ => self.wide.count(low, high, slack),
        }
    }
}

impl<T: Copy + Zero + One + WrappingAdd> CountRows<T> {
    /// Additions wrap so that they vectorise. The result fits, so it is exact all the same.
    #[inline(always)]
    fn count(&mut self, low: &[u16], high: &[u16], slack: usize) -> T {
        // A row starts with a chunk of zeros, for s − (x − low[i]) below 0. Nothing overwrites them.
        let width = (slack + 1).next_multiple_of(CHUNK);
        if self.stride < CHUNK + width {
            *self = Self { stride: CHUNK + width, before: Vec::new(), current: Vec::new() };
        }
        let stride = self.stride;
        grow(&mut self.before, stride);
        self.before[CHUNK..CHUNK + width].fill(T::zero());
        self.before[CHUNK] = T::one();
        let (mut before_low, mut before_high) = (0, 0);

        let top = low.len() - 1;
        for (&low, &high) in low[..top].iter().zip(high).filter(|(low, high)| low < high) {
            let (low, high) = (usize::from(low), usize::from(high));
            let rows = high - low + 1;
            grow(&mut self.current, rows * stride);
            let first_row = low.min(before_high) - before_low;
            let last_row = before_high - before_low;
            let (first_row, last_row) = (first_row * stride, last_row * stride);
            let (before, current) = (&self.before[..], &mut self.current[..]);
            let mut start = CHUNK;
            while start < CHUNK + width {
                let (mut counts, mut row, mut to) = ([T::zero(); CHUNK], first_row, start);
                for raised in 0..rows {
                    let from = row.wrapping_add(start.saturating_sub(raised));
                    let more = &before[from..from.wrapping_add(CHUNK)];
                    for (at, count) in counts.iter_mut().enumerate() {
                        *count = count.wrapping_add(&more[at]);
                    }
                    current[to..to.wrapping_add(CHUNK)].as_chunks_mut().0[0] = counts;
                    row = row.wrapping_add(stride).min(last_row);
                    to = to.wrapping_add(stride);
                }
                start += CHUNK;
            }
            std::mem::swap(&mut self.before, &mut self.current);
            (before_low, before_high) = (low, high);
        }

        let (low, high) = (usize::from(low[top]), usize::from(high[top]));
        let mut dice = T::zero();
        for raised in 0..(high - low).min(slack) + 1 {
            let row = (low + raised).min(before_high) - before_low;
            dice = dice.wrapping_add(&self.before[row * stride + CHUNK + slack - raised]);
        }
        dice
    }
}

#[inline(always)]
fn grow<T: Copy + Zero>(rows: &mut Vec<T>, length: usize) {
    if rows.len() < length {
        rows.resize(length, T::zero());
    }
}
