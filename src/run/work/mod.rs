//! From a unit of work to its results.

pub(super) mod boxes;
pub(super) mod copy;
pub(super) mod ilp;
pub(super) mod listing;
pub(super) mod unit;
pub(super) mod worker;
