//! The language in which a classification names its families of sequences.

use itertools::Itertools;

use super::{Linear, Sequence};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Family {
    pub name: &'static str,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Any sequence with two faces.
    TwoFaced,
    /// These counts, for any A ≥ 1. The last is not 0.
    Counts(&'static [Count]),
    /// Any prefix of A, B, A, B, … with A, B ≥ 0.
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
            Self::Alternating => sequence.counts().tuple_windows().all(|(a, _, c)| a == c),
        }
    }

    /// The members with this many faces, three or more.
    pub fn members(self, faces: usize) -> Vec<Sequence> {
        match self {
            Self::TwoFaced => Vec::new(),
            Self::Counts(counts) => {
                let member = |a| Sequence::from_counts(counts.iter().map(|count| count.at(a)));
                a_for(counts, faces).map(member).into_iter().collect()
            }
            Self::Alternating => {
                let n = faces as i64;
                let mut members = vec![Sequence::from_counts([n])];
                for entries in 2..=2 * n {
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
                conditions.extend(values_of_a.first().map(|a| a.clone().at_least(1)));
                let pairs = values_of_a.into_iter().tuple_windows();
                conditions.extend(pairs.flat_map(|(a, same)| (a - same).equals(0)));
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

/// The A at which `counts` add up to `faces`.
fn a_for(counts: &[Count], faces: usize) -> Option<i64> {
    let total = |a| counts.iter().map(|count| count.at(a)).sum::<i64>();
    let a = 1 + (faces as i64 - total(1)) / (total(2) - total(1)).max(1);
    (a >= 1 && total(a) == faces as i64).then_some(a)
}

#[cfg(test)]
mod tests {
    use super::Count::{APlus, Is};
    use super::*;
    use crate::dice::{Bounds, Collective};

    #[test]
    fn testing_listing_and_the_conditions_describe_the_same_sequences() {
        let shapes = [
            Shape::TwoFaced,
            Shape::Alternating,
            Shape::Counts(&[Is(1), Is(0), Is(2)]),
            Shape::Counts(&[APlus(0), Is(1), APlus(1)]),
        ];
        for (shape, faces) in shapes.into_iter().cartesian_product(2..=6) {
            let collectives = (0..=37).map(|sum| Collective::new(faces, sum, Bounds::default()));
            let dice = collectives.flat_map(|collective| collective.unwrap().dice());
            let mut members = Vec::new();
            for sequence in dice.map(|die| Sequence::of(&die, 0)) {
                let entries = sequence.counts().map(Linear::constant).collect_vec();
                let all_met = |all: Vec<Linear>| all.iter().all(|one| one.constant >= 0);
                assert_eq!(
                    shape.conditions(&entries).is_some_and(all_met),
                    shape.contains(&sequence)
                );
                members.extend(shape.contains(&sequence).then_some(sequence));
            }
            if faces > 2 {
                members.sort();
                assert_eq!(shape.members(faces).into_iter().sorted().collect_vec(), members);
            }
        }
    }
}
