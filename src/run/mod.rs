//! Making runs. A sweep flows one way:
//!
//! | Step | Where |
//! |---|---|
//! | Everything is decided, once | `sweep`, which makes a `plan` |
//! | Threads take units of work | `driver` |
//! | A unit gives its sums | `work` |
//! | The sums are added up, and go to tables and checkpoints | `open_run` |
//! | The tables give the verdicts | `finish` |
//!
//! `cost` foresees the time. `merge` and `reuse` add the sums of other runs. `classify` and `claims`
//! have the work that keeps no checkpoint.

mod claims;
mod classify;
mod cost;
mod driver;
mod finish;
mod merge;
mod numbering;
mod open_run;
pub mod plan;
mod reuse;
mod sweep;

pub mod work;

pub use self::claims::{Ranges, judge_claims};
pub use self::classify::{classify, store_proof};
pub use self::cost::Estimate;
pub use self::finish::Finished;
pub use self::merge::merge;
pub use self::plan::Plan;
pub use self::sweep::{Sweep, SweepRequest, dealt_boxes};
