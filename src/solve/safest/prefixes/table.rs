//! The knapsack's table for the lowest heights of a die.
//!
//! best(k, s) is the greatest worth of k faces, of the heights so far, whose sum is at most s. A
//! further height v of worth w gives best′(k, s) = max(best(k, s), best′(k − 1, s − v) + w). The
//! other n − k faces of an opponent are then at least v, so only s ≤ S − (n − k)·v is kept.

use std::ops::Range;

use num_traits::{AsPrimitive, PrimInt, WrappingAdd};

/// Rows are filled in whole blocks of this many cells, which the compiler turns into vectors.
const BLOCK: usize = 16;

/// An unsigned number in the table. It must hold 2n², as n faces are each worth at most 2n.
pub(super) trait TableEntry:
    PrimInt + WrappingAdd + AsPrimitive<i64> + Send + 'static
{
}

impl TableEntry for u16 {}
impl TableEntry for u32 {}

/// Has a row for each k below n, and a column for each s up to S.
pub(super) struct WorthTable<C> {
    faces: usize,
    sum: usize,
    cells: Vec<C>,
}

impl<C: TableEntry> WorthTable<C> {
    /// The table before any height. It is all 0, which a face of height 0 is worth at least.
    pub fn new(faces: usize, sum: usize) -> Self {
        Self { faces, sum, cells: vec![C::zero(); faces * (sum + BLOCK)] }
    }

    #[inline(always)]
    pub fn row(&self, faces: usize) -> &[C] {
        &self.cells[faces * self.width()..][..=self.sum]
    }

    /// A row has room for a block that starts at its last column.
    #[inline(always)]
    fn width(&self) -> usize {
        self.sum + BLOCK
    }

    /// Makes `rows`, which start from 1 or where the last call ended, those of `lower` with one
    /// more height.
    #[inline(always)]
    pub fn extend(&mut self, lower: &Self, height: usize, worth: i64, rows: Range<usize>) {
        let worth = C::from(worth).expect("a cell holds 2n²");
        let width = self.width();
        for faces in rows {
            let Some(last) = self.sum.checked_sub((self.faces - faces) * height) else { continue };
            let without = &lower.cells[faces * width..][..width];
            let (fewer, row) = self.cells[(faces - 1) * width..].split_at_mut(width);
            row[..height].copy_from_slice(&without[..height]);
            let length = (last + 1).saturating_sub(height).next_multiple_of(BLOCK);
            let (row, _) = row[height..][..length].as_chunks_mut::<BLOCK>();
            let (without, _) = without[height..][..length].as_chunks::<BLOCK>();
            let (fewer, _) = fewer[..length].as_chunks::<BLOCK>();
            for ((best, &without), &fewer) in row.iter_mut().zip(without).zip(fewer) {
                // Every cell of row k is at most k·2n, also past `last`, so nothing wraps.
                *best = std::array::from_fn(|i| without[i].max(fewer[i].wrapping_add(&worth)));
            }
        }
    }

    /// Lowers `worth` to the most that a height above the table's can be worth, if no opponent
    /// with j faces of that height, and its other faces from the table, is to exceed `allowed`.
    /// The result is negative if no worth is low enough.
    #[inline(always)]
    pub fn ceiling(&self, height: usize, mut worth: i64, allowed: i64) -> i64 {
        // The cell of n − j faces with the sum S − j·height. Indices and worths are far below
        // 2⁶³, and the loop ends before a difference is negative, so nothing wraps.
        let mut place = self.faces * self.width() + self.sum;
        let stride = self.width() + height;
        let mut sum = self.sum;
        for copies in 1..self.faces as i64 + 1 {
            if sum < height {
                break;
            }
            sum = sum.wrapping_sub(height);
            place = place.wrapping_sub(stride);
            let room = allowed.wrapping_sub(self.cells[place].as_());
            if copies.wrapping_mul(worth) > room {
                worth = room.div_euclid(copies);
            }
        }
        worth
    }
}
