//! Short, plain, exact code that decides.
//!
//! It imports no solver and nothing that makes runs. It lists, counts and solves dice with lines of
//! its own, so that a fault in a solver cannot agree with itself.

pub mod kernel;
pub mod mixture;
#[cfg(feature = "cli")]
pub mod proof;
pub mod textbook;
