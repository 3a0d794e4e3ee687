//! What a built-in claim is made of.

use super::paper::formulas::Formulas;
use super::{CandyFacts, Case, Census, DaresFacts, DieFacts, LeastFacts, Play, RealFacts};

pub(crate) struct Claim {
    pub id: &'static str,
    /// The first edition whose runs list the claim. A new claim comes with a new edition.
    pub since: u64,
    pub source: &'static str,
    pub statement: &'static str,
    pub expected: Expected,
    pub test: Test,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Expected {
    Holds,
    Refuted(Correction),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Correction {
    /// The claim of this id holds in its place.
    Claim(&'static str),
    Remark(&'static str),
}

/// A claim's test, by the kind of facts that it needs.
#[derive(Clone, Copy)]
pub(crate) enum Test {
    /// The claim names the dice that it is about.
    Examples(fn(Play) -> Vec<Case>),
    Die(fn(&DieFacts) -> Case),
    Collective(fn(&Census, &Formulas) -> Case),
    /// The claim is about the collectives with a `max_face`.
    Capped(fn(&Census) -> Case),
    Least(fn(&LeastFacts) -> Case),
    Real(fn(&RealFacts) -> Case),
    Dares(fn(&DaresFacts) -> Case),
    Candy(fn(&CandyFacts) -> Case),
}
