//! A collective: all dice with a given number of faces, sum and bounds.

use std::fmt::{self, Display};

use super::{Die, MAX_MAGNITUDE, require_faces};
use crate::base::{Error, Result};

/// The sum of the die (1, 2, …, faces).
pub fn natural_sum(faces: usize) -> i64 {
    (faces * (faces + 1) / 2) as i64
}

/// The faces that dice may show. The default is the paper's: from 0, without an upper bound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bounds {
    /// The lowest face allowed.
    pub min_face: i64,
    /// The highest face allowed, if there is one.
    pub max_face: Option<i64>,
}

impl Bounds {
    pub(crate) const fn at_least(min_face: i64) -> Self {
        Self { min_face, max_face: None }
    }

    pub(crate) fn highest(self) -> i64 {
        self.max_face.unwrap_or(i64::MAX)
    }
}

/// Every die with a given number of faces, sum and [`Bounds`]. It is never empty.
///
/// Collectives are ordered as the tables list them, and print as `[6,21] with min_face 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Collective {
    faces: usize,
    sum: i64,
    bounds: Bounds,
}

impl Collective {
    /// The dice with `faces` faces within `bounds` that add up to `sum`.
    ///
    /// # Errors
    /// If there is no such die, or past the limits of [`Die::new`].
    pub fn new(faces: usize, sum: i64, bounds: Bounds) -> Result<Self> {
        let empty = || Error::Input(format!("{} holds no die", Self { faces, sum, bounds }));
        Self::if_any(faces, sum, bounds)?.ok_or_else(empty)
    }

    /// The collective in which `die` competes.
    ///
    /// # Errors
    /// If a face of the die is out of `bounds`.
    pub fn of(die: &Die, bounds: Bounds) -> Result<Self> {
        let faces = die.faces();
        ensure!(faces[0] >= bounds.min_face, "{die} has a face below min_face");
        ensure!(faces[faces.len() - 1] <= bounds.highest(), "{die} has a face above max_face");
        Self::new(faces.len(), die.sum(), bounds)
    }

    /// Works as [`Self::new`] does, but gives `None` where there is no die.
    pub(crate) fn if_any(faces: usize, sum: i64, bounds: Bounds) -> Result<Option<Self>> {
        require_faces(faces)?;
        let spare = i128::from(sum) - faces as i128 * i128::from(bounds.min_face);
        let given = [sum, bounds.min_face, bounds.max_face.unwrap_or(0)].map(i128::from);
        if given.into_iter().chain([spare]).any(|number| number.abs() > MAX_MAGNITUDE.into()) {
            bail!(Limit, "the sum, the bounds and sum − faces × min_face must lie within ±10^18");
        }
        let most = faces as i128 * i128::from(bounds.highest());
        Ok((spare >= 0 && i128::from(sum) <= most).then_some(Self { faces, sum, bounds }))
    }

    /// The number of faces of each die.
    pub fn faces(&self) -> usize {
        self.faces
    }

    /// The sum of each die.
    pub fn sum(&self) -> i64 {
        self.sum
    }

    /// The bounds on the faces.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether `die` is one of these dice.
    pub fn contains(&self, die: &Die) -> bool {
        let allowed = self.bounds.min_face..=self.bounds.highest();
        die.faces().len() == self.faces
            && die.sum() == self.sum
            && die.faces().iter().all(|face| allowed.contains(face))
    }

    /// What is left of the sum when every face has had `min_face`.
    pub(crate) fn spare(&self) -> i64 {
        (i128::from(self.sum) - self.faces as i128 * i128::from(self.bounds.min_face)) as i64
    }
}

impl Display for Collective {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "[{},{}]", self.faces, self.sum)?;
        match self.bounds {
            Bounds { min_face: 0, max_face: None } => Ok(()),
            Bounds { min_face, max_face: None } => write!(out, " with min_face {min_face}"),
            Bounds { min_face, max_face: Some(cap) } => {
                write!(out, " with faces in {min_face}..{cap}")
            }
        }
    }
}

/// The dice whose i-th lowest face has a height from `low[i]` to `high[i]`. Heights are measured
/// from the lowest face that any die of the collective has. Both lists ascend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiceBox {
    pub low: Vec<u16>,
    pub high: Vec<u16>,
}

impl DiceBox {
    /// Boxes serve collectives whose heights add up to no more than this.
    pub const MAX_SUM: i64 = 5000;

    /// The box of all dice with this many heights up to `cap`.
    pub fn whole(faces: usize, cap: i64) -> Self {
        Self { low: vec![0; faces], high: vec![cap as u16; faces] }
    }

    /// Whether the die with these ascending heights lies within the limits.
    pub fn contains(&self, heights: &[i64]) -> bool {
        let mut limits = self.low.iter().zip(&self.high).zip(heights);
        limits.all(|((&low, &high), &height)| i64::from(low) <= height && height <= i64::from(high))
    }
}
