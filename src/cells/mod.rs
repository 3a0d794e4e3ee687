//! The columns of a table and the values in its rows, whether they are printed or put to a condition.

use std::borrow::Cow;
use std::fmt::{self, Display};

use num_bigint::{BigInt, BigUint};
use num_rational::{BigRational, Rational64};

use crate::dice::{Collective, Die, Sequence, bracketed};

/// A column of a table. Conditions are checked against these before there is any row.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: Cow<'static, str>,
    pub kind: Kind,
}

/// A cell of any kind may also be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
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
pub const KEY: &[Column] = columns![faces, sum, min_face, max_face];

impl Column {
    pub fn new(name: impl ToString, kind: Kind) -> Self {
        Self { name: name.to_string().into(), kind }
    }
}

/// A row whose cells are found by the names of their columns.
pub trait Record {
    fn cell(&self, column: &str) -> Cell;

    /// Says what to call the row in a counterexample or an error.
    fn name(&self) -> String;

    /// Lends the faces in a column of dice, if the row can. That spares the copy in a cell.
    fn faces(&self, _column: &str) -> Option<&[i64]> {
        None
    }
}

/// Each format knows how to write each kind.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// The column does not apply to this row.
    Empty,
    Int(i64),
    Big(BigInt),
    Fraction(Box<BigRational>),
    /// A number that is not negative, and is printed with so many decimal places.
    Decimal(Box<BigRational>, usize),
    Bool(bool),
    /// A word or sign of our own.
    Word(&'static str),
    /// Text that may come from the user.
    Text(String),
    Die(Die),
    /// A die whose faces need not be integers.
    RealDie(Vec<Rational64>),
    Sequence(Sequence),
}

/// Makes a row from any values that convert into cells.
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::cells::Cell::from($value)),*] };
}
pub(crate) use row;

/// Puts the cells `faces,sum,min_face,max_face` before the `rest` of a row.
pub fn keyed(collective: &Collective, rest: Vec<Cell>) -> Vec<Cell> {
    let bounds = collective.bounds();
    let key = row![collective.faces(), collective.sum(), bounds.min_face, bounds.max_face];
    itertools::concat([key, rest])
}

impl Cell {
    /// `part / whole`, to be printed with so many decimal `places`. A share of nothing is empty.
    pub fn rounded(part: impl Into<BigUint>, whole: impl Into<BigUint>, places: usize) -> Self {
        let (part, whole) = (part.into(), whole.into());
        if whole == BigUint::ZERO {
            return Self::Empty;
        }
        Self::Decimal(BigRational::new(part.into(), whole.into()).into(), places)
    }

    /// The square root of `part / whole`, only as exact as its printing needs.
    pub fn rounded_root(part: BigUint, whole: BigUint, places: usize) -> Self {
        if whole == BigUint::ZERO {
            return Self::Empty;
        }
        let halves = BigUint::from(10_u8).pow(places as u32) * 2_u8;
        Self::rounded((part * halves.pow(2) / whole).sqrt(), halves, places)
    }

    /// Spells the value as a condition sees it.
    pub fn exactly(&self) -> String {
        match self {
            Self::Empty => "(empty)".into(),
            Self::Bool(truth) => truth.to_string(),
            Self::Decimal(exact, _) => exact.to_string(),
            _ => self.to_string(),
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Big(_) | Self::Fraction(_) | Self::Decimal(..))
    }
}

impl Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Int(number) => out.write_str(itoa::Buffer::new().format(*number)),
            Self::Big(number) => number.fmt(out),
            Self::Fraction(number) => number.fmt(out),
            Self::Bool(truth) => out.write_str(if *truth { "TRUE" } else { "FALSE" }),
            Self::Word(word) => out.write_str(word),
            Self::Text(text) => out.write_str(text),
            Self::Decimal(number, places) => {
                let scale = BigInt::from(10).pow(*places as u32);
                let scaled = (&**number * &scale).round().to_integer();
                write!(out, "{}.{:0places$}", &scaled / &scale, &scaled % &scale)
            }
            Self::Die(die) => die.fmt(out),
            Self::RealDie(faces) => out.write_str(&bracketed(faces)),
            Self::Sequence(sequence) => sequence.fmt(out),
        }
    }
}

macro_rules! convert {
    ($($kind:ty: $value:ident => $cell:expr;)*) => {$(
        impl From<$kind> for Cell {
            fn from($value: $kind) -> Self {
                $cell
            }
        }
    )*};
}

convert! {
    i64: number => Self::Int(number);
    u32: number => Self::Int(number.into());
    u64: number => u128::from(number).into();
    usize: number => (number as u64).into();
    BigInt: number => Self::Big(number);
    BigUint: number => Self::Big(number.into());
    u128: number => i64::try_from(number).map_or_else(|_| Self::Big(number.into()), Self::Int);
    Sequence: counts => if counts.is_printable() { Self::Sequence(counts) } else { Self::Empty };
    bool: truth => Self::Bool(truth);
    &'static str: word => Self::Word(word);
    String: text => Self::Text(text);
    Die: die => Self::Die(die);
    &Die: die => Self::Die(die.clone());
    &[Rational64]: faces => Self::RealDie(faces.to_vec());
}

impl From<Rational64> for Cell {
    fn from(number: Rational64) -> Self {
        match number.into_raw() {
            (whole, 1) => Self::Int(whole),
            (above, below) => BigRational::new_raw(above.into(), below.into()).into(),
        }
    }
}

impl From<BigRational> for Cell {
    fn from(number: BigRational) -> Self {
        let is_whole = number.is_integer();
        if is_whole { Self::Big(number.to_integer()) } else { Self::Fraction(number.into()) }
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, T::into)
    }
}

const COLUMNS: &[Column] = columns![faces, sum, sequence: Sequence, capped: Truth];
/// The columns that each of those follows from.
const SOURCES: [&[&str]; 4] = [&["die"], &["die"], &["die", "min_face"], &["max_face"]];

/// A table's `own` columns, and then those that it gains.
pub fn after(own: &[Column]) -> Vec<Column> {
    let has = |name: &str| own.iter().any(|column| column.name == name);
    let gained = COLUMNS.iter().zip(SOURCES).filter_map(|(column, sources)| {
        (!has(&column.name) && sources.iter().all(|source| has(source))).then_some(column)
    });
    own.iter().chain(gained).cloned().collect()
}

/// The cell of a gained column.
pub fn cell(column: &str, row: &(impl Record + ?Sized)) -> Cell {
    if column == "capped" {
        return (row.cell("max_face") != Cell::Empty).into();
    }
    match (column, row.cell("die")) {
        ("faces", Cell::Die(die)) => die.faces().len().into(),
        ("faces", Cell::RealDie(faces)) => faces.len().into(),
        ("sum", Cell::Die(die)) => die.sum().into(),
        ("sum", Cell::RealDie(faces)) => sum(&faces).into(),
        ("sequence", die) => sequence(die, row.cell("min_face")).into(),
        _ => Cell::Empty,
    }
}

fn sum(faces: &[Rational64]) -> BigRational {
    faces.iter().map(|face| BigRational::new((*face.numer()).into(), (*face.denom()).into())).sum()
}

/// Only integers have a sequence.
fn sequence(die: Cell, min_face: Cell) -> Option<Sequence> {
    let Cell::Int(min_face) = min_face else { return None };
    let die = match die {
        Cell::Die(die) => die,
        Cell::RealDie(faces) if faces.iter().all(Rational64::is_integer) => {
            Die::new(faces.iter().map(Rational64::to_integer)).ok()?
        }
        _ => return None,
    };
    Sequence::new(&die, min_face).ok()
}
