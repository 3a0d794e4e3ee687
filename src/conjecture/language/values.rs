//! The values of conditions, and exact arithmetic on them with a shortcut for small integers.

use std::cmp::Ordering;
use std::rc::Rc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Pow, Signed, ToPrimitive, Zero};

use super::{Outcome, mistake, require};
use crate::cells::Cell;

/// A numerator or a denominator has at most so many bits, which is about 6,000 digits.
pub const MAX_BITS: u64 = 20_000;
pub const TOO_LARGE: &str = "this number has more than 20,000 bits";
pub const TRUE: Value = Value::Int(1);
const BY_ZERO: &str = "this divides by zero";

/// A value whose type is known already. Each has one form, so `==` compares them.
#[derive(Clone, PartialEq)]
pub enum Value {
    /// An integer of 64 bits, or 1 and 0 for true and false.
    Int(i64),
    /// Any other number.
    Big(Rc<BigRational>),
    Word(Rc<String>),
    List(Rc<Vec<Value>>),
    /// An empty cell, or the result of a statement.
    Empty,
}

impl Value {
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(Rc::new(items.into_iter().map(Into::into).collect()))
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn fraction(&self) -> BigRational {
        match self {
            Self::Int(small) => BigInt::from(*small).into(),
            Self::Big(number) => (**number).clone(),
            _ => unreachable!("the types have been checked"),
        }
    }

    pub fn small(&self) -> Option<i64> {
        if let Self::Int(small) = self { Some(*small) } else { None }
    }

    /// Gives a number that must be a small integer.
    pub fn index(&self) -> Outcome<i64> {
        self.small()
            .map_or_else(|| integer(&self.fraction()).and(Err(mistake("this is too large"))), Ok)
    }

    /// A negative index counts from the end.
    pub fn item(&self, index: i64) -> Option<&Self> {
        self.items().get((index + if index < 0 { self.items().len() as i64 } else { 0 }) as usize)
    }

    /// Words and lists meet only `==` and `!=`, so any order will do for unequal ones.
    pub fn order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Int(own), Self::Int(other)) => own.cmp(other),
            (Self::Int(_) | Self::Big(_), _) => self.fraction().cmp(&other.fraction()),
            _ => (self == other).cmp(&true),
        }
    }
}

impl<T: Into<Cell>> From<T> for Value {
    fn from(value: T) -> Self {
        match value.into() {
            Cell::Empty => Self::Empty,
            Cell::Int(number) => Self::Int(number),
            Cell::Bool(truth) => Self::Int(truth.into()),
            Cell::Big(it) => it.to_i64().map_or_else(|| Self::Big(Rc::new(it.into())), Self::Int),
            Cell::Fraction(number) => Self::Big(number.into()),
            Cell::Decimal(number, _) => (*number).into(),
            word @ (Cell::Word(_) | Cell::Text(_)) => Self::Word(word.to_string().into()),
            Cell::Die(die) => Self::list(die.faces().iter().copied()),
            Cell::Sequence(sequence) => Self::list(sequence.counts()),
            Cell::RealDie(faces) => Self::list(faces),
        }
    }
}

/// An operator or a function of two numbers: its name, a shortcut that may give up, and its meaning.
#[derive(Clone, Copy)]
pub struct Operation(
    pub &'static str,
    pub fn(i64, i64) -> Option<i64>,
    pub fn(&BigRational, &BigRational) -> Outcome<BigRational>,
);

const OPERATIONS: &[Operation] = &[
    Operation("+", i64::checked_add, |a, b| Ok(a + b)),
    Operation("-", i64::checked_sub, |a, b| Ok(a - b)),
    Operation("*", i64::checked_mul, |a, b| Ok(a * b)),
    Operation("/", |a, b| (a.checked_rem(b)? == 0).then(|| a / b), divide),
    Operation("%", |a, b| (b > 0).then(|| a.rem_euclid(b)), modulo),
    Operation("rem", i64::checked_rem, |a, b| Ok(a - b * divide(a, b)?.trunc())),
    Operation("^", |a, b| a.checked_pow(b.try_into().ok()?), power),
    Operation("min", |a, b| Some(a.min(b)), |a, b| Ok(a.min(b).clone())),
    Operation("max", |a, b| Some(a.max(b)), |a, b| Ok(a.max(b).clone())),
    Operation("gcd", |_, _| None, |a, b| Ok(integer(a)?.gcd(integer(b)?).into())),
    Operation("binomial", |_, _| None, |a, b| Ok(binomial(integer(a)?, integer(b)?)?.into())),
];

pub fn operation(name: &str) -> Operation {
    let name = if name == "**" { "^" } else { name };
    *OPERATIONS.iter().find(|operation| operation.0 == name).expect("the name has been checked")
}

pub fn bits(number: &BigRational) -> u64 {
    number.numer().bits().max(number.denom().bits())
}

pub fn integer(number: &BigRational) -> Outcome<&BigInt> {
    let complaint = || mistake(format!("{number} is not an integer; `floor` and `ceil` round"));
    number.is_integer().then(|| number.numer()).ok_or_else(complaint)
}

/// Reads digits such as `1_000` or `0.375`.
pub fn literal(text: &str) -> Outcome<BigRational> {
    require(text.len() as u64 <= MAX_BITS / 4, TOO_LARGE)?;
    let places = text.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let digits = text.replace(['.', '_'], "").parse().map_err(mistake)?;
    Ok(BigRational::new(digits, BigInt::from(10).pow(places)))
}

fn divide(a: &BigRational, b: &BigRational) -> Outcome<BigRational> {
    require(!b.is_zero(), BY_ZERO).map(|()| a / b)
}

fn modulo(a: &BigRational, b: &BigRational) -> Outcome<BigRational> {
    Ok(a - b * divide(a, b)?.floor())
}

fn power(base: &BigRational, exponent: &BigRational) -> Outcome<BigRational> {
    let exponent = integer(exponent)?;
    require(!base.is_zero() || !exponent.is_negative(), BY_ZERO)?;
    require(exponent.abs() * (bits(base) - 1) <= MAX_BITS.into(), TOO_LARGE)?;
    Ok(Pow::pow(base, exponent))
}

fn binomial(n: &BigInt, k: &BigInt) -> Outcome<BigInt> {
    require(!n.is_negative(), "`binomial` chooses from a count, which is never negative")?;
    let k = k.clone().min(n - k);
    let mut ways = BigInt::from(!k.is_negative());
    // The ways to choose i are at least 2^i, so the limit on their size also ends the loop.
    for chosen in (0..).take_while(|&chosen| k > BigInt::from(chosen)) {
        ways = ways * (n - chosen) / (chosen + 1);
        require(ways.bits() <= MAX_BITS, TOO_LARGE)?;
    }
    Ok(ways)
}

/// The pairs of faces that the first list wins, less those that it loses.
pub fn score(first: &[Value], second: &[Value]) -> i64 {
    let mut second = second.to_vec();
    second.sort_by(Value::order);
    let up_to = |face, limit| second.partition_point(|other| other.order(face) <= limit) as i64;
    let margin = |face| up_to(face, Ordering::Less) + up_to(face, Ordering::Equal);
    first.iter().map(|face| margin(face) - second.len() as i64).sum()
}

/// Whether a list of numbers ascends, or each such list in a list.
pub fn ascends(list: &Value) -> bool {
    match list.items() {
        lists @ [Value::List(_), ..] => lists.iter().all(ascends),
        numbers => numbers.is_sorted_by(|a, b| a.order(b).is_le()),
    }
}
