//! Linear conditions, and those under which a sequence is in a family.

use std::ops::{Add, Mul, Neg, Sub};

use itertools::{EitherOrBoth, Itertools};

use crate::dice::{Count, Shape};

/// The expression `constant + Σ coefficients[i] · xᵢ`. As a condition it says that this is ≥ 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Linear {
    pub constant: i64,
    pub coefficients: Vec<i64>,
}

impl Linear {
    pub fn constant(constant: i64) -> Self {
        Self { constant, coefficients: Vec::new() }
    }

    pub fn unknown(index: usize) -> Self {
        Self { constant: 0, coefficients: (0..=index).map(|at| i64::from(at == index)).collect() }
    }

    pub fn at_least(self, bound: i64) -> Self {
        self - Self::constant(bound)
    }

    /// The two conditions that together say this equals `value`.
    pub fn equals(self, value: i64) -> [Self; 2] {
        [self.clone().at_least(value), -self.at_least(value)]
    }

    /// The condition that this one fails: over the integers, not ≥ 0 means ≤ −1.
    pub fn fails(self) -> Self {
        (-self).at_least(1)
    }

    pub fn at(&self, point: &[i64]) -> i64 {
        self.constant + self.coefficients.iter().zip(point).map(|(a, x)| a * x).sum::<i64>()
    }
}

impl Add for Linear {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let pairs = self.coefficients.into_iter().zip_longest(other.coefficients);
        let coefficients = pairs.map(|pair: EitherOrBoth<i64>| pair.reduce(i64::add)).collect();
        Self { constant: self.constant + other.constant, coefficients }
    }
}

impl Mul<i64> for Linear {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        let coefficients = self.coefficients.into_iter().map(|a| a * factor).collect();
        Self { constant: self.constant * factor, coefficients }
    }
}

impl Neg for Linear {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl Sub for Linear {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl std::iter::Sum for Linear {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), Self::add)
    }
}

impl Shape {
    /// Conditions under which a sequence with exactly these entries is a member, if one can be.
    pub fn conditions(self, entries: &[Linear]) -> Option<Vec<Linear>> {
        match self {
            Self::TwoFaced => Some(entries.iter().cloned().sum::<Linear>().equals(2).into()),
            Self::Counts(counts) if counts.len() == entries.len() => {
                let mut conditions = Vec::new();
                let mut values_of_a = Vec::new();
                for (&count, entry) in counts.iter().zip(entries.iter().cloned()) {
                    match count {
                        Count::Is(value) => conditions.extend(entry.equals(value)),
                        Count::APlus(more) => values_of_a.push(entry - Linear::constant(more)),
                    }
                }
                if let Some(a) = values_of_a.first() {
                    conditions.push(a.clone().at_least(1));
                }
                for (a, same) in values_of_a.into_iter().tuple_windows() {
                    conditions.extend((a - same).equals(0));
                }
                Some(conditions)
            }
            Self::Counts(_) => None,
            Self::Alternating => {
                let triples = entries.iter().cloned().tuple_windows();
                Some(triples.flat_map(|(a, _, same)| (a - same).equals(0)).collect())
            }
        }
    }
}
