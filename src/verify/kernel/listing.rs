//! The dice of a collective in lexicographic order, and their number.

use super::heights::{Heights, MAX_DICE, Refusal};

/// The count keeps a number for each sum up to this one.
const MAX_SUM: i64 = 100_000_000;

/// Steps through the dice of a collective.
pub struct Lister {
    limits: Heights,
    /// The heights of the die in hand. There are none after the last die.
    heights: Vec<i64>,
}

impl Lister {
    /// Starts at the first die.
    pub fn new(limits: Heights) -> Self {
        let mut lister = Self { limits, heights: Vec::new() };
        lister.fill(0, limits.sum);
        lister
    }

    pub fn has_ended(&self) -> bool {
        self.heights.is_empty()
    }

    /// Gives the faces of the die in hand.
    pub fn die(&self) -> Vec<i64> {
        self.limits.die(self.heights.iter().copied())
    }

    /// Goes to the next die. The last height that can grow does so, at the cost of those after it.
    pub fn advance(&mut self) {
        let mut sum = 0;
        while let Some(height) = self.heights.pop() {
            sum += height;
            if height < sum / (self.limits.faces - self.heights.len()) as i64 {
                return self.fill(height + 1, sum);
            }
        }
    }

    /// Completes the die with the first ending that has this sum and no height below `least`.
    fn fill(&mut self, mut least: i64, mut sum: i64) {
        for faces in (1..=self.limits.faces - self.heights.len()).rev() {
            least = least.max(self.limits.least(faces, sum));
            self.heights.push(least);
            sum -= least;
        }
    }
}

/// Counts the dice: the coefficient of q^sum in ∏ (1 − q^(cap+i)) / (1 − q^i) over i = 1..faces.
pub fn size(Heights { faces, sum, cap, .. }: Heights) -> Result<u128, Refusal> {
    if faces == 2 {
        return Ok(sum as u128 / 2 + 1);
    }
    if sum > MAX_SUM {
        return Err(Refusal::TooLarge);
    }
    // Turning every die upside down shows that this sum has as many dice. With the smaller of
    // the two, no coefficient on the way exceeds the result.
    let sum = sum.min(faces as i64 * cap - sum) as usize;
    // The product is symmetric in `faces` and `cap`.
    let (factors, cap) = (faces.min(cap as usize), faces.max(cap as usize));
    let mut series = vec![0_i128; sum + 1];
    series[0] = 1;
    for i in 1..=factors {
        for s in (cap + i..=sum).rev() {
            series[s] -= series[s - cap - i];
        }
        for s in i..=sum {
            series[s] += series[s - i];
            if series[s] > MAX_DICE as i128 {
                return Err(Refusal::TooManyDice);
            }
        }
    }
    Ok(series[sum] as u128)
}
