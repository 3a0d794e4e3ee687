//! The values that a row can hold, whether it is printed or put to a condition.

mod cell;
pub(crate) mod on_demand;

pub(crate) use cell::{Cell, keyed, row};
