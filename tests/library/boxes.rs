//! Boxes against listing and brute force, and on both sides of each width of integer.

use counterdice::internals::dice::{DiceBox, Histogram, Walk, counting, natural_sum};
use counterdice::internals::solve::boxes::{Boxes, Deal, Descent, Width, survey};
use counterdice::internals::solve::lanes;
use counterdice::internals::solve::tuned::{Tuned, Want};
use counterdice::internals::verify::textbook;
use counterdice::{Bounds, Collective, Die};
use fearless_simd::Level;
use itertools::Itertools;
use proptest::prelude::*;

use crate::kernel::by_listing;
use crate::support::{
    brute_force, collective_within, for_all, frame_of, listable_collective, size, small_collective,
};

fn collective(faces: usize, sum: i64, max_face: Option<i64>) -> Collective {
    Collective::new(faces, sum, Bounds { min_face: 0, max_face }).unwrap()
}

/// Explores the boxes, and stops as often as it can, as if each stop were a checkpoint.
fn explore_all(boxes: &mut Boxes, mut open: Vec<DiceBox>) -> (Histogram, Vec<Die>) {
    let (mut histogram, mut unbeatable) = (Histogram::new(), Vec::new());
    while let Some(next) = open.pop() {
        assert!(boxes.is_valid(&next));
        let explored = boxes.explore(&next, || true);
        for (advantage, dice) in explored.histogram {
            *histogram.entry(advantage).or_default() += dice;
        }
        unbeatable.extend(explored.unbeatable);
        open.extend(explored.open);
    }
    unbeatable.sort();
    (histogram, unbeatable)
}

/// The best instructions and the portable ones must agree.
fn by_boxes(collective: &Collective) -> (Histogram, Vec<Die>) {
    let [best, portable] = [lanes::detect(), Level::baseline()].map(|level| {
        let mut boxes = Boxes::new(frame_of(collective));
        boxes.level = level;
        let root = boxes.root();
        explore_all(&mut boxes, vec![root])
    });
    assert_eq!(best, portable, "{collective}");
    best
}

fn by_tuned_listing(collective: &Collective) -> Histogram {
    let (mut walk, dice) = (Walk::new(frame_of(collective)), size(collective));
    let advantages = Tuned::detect().solve(&mut walk, dice as usize, Want::Advantages).advantages;
    advantages.into_iter().counts().into_iter().map(|(at, dice)| (at, dice as u128)).collect()
}

/// The boxes of one shard, if the collective has the place 3 in its sweep.
fn dealt(collective: &Collective, shard: u64, shards: u64) -> Vec<DiceBox> {
    let (mut boxes, dice) =
        (Boxes::new(frame_of(collective)), counting::wide(frame_of(collective)));
    let breadth = Deal::choose_breadth(&mut boxes, dice.unwrap(), shards, || false).unwrap();
    let (mut own, mut open) = (Vec::new(), vec![boxes.root()]);
    while let Some(next) = open.pop() {
        let dealt = Deal { shard, shards, place: 3, breadth }.cut(&mut boxes, &next, || true);
        own.extend(dealt.own);
        open.extend(dealt.open);
    }
    own
}

#[test]
fn every_dies_own_box_gives_its_advantage_by_brute_force() {
    for_all(200, small_collective(6, 16), |collective| {
        let mut descent = Descent::new(frame_of(&collective));
        for die in collective.dice() {
            prop_assert_eq!(
                i64::from(descent.advantage_of(&die, || false).unwrap()),
                brute_force(&collective, &die).0
            );
        }
        Ok(())
    });
}

#[test]
fn the_histogram_and_the_unbeatable_dice_equal_the_textbooks() {
    for_all(200, listable_collective(), |collective| {
        prop_assert_eq!(by_boxes(&collective), by_listing(&collective));
        Ok(())
    });
}

#[test]
fn larger_histograms_equal_those_of_listing() {
    let cases = prop_oneof![collective_within(4..=6, 40..=90), collective_within(7..=70, 15..=36)];
    for_all(200, cases, |collective| {
        prop_assert_eq!(by_boxes(&collective).0, by_tuned_listing(&collective));
        Ok(())
    });
}

#[test]
fn the_shards_boxes_hold_every_die_once() {
    for_all(200, (small_collective(9, 36), 1..6_u64), |(collective, shards)| {
        let mut boxes = Boxes::new(frame_of(&collective));
        let own = (0..shards).flat_map(|shard| dealt(&collective, shard, shards)).collect();
        prop_assert_eq!(explore_all(&mut boxes, own), by_boxes(&collective));
        Ok(())
    });
}

/// The knapsack's totals pass 16 bits after 31 faces, and come nearest to 32 bits at 1,000.
#[test]
fn both_sides_of_each_width_of_the_knapsack_equal_listing() {
    assert!(matches!(Boxes::new(frame_of(&collective(31, 9, None))).splitter, Width::Narrow(_)));
    assert!(matches!(Boxes::new(frame_of(&collective(32, 9, None))).splitter, Width::Wide(_)));
    for faces in [30, 31, 32, 33, 1000] {
        let n = faces as i64;
        for (sum, max_face) in
            [(24, None), (n, Some(2)), (4 * n - 20, Some(4)), (n.min(40) + 9, Some(5))]
        {
            let collective = collective(faces, sum, max_face);
            assert_eq!(by_boxes(&collective).0, by_tuned_listing(&collective), "{collective}");
        }
    }
}

#[test]
fn the_boxes_of_dice_too_many_to_list_give_the_textbooks_advantages() {
    for (faces, sum, max_face) in
        [(24, 300, None), (31, 496, Some(31)), (33, 400, None), (4, 2000, None)]
    {
        let collective = collective(faces, sum, max_face);
        let (frame, mut descent) = (frame_of(&collective), Descent::new(frame_of(&collective)));
        let size = counting::wide(frame).unwrap();
        for die in (0..20).map(|step| Walk::at(frame, (size - 1) / 19 * step).die()) {
            assert_eq!(
                i64::from(descent.advantage_of(&die, || false).unwrap()),
                textbook::solve(&collective, &die).0
            );
        }
    }
}

/// The count passes 32 bits between 16 and 17 faces, and 64 bits between 30 and 31. The choices that
/// bound it do so at 9 and 15 faces.
#[test]
fn counts_on_both_sides_of_each_width_equal_the_collectives_sizes() {
    for faces in (2..=18).chain([30, 31, 45]) {
        for max_face in [None, Some(faces as i64)] {
            let collective = collective(faces, natural_sum(faces), max_face);
            let mut boxes = Boxes::new(frame_of(&collective));
            assert_eq!(collective.size().unwrap(), boxes.size(&boxes.root()).into());
        }
    }
}

#[test]
fn a_survey_is_within_a_factor_of_two_of_the_search() {
    for (faces, sum, max_face) in [(14, 105, None), (17, 136, Some(16)), (30, 70, None)] {
        let mut boxes = Boxes::new(frame_of(&collective(faces, sum, max_face)));
        let root = [boxes.root()];
        let estimate = survey(&mut boxes, &root, 256, f64::MAX, || false).unwrap().boxes;
        let split = boxes.explore(&boxes.root(), || false).boxes as f64;
        assert!((0.5..2.0).contains(&(estimate / split)), "{estimate} for {split}");
    }
}
