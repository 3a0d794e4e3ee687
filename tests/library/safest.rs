//! The safest dice, and the search by lines, against a listing.

use counterdice::internals::ask::safest::{advantage_alone, confirm, count, least_advantage};
use counterdice::internals::base::Silent;
use counterdice::internals::solve::safest::Meter;
use counterdice::internals::solve::safest::lines::{
    Goal, Line, dice, least, merged_dice, slopes, walk,
};
use counterdice::internals::verify::textbook;
use counterdice::{Bounds, Collective, Die, Error, Outcome, Result, safest};
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::{
    brute_force, collective_within, die, for_all, frame_of, heights_above, small_collective,
};

/// Each die with its advantage, its counter, and how that fares.
fn found(collective: &Collective, at_most: Option<i64>) -> Vec<(Die, i64, Die, Outcome)> {
    let dice = safest(collective, at_most).unwrap().map(Result::unwrap);
    dice.map(|it| (it.die, it.advantage, it.counter, it.outcome)).collect()
}

/// Compares the answers without a bound and with `bounds` to what `solve` says of every die.
fn compare(collective: &Collective, bounds: &[i64], solve: fn(&Collective, &Die) -> (i64, Die)) {
    let solved = |die: Die| {
        let (advantage, counter) = solve(collective, &die);
        let outcome = counter.against(&die);
        (die, advantage, counter, outcome)
    };
    let all = collective.dice().map(solved).collect_vec();
    let up_to =
        |bound| all.iter().filter(|(_, advantage, ..)| *advantage <= bound).cloned().collect_vec();
    let least = all.iter().map(|&(_, advantage, ..)| advantage).min().unwrap();
    assert_eq!(found(collective, None), up_to(least), "{collective}");
    let (advantage, die) = least_advantage(collective, &Silent).unwrap();
    assert!(advantage == least && up_to(least).iter().any(|(safest, ..)| *safest == die));
    assert_eq!(count(collective, least, &Silent).unwrap(), up_to(least).len() as u64);
    for &bound in bounds {
        assert_eq!(found(collective, Some(bound)), up_to(bound), "{collective}, {bound}");
    }
}

#[test]
fn the_safest_dice_equal_brute_force() {
    let cases = (
        prop_oneof![
            6 => small_collective(7, 22),
            2 => collective_within(10..=40, 0..=12),
            1 => collective_within(178..=185, 0..=5),
            1 => collective_within(2..=2, 0..=700),
            1 => collective_within(3..=3, 20..=70),
        ],
        0..30_i64,
    );
    for_all(300, cases, |(collective, bound)| {
        compare(&collective, &[0, bound, i64::MAX], brute_force);
        Ok(())
    });
}

/// These collectives are large enough for every rule of the search to drop dice.
#[test]
fn the_safest_dice_equal_a_listing_under_every_cap() {
    for (faces, sums) in [(5, 1..=45), (8, 20..=40), (13, 18..=30)] {
        for (sum, max_face) in sums.cartesian_product((1..=10).map(Some).chain([None])) {
            let bounds = Bounds { min_face: 0, max_face };
            if let Ok(collective) = Collective::new(faces, sum, bounds) {
                compare(&collective, &[1, 3, 6], textbook::solve);
            }
        }
    }
}

#[test]
fn a_wrong_proposal_is_rejected() {
    let collective = Collective::new(6, 21, Bounds::default()).unwrap();
    let standard = die(&[1, 2, 3, 4, 5, 6]);
    assert!(confirm(&collective, &standard, &(2..=2), textbook::solve).is_ok());
    let planted = [
        (standard.clone(), 0, 1),
        (standard, 3, 3),
        (die(&[1, 2, 3, 4, 5, 7]), 0, 36),
        (die(&[-1, 2, 3, 4, 5, 8]), 0, 36),
    ];
    for (die, least, most) in planted {
        let confirmed = confirm(&collective, &die, &(least..=most), advantage_alone);
        assert!(matches!(confirmed, Err(Error::WrongAnswer(_))));
    }
}

/// The heights of each die, with its advantage.
fn listing(collective: &Collective) -> Vec<(i64, Vec<i64>)> {
    let floor = frame_of(collective).floor;
    let solved = |die| (textbook::solve(collective, &die).0, heights_above(&die, floor));
    collective.dice().map(solved).collect()
}

fn up_to(bound: i64, all: &[(i64, Vec<i64>)]) -> Vec<Vec<i64>> {
    all.iter().filter(|die| die.0 <= bound).map(|die| die.1.clone()).collect()
}

fn all_lines(goal: Goal) -> Vec<Line> {
    (1..=slopes::widest_gap(goal)).flat_map(|gap| slopes::lines(goal, gap, false)).collect()
}

fn merged(goal: Goal, room: usize, lines: &[Line]) -> Vec<Vec<i64>> {
    merged_dice(goal, room, Meter::new(&Silent), |visit| lines.iter().copied().for_each(visit))
        .collect()
}

#[test]
fn the_lines_give_the_dice_of_a_listing() {
    let cases = (
        prop_oneof![
            6 => small_collective(9, 32),
            2 => collective_within(10..=40, 1..=16),
            1 => collective_within(2..=4, 20..=70),
        ],
        prop_oneof![4 => 0..4_i64, 1 => 4..60_i64],
    );
    for_all(400, cases, |(collective, above_least)| {
        let frame = frame_of(&collective);
        prop_assume!(frame.sum > 0);
        let all = listing(&collective);
        let least_of_all = all.iter().map(|die| die.0).min().unwrap();
        let found = least(frame, &Silent);
        prop_assert!(found.0 == least_of_all && all.contains(&found));
        let bound = (least_of_all + above_least).min(frame.faces.pow(2) as i64);
        prop_assert_eq!(dice(frame, bound, Meter::new(&Silent)).collect_vec(), up_to(bound, &all));
        Ok(())
    });
}

#[test]
fn the_safe_lines_are_those_of_all_lines_that_are_safe() {
    for_all(400, (collective_within(3..=30, 1..=300), 0..40_i64), |(collective, bound)| {
        let goal = Goal::new(frame_of(&collective), bound);
        prop_assume!(goal.sum > 0);
        let safe = (1..=slopes::widest_gap(goal)).flat_map(|gap| slopes::lines(goal, gap, true));
        prop_assert!(safe.eq(all_lines(goal).into_iter().filter(|line| line.is_safe(goal))));
        Ok(())
    });
}

#[test]
fn little_room_takes_more_passes_and_gives_the_same_dice() {
    let collective = Collective::new(7, 28, Bounds::default()).unwrap();
    let (goal, expected) = (Goal::new(frame_of(&collective), 6), up_to(6, &listing(&collective)));
    for room in [1, 2, 7, 100] {
        assert_eq!(merged(goal, room, &all_lines(goal)), expected);
    }
}

#[test]
fn a_lost_line_is_noticed() {
    let collective = Collective::new(8, 36, Bounds::default()).unwrap();
    let (goal, expected) = (Goal::new(frame_of(&collective), 5), up_to(5, &listing(&collective)));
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
            let (frame, all) = (frame_of(&collective), listing(&collective));
            let least = all.iter().map(|die| die.0).min().unwrap();
            for bound in [least, least + 3] {
                let found = dice(frame, bound, Meter::new(&Silent)).collect_vec();
                assert_eq!(found, up_to(bound, &all), "{collective}");
            }
        }
    }
}
