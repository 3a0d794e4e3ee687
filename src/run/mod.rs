//! Making runs. A sweep flows one way:
//!
//! | Step | Where |
//! |---|---|
//! | Everything is decided, once | `sweep`, which makes a `plan` |
//! | Threads take units of work | `driver` |
//! | A unit gives its `sums` | `work` |
//! | The sums are added up | `total` |
//! | They go to tables and checkpoints, and the tables give the verdicts | `disk` |
//!
//! `cost` foresees the time, `merge` enters at the adding up with the sums of the shards, and `short`
//! has the runs that keep no checkpoint.

mod cost;
mod dealt;
mod disk;
mod driver;
mod merge;
mod plan;
mod reuse;
mod short;
mod start;
mod sums;
mod sweep;
#[cfg(test)]
mod tests;
mod total;
mod work;

pub(crate) use self::cost::Estimate;
pub(crate) use self::dealt::dealt_boxes;
pub(crate) use self::disk::Finished;
pub(crate) use self::merge::merge;
pub(crate) use self::plan::Plan;

pub(crate) use self::short::{Ranges, classify, judge_claims, store_proof};
pub(crate) use self::sweep::{Sweep, SweepRequest};
