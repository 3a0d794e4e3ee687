//! The columns of a table and the values in its rows, whether they are printed or put to a
//! condition.

mod cell;
mod column;
pub(crate) mod on_demand;

pub(crate) use cell::{Cell, keyed, row};
pub(crate) use column::{Column, KEY, Kind, Record, columns};
