//! The schema of a table: the name of each column, and the kind of value that it holds.

use std::borrow::Cow;

use super::Cell;

/// A column of a table. Conditions are checked against these before there is any row.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Column {
    pub name: Cow<'static, str>,
    pub kind: Kind,
}

/// A cell of any kind may also be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An integer or a fraction. It is known exactly, even if it is printed rounded.
    Number,
    /// An estimate or an irrational number, on which no verdict may rest.
    Inexact,
    Truth,
    /// One of these words.
    Word(&'static [&'static str]),
    Text,
    /// Faces, in ascending order.
    Die,
    Sequence,
}

/// Lists columns as `columns![die: Die, advantage]`. One without a kind holds numbers.
macro_rules! columns {
    ($($name:ident $(: $kind:ident $(($words:expr))?)?),* $(,)?) => {
        &[$($crate::cells::Column {
            name: std::borrow::Cow::Borrowed(stringify!($name)),
            kind: [$($crate::cells::Kind::$kind $(($words))?,)? $crate::cells::Kind::Number][0],
        }),*]
    };
}
pub(crate) use columns;

/// The columns that name a collective.
pub(crate) const KEY: &[Column] = columns![faces, sum, min_face, max_face];

impl Column {
    pub fn new(name: impl ToString, kind: Kind) -> Self {
        Self { name: name.to_string().into(), kind }
    }
}

/// A row whose cells are found by the names of their columns.
pub(crate) trait Record {
    fn cell(&self, column: &str) -> Cell;

    /// Says what to call the row in a counterexample or an error.
    fn name(&self) -> String;

    /// Lends the faces in a column of dice, if the row can. That spares the copy in a cell.
    fn faces(&self, _column: &str) -> Option<&[i64]> {
        None
    }
}
