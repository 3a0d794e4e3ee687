//! How long work takes.

pub(super) mod estimate;
pub(super) mod forecast;
