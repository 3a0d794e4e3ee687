//! The checker's own way to list a collective, and to count it.

use crate::base::{Error, Result};
use crate::dice::{Collective, Die};

/// The count keeps a number for each sum up to this one.
const MAX_SUM: i64 = 100_000_000;

/// A collective, measured from the lowest face that any of its dice has. Its dice are then the
/// ascending lists of `faces` heights in `0..=cap` that add up to `sum`.
#[derive(Clone, Copy)]
pub(super) struct Heights {
    pub floor: i64,
    pub faces: usize,
    pub sum: i64,
    pub cap: i64,
}

impl Heights {
    pub fn of(collective: &Collective) -> Self {
        let (n, sum) = (collective.faces() as i128, i128::from(collective.sum()));
        let highest = i128::from(collective.bounds().highest());
        // A face is lowest when all the others are as high as they may be.
        let floor = (sum - (n - 1) * highest).max(collective.bounds().min_face.into());
        let sum = sum - n * floor;
        let cap = sum.min(highest - floor);
        Self { floor: floor as i64, faces: n as usize, sum: sum as i64, cap: cap as i64 }
    }

    /// The least that one of `faces` heights can be, if they are to add up to `sum`.
    pub fn least(self, faces: usize, sum: i64) -> i64 {
        (sum - self.cap.saturating_mul(faces as i64 - 1)).max(0)
    }
}

/// Steps through the dice of a collective in lexicographic order.
pub(super) struct Lister {
    limits: Heights,
    /// These are the heights of the die in hand. There are none after the last die.
    next: Vec<i64>,
}

impl Lister {
    pub fn new(collective: &Collective) -> Self {
        let mut lister = Self { limits: Heights::of(collective), next: Vec::new() };
        lister.fill(0, lister.limits.sum);
        lister
    }

    /// Passes over one die. The last height that can grow does so, at the cost of those after it.
    pub fn advance(&mut self) {
        let mut sum = 0;
        while let Some(height) = self.next.pop() {
            sum += height;
            if height < sum / (self.limits.faces - self.next.len()) as i64 {
                return self.fill(height + 1, sum);
            }
        }
    }

    /// Gives the die in hand. The listing must not have ended.
    pub fn die(&self) -> Die {
        Die::above(self.limits.floor, &self.next)
    }

    pub fn has_ended(&self) -> bool {
        self.next.is_empty()
    }

    /// Completes the die with the first ending that has this sum and no height below `least`.
    fn fill(&mut self, mut least: i64, mut sum: i64) {
        for faces in (1..=self.limits.faces - self.next.len()).rev() {
            least = least.max(self.limits.least(faces, sum));
            self.next.push(least);
            sum -= least;
        }
    }
}

/// Counts the dice: the coefficient of q^sum in ∏ (1 − q^(cap+i)) / (1 − q^i) over i = 1..faces.
pub(super) fn count(collective: &Collective) -> Result<u128> {
    let Heights { faces, sum, cap, .. } = Heights::of(collective);
    if faces == 2 {
        return Ok(sum as u128 / 2 + 1);
    }
    if sum > MAX_SUM {
        return Err(Error::Undecided(format!(
            "{collective} is too large for the checker to count"
        )));
    }
    // Turning every die upside down shows that this sum has as many dice. With the smaller of
    // the two, no coefficient on the way exceeds the result.
    let (sum, cap) = (sum.min(faces as i64 * cap - sum) as usize, cap as usize);
    let mut series = vec![0_i128; sum + 1];
    series[0] = 1;
    for i in 1..=faces {
        for s in (cap + i..=sum).rev() {
            series[s] -= series[s - cap - i];
        }
        for s in i..=sum {
            series[s] += series[s - i];
        }
    }
    Ok(series[sum] as u128)
}
