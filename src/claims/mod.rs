//! Each statement once, readable by itself, judged on facts that are handed to it.

mod candy;
mod capped;
mod case;
mod census;
mod claim;
mod classification;
mod dares;
mod facts;
mod judge;
mod least;
mod list;
mod paper;
mod ruling;
#[cfg(test)]
mod tests;
mod theorems;

pub(crate) use self::capped::CAPPED;
pub(crate) use self::case::{Case, Finding, Verdict};
pub(crate) use self::census::Census;
pub(crate) use self::claim::{Claim, Correction, Expected, Test};
pub(crate) use self::classification::{Classification, PUBLISHED};
pub(crate) use self::facts::{CandyFacts, DaresFacts, DieFacts, LeastFacts, Play, RealFacts};
pub(crate) use self::judge::Judge;
pub(crate) use self::list::{all, find};
pub(crate) use self::ruling::{Ruling, USER, with_users};
pub(crate) use self::theorems::theorem;
