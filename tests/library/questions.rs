//! Single questions about a collective, against trying every die.

use counterdice::internals::ask::advantages::count;
use counterdice::internals::ask::equilibrium::between;
use counterdice::internals::dice::Histogram;
use counterdice::internals::solve::boxes::Boxes;
use counterdice::internals::verify::mixture::conceded;
use counterdice::internals::verify::textbook;
use counterdice::{
    Bounds, Collective, Die, Error, Record, Result, Share, advantages, champions, equilibrium,
    record,
};
use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use proptest::prelude::*;

use crate::support::{
    brute_force, collective_within, die, for_all, frame_of, listable_collective, member_of,
    small_collective,
};

#[test]
fn listing_and_boxes_give_the_histogram_of_the_textbook_solver() {
    let collective = Collective::new(9, 45, Bounds::default()).unwrap();
    let mut expected = Histogram::new();
    for die in collective.dice() {
        *expected.entry(textbook::advantage(&collective, &die) as u32).or_default() += 1;
    }
    assert_eq!(count(&collective, &Boxes::new(frame_of(&collective)).root()).unwrap(), expected);
    let expected = expected.into_iter().map(|(advantage, dice)| (advantage.into(), dice.into()));
    assert_eq!(advantages(&collective).unwrap(), expected.collect());
}

#[test]
fn a_collective_past_the_limits_is_refused() {
    for (faces, sum) in [(1001, 2), (3, 10_i64.pow(12)), (100, 5000)] {
        let collective = Collective::new(faces, sum, Bounds::default()).unwrap();
        assert!(matches!(advantages(&collective), Err(Error::Limit(_))));
    }
}

#[test]
fn the_champions_equal_brute_force() {
    let cases = prop_oneof![small_collective(7, 20), collective_within(9..=20, 0..=11)];
    for_all(150, cases, |collective| {
        let dice = collective.dice().collect_vec();
        let total = |die: &Die| dice.iter().map(|other| die.against(other).score()).sum::<i64>();
        let expected = dice
            .iter()
            .map(|die| (die.clone(), total(die).into()))
            .max_set_by_key(|it: &(_, BigInt)| it.1.clone());
        let found = champions(&collective)?.map_ok(|it| (it.die, it.total_score));
        prop_assert_eq!(found.collect::<Result<Vec<_>>>()?, expected);
        Ok(())
    });
}

#[test]
fn the_record_equals_brute_force() {
    for_all(300, member_of(listable_collective()), |(collective, die)| {
        let signs = || collective.dice().map(|other| die.against(&other).score().signum());
        let with = |sign| BigUint::from(signs().filter(|&other| other == sign).count());
        let Record { beats, ties, beaten_by, .. } = record(&die, collective.bounds())?;
        prop_assert_eq!([beats, ties, beaten_by], [1, 0, -1].map(with));
        Ok(())
    });
}

/// The greatest expected score against the shares, by trying every die.
fn best_reply(shares: &[Share], rivals: &Collective) -> BigRational {
    let mean = |score: &dyn Fn(&Die) -> i64| -> BigRational {
        let term = |share: &Share| {
            let numerator = BigInt::from(share.numerator.clone()) * score(&share.die);
            BigRational::new(numerator, share.denominator.clone().into())
        };
        shares.iter().map(term).sum()
    };
    assert_eq!(mean(&|_| 1), BigRational::from_integer(1.into()));
    rivals.dice().map(|die| mean(&|own| die.against(own).score())).max().unwrap()
}

#[test]
fn each_side_of_unequal_sums_holds_the_other_to_the_value() {
    for_all(150, (small_collective(6, 18), -12..8_i64), |(one, more)| {
        let Ok(other) = Collective::new(one.faces(), one.sum() + more, one.bounds()) else {
            return Ok(());
        };
        let [(first, value), (second, opposite)] = between([one, other])?;
        prop_assert!(first.iter().all(|share| one.contains(&share.die)));
        prop_assert_eq!(best_reply(&first, &other), opposite);
        prop_assert_eq!(best_reply(&second, &one), value);
        Ok(())
    });
}

#[test]
fn no_die_beats_the_equilibrium() {
    for_all(150, small_collective(7, 22), |collective| {
        let shares = equilibrium(&collective)?;
        prop_assert_eq!(best_reply(&shares, &collective), BigRational::default());
        let unbeatable = collective.dice().find(|die| brute_force(&collective, die).0 == 0);
        if let Some(first) = unbeatable {
            prop_assert!(shares.len() == 1 && shares[0].die == first);
        }
        Ok(())
    });
}

#[test]
fn a_known_equilibrium_passes_and_its_neighbours_fail() {
    let collective = Collective::new(6, 21, Bounds::default()).unwrap();
    let of = |mixture: &[(&[i64], i64)]| {
        let mixture: Vec<_> =
            mixture.iter().map(|&(it, weight)| (die(it), weight.into())).collect();
        conceded(&collective, &mixture, &collective).map(|score| score.to_string())
    };
    let mixed =
        |standard, bold| of(&[(&[1, 2, 3, 4, 5, 6], standard), (&[0, 0, 0, 7, 7, 7], bold)]);
    assert_eq!(mixed(3, 1).unwrap(), "0");
    assert!(mixed(9, 1).unwrap() != "0" && mixed(1, 1).unwrap() != "0");
    assert_eq!((mixed(0, 0), of(&[(&[9; 6], 1)])), (None, None));
}
