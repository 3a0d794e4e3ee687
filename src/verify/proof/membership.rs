//! Membership of a family, as linear conditions on the entries of a sequence.

use itertools::Itertools;

use super::Linear;
use crate::dice::{Count, Shape};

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Count::{APlus, Is};
    use crate::dice::{Bounds, Collective, Sequence};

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
                if shape.contains(&sequence) {
                    members.push(sequence);
                }
            }
            if faces > 2 {
                members.sort();
                assert_eq!(
                    shape.members(faces, 1..=i64::MAX).into_iter().sorted().collect_vec(),
                    members
                );
            }
        }
    }
}
