//! The claims of "Games with Modified Dice", but for its main theorem.

mod collectives;
mod examples;
mod formulas;
mod moves;

pub(crate) use formulas::{Formulas, Sums};
pub(crate) use moves::{DieFacts, RealFacts};

use super::Claim;
use crate::dice::Outcome;

pub(super) const PAPER: &str = "Games with Modified Dice (Mathematics and Informatics)";

pub(super) const CLAIMS: [&[Claim]; 3] = [collectives::CLAIMS, examples::CLAIMS, moves::CLAIMS];

/// How one list of ascending faces fares against another.
pub(crate) type Play = fn(&[i64], &[i64]) -> Outcome;
