//! The runs that keep no checkpoint: `classify` and `prove`, and the sweeps that stay in memory.

mod claims;
mod classify;
mod in_memory;
mod prove;
mod short_run;

pub(crate) use self::claims::{Ranges, judge_claims};
pub(crate) use self::classify::classify;

pub(crate) use self::prove::store_proof;
