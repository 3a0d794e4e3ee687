//! Proposes the dice whose advantage is at most a bound, without listing their collective.

mod prefixes;

pub(crate) use self::prefixes::{Subtrees, dice};
