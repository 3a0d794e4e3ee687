//! Runs without units of work.

pub(super) mod claims;
pub(super) mod classify;
pub(super) mod in_memory;
pub(super) mod prove;
