//! Checks that no die beats a mixture, by the textbook recurrence, in big integers.

use num_bigint::BigInt;

use crate::dice::{Collective, Die};

/// Whether these are dice of the collective with positive weights, against which none scores.
pub(crate) fn is_unbeatable(collective: &Collective, mixture: &[(Die, BigInt)]) -> bool {
    if mixture.is_empty()
        || !mixture.iter().all(|(die, weight)| collective.contains(die) && *weight > BigInt::ZERO)
    {
        return false;
    }
    let frame = collective.frame();
    let score =
        |face: i64, die: &Die| die.faces().iter().map(|own| (face - own).signum()).sum::<i64>();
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
    best[frame.sum as usize] <= BigInt::ZERO
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Bounds;
    use crate::dice::testing::die;

    #[test]
    fn a_known_equilibrium_passes_and_its_neighbours_fail() {
        let collective = Collective::new(6, 21, Bounds::default()).unwrap();
        let passes = |standard: i64, bold: i64| {
            is_unbeatable(
                &collective,
                &[
                    (die(&[1, 2, 3, 4, 5, 6]), standard.into()),
                    (die(&[0, 0, 0, 7, 7, 7]), bold.into()),
                ],
            )
        };
        assert!(passes(3, 1));
        assert!(!passes(9, 1) && !passes(1, 1) && !passes(0, 0));
        assert!(!is_unbeatable(&collective, &[(die(&[9; 6]), 1.into())]));
    }
}
