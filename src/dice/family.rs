//! The language in which a classification names its families of sequences.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Sequence;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Family {
    pub name: &'static str,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// It holds every sequence with two faces.
    TwoFaced,
    /// It holds these counts for every A ≥ 1. The last count is not 0.
    Counts(&'static [Count]),
    /// It holds every prefix of A, B, A, B, … with A, B ≥ 0.
    Alternating,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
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
                let member = |a| Sequence::from_counts(counts.iter().map(|count| count.at(a)));
                a_for(counts, faces).map(member).into_iter().collect()
            }
            Self::TwoFaced | Self::Counts(_) => Vec::new(),
            Self::Alternating => {
                let n = faces as i64;
                let mut members = Vec::new();
                members.extend(lengths.contains(&1).then(|| Sequence::from_counts([n])));
                for entries in (2..=2 * n).filter(|entries| lengths.contains(entries)) {
                    let (times_a, times_b) = ((entries + 1) / 2, entries / 2);
                    for a in (0..=n / times_a).filter(|a| (n - a * times_a) % times_b == 0) {
                        let period = [a, (n - a * times_a) / times_b];
                        let counts = (0..entries as usize).map(|at| period[at % 2]);
                        if counts.clone().next_back() != Some(0) {
                            members.push(Sequence::from_counts(counts));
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
