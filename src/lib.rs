//! An exact verifier for games with modified dice.

mod base;
mod claims;
mod dice;
mod games;
mod solve;
mod table;
mod verify;
