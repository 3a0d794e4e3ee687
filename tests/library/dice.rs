//! The definitions: outcomes, sequences, and the listing and counting of a collective's dice.

use counterdice::internals::dice::counting::{Partitions, exact, small, wide};
use counterdice::internals::dice::{Frame, MAX_MAGNITUDE, Pool, Walk, natural_sum};
use counterdice::{Bounds, Collective, Die, Error};
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::{at_least, for_all, frame_of, pair_by_pair, sequence, small_collective};

#[test]
fn the_outcome_counts_every_pair() {
    let cases = (prop::collection::vec(-5..9_i64, 2..9), prop::collection::vec(-5..9_i64, 2..9));
    for_all(300, cases, |(first, second)| {
        let expected = pair_by_pair(&first, &second);
        prop_assert_eq!(Die::new(first)?.against(&Die::new(second)?), expected);
        Ok(())
    });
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
    assert_eq!(sequence(&Die::new([3, 1, 3]).unwrap(), -1).to_string(), "<0 0 1 0 2>");
    let dice = Collective::new(5, 9, at_least(-1)).unwrap().dice().collect_vec();
    let sequences = dice.iter().map(|die| sequence(die, -1)).collect_vec();
    assert!(sequences.is_sorted());
    assert_eq!(sequences.iter().map(|sequence| sequence.to_die(-1).unwrap()).collect_vec(), dice);
}

#[test]
fn every_method_equals_the_series() {
    for_all(200, (1..8_usize, 0..900_i64, 1..400_i64), |(parts, sum, cap)| {
        let partitions = Partitions { parts, sum, cap };
        if let Some(frame) = Frame::new(parts, sum, 0, cap) {
            prop_assert_eq!(small(frame).map(i128::from), partitions.by_series());
        }
        prop_assert_eq!(partitions.by_halving::<i128>(), partitions.by_series());
        Ok(())
    });
}

#[test]
fn three_faces_follow_the_closed_form_at_any_sum() {
    let sum = 10_i64.pow(15);
    let frame = Frame::new(3, sum, 0, sum).unwrap();
    assert_eq!(small(frame), None);
    let count = ((sum as u128 + 3).pow(2) + 6) / 12;
    assert_eq!((exact(frame), wide(frame)), (count.into(), Some(count)));
}

#[test]
fn listing_counting_and_ranking_match_brute_force() {
    for_all(200, small_collective(5, 14), |collective| {
        let lowest = collective.bounds().min_face;
        let expected = (lowest..=collective.sum() - (collective.faces() as i64 - 1) * lowest)
            .combinations_with_replacement(collective.faces())
            .map(|faces| Die::new(faces).unwrap())
            .filter(|die| collective.contains(die))
            .collect_vec();
        prop_assert_eq!(&collective.dice().collect_vec(), &expected);
        prop_assert_eq!(collective.size()?, expected.len().into());
        for (rank, die) in (0..).zip(&expected) {
            prop_assert_eq!(Walk::rank_of(frame_of(&collective), die), rank);
        }
        for rank in 0..=expected.len() {
            let from_rank = collective.dice_from(rank as u64)?.collect_vec();
            prop_assert_eq!(&from_rank[..], &expected[rank..]);
        }
        Ok(())
    });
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

#[test]
fn any_sum_is_the_union_of_the_collectives() {
    for_all(60, (2..6_usize, -3..3_i64, 0..6_i64), |(faces, min_face, span)| {
        let pool = Pool::any_sum(faces, min_face, min_face + span)?.unwrap();
        let of_sum = |sum| Collective::new(faces, sum, pool.bounds());
        let collectives = (-20..40).flat_map(of_sum);
        let expected = collectives.flat_map(|it| it.dice()).sorted().collect_vec();
        prop_assert_eq!(pool.small_size(), Some(expected.len() as u64));
        prop_assert!(expected.iter().all(|die| pool.contains(die)));
        prop_assert_eq!(pool.dice(), expected);
        Ok(())
    });
}
