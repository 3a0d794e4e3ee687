//! An exact verifier for games with modified dice.
//!
//! A [`Collective`] is every [`Die`] with a given number of faces, sum and [`Bounds`]. This library
//! answers single questions about one. Sweeps, proofs and reports are commands of the
//! `counterdice` program.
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

mod ask;
mod base;
mod cells;
mod check;
mod claims;
pub mod cli;
mod conjecture;
mod dice;
mod games;
mod input;
mod output;
mod report;
mod run;
mod solve;
mod store;
mod verify;

pub use ask::{
    Champion, Counter, Objective, Record, Safest, Share, champions, counter, counters, equilibrium,
    record, safest,
};
pub use base::{Error, Result};
pub use dice::{Bounds, Collective, Dice, Die, Outcome, Sequence};
pub use num_bigint::{BigInt, BigUint};
pub use run::advantages;
