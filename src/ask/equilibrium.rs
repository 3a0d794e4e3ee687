//! The portfolio problem: what to play when the opponent's die is unknown.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::limits::require_at_most;
use crate::base::{Error, Result};
use crate::dice::{Collective, Die};
use crate::solve::{equilibrium, unbeatable};
use crate::verify::mixture;

const MAX_FACES: usize = 50;
/// The number of dice in a mixture grows with the mean face, and the time far faster.
const MAX_MEAN: i64 = 40;

/// A die of a mixture, with its probability in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Share {
    /// The die.
    pub die: Die,
    /// The numerator of its probability.
    pub numerator: BigUint,
    /// The denominator.
    pub denominator: BigUint,
}

/// A mixture of dice against which no die of the collective has a positive expected score. It is
/// one of possibly many, and the same one each time. Where a die is unbeatable, it is the first
/// such die alone.
///
/// # Errors
/// With more than 50 faces, or a mean face more than 40 above `min_face`.
pub fn equilibrium(collective: &Collective) -> Result<Vec<Share>> {
    require_equilibrium_feasible(collective)?;
    let weighted = match unbeatable::first(collective) {
        Some(die) => vec![(die, BigInt::from(1))],
        None => equilibrium::mixture(collective.frame()),
    };
    if !mixture::is_unbeatable(collective, &weighted) {
        return Err(Error::WrongAnswer(format!(
            "the mixture found for {collective} can be beaten"
        )));
    }
    let total: BigUint = weighted.iter().map(|(_, weight)| weight.magnitude()).sum();
    let mut shares = Vec::new();
    for (die, weight) in weighted {
        let common = total.gcd(weight.magnitude());
        let numerator = weight.magnitude() / &common;
        shares.push(Share { die, numerator, denominator: &total / common });
    }
    Ok(shares)
}

pub(crate) fn require_equilibrium_feasible(collective: &Collective) -> Result<()> {
    require_at_most(MAX_FACES, MAX_MEAN * collective.faces() as i64, "an equilibrium", collective)
}

#[cfg(test)]
mod tests {
    use num_rational::BigRational;
    use proptest::prelude::*;

    use super::*;
    use crate::dice::testing::{brute_force, seeded, small_collective};

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn no_die_beats_the_equilibrium(collective in small_collective(7, 22)) {
            let shares = equilibrium(&collective)?;
            let mean = |score: &dyn Fn(&Die) -> i64| -> BigRational {
                let term = |share: &Share| {
                    let numerator = BigInt::from(share.numerator.clone()) * score(&share.die);
                    BigRational::new(numerator, share.denominator.clone().into())
                };
                shares.iter().map(term).sum()
            };
            prop_assert_eq!(mean(&|_| 1), BigRational::from_integer(1.into()));
            for die in collective.dice() {
                prop_assert!(mean(&|own| die.against(own).score()) <= BigRational::default());
            }
            let unbeatable = collective.dice().find(|die| brute_force(&collective, die).0 == 0);
            if let Some(first) = unbeatable {
                prop_assert!(shares.len() == 1 && shares[0].die == first);
            }
        }
    }
}
