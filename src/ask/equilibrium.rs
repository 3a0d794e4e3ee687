//! The portfolio problem: what to play when the opponent's die is unknown.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;

use super::require_at_most;
use super::safest::safest;
use crate::base::Result;
use crate::dice::{Collective, Die, Mixture};
use crate::solve::equilibrium;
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
    require_feasible(collective)?;
    let [weighted] = match safest(collective, Some(0))?.next().transpose()? {
        Some(unbeatable) => [vec![(unbeatable.die, BigInt::from(1))]],
        None => equilibrium::mixtures([collective.frame()]),
    };
    let conceded = mixture::conceded(collective, &weighted, collective);
    let is_best = conceded == Some(BigRational::default());
    ensure!(is_best, WrongAnswer, "the mixture found for {collective} can be beaten");
    Ok(shares(weighted))
}

/// For each of two collectives with equally many faces, a best mixture against the other, and its
/// expected score. Each side's best reply shows that the other can get no more.
pub fn between(sides: [Collective; 2]) -> Result<[(Vec<Share>, BigRational); 2]> {
    let [one, other] = &sides;
    if one == other {
        let shares = equilibrium(one)?;
        return Ok([shares.clone(), shares].map(|shares| (shares, BigRational::default())));
    }
    sides.iter().try_for_each(require_feasible)?;
    let [first, second] = equilibrium::mixtures(sides.map(|side| side.frame()));
    match (mixture::conceded(other, &second, one), mixture::conceded(one, &first, other)) {
        (Some(value), Some(opposite)) if value == -&opposite => {
            Ok([(shares(first), value), (shares(second), opposite)])
        }
        _ => bail!(WrongAnswer, "the mixtures for {one} and {other} are not the best"),
    }
}

fn shares(weighted: Mixture) -> Vec<Share> {
    let total: BigUint = weighted.iter().map(|(_, weight)| weight.magnitude()).sum();
    let share = |(die, weight): (Die, BigInt)| {
        let common = total.gcd(weight.magnitude());
        Share { die, numerator: weight.magnitude() / &common, denominator: &total / common }
    };
    weighted.into_iter().map(share).collect()
}

pub fn require_feasible(collective: &Collective) -> Result<()> {
    let what = format!("an equilibrium, whose mean face may be {MAX_MEAN} above min_face");
    require_at_most(MAX_FACES, MAX_MEAN * collective.faces() as i64, &what, collective)
}
