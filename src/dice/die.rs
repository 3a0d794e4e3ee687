//! A die, and how it fares against another.

use std::fmt::{self, Display};

use itertools::Itertools;

use crate::base::{Result, grouped};

pub const MAX_FACES: usize = 10_000;

/// No face, bound or sum is further from zero, so a few of them add up within an `i64`.
pub const MAX_MAGNITUDE: i64 = 10_i64.pow(18);

/// A multiset of at least two integer faces. Dice are ordered lexicographically by their sorted
/// faces, and print as `[1 2 3]`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Die(Vec<i64>);

impl Die {
    /// The die with these faces, in any order.
    ///
    /// # Errors
    /// With fewer than 2 or more than 10,000 faces, or a face or sum beyond ±10¹⁸.
    pub fn new(faces: impl IntoIterator<Item = i64>) -> Result<Self> {
        let faces = faces.into_iter().take(MAX_FACES + 1).sorted().collect_vec();
        require_faces(faces.len())?;
        let wide = faces.iter().map(|&face| i128::from(face));
        if wide.clone().chain([wide.sum()]).any(|number| number.abs() > MAX_MAGNITUDE.into()) {
            bail!(Limit, "faces and their sum must lie within ±10^18");
        }
        Ok(Self(faces))
    }

    /// The die whose faces lie these ascending `heights` above `floor`.
    pub(crate) fn above(floor: i64, heights: &[i64]) -> Self {
        Self(heights.iter().map(|height| floor + height).collect())
    }

    /// Works as [`Self::above`] does, in the memory that this die has.
    pub(crate) fn set_above(&mut self, floor: i64, heights: &[i64]) {
        self.0.clear();
        self.0.extend(heights.iter().map(|height| floor + height));
    }

    /// The faces in ascending order.
    pub fn faces(&self) -> &[i64] {
        &self.0
    }

    /// The sum of the faces.
    pub fn sum(&self) -> i64 {
        // Only partial sums can overflow, and wrapping cancels that.
        self.0.iter().fold(0, |sum, &face| sum.wrapping_add(face))
    }

    /// How this die fares against `other` over all pairs of faces.
    pub fn against(&self, other: &Self) -> Outcome {
        Outcome::of(&self.0, &other.0)
    }

    pub(crate) fn heights_above(&self, floor: i64) -> Vec<i64> {
        self.0.iter().map(|face| face - floor).collect()
    }
}

/// Refuses a number of faces that no die has.
pub fn require_faces(faces: usize) -> Result<()> {
    match faces {
        0 | 1 => bail!("a die has at least two faces"),
        2..=MAX_FACES => Ok(()),
        _ => bail!(Limit, "a die has at most {} faces", grouped(MAX_FACES)),
    }
}

impl Display for Die {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&bracketed(&self.0))
    }
}

/// Spells faces of any kind as a die prints: `[1 5/2 3]`.
pub fn bracketed(faces: &[impl Display]) -> String {
    format!("[{}]", faces.iter().join(" "))
}

/// The pairs of faces that one die wins, ties and loses against another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// Pairs in which the first die shows more.
    pub wins: i64,
    /// Pairs in which both show the same.
    pub ties: i64,
    /// Pairs in which the first die shows less.
    pub losses: i64,
}

impl Outcome {
    /// Plays two ascending lists of faces against each other.
    pub(crate) fn of<T: Ord>(first: &[T], second: &[T]) -> Self {
        let (mut below, mut up_to) = (0, 0);
        let (mut wins, mut not_lost) = (0, 0);
        for face in first {
            below += second[below..].iter().take_while(|other| *other < face).count();
            up_to += second[up_to..].iter().take_while(|other| *other <= face).count();
            wins += below as i64;
            not_lost += up_to as i64;
        }
        let pairs = (first.len() * second.len()) as i64;
        Self { wins, ties: not_lost - wins, losses: pairs - not_lost }
    }

    pub(crate) fn counts(self) -> [i64; 3] {
        [self.wins, self.ties, self.losses]
    }

    /// Wins minus losses. The first die *beats* the second when this is positive.
    pub fn score(self) -> i64 {
        self.wins - self.losses
    }
}
