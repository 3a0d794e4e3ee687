use std::fmt::{self, Display};

use num_bigint::BigUint;

use super::{Die, Frame, MAX_FACES, MAX_MAGNITUDE, Walk, counting};
use crate::base::{Error, Result, grouped};

/// The sum of the die (1, 2, …, faces).
pub(crate) fn natural_sum(faces: usize) -> i64 {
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

    fn highest(self) -> i64 {
        self.max_face.unwrap_or(i64::MAX)
    }
}

/// Refuses a die whose `lowest` or `highest` face, of any kind of number, is out of bounds.
pub(crate) fn require_within<T: Ord + Display>(
    lowest: &T,
    highest: &T,
    min_face: &T,
    max_face: Option<&T>,
) -> Result<()> {
    let cause = match max_face {
        _ if lowest < min_face => {
            format!("below min_face {min_face}; give a --min-face of at most {lowest}")
        }
        Some(max_face) if highest > max_face => {
            format!("above max_face {max_face}; give a --max-face of at least {highest}")
        }
        _ => return Ok(()),
    };
    Err(Error::Input(format!("the die has a face {cause}")))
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
        Self::if_any(faces, sum, bounds)?
            .ok_or_else(|| Error::Input(format!("{} holds no die", Self { faces, sum, bounds })))
    }

    /// The collective in which `die` competes.
    ///
    /// # Errors
    /// If a face of the die is out of `bounds`.
    pub fn of(die: &Die, bounds: Bounds) -> Result<Self> {
        let faces = die.faces();
        require_within(
            &faces[0],
            &faces[faces.len() - 1],
            &bounds.min_face,
            bounds.max_face.as_ref(),
        )?;
        Self::new(faces.len(), die.sum(), bounds)
    }

    /// As [`Self::new`], where being empty is no error.
    pub(crate) fn if_any(faces: usize, sum: i64, bounds: Bounds) -> Result<Option<Self>> {
        if faces < 2 {
            return Err(Error::Input("a die has at least two faces".into()));
        }
        if faces > MAX_FACES {
            return Err(Error::Limit(format!("a die has at most {} faces", grouped(MAX_FACES))));
        }
        let spare = i128::from(sum) - faces as i128 * i128::from(bounds.min_face);
        let given = [sum, bounds.min_face, bounds.max_face.unwrap_or(0)].map(i128::from);
        if given.map(i128::abs).into_iter().chain([spare]).any(|size| size > MAX_MAGNITUDE.into()) {
            let limit = "the sum, the bounds and sum − faces × min_face must lie within ±10^18";
            return Err(Error::Limit(limit.into()));
        }
        let frame = Frame::new(faces, sum, bounds.min_face, bounds.highest());
        Ok(frame.map(|_| Self { faces, sum, bounds }))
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

    /// The number of dice, counted without listing them.
    ///
    /// # Errors
    /// If counting would take more than 2·10⁸ additions, about `faces × sum` of them.
    pub fn size(&self) -> Result<BigUint> {
        self.require_countable()?;
        Ok(counting::exact(self.frame()))
    }

    pub(crate) fn require_countable(&self) -> Result<()> {
        if counting::cost(self.frame()) > counting::MAX_COST {
            let limit = grouped(counting::MAX_COST);
            return Err(Error::Limit(format!("{self} takes more than {limit} additions to count")));
        }
        Ok(())
    }

    /// The number of dice if it is below 2⁶³. A larger one is recognised quickly.
    pub(crate) fn small_size(&self) -> Option<u64> {
        counting::small(self.frame())
    }

    /// The dice in lexicographic order, one at a time.
    pub fn dice(&self) -> Dice {
        Dice::along(Walk::new(self.frame()))
    }

    /// The dice from the one with `rank` others before it. Those others are counted, not listed.
    ///
    /// # Errors
    /// If the collective has 2⁶³ dice or more.
    pub fn dice_from(&self, rank: u64) -> Result<Dice> {
        let too_many = || Error::Limit(format!("{self} has too many dice to number them"));
        let size = self.small_size().ok_or_else(too_many)?;
        Ok(Dice((rank < size).then(|| Walk::at(self.frame(), rank))))
    }

    pub(crate) fn frame(&self) -> Frame {
        Frame::new(self.faces, self.sum, self.bounds.min_face, self.bounds.highest())
            .expect("a collective is never empty")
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
            Bounds { min_face, max_face: Some(max_face) } => {
                write!(out, " with faces in {min_face}..{max_face}")
            }
        }
    }
}

/// The dice of a [`Collective`] in lexicographic order.
#[derive(Clone, Debug)]
pub struct Dice(Option<Walk>);

impl Dice {
    pub(crate) fn along(walk: Walk) -> Self {
        Self(Some(walk))
    }
}

impl Iterator for Dice {
    type Item = Die;

    fn next(&mut self) -> Option<Die> {
        let walk = self.0.as_mut()?;
        let die = walk.die();
        if !walk.advance() {
            self.0 = None;
        }
        Some(die)
    }

    /// Without building the dice in between.
    fn nth(&mut self, skipped: usize) -> Option<Die> {
        self.0 =
            self.0.take().and_then(|mut walk| (0..skipped).all(|_| walk.advance()).then_some(walk));
        self.next()
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::*;
    use crate::dice::testing::{seeded, small_collective};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn listing_counting_and_ranking_match_brute_force(collective in small_collective(5, 14)) {
            let lowest = collective.bounds.min_face;
            let expected = (lowest..=lowest + collective.spare())
                .combinations_with_replacement(collective.faces)
                .map(|faces| Die::new(faces).unwrap())
                .filter(|die| collective.contains(die))
                .collect_vec();
            prop_assert_eq!(&collective.dice().collect_vec(), &expected);
            prop_assert_eq!(collective.size()?, expected.len().into());
            for rank in 0..=expected.len() {
                let from_rank = collective.dice_from(rank as u64)?.collect_vec();
                prop_assert_eq!(&from_rank[..], &expected[rank..]);
            }
        }
    }

    #[test]
    fn natural_collectives_have_the_sizes_of_oeis_a173519_and_a076822() {
        let size = |faces: usize, bounds| {
            Collective::new(faces, natural_sum(faces), bounds).unwrap().size().unwrap().to_string()
        };
        let free = [2, 3, 6, 12, 20].map(|faces| size(faces, Bounds::default()));
        assert_eq!(free, ["2", "7", "331", "2348042", "646793104859"]);
        let capped = |n| size(n, Bounds { min_face: 1, max_face: Some(n as i64) });
        assert_eq!([2, 3, 6, 12, 20].map(capped), ["1", "2", "32", "32540", "763535450"]);
    }
}
