//! Each statement once, readable by itself, judged on facts that are handed to it.

mod candy;
mod capped;
mod census;
mod classification;
mod dares;
mod every_sum;
mod judge;
mod paper;
mod ruling;
#[cfg(test)]
mod tests;
mod theorems;

use itertools::Itertools;

pub(crate) use self::candy::CandyFacts;
pub(crate) use self::capped::CAPPED;
pub(crate) use self::census::Census;
pub(crate) use self::classification::{Classification, PUBLISHED};
pub(crate) use self::dares::DaresFacts;
pub(crate) use self::judge::Judge;
pub(crate) use self::paper::{DieFacts, Play, RealFacts};
pub(crate) use self::ruling::{Case, Finding, Ruling, Verdict, with_users};
pub(crate) use self::theorems::theorem;

pub(crate) struct Claim {
    pub id: &'static str,
    /// Runs of this format and later ones list the claim. A new claim comes with a new format.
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
    Collective(fn(&Census, &paper::Formulas) -> Case),
    /// The claim is about the collectives with a `max_face`.
    Capped(fn(&Census) -> Case),
    Real(fn(&RealFacts) -> Case),
    Dares(fn(&DaresFacts) -> Case),
    Candy(fn(&CandyFacts) -> Case),
}

/// Gives every built-in claim, in the order of the ids.
pub(crate) fn all() -> impl Iterator<Item = &'static Claim> {
    let groups = [classification::CLAIMS, capped::CLAIMS, dares::CLAIMS, candy::CLAIMS];
    groups.into_iter().chain(paper::CLAIMS).flatten().sorted_by_key(|claim| claim.id)
}

pub(crate) fn find(id: &str) -> Option<&'static Claim> {
    all().find(|claim| claim.id == id)
}
