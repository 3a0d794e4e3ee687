//! A collective in the form that the solvers use: heights above its lowest face.

/// A non-empty set of dice, measured from the lowest face that any of them has: `faces` heights
/// in `0..=cap` that add up to `sum`. Scores do not change when all faces move together, so the
/// solvers work on heights alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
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
