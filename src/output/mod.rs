//! One table type, and a module for each format that it can be written in.

mod bfile;
mod cell;
mod column;
mod csv;
mod json;
pub(crate) mod latex;
mod markdown;
mod table;
mod text;

pub(crate) use cell::{Cell, keyed, row};
pub(crate) use table::{Format, Table};
