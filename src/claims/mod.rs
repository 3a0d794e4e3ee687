//! Each statement once, readable by itself, judged on facts that are handed to it.

pub mod capped;
mod classification;
mod collectives;
mod examples;
pub mod extremes;
pub mod facts;
mod games;
mod judge;
mod moves;
mod verdict;

use itertools::Itertools;

pub use self::capped::CAPPED;
pub use self::classification::{Classification, PUBLISHED};
use self::collectives::Formulas;
use self::facts::{CandyFacts, DaresFacts, DieFacts, LeastFacts, Play, RealFacts};
pub use self::judge::{Census, Judge};
pub use self::verdict::{Case, Finding, Ruling, USER, Verdict, with_users};
use crate::dice::{Collective, Die};

/// What most of the paper's claims have in common. Each gives its own id, statement and test.
const OF_THE_PAPER: Claim = Claim {
    id: "",
    since: 1,
    source: "Games with Modified Dice (Mathematics and Informatics)",
    statement: "",
    expected: Expected::Holds,
    test: Test::Examples(|_| Vec::new()),
};

/// The same for this project's own claims. One of another author names its source.
const OUR_OWN: Claim = Claim { source: "counterdice", ..OF_THE_PAPER };

/// What a built-in claim is made of.
pub struct Claim {
    pub id: &'static str,
    /// The first edition whose runs list the claim. A new claim comes with a new edition.
    pub since: u64,
    pub source: &'static str,
    pub statement: &'static str,
    pub expected: Expected,
    pub test: Test,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expected {
    Holds,
    Refuted(Correction),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Correction {
    /// The claim of this id holds in its place.
    Claim(&'static str),
    Remark(&'static str),
}

/// A claim's test, by the kind of facts that it needs.
#[derive(Clone, Copy)]
pub enum Test {
    /// The claim names the dice that it is about.
    Examples(fn(Play) -> Vec<Case>),
    Die(fn(&DieFacts) -> Case),
    Collective(fn(&Census, &Formulas) -> Case),
    /// The claim is about the collectives with a `max_face`.
    Capped(fn(&Census) -> Case),
    Least(fn(&LeastFacts) -> Case),
    /// The claim is about the greatest advantage in a collective.
    Greatest(fn(Collective, i64) -> Case),
    Champions(fn(Collective, &[Die]) -> Case),
    Real(fn(&RealFacts) -> Case),
    Dares(fn(&DaresFacts) -> Case),
    Candy(fn(&CandyFacts) -> Case),
}

/// Gives every built-in claim, in the order of the ids.
pub fn all() -> impl Iterator<Item = &'static Claim> {
    let paper = [classification::CLAIMS, collectives::CLAIMS, examples::CLAIMS, moves::CLAIMS];
    let others = [capped::CLAIMS, extremes::CLAIMS, games::DARES, games::CANDY];
    paper.into_iter().chain(others).flatten().sorted_by_key(|claim| claim.id)
}

pub fn find(id: &str) -> Option<&'static Claim> {
    all().find(|claim| claim.id == id)
}

pub const PROVED: &[(&str, &str)] = &[
    ("candy-3n-2", "candy_3n_2"),
    ("capped-complete", "capped_classification"),
    ("capped-sound", "capped_classification"),
    ("champion-is-level", "champion"),
    ("classification-complete", "classification"),
    ("classification-sound", "classification"),
    ("collectives-0", "collectives_0"),
    ("collectives-1-corrected", "collectives_1_corrected"),
    ("collectives-any", "collectives_any"),
    ("dares-closed-form", "dares_closed_form"),
    ("dares-theorem-1", "dares_theorem_1"),
    ("greatest-advantage-formula", "greatest_advantage"),
    ("large-sums", "least_advantage_large_sums"),
    ("natural-0", "natural_0"),
    ("natural-1-corrected", "natural_1_corrected"),
    ("natural-least-advantage", "least_advantage_natural"),
    ("six-21", "natural_0"),
    ("spaced-sums", "least_advantage_spaced"),
];

/// The name of the statement in `proofs/Statements` that covers this claim.
pub fn theorem(id: &str) -> Option<&'static str> {
    PROVED.iter().find(|(claim, _)| *claim == id).map(|&(_, theorem)| theorem)
}
