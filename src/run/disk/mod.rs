//! A run on the disk: its growing tables and their checkpoints, and then its verdicts.

mod finish;
mod open_run;
pub(super) mod tallies;
mod verdicts;

pub(crate) use self::finish::Finished;
pub(super) use self::finish::finish;
pub(super) use self::open_run::{Facts, OpenRun};
pub(super) use self::verdicts::write_verdicts;
