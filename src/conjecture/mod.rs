//! The user's own claims, and the conditions of `--where` and `--holds`.

mod claim;
mod condition;
mod file;
mod language;
mod migration;

#[cfg(test)]
mod tests;

pub(crate) use self::claim::{UserClaim, Written};
pub(crate) use self::condition::Condition;
pub(crate) use self::file::ClaimsFile;
