//! One table type, and its writers for each format.

mod cell;
mod column;
mod latex;
mod writer;

pub(crate) use cell::{Cell, row};
pub(crate) use latex::escape as escape_latex;
pub(crate) use writer::{Format, Table, csv_line};
