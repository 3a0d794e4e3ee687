//! One table type, and a module for each format that it can be written in.

mod bfile;
mod cell;
mod column;
mod csv;
mod json;
mod latex;
mod markdown;
mod table;
mod text;

pub(crate) use cell::{Cell, keyed, row};
pub(crate) use latex::escape as escape_latex;
pub(crate) use table::{Format, Table};
