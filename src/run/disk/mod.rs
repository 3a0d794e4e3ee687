//! A run on the disk.

pub(super) mod finish;
pub(super) mod open_run;
pub(super) mod tallies;
