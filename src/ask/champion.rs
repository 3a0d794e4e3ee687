//! The dice that do best against a whole collective: the paper's fifth open question.

use num_bigint::BigInt;

use super::require_at_most;
use crate::base::Result;
use crate::dice::{Collective, Die, Outcome};
use crate::solve::{census, reply};

const MAX_FACES: usize = 1000;
const MAX_SUM: i64 = 10_000;

/// A die with the greatest total score against all dice of its collective.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Champion {
    /// The die.
    pub die: Die,
    /// The sum of its scores.
    pub total_score: BigInt,
}

/// All champions of a collective in lexicographic order, each found as it is asked for.
///
/// # Errors
/// With more than 1,000 faces, or a sum more than 10,000 above faces × `min_face`.
pub fn champions(
    collective: &Collective,
) -> Result<impl Iterator<Item = Result<Champion>> + use<>> {
    require_feasible(collective)?;
    let (collective, frame) = (*collective, collective.frame());
    let census = census::faces_by_height(frame);
    if census.iter().sum::<BigInt>() != (collective.size()? * frame.faces).into() {
        bail!(WrongAnswer, "the census of faces does not add up to the size of {collective}");
    }
    let knapsack = reply::to_crowd(frame, frame.floor, &census);
    let (total_score, first) = knapsack.first_best();
    Ok(knapsack.best_from(first).map(move |faces| {
        let die = Die::new(faces)?;
        let score = |face| Outcome::of(die.faces(), &[face]).score();
        let scored: BigInt = census.iter().zip(frame.floor..).map(|(n, v)| n * score(v)).sum();
        if scored != total_score || !collective.contains(&die) {
            bail!(WrongAnswer, "{die} is no champion of {collective}");
        }
        Ok(Champion { die, total_score: scored })
    }))
}

pub fn require_feasible(collective: &Collective) -> Result<()> {
    require_at_most(MAX_FACES, MAX_SUM, "a champion", collective)
}
