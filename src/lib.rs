//! An exact verifier for games with modified dice.

mod base;
mod dice;
mod solve;
mod verify;
