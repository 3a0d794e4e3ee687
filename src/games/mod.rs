//! Two small games, solved from their rules alone.

pub mod candy;
pub mod dares;
