//! Making runs. A sweep flows one way, and its files follow that order:
//!
//! | Step | File |
//! |---|---|
//! | The question becomes numbered dice | `plan`, `method` |
//! | The run is started, resumed or judged again | `sweep` |
//! | Threads take units of work | `driver`, `unit` |
//! | A unit gives its results | `solver`, `listing`, `boxes`, `ilp`, `reuse` |
//! | Results are added up | `total` |
//! | The sums go to tables and checkpoints | `open_run` |
//! | The tables give the verdicts | `finish` |
//!
//! `merge` enters at the adding up, with the results of the shards.

mod advantages;
mod boxes;
mod check;
mod claims;
mod classify;
mod driver;
mod estimate;
mod finish;
mod forecast;
mod ilp;
mod listing;
mod merge;
mod method;
mod open_run;
mod plan;
mod prove;
mod reuse;
mod shards;
mod solver;
mod sweep;
mod tallies;
#[cfg(test)]
mod tests;
mod total;
mod unit;

pub use self::advantages::advantages;
pub(crate) use self::check::check;
pub(crate) use self::claims::{Ranges, judge_claims};
pub(crate) use self::classify::classify;
pub(crate) use self::estimate::Estimate;
pub(crate) use self::finish::Finished;
pub(crate) use self::merge::merge;
pub(crate) use self::plan::Plan;
pub(crate) use self::prove::store_proof;
pub(crate) use self::sweep::Sweep;
