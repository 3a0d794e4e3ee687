//! Short, plain, exact code that decides.
//!
//! It imports no solver and nothing that makes runs. It lists, counts and solves dice with lines of
//! its own, so that a fault in a solver cannot agree with itself.

pub(crate) mod kernel;
pub(crate) mod mixture;
#[cfg(feature = "cli")]
pub(crate) mod proof;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod textbook;
