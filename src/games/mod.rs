//! Two small games, solved from their rules alone.

pub(crate) mod candy;
pub(crate) mod dares;
