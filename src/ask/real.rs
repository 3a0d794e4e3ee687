//! Real faces: the paper's first open question.
//!
//! Let D be the least common denominator of faces and bounds. A real counter's score depends only
//! on which of the die's faces each of its faces equals or lies between. If the sum allows such a
//! placing at all, it leaves at least 1/D for the at most n faces that must lie strictly above
//! one. So the grid 1/(nD) reaches every score that real faces reach.

use num_integer::Integer;
use num_rational::Rational64;

use crate::base::{Error, Result};
use crate::dice::{Bounds, Die, MAX_MAGNITUDE};

#[derive(Clone, Copy, Debug)]
pub struct RealBounds {
    pub min_face: Rational64,
    pub max_face: Option<Rational64>,
}

impl RealBounds {
    /// Refuses ascending `faces` that are out of bounds, and names the flag that would admit them.
    pub fn require_within(self, faces: &[Rational64]) -> Result<()> {
        let (lowest, highest) = (faces[0], faces[faces.len() - 1]);
        let (floor, cap) = (self.min_face, self.max_face.unwrap_or(highest));
        let below = || format!("below min_face {floor}; give a --min-face of at most {lowest}");
        let above = || format!("above max_face {cap}; give a --max-face of at least {highest}");
        ensure!(lowest >= floor, "the die has a face {}", below());
        ensure!(highest <= cap, "the die has a face {}", above());
        Ok(())
    }
}

/// A die and its bounds, counted in steps of 1/`scale`.
pub struct Grid {
    scale: i64,
    pub die: Die,
    pub bounds: Bounds,
}

impl Grid {
    /// The grid on which the integer answer is the real one.
    pub fn real(faces: &[Rational64], bounds: RealBounds) -> Result<Self> {
        let mut common = 1_i64;
        for number in faces_and_bounds(faces, bounds) {
            let factor = number.denom() / common.gcd(number.denom());
            common = common.checked_mul(factor).ok_or_else(too_fine)?;
        }
        let scale = common.checked_mul(faces.len() as i64).ok_or_else(too_fine)?;
        Self::new(faces, bounds, scale)
    }

    /// The grid of the integers. It is an error if a face or a bound is not an integer.
    pub fn whole(faces: &[Rational64], bounds: RealBounds) -> Result<Self> {
        if let Some(number) = faces_and_bounds(faces, bounds).find(|number| !number.is_integer()) {
            bail!("{number} is not an integer; such faces need `counter --real`");
        }
        Self::new(faces, bounds, 1)
    }

    pub fn new(faces: &[Rational64], bounds: RealBounds, scale: i64) -> Result<Self> {
        let RealBounds { min_face, max_face } = bounds;
        if let Some(max_face) = max_face.filter(|&max_face| max_face < min_face) {
            bail!("--max-face {max_face} is below --min-face {min_face}");
        }

        bounds.require_within(faces)?;
        let steps = |number: Rational64| match number.numer().checked_mul(scale / number.denom()) {
            Some(steps) if scale == 1 || steps.unsigned_abs() <= MAX_MAGNITUDE as u64 => Ok(steps),
            _ => Err(too_fine()),
        };
        let die = Die::new(faces.iter().copied().map(steps).collect::<Result<Vec<_>>>()?)?;
        let (min_face, max_face) = (steps(min_face)?, max_face.map(steps).transpose()?);
        Ok(Self { scale, die, bounds: Bounds { min_face, max_face } })
    }

    pub fn number(&self, steps: i64) -> Rational64 {
        Rational64::new(steps, self.scale)
    }

    pub fn faces(&self, die: &Die) -> Vec<Rational64> {
        die.faces().iter().map(|&face| self.number(face)).collect()
    }
}

fn faces_and_bounds(faces: &[Rational64], bounds: RealBounds) -> impl Iterator<Item = Rational64> {
    faces.iter().copied().chain([bounds.min_face]).chain(bounds.max_face)
}

fn too_fine() -> Error {
    let scaled = "times the number of faces and their common denominator";
    Error::Limit(format!("{scaled}, faces and bounds must lie within ±10^18"))
}
