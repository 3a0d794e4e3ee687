//! The sequence of a die, which counts its faces of each value, and the families that a classification names.

use std::cmp::{Ordering, Reverse};
use std::fmt::{self, Display};
use std::iter;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Die;
use crate::base::{Result, grouped};

/// Tables leave out a sequence with more entries, and the library makes none.
const MAX_ENTRIES: i64 = 5000;

/// How many faces a die has at each height above `min_face`, up to its highest face.
/// Sequences print as `<0 1 1 1>`, and those with equally many faces are ordered as their dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequence(
    /// Only the heights that occur are kept, each with its count.
    Vec<(i64, i64)>,
);

impl Sequence {
    /// The sequence of `die`, whose first entry counts the faces equal to `min_face`.
    ///
    /// # Errors
    /// If a face is below `min_face`, or the sequence would have more than 5,000 entries.
    pub fn new(die: &Die, min_face: i64) -> Result<Self> {
        let faces = die.faces();
        ensure!(faces[0] >= min_face, "the die has a face below min_face {min_face}");
        let fits = faces[faces.len() - 1].saturating_sub(min_face) < MAX_ENTRIES;
        ensure!(fits, Limit, "a sequence has at most {} entries", grouped(MAX_ENTRIES));
        Ok(Self::of(die, min_face))
    }

    /// The die with this sequence, counted from `min_face`.
    ///
    /// # Errors
    /// Past the limits of [`Die::new`].
    pub fn to_die(&self, min_face: i64) -> Result<Die> {
        // A face that saturates is past those limits too.
        Die::new(self.die(0).faces().iter().map(|height| height.saturating_add(min_face)))
    }

    pub(crate) fn of(die: &Die, min_face: i64) -> Self {
        let runs = die.faces().iter().dedup_with_count();
        Self(runs.map(|(count, face)| (face - min_face, count as i64)).collect())
    }

    pub(crate) fn entries(&self) -> i64 {
        self.0.last().map_or(0, |(height, _)| height + 1)
    }

    pub(crate) fn faces(&self) -> usize {
        self.0.iter().map(|&(_, count)| count as usize).sum()
    }

    /// The sum of the heights.
    pub(crate) fn spare(&self) -> i64 {
        self.0.iter().map(|(height, count)| height * count).sum()
    }

    /// The number of faces at this height.
    pub(crate) fn count(&self, height: i64) -> i64 {
        self.0.iter().find(|run| run.0 == height).map_or(0, |run| run.1)
    }

    /// Gives every entry, zeros included.
    pub fn counts(&self) -> impl Iterator<Item = i64> {
        let mut runs = self.0.iter().peekable();
        (0..self.entries()).map(move |at| runs.next_if(|run| run.0 == at).map_or(0, |run| run.1))
    }

    pub(crate) fn is_printable(&self) -> bool {
        self.entries() <= MAX_ENTRIES
    }

    pub(crate) fn die(&self, min_face: i64) -> Die {
        let runs = self.0.iter().map(|&(height, count)| iter::repeat_n(height, count as usize));
        Die::above(min_face, &runs.flatten().collect_vec())
    }
}

/// The sequence with these counts at the heights 0, 1, 2, … It may have fewer than two faces.
pub fn sequence_of_counts(counts: impl IntoIterator<Item = i64>) -> Sequence {
    Sequence((0..).zip(counts).filter(|&(_, count)| count > 0).collect())
}

impl Ord for Sequence {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |&(height, count): &(i64, i64)| (height, Reverse(count));
        self.0.iter().map(key).cmp(other.0.iter().map(key))
    }
}

impl PartialOrd for Sequence {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Display for Sequence {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (mut entries, mut next) = (String::new(), 0);
        for &(height, count) in &self.0 {
            entries += &" 0".repeat((height - next) as usize);
            entries += &format!(" {count}");
            next = height + 1;
        }
        write!(out, "<{}>", entries.trim_start())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Family {
    pub name: &'static str,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// It holds every sequence with two faces.
    TwoFaced,
    /// It holds these counts for every A ≥ 1. The last count is not 0.
    Counts(&'static [Count]),
    /// It holds every prefix of A, B, A, B, … with A, B ≥ 0.
    Alternating,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Is(i64),
    APlus(i64),
}

impl Count {
    pub fn at(self, a: i64) -> i64 {
        match self {
            Self::Is(count) => count,
            Self::APlus(more) => a + more,
        }
    }
}

impl Shape {
    pub fn contains(self, sequence: &Sequence) -> bool {
        match self {
            Self::TwoFaced => sequence.faces() == 2,
            Self::Counts(counts) => {
                let has_counts = |a| sequence.counts().eq(counts.iter().map(|count| count.at(a)));
                sequence.entries() == counts.len() as i64
                    && a_for(counts, sequence.faces()).is_some_and(has_counts)
            }
            // Of two entries in a row one is positive, so a longer sequence needs no reading.
            Self::Alternating => {
                sequence.entries() <= 2 * sequence.faces() as i64
                    && sequence.counts().tuple_windows().all(|(a, _, c)| a == c)
            }
        }
    }

    /// Lists the members with this many faces, which must be three or more, and one of these
    /// `lengths`.
    pub fn members(self, faces: usize, lengths: RangeInclusive<i64>) -> Vec<Sequence> {
        match self {
            Self::Counts(counts) if lengths.contains(&(counts.len() as i64)) => {
                let member = |a| sequence_of_counts(counts.iter().map(|count| count.at(a)));
                a_for(counts, faces).map(member).into_iter().collect()
            }
            Self::TwoFaced | Self::Counts(_) => Vec::new(),
            Self::Alternating => {
                let n = faces as i64;
                let mut members = Vec::new();
                members.extend(lengths.contains(&1).then(|| sequence_of_counts([n])));
                for entries in (2..=2 * n).filter(|entries| lengths.contains(entries)) {
                    let (times_a, times_b) = ((entries + 1) / 2, entries / 2);
                    for a in (0..=n / times_a).filter(|a| (n - a * times_a) % times_b == 0) {
                        let period = [a, (n - a * times_a) / times_b];
                        let counts = (0..entries as usize).map(|at| period[at % 2]);
                        if counts.clone().next_back() != Some(0) {
                            members.push(sequence_of_counts(counts));
                        }
                    }
                }
                members
            }
        }
    }
}

/// The A at which `counts` add up to `faces`.
fn a_for(counts: &[Count], faces: usize) -> Option<i64> {
    let total = |a| counts.iter().map(|count| count.at(a)).sum::<i64>();
    let a = 1 + (faces as i64 - total(1)) / (total(2) - total(1)).max(1);
    (a >= 1 && total(a) == faces as i64).then_some(a)
}
