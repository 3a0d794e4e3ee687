//! The sequence of a die, which counts its faces of each value.

use std::cmp::{Ordering, Reverse};
use std::fmt::{self, Display};
use std::iter;

use itertools::Itertools;

use super::Die;

/// Tables leave out a sequence with more entries.
const MAX_ENTRIES: i64 = 5000;

/// How many faces a die has at each height above `min_face`, up to its highest face.
/// Only the heights that occur are kept, each with its count. Sequences with equally many faces are
/// ordered as their dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sequence(Vec<(i64, i64)>);

impl Sequence {
    pub fn of(die: &Die, min_face: i64) -> Self {
        let runs = die.faces().iter().dedup_with_count();
        Self(runs.map(|(count, face)| (face - min_face, count as i64)).collect())
    }

    /// The sequence with these counts at the heights 0, 1, 2, …
    pub fn from_counts(counts: impl IntoIterator<Item = i64>) -> Self {
        Self((0..).zip(counts).filter(|&(_, count)| count > 0).collect())
    }

    pub fn entries(&self) -> i64 {
        self.0.last().map_or(0, |(height, _)| height + 1)
    }

    pub fn faces(&self) -> usize {
        self.0.iter().map(|&(_, count)| count as usize).sum()
    }

    /// The sum of the heights.
    pub fn spare(&self) -> i64 {
        self.0.iter().map(|(height, count)| height * count).sum()
    }

    /// Gives every entry, zeros included.
    pub fn counts(&self) -> impl Iterator<Item = i64> {
        let mut occupied = self.0.iter().peekable();
        (0..self.entries())
            .map(move |at| occupied.next_if(|run| run.0 == at).map_or(0, |run| run.1))
    }

    pub fn is_printable(&self) -> bool {
        self.entries() <= MAX_ENTRIES
    }

    pub fn die(&self, min_face: i64) -> Die {
        let runs = self.0.iter().map(|&(height, count)| iter::repeat_n(height, count as usize));
        Die::above(min_face, &runs.flatten().collect_vec())
    }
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
        let mut entries = String::new();
        let mut next = 0;
        for &(height, count) in &self.0 {
            entries += &" 0".repeat((height - next) as usize);
            entries += &format!(" {count}");
            next = height + 1;
        }
        write!(out, "<{}>", entries.trim_start())
    }
}
