//! Counts over a whole collective, without listing it: how often each face occurs, and a die's opponents
//! by their score. That is the knapsack's recurrence, with addition in place of the maximum.

use num_bigint::BigInt;

use crate::dice::{Frame, Outcome, counting};

/// Counts the faces at each height, over all dice of the frame.
///
/// A die with j or more faces at v is any die of j fewer faces and a sum less by j·v, and adding
/// those counts over j counts each die once for each of its faces at v.
pub fn faces_by_height(frame: Frame) -> Vec<BigInt> {
    let sum = frame.sum as usize;
    let mut census = vec![BigInt::ZERO; frame.cap as usize + 1];
    let mut by_sum = vec![BigInt::ZERO; sum + 1];
    by_sum[0] = 1.into();
    for others in 0..frame.faces {
        if others > 0 {
            counting::add_face(&mut by_sum, others, frame.cap)
                .expect("big integers do not overflow");
        }
        let rests = by_sum.iter().rev().step_by(frame.faces - others);
        for (faces, dice) in census.iter_mut().zip(rests) {
            *faces += dice;
        }
    }
    census
}

/// Counts the dice of the frame that score below 0, exactly 0 and above 0 against `heights`. The
/// frame must have fewer than 2¹²⁸ dice.
pub fn by_sign(frame: Frame, heights: &[i64]) -> [u128; 3] {
    let (n, sum, cap) = (frame.faces, frame.sum as usize, frame.cap as usize);
    // prefixes[k][s] counts the sorted prefixes of k faces with sum s, made of the heights so far.
    let mut prefixes = vec![vec![Scores::default(); sum + 1]; n + 1];
    prefixes[0][0] = Scores { least: 0, dice: vec![1] };
    for height in 0..=cap {
        let worth = Outcome::of(&[height as i64], heights).score();
        for k in 0..n {
            // The faces to come, this one first, are between `height` and `cap`.
            let Some(most) = sum.checked_sub((n - k) * height) else { continue };
            let least = sum.saturating_sub(height + (n - k - 1) * cap);
            let (shorter, longer) = prefixes.split_at_mut(k + 1);
            for s in least..=most.min(k * height) {
                longer[0][s + height].add(&shorter[k][s], worth);
            }
        }
    }
    let mut counts = [0; 3];
    let Scores { least, dice } = &prefixes[n][sum];
    for (score, dice) in (*least..).zip(dice) {
        counts[(score.signum() + 1) as usize] += dice;
    }
    counts
}

/// The number of dice with each score, from the score `least` on.
#[derive(Clone, Default)]
struct Scores {
    least: i64,
    dice: Vec<u128>,
}

impl Scores {
    /// Adds the dice of `other`, with their scores raised by `shift`.
    fn add(&mut self, other: &Self, shift: i64) {
        if other.dice.is_empty() {
            return;
        }
        let least = other.least + shift;
        if self.dice.is_empty() {
            self.least = least;
        } else if least < self.least {
            self.dice.splice(..0, std::iter::repeat_n(0, (self.least - least) as usize));
            self.least = least;
        }
        let offset = (least - self.least) as usize;
        self.dice.resize(self.dice.len().max(offset + other.dice.len()), 0);
        for (dice, more) in self.dice[offset..].iter_mut().zip(&other.dice) {
            *dice += more;
        }
    }
}
