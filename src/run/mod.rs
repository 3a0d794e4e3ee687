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

mod check;
mod cost;
mod disk;
mod driver;
mod merge;
mod plan;
mod short;
mod sweep;
#[cfg(test)]
mod tests;
mod total;
mod work;

pub(crate) use self::check::check;
pub(crate) use self::cost::estimate::Estimate;
pub(crate) use self::disk::finish::Finished;
pub(crate) use self::merge::merge;
pub(crate) use self::plan::numbering::Plan;
pub(crate) use self::short::claims::{Ranges, judge_claims};
pub(crate) use self::short::classify::classify;
pub use self::short::in_memory::advantages;
pub(crate) use self::short::prove::store_proof;
pub(crate) use self::sweep::Sweep;
