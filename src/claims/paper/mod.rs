//! The claims of "Games with Modified Dice", but for its main theorem.

pub(super) mod collectives;
pub(super) mod examples;
pub(super) mod formulas;
pub(super) mod moves;

pub(super) const PAPER: &str = "Games with Modified Dice (Mathematics and Informatics)";
