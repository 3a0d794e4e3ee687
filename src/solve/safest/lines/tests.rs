//! The search by lines against a listing, also where [`crate::solve::safest`] would not choose it.

use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::dice::testing::{collective_within, seeded, small_collective};
use crate::dice::{Bounds, Collective};
use crate::verify::textbook;

/// The heights of each die, with its advantage.
fn listing(collective: &Collective) -> Vec<(i64, Vec<i64>)> {
    let floor = collective.frame().floor;
    let solved = |die| (textbook::solve(collective, &die).0, die.heights_above(floor));
    collective.dice().map(solved).collect()
}

fn up_to(bound: i64, all: &[(i64, Vec<i64>)]) -> Vec<Vec<i64>> {
    all.iter().filter(|die| die.0 <= bound).map(|die| die.1.clone()).collect()
}

fn all_lines(goal: Goal) -> Vec<Line> {
    (1..=slopes::widest_gap(goal)).flat_map(|gap| slopes::lines(goal, gap)).collect()
}

fn merged(goal: Goal, room: usize, lines: &[Line]) -> Vec<Vec<i64>> {
    merged_dice(goal, room, Meter::new(&Silent), |visit| lines.iter().copied().for_each(visit))
        .collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_lines_give_the_dice_of_a_listing(
        collective in prop_oneof![
            6 => small_collective(9, 32),
            2 => collective_within(10..=40, 1..=16),
            1 => collective_within(2..=4, 20..=70),
        ],
        above_least in prop_oneof![4 => 0..4_i64, 1 => 4..60_i64],
    ) {
        let frame = collective.frame();
        prop_assume!(frame.sum > 0);
        let all = listing(&collective);
        let least_of_all = all.iter().map(|die| die.0).min().unwrap();
        let found = least(frame, &Silent);
        prop_assert!(found.0 == least_of_all && all.contains(&found));
        let bound = (least_of_all + above_least).min(frame.faces.pow(2) as i64);
        prop_assert_eq!(dice(frame, bound, Meter::new(&Silent)).collect_vec(), up_to(bound, &all));
    }
}

#[test]
fn little_room_takes_more_passes_and_gives_the_same_dice() {
    let collective = Collective::new(7, 28, Bounds::default()).unwrap();
    let (goal, expected) = (Goal::new(collective.frame(), 6), up_to(6, &listing(&collective)));
    for room in [1, 2, 7, 100] {
        assert_eq!(merged(goal, room, &all_lines(goal)), expected);
    }
}

#[test]
fn a_lost_line_is_noticed() {
    let collective = Collective::new(8, 36, Bounds::default()).unwrap();
    let (goal, expected) = (Goal::new(collective.frame(), 5), up_to(5, &listing(&collective)));
    let lines = all_lines(goal);
    assert_eq!(merged(goal, 1000, &lines), expected);
    let live = lines.iter().filter(|&&line| !walk::dice(goal, line, None, 1, &|| ()).is_empty());
    let live = live.copied().collect_vec();
    assert!(live.len() > 5);
    for lost in 0..live.len() {
        assert_ne!(merged(goal, 1000, &[&live[..lost], &live[lost + 1..]].concat()), expected);
    }
}

/// Many faces lie at such a cap, which leaves the lower heights little worth.
#[test]
fn a_cap_near_the_mean_loses_no_die() {
    for (faces, cap) in [(24, 3), (16, 5), (9, 9), (5, 20)] {
        for sum in faces * cap / 2..faces * cap {
            let bounds = Bounds { min_face: 0, max_face: Some(cap) };
            let collective = Collective::new(faces as usize, sum, bounds).unwrap();
            let (frame, all) = (collective.frame(), listing(&collective));
            let least = all.iter().map(|die| die.0).min().unwrap();
            for bound in [least, least + 3] {
                let found = dice(frame, bound, Meter::new(&Silent)).collect_vec();
                assert_eq!(found, up_to(bound, &all), "{collective}");
            }
        }
    }
}
