//! An exact verifier for games with modified dice.
//!
//! A [`Collective`] is every [`Die`] with a given number of faces, sum and [`Bounds`]. This library
//! answers single questions about one. Sweeps, proofs and reports are commands of the
//! `counterdice` program, which the default feature `cli` holds.
//!
//! ```
//! use counterdice::{Bounds, Collective, Die, counter};
//!
//! let standard = Die::new(1..=6)?;
//! let best = counter(&standard, Bounds::default())?;
//! assert_eq!(best.die.to_string(), "[0 0 3 6 6 6]");
//! assert_eq!(best.advantage, 2);
//!
//! // Without the face 0, the standard die is the only unbeatable one of its collective.
//! let bounds = Bounds { min_face: 1, max_face: None };
//! for die in Collective::of(&standard, bounds)?.dice() {
//!     assert_eq!(counter(&die, bounds)?.advantage == 0, die == standard);
//! }
//! # Ok::<(), counterdice::Error>(())
//! ```

// Much of the mathematics is there for the program too.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
#![cfg_attr(feature = "internals", allow(missing_docs))]

#[macro_use]
mod base;

mod ask;
#[cfg(feature = "cli")]
mod cells;
#[cfg(feature = "cli")]
mod check;
mod claims;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
mod conjecture;
mod dice;
mod games;
mod input;
#[cfg(feature = "cli")]
mod output;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod run;
mod solve;
#[cfg(feature = "cli")]
mod store;
mod verify;

pub use ask::advantages::advantages;
pub use ask::champion::{Champion, champions};
pub use ask::counter::{Counter, Objective, counter, counters};
pub use ask::equilibrium::{Share, equilibrium};
pub use ask::record::{Record, record};
pub use ask::safest::{Safest, safest};
pub use base::{Error, Result};
pub use dice::{Bounds, Collective, Dice, Die, Outcome, Sequence};
pub use num_bigint::{BigInt, BigUint};

/// The private modules, for the tests in `tests/library`.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! open {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    open!(ask, base, cells, check, claims, conjecture, dice, games, input, output, run);
    open!(solve, store, verify);
    pub use crate::cli::{bar::Stage, status::Status};
}
