//! Finds what the best reply scores against a mixture, by the textbook recurrence, in big integers.

use num_bigint::BigInt;
use num_rational::BigRational;

use crate::dice::{Collective, Die, Mixture};

/// The greatest expected score of any of the `rivals`, if these are dice of their `own` collective with
/// positive weights.
pub fn conceded(own: &Collective, mixture: &Mixture, rivals: &Collective) -> Option<BigRational> {
    let is_valid = |(die, weight): &(Die, BigInt)| own.contains(die) && *weight > BigInt::ZERO;
    if mixture.is_empty() || !mixture.iter().all(is_valid) {
        return None;
    }
    let frame = rivals.frame();
    let score = |v: i64, die: &Die| die.faces().iter().map(|own| (v - own).signum()).sum::<i64>();
    let f = |v: i64| mixture.iter().map(|(die, weight)| weight * score(frame.floor + v, die)).sum();
    let mut worth: Vec<BigInt> = (0..=frame.cap).map(f).collect();
    // Above the mixture's highest face, f rises no more.
    worth.truncate(worth.partition_point(|lower| *lower < worth[frame.cap as usize]) + 1);

    // best[s] is the greatest score of the faces so far, with a sum of at most s.
    let mut best = vec![BigInt::ZERO; frame.sum as usize + 1];
    for _ in 0..frame.faces {
        let with_one_more = |s: usize| {
            worth.iter().zip(best[..=s].iter().rev()).map(|(face, rest)| face + rest).max()
        };
        best = (0..best.len()).filter_map(with_one_more).collect();
    }
    Some(BigRational::new(best.pop()?, mixture.iter().map(|(_, weight)| weight).sum()))
}
