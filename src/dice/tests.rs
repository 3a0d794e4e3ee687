//! The definitions, held against brute force.

use itertools::Itertools;
use proptest::prelude::*;

use super::testing::{pair_by_pair, seeded};
use super::*;
use crate::base::Error;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_outcome_counts_every_pair(
        first in prop::collection::vec(-5..9_i64, 2..9),
        second in prop::collection::vec(-5..9_i64, 2..9),
    ) {
        let expected = pair_by_pair(&first, &second);
        prop_assert_eq!(Die::new(first)?.against(&Die::new(second)?), expected);
    }
}

#[test]
fn one_face_and_huge_sums_are_refused() {
    assert!(matches!(Die::new([7]), Err(Error::Input(_))));
    assert!(matches!(Die::new([MAX_MAGNITUDE, 1]), Err(Error::Limit(_))));
    assert!(matches!(Die::new([i64::MIN, i64::MAX]), Err(Error::Limit(_))));
    assert!(matches!(Die::new(0..), Err(Error::Limit(_))));
}

#[test]
fn sequences_count_from_min_face_and_keep_the_order_of_their_dice() {
    assert_eq!(Sequence::of(&Die::new([3, 1, 3]).unwrap(), -1).to_string(), "<0 0 1 0 2>");
    let dice = Collective::new(5, 9, Bounds::at_least(-1)).unwrap().dice().collect_vec();
    let sequences = dice.iter().map(|die| Sequence::of(die, -1)).collect_vec();
    assert!(sequences.is_sorted());
    assert_eq!(sequences.iter().map(|sequence| sequence.die(-1)).collect_vec(), dice);
}
