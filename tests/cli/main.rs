//! Tests through the real binary.

mod boxes;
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
mod safest;
mod shards;
mod sweep;
