//! A box: all dice of a collective that lie between two lists of faces.

/// The dice whose i-th lowest face has a height from `low[i]` to `high[i]`. Heights are measured
/// from the lowest face that any die of the collective has. Both lists ascend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DiceBox {
    pub low: Vec<u16>,
    pub high: Vec<u16>,
}

impl DiceBox {
    /// Boxes serve collectives whose heights add up to no more than this.
    pub const MAX_SUM: i64 = 5000;

    /// The box of all dice with this many heights up to `cap`.
    pub fn whole(faces: usize, cap: i64) -> Self {
        Self { low: vec![0; faces], high: vec![cap as u16; faces] }
    }

    /// Whether the die with these ascending heights lies within the limits.
    pub fn contains(&self, heights: &[i64]) -> bool {
        let mut limits = self.low.iter().zip(&self.high).zip(heights);
        limits.all(|((&low, &high), &height)| i64::from(low) <= height && height <= i64::from(high))
    }
}
