//! Tests through the real binary.

mod check;
mod claims;
mod docs;
mod formats;
mod harness;
mod imports;
#[cfg(unix)]
mod interruptions;
mod proof;
mod questions;
mod report;
mod shards;
mod sweep;
