//! Dice that are each rolled several times, so that their sums play.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::{Integer, binomial};
use num_rational::Rational64;
use num_traits::ToPrimitive;

use crate::base::{Error, Result, grouped, map_in_parallel};
use crate::solve::rolls::Rolled;

pub const MAX_ROLLS: u32 = 1000;
/// Times the rolls and the faces, such a number still fits in 128 bits.
const MAX_SCALED_FACE: u128 = 10_u128.pow(30);
/// The limit on a die's possible sums times its different faces, and on the 64-bit words in the
/// counts of all dice.
const MAX_SIZE: u64 = 10_000_000;
/// The limit on those words times the number of dice.
const MAX_WORK: u64 = 2_000_000_000;

/// The sums of so many `rolls` of each die, whose faces ascend. Fractions are made whole by one
/// common factor, which changes no outcome.
pub fn roll(dice: &[&[Rational64]], rolls: u32) -> Result<Vec<Rolled>> {
    let denominators = dice.iter().copied().flatten().map(|face| *face.denom()).unique();
    let common = denominators.fold(BigInt::from(1), |common, next| common.lcm(&next.into()));
    let scaled = |face: &Rational64| {
        let face = (&common / face.denom() * face.numer()).to_i128();
        let limit = "--rolls: times their common denominator, faces may be 10^30";
        face.filter(|it| it.unsigned_abs() <= MAX_SCALED_FACE)
            .ok_or_else(|| Error::Limit(limit.into()))
    };
    let dice: Vec<_> = dice.iter().map(|die| die.iter().map(scaled).collect()).try_collect()?;
    require_feasible(&dice, rolls)?;
    let confirmed = |die: &Vec<i128>| match Rolled::new(die, rolls) {
        rolled if rolled.ways == BigInt::from(die.len()).pow(rolls) => Ok(rolled),
        _ => bail!(WrongAnswer, "the ways to roll a die do not add up"),
    };
    map_in_parallel(dice.len(), |place| confirmed(&dice[place])).into_iter().collect()
}

fn require_feasible(dice: &[Vec<i128>], rolls: u32) -> Result<()> {
    let mut words = 0;
    for die in dice {
        let different = die.iter().dedup().count() as u64;
        // The sums lie on a grid, and each comes from a multiset of faces.
        let step = die.iter().fold(0, |step: i128, face| step.gcd(&(face - die[0]))).max(1);
        let on_grid = BigInt::from((die[die.len() - 1] - die[0]) / step * i128::from(rolls) + 1);
        let sums = binomial(BigInt::from(different - 1) + rolls, rolls.into()).min(on_grid);
        let Some(sums) = sums.to_u64().filter(|&sums| sums <= MAX_SIZE / different) else {
            let limit =
                format!("possible sums times its different faces may be {}", grouped(MAX_SIZE));
            let here = format!("here they may be {} times {different}", grouped(sums));
            bail!(Limit, "--rolls {rolls}: a die's {limit}, and {here}");
        };
        words += sums * BigInt::from(die.len()).pow(rolls).bits().div_ceil(64);
    }
    if words > MAX_SIZE || words * dice.len() as u64 > MAX_WORK {
        let limit = "80 MB, or 16 GB divided by the number of dice if that is less";
        let remedy = "take fewer dice or rolls";
        bail!(Limit, "--rolls {rolls}: the counts of all sums may fill {limit}; {remedy}");
    }
    Ok(())
}
