//! The columns of a stored table. Its header, its lines and what a condition sees follow from them.

use std::fmt::{self, Display, Formatter};

use crate::cells::Cell;
use crate::dice::Collective;

pub(crate) trait Columns {
    const NAMES: &[&str];
    const NAMES_WITH_COMMAS: &str;

    fn cell(&self, column: &str) -> Cell;

    /// Writes the cells with no quotes, so they must hold no text of the user's.
    fn write_line(&self, out: &mut Formatter) -> fmt::Result {
        self.cell(Self::NAMES[0]).fmt(out)?;
        for column in &Self::NAMES[1..] {
            out.write_str(",")?;
            self.cell(column).fmt(out)?;
        }
        Ok(())
    }
}

/// Lists each column with its value. `KEY` stands for the four columns of the row's `collective`.
macro_rules! columns {
    ($type:ty, |$row:ident| { KEY, $($rest:tt)* }) => {
        columns!($type, |$row| {
            faces: $row.collective.faces(),
            sum: $row.collective.sum(),
            min_face: $row.collective.bounds().min_face,
            max_face: $row.collective.bounds().max_face,
            $($rest)*
        });
    };
    ($type:ty, |$row:ident| { $first:ident: $first_value:expr, $($name:ident: $value:expr,)* }) => {
        impl $crate::store::columns::Columns for $type {
            const NAMES: &[&str] = &[stringify!($first), $(stringify!($name)),*];
            const NAMES_WITH_COMMAS: &str = concat!(stringify!($first), $(",", stringify!($name)),*);

            fn cell(&self, column: &str) -> $crate::cells::Cell {
                let $row = self;
                match column {
                    stringify!($first) => $first_value.into(),
                    $(stringify!($name) => $value.into(),)*
                    _ => unreachable!("the unknown column {column} has been refused"),
                }
            }
        }
    };
}
pub(super) use columns;

/// The cells that start a row about a collective.
#[derive(PartialEq)]
pub(crate) struct Key(pub Collective);

impl Display for Key {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (faces, sum, bounds) = (self.0.faces(), self.0.sum(), self.0.bounds());
        // `write!` would take longer than a small die's solving.
        let mut digits = itoa::Buffer::new();
        for number in [faces as i64, sum, bounds.min_face] {
            out.write_str(digits.format(number))?;
            out.write_str(",")?;
        }
        Cell::from(bounds.max_face).fmt(out)
    }
}
