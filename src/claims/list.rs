//! All built-in claims.

use itertools::Itertools;

use super::paper::{collectives, examples, moves};
use super::{Claim, candy, capped, classification, dares, least};

/// Gives every built-in claim, in the order of the ids.
pub(crate) fn all() -> impl Iterator<Item = &'static Claim> {
    let paper = [classification::CLAIMS, collectives::CLAIMS, examples::CLAIMS, moves::CLAIMS];
    let others = [capped::CLAIMS, least::CLAIMS, dares::CLAIMS, candy::CLAIMS];
    paper.into_iter().chain(others).flatten().sorted_by_key(|claim| claim.id)
}

pub(crate) fn find(id: &str) -> Option<&'static Claim> {
    all().find(|claim| claim.id == id)
}
