//! A collective, and the kernel's limits. Nothing gets in but through the tests in this file and
//! in `HeightBox::whole` and `part`.

/// With this many faces, a score fits in 32 bits.
const MAX_FACES: usize = 10_000;
/// A few numbers of this size add up within 64 bits.
const MAX_MAGNITUDE: i128 = 10_i128.pow(18);
/// The most dice that are counted.
pub const MAX_DICE: u128 = 10_u128.pow(30);

/// Why the kernel gives no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The collective is empty, or has too few faces, too many, or too large a number.
    NoCollective,
    /// The die or the box is not of the collective.
    Foreign,
    TooManyDice,
    /// The table that is needed would not fit in memory.
    TooLarge,
}

/// A collective, measured from the lowest face that any of its dice has. Its dice are then the
/// ascending lists of `faces` heights in `0..=cap` that add up to `sum`.
#[derive(Clone, Copy, Debug)]
pub struct Heights {
    pub(super) floor: i64,
    pub(super) faces: usize,
    pub(super) sum: i64,
    pub(super) cap: i64,
}

impl Heights {
    /// The dice with this many `faces` in `min_face..=max_face` that add up to `sum`.
    pub fn new(faces: usize, sum: i64, min_face: i64, max_face: i64) -> Result<Self, Refusal> {
        if !(2..=MAX_FACES).contains(&faces) {
            return Err(Refusal::NoCollective);
        }
        let [n, sum, min_face, max_face] = [faces as i64, sum, min_face, max_face].map(i128::from);
        let is_empty = sum < n * min_face || n * max_face < sum;
        // A face is lowest when all the others are as high as they may be.
        let floor = min_face.max(sum - (n - 1) * max_face);
        if is_empty || floor.abs() > MAX_MAGNITUDE || sum - n * floor > MAX_MAGNITUDE {
            return Err(Refusal::NoCollective);
        }
        let sum = sum - n * floor;
        let cap = sum.min(max_face - floor);
        Ok(Self { floor: floor as i64, faces, sum: sum as i64, cap: cap as i64 })
    }

    /// The sum of a die's heights.
    pub fn sum(self) -> i64 {
        self.sum
    }

    /// Gives the heights of a die, if its faces ascend and it is one of the collective.
    pub(super) fn of(self, die: &[i64]) -> Result<Vec<i64>, Refusal> {
        let heights: Vec<i64> = die.iter().map(|face| face.saturating_sub(self.floor)).collect();
        let is_member = heights.len() == self.faces
            && heights.is_sorted()
            && heights.iter().all(|height| (0..=self.cap).contains(height))
            && heights.iter().copied().map(i128::from).sum::<i128>() == self.sum.into();
        if is_member { Ok(heights) } else { Err(Refusal::Foreign) }
    }

    /// Gives the faces of the die with these heights.
    pub(super) fn die(self, heights: impl IntoIterator<Item = i64>) -> Vec<i64> {
        heights.into_iter().map(|height| self.floor + height).collect()
    }

    /// The least that one of `faces` heights can be, if they are to add up to `sum`.
    pub(super) fn least(self, faces: usize, sum: i64) -> i64 {
        (sum - self.cap.saturating_mul(faces as i64 - 1)).max(0)
    }
}
