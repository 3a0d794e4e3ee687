//! One table type with thin writers; reading dice; a run's folder and manifest.

mod cell;
pub(crate) mod input;
mod latex;
pub(crate) mod run;
mod writer;

pub(crate) use cell::{Cell, row};
pub(crate) use latex::escape as escape_latex;
pub(crate) use writer::{Format, Table, printable, unguarded};
