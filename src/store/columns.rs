//! The columns of a stored table. Its header, its lines and what a condition sees follow from them.

use std::fmt::{self, Display, Formatter};

use crate::cells::{Cell, Column, Record};
use crate::dice::Collective;

pub(crate) trait Columns: Record {
    const COLUMNS: &[Column];
    const NAMES_WITH_COMMAS: &str;

    /// Writes the cells with no quotes, so they must hold no text of the user's.
    fn write_line(&self, out: &mut Formatter) -> fmt::Result {
        self.cell(&Self::COLUMNS[0].name).fmt(out)?;
        for column in &Self::COLUMNS[1..] {
            out.write_str(",")?;
            self.cell(&column.name).fmt(out)?;
        }
        Ok(())
    }
}

/// Gives a row its name in messages, and lists each column with its kind and its value. `KEY` stands
/// for the four columns of the row's `collective`. The `dice` are fields that conditions borrow.
macro_rules! schema {
    ($type:ty, |$row:ident| $title:expr, dice: $dice:tt, { KEY, $($rest:tt)* }) => {
        schema!($type, |$row| $title, dice: $dice, {
            faces = $row.collective.faces(),
            sum = $row.collective.sum(),
            min_face = $row.collective.bounds().min_face,
            max_face = $row.collective.bounds().max_face,
            $($rest)*
        });
    };
    ($type:ty, |$row:ident| $title:expr, dice: [$($die:ident),*], {
        $($name:ident $(: $kind:ident $(($words:expr))?)? = $value:expr,)*
    }) => {
        impl $crate::store::columns::Columns for $type {
            const COLUMNS: &[$crate::cells::Column] =
                $crate::cells::columns![$($name $(: $kind $(($words))?)?),*];
            const NAMES_WITH_COMMAS: &str = concat!($(",", stringify!($name)),*).split_at(1).1;
        }

        impl $crate::cells::Record for $type {
            #[inline]
            fn cell(&self, column: &str) -> $crate::cells::Cell {
                let $row = self;
                match column {
                    $(stringify!($name) => $value.into(),)*
                    _ => unreachable!("the unknown column {column} has been refused"),
                }
            }

            fn name(&self) -> String {
                let $row = self;
                $title
            }

            #[inline]
            fn faces(&self, column: &str) -> Option<&[i64]> {
                match column {
                    $(stringify!($die) => Some(self.$die.faces()),)*
                    _ => None,
                }
            }
        }
    };
}
pub(super) use schema;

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
