//! Tests of the library's modules, most of them against brute force.
//!
//! They stand outside the crate, and reach it through the feature `internals`. Tests inside it would
//! have all of it compiled and optimised a second time.

mod boxes;
mod check;
mod claims;
mod conjecture;
mod counter;
mod dice;
mod dice_files;
mod faults;
mod find;
mod games;
mod kernel;
mod output;
mod proof;
mod questions;
mod ranges;
mod safest;
mod sample;
mod sharing;
mod solvers;
mod support;
mod tournament;
