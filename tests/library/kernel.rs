//! The kernel's parts against brute force, and each of its faults on a planted one.

use counterdice::internals::dice::Histogram;
use counterdice::internals::verify::kernel::{
    Counted, HeightBox, Heights, Lister, Refusal, RowFault, StatedRow, confirm_row, size,
};
use counterdice::internals::verify::textbook::heights;
use counterdice::internals::verify::{kernel, textbook};
use counterdice::{Collective, Die};
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::{brute_force, die, for_all, listable_collective, member_of, small_collective};

/// Gives the histogram and the unbeatable dice, by solving each die.
pub(crate) fn by_listing(collective: &Collective) -> (Histogram, Vec<Die>) {
    let (mut histogram, mut unbeatable) = (Histogram::new(), Vec::new());
    for die in collective.dice() {
        let advantage = textbook::solve(collective, &die).0;
        *histogram.entry(advantage as u32).or_default() += 1;
        if advantage == 0 {
            unbeatable.push(die);
        }
    }
    (histogram, unbeatable)
}

#[test]
fn the_textbook_equals_brute_force() {
    for_all(300, member_of(listable_collective()), |(collective, die)| {
        prop_assert_eq!(textbook::solve(&collective, &die), brute_force(&collective, &die));
        Ok(())
    });
}

#[test]
fn the_count_by_boxes_equals_the_textbook_on_every_die() {
    for_all(300, listable_collective(), |collective| {
        let whole = HeightBox::whole(heights(&collective)).unwrap();
        prop_assert_eq!(Ok(whole.count()), size(heights(&collective)));
        let (mut open, mut counted) = (vec![whole], Counted::default());
        while let Some(next) = open.pop() {
            next.settle(&mut counted, &mut open);
        }
        let unbeatable = counted.unbeatable.iter().sorted().map(|faces| die(faces));
        prop_assert_eq!((counted.histogram, unbeatable.collect()), by_listing(&collective));
        Ok(())
    });
}

#[test]
fn the_lister_and_the_count_equal_brute_force() {
    for_all(300, small_collective(5, 14), |collective| {
        let lowest = collective.bounds().min_face;
        let all = (lowest..=collective.sum() - (collective.faces() as i64 - 1) * lowest)
            .combinations_with_replacement(collective.faces());
        let expected =
            all.map(|faces| Die::new(faces).unwrap()).filter(|die| collective.contains(die));
        let (mut lister, mut listed) = (Lister::new(heights(&collective)), Vec::new());
        while !lister.has_ended() {
            listed.push(die(&lister.die()));
            lister.advance();
        }
        prop_assert_eq!(size(heights(&collective)), Ok(listed.len() as u128));
        prop_assert_eq!(listed, expected.collect_vec());
        Ok(())
    });
}

#[test]
fn each_wrong_row_gets_its_own_fault() {
    let limits = Heights::new(6, 21, 0, i64::MAX).unwrap();
    let (die, first) = (&[1, 2, 3, 4, 5, 6], &[0, 0, 3, 6, 6, 6]);
    let expected = StatedRow { die, advantage: 2, counter: first, outcome: [17, 4, 15] };
    let fault = |found| confirm_row(limits, &found).unwrap_err();

    assert_eq!(confirm_row(limits, &expected), Ok(()));
    assert_eq!(fault(StatedRow { die: &[2, 1, 3, 4, 5, 6], ..expected }), RowFault::ForeignDie);
    assert_eq!(
        fault(StatedRow { counter: &[0, 0, 3, 6, 6, 7], ..expected }),
        RowFault::ForeignCounter
    );
    assert_eq!(fault(StatedRow { advantage: 3, ..expected }), RowFault::WrongScore(2));
    let outcome = [18, 2, 16];
    assert_eq!(fault(StatedRow { outcome, ..expected }), RowFault::WrongOutcome(expected.outcome));
    assert_eq!(
        fault(StatedRow { die, advantage: 0, counter: die, outcome: [15, 6, 15] }),
        RowFault::NotOptimal { better: first.into(), advantage: 2 }
    );
    let counter = &[0, 0, 4, 5, 6, 6];
    assert_eq!(fault(StatedRow { counter, ..expected }), RowFault::NotFirst(first.into()));
}

#[test]
fn the_kernel_refuses_what_is_beyond_its_limits() {
    let (least, most) = (i64::MIN, i64::MAX);
    for (faces, sum, min_face, max_face) in [
        (1, 5, 0, 9),
        (usize::MAX, 5, 0, 9),
        (10_001, 5, 0, 9),
        (3, 28, 0, 9),
        (3, -1, 0, 9),
        (2, most, 0, most),
        (2, 0, least, most),
        (2, least, least, least / 2),
    ] {
        assert_eq!(Heights::new(faces, sum, min_face, max_face).err(), Some(Refusal::NoCollective));
    }
    let from_0 = |faces, sum| Heights::new(faces, sum, 0, most).unwrap();
    assert_eq!(size(from_0(3, 10_i64.pow(18))), Err(Refusal::TooLarge));
    assert_eq!(size(from_0(10_000, 5000)), Err(Refusal::TooManyDice));
    assert_eq!(HeightBox::whole(from_0(10_000, 5000)).err(), Some(Refusal::TooManyDice));
    assert_eq!(HeightBox::whole(from_0(3, 5001)).err(), Some(Refusal::TooLarge));

    for die in [&[][..], &[6], &[1, 2, 4], &[3, 2, 1], &[-1, 3, 4], &[least, 7, most]] {
        assert_eq!(kernel::solve(from_0(3, 6), die), Err(Refusal::Foreign));
    }
    let whole = HeightBox::whole(from_0(2, 6)).unwrap();
    let part =
        |low: &[usize], high: &[usize]| whole.part(low.into(), high.into()).map(|it| it.count());
    assert_eq!(part(&[1, 1], &[2, 6]), Ok(2));
    assert_eq!(part(&[4, 4], &[6, 6]), Ok(0));
    for (low, high) in [([1, 0], [6, 6]), ([0, 0], [6, 5]), ([0, 0], [6, 7]), ([3, 3], [2, 6])] {
        assert_eq!(part(&low, &high), Err(Refusal::Foreign));
    }
    assert_eq!(part(&[0], &[6]), Err(Refusal::Foreign));
}

/// With 3,000 faces, a score with what breaks its ties needs more than 32 bits.
#[test]
fn boxes_are_exact_with_more_faces_than_a_sweep_takes() {
    let collective = Collective::new(3000, 9, Default::default()).unwrap();
    let mut open = vec![HeightBox::whole(heights(&collective)).unwrap()];
    let mut counted = Counted::default();
    while let Some(next) = open.pop() {
        next.settle(&mut counted, &mut open);
    }
    assert_eq!(counted.histogram, by_listing(&collective).0);
}
