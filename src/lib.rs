//! x
mod base;
mod check;
mod claims;
pub mod cli;
mod dice;
mod games;
mod solve;
mod sweep;
mod table;
mod verify;
