//! Brute force straight from the definitions, and seeded inputs to try it on.

use std::any::Any;
use std::cmp::Reverse;
use std::fmt::Debug;

use counterdice::internals::claims::{Classification, PUBLISHED};
use counterdice::internals::dice::{Count, Family, Frame, Shape};
use counterdice::{Bounds, Collective, Die, Outcome, Sequence};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed, TestCaseResult, TestRunner};

const SEED: u64 = 621;

/// Holds a `property` against a `count` of seeded `cases`, and shrinks one that fails. The cases are
/// boxed, so that proptest's runner is compiled once, and not for each test.
#[track_caller]
pub fn for_all<T: Any + Debug>(
    count: u32,
    cases: impl Strategy<Value = T> + 'static,
    property: impl Fn(T) -> TestCaseResult,
) {
    let boxed = cases.prop_map(|case| Box::new(case) as Box<dyn Case>).boxed();
    run(count, boxed, &|case| property(*(case as Box<dyn Any>).downcast().unwrap()));
}

trait Case: Any + Debug {}

impl<T: Any + Debug> Case for T {}

#[track_caller]
fn run(
    count: u32,
    cases: BoxedStrategy<Box<dyn Case>>,
    property: &dyn Fn(Box<dyn Case>) -> TestCaseResult,
) {
    let config = ProptestConfig {
        cases: count,
        // The default generator is slow unless it is optimised.
        rng_algorithm: RngAlgorithm::XorShift,
        rng_seed: RngSeed::Fixed(SEED),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    if let Err(failure) = TestRunner::new(config).run(&cases, property) {
        panic!("{failure}");
    }
}

pub fn die(faces: &[i64]) -> Die {
    Die::new(faces.iter().copied()).unwrap()
}

/// The die with so many faces at 0, 1, 2, …
pub fn with_counts(counts: &[i64]) -> Die {
    Die::new((0..).zip(counts).flat_map(|(face, &count)| vec![face; count as usize])).unwrap()
}

pub fn sequence(die: &Die, min_face: i64) -> Sequence {
    Sequence::new(die, min_face).unwrap()
}

pub fn heights_above(die: &Die, floor: i64) -> Vec<i64> {
    die.faces().iter().map(|face| face - floor).collect()
}

pub fn at_least(min_face: i64) -> Bounds {
    Bounds { min_face, max_face: None }
}

pub fn frame_of(collective: &Collective) -> Frame {
    let Bounds { min_face, max_face } = collective.bounds();
    Frame::new(collective.faces(), collective.sum(), min_face, max_face.unwrap_or(i64::MAX))
        .unwrap()
}

pub fn size(collective: &Collective) -> u64 {
    collective.size().unwrap().try_into().unwrap()
}

/// A false classification, to see that the checks notice.
pub fn without_family(place: usize) -> Classification {
    Classification([&PUBLISHED.0[..place], &PUBLISHED.0[place + 1..]].concat().leak())
}

/// Another, with a family too many.
pub fn with_family(counts: &'static [Count]) -> Classification {
    let planted = Family { name: "planted", shape: Shape::Counts(counts) };
    Classification([PUBLISHED.0, &[planted]].concat().leak())
}

pub fn pair_by_pair(first: &[i64], second: &[i64]) -> Outcome {
    let pairs = |holds: fn(&i64, &i64) -> bool| {
        first.iter().cartesian_product(second).filter(|(a, b)| holds(a, b)).count() as i64
    };
    Outcome { wins: pairs(i64::gt), ties: pairs(i64::eq), losses: pairs(i64::lt) }
}

/// Finds the advantage and the first counter, by trying every die.
pub fn brute_force(collective: &Collective, die: &Die) -> (i64, Die) {
    let scored = collective.dice().map(|other| (other.against(die).score(), other));
    scored.min_by_key(|(score, _)| Reverse(*score)).unwrap()
}

/// Generates collectives, some with negative bounds, and half of them with a `max_face`.
pub fn collective_within(
    faces: std::ops::RangeInclusive<usize>,
    spare: std::ops::RangeInclusive<i64>,
) -> BoxedStrategy<Collective> {
    let room = prop::option::of(0..=*spare.end() / 2);
    (faces, spare, -3..3_i64, room)
        .prop_map(|(faces, spare, min_face, room)| {
            let n = faces as i64;
            let max_face = room.map(|room| min_face + (spare + n - 1) / n + room);
            Collective::new(faces, n * min_face + spare, Bounds { min_face, max_face }).unwrap()
        })
        .boxed()
}

pub fn small_collective(faces: usize, spare: i64) -> BoxedStrategy<Collective> {
    collective_within(2..=faces, 0..=spare)
}

/// Generates collectives that brute force can list: ordinary ones, many faces with a small sum,
/// and few faces with a large one.
pub fn listable_collective() -> BoxedStrategy<Collective> {
    prop_oneof![
        3 => small_collective(7, 26),
        1 => collective_within(10..=40, 0..=13),
        1 => collective_within(2..=3, 100..=330), ]
    .boxed()
}

/// Picks one of `collectives`, with one of its dice.
pub fn member_of(collectives: BoxedStrategy<Collective>) -> BoxedStrategy<(Collective, Die)> {
    (collectives, any::<u64>())
        .prop_map(|(collective, pick)| {
            let rank = pick % size(&collective);
            (collective, collective.dice_from(rank).unwrap().next().unwrap())
        })
        .boxed()
}

#[test]
#[should_panic(expected = "minimal failing input: 70")]
fn a_false_property_fails_on_its_least_case() {
    for_all(100, 0..100, |number| {
        prop_assert!(number < 70);
        Ok(())
    });
}
