//! One table type, and a module for each format that it can be written in.

mod bfile;
mod column;
mod csv;
mod json;
pub(crate) mod latex;
mod markdown;
mod table;
mod text;

pub(crate) use table::{Format, Table};

pub(crate) use crate::cells::{Cell, keyed, row};
