//! Tests through the real binary.

mod boxes;
mod check;

mod claims;
mod conditions;
mod dice_files;
mod diff;
mod docs;
mod find;
mod folders;
mod formats;
mod harness;
mod imports;
#[cfg(unix)]
mod interruptions;
mod latex;
mod opponents;
#[cfg(unix)]
mod output_files;
#[cfg(unix)]
mod outside_solver;
mod proof;
mod questions;
mod receipts;
mod report;
mod reuse;
mod safest;
mod sample;
mod shards;
#[cfg(unix)]
mod streaming;
mod summary;
mod sweep;
mod table;
mod tournament;
