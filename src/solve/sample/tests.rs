//! Every method, forced onto small collectives, against their lists of dice.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_rational::BigRational;
use proptest::prelude::*;

use super::*;
use crate::dice::testing::{seeded, small_collective};
use crate::dice::{Bounds, Collective};

const DRAWS_PER_DIE: usize = 300;

/// These are free, capped, nearly full, with more faces than values, and with negative faces.
fn collectives() -> [Collective; 6] {
    [
        (3, 6, 0, None),
        (5, 11, 0, None),
        (6, 21, 1, Some(6)),
        (5, 22, 0, Some(6)),
        (9, 22, 1, Some(4)),
        (4, 1, -3, Some(5)),
    ]
    .map(|(faces, sum, min_face, max_face)| {
        Collective::new(faces, sum, Bounds { min_face, max_face }).unwrap()
    })
}

/// A die's probability, up to a common factor.
fn weight(model: Model, die: &Die) -> f64 {
    let repeats = die.faces().iter().dedup_with_count().flat_map(|(count, _)| 1..=count);
    if model == Model::Multiset { 1.0 } else { 1.0 / repeats.product::<usize>() as f64 }
}

/// By Laurent and Massart's bound, χ² with f degrees of freedom exceeds f + 2√(fx) + 2x with
/// probability at most e^−x. The same draws are held against the multiset model and the sequence model.
fn passes_chi_square(collective: &Collective, sampler: &Sampler) -> [bool; 2] {
    const X: f64 = 7.0;
    let dice = collective.dice().collect_vec();
    let draws = dice.len() * DRAWS_PER_DIE;
    let seen = (0..draws as u64).map(|number| sampler.draw(&mut Bits::new(1, number))).counts();
    assert!(seen.keys().all(|die| collective.contains(die)));
    let freedom = (dice.len() - 1) as f64;
    [Model::Multiset, Model::Sequence].map(|model| {
        let total: f64 = dice.iter().map(|die| weight(model, die)).sum();
        let term = |die| {
            let expected = draws as f64 * weight(model, die) / total;
            (seen.get(die).map_or(0.0, |&seen| seen as f64) - expected).powi(2) / expected
        };
        dice.iter().map(term).sum::<f64>() <= freedom + 2.0 * (freedom * X).sqrt() + 2.0 * X
    })
}

#[test]
fn every_method_passes_a_chi_square_test_for_its_model_and_fails_that_for_the_other() {
    for collective in collectives() {
        let frame = collective.frame();
        let samplers = [Sampler::table, Sampler::gaps, Sampler::paths, Sampler::lists];
        for (place, sampler) in samplers.map(|new| new(frame)).iter().enumerate() {
            let passes = passes_chi_square(&collective, sampler);
            assert_eq!(passes, [place < 3, place == 3], "method {place} on {collective}");
        }
    }
}

#[test]
fn a_planted_modulo_bias_fails_the_chi_square_test() {
    for collective in collectives() {
        let table = CountTable::new(collective.frame());
        let biased = Sampler(Box::new(move |bits| {
            Some(table.draw(|bound| bits.below(1 << bound.bits()) % bound))
        }));
        assert!(!passes_chi_square(&collective, &biased)[0], "{collective}");
    }
}

#[test]
fn a_bound_of_several_words_is_filled_evenly() {
    let (third, mut bits) = (1_u128 << 90, Bits::new(0, 0));
    let big = (0..3000).map(|_| bits.below_big(&(3 * third).into()) / third).counts();
    let small = (0..3000).map(|_| bits.below(3 * third) / third).counts();
    let events = (0..3000).filter(|_| bits.happens(third, 3 * third)).count();
    assert_eq!((big.len(), small.len()), (3, 3));
    let mut counts = big.into_values().chain(small.into_values()).chain([events]);
    assert!(counts.all(|seen| (900..1100).contains(&seen)));
}

/// The bytes are from OpenSSL's ChaCha20, with the SHA-256 digest of `0` as its key.
#[test]
fn the_bits_are_those_of_chacha20() {
    assert_eq!(Bits::new(0, 0).0.next_u32().to_le_bytes(), [0xe6, 0x6a, 0x12, 0xe1]);
}

/// Follows every sequence of picks, and adds up the exact probability of each die.
fn probabilities(table: &CountTable) -> BTreeMap<Die, BigRational> {
    let mut probabilities = BTreeMap::new();
    let mut open = vec![Vec::<BigUint>::new()];
    while let Some(picks) = open.pop() {
        let mut bounds = Vec::new();
        let die = table.draw(|bound| {
            bounds.push(bound.clone());
            picks.get(bounds.len() - 1).cloned().unwrap_or_default()
        });
        if let Some(bound) = bounds.get(picks.len()) {
            let next = (0_u32..).map(BigUint::from).take_while(|pick| pick < bound);
            open.extend(next.map(|pick| [&picks[..], &[pick]].concat()));
        } else {
            let ways = bounds.iter().product::<BigUint>();
            *probabilities.entry(die).or_default() += BigRational::new(1.into(), ways.into());
        }
    }
    probabilities
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_die_has_exactly_the_same_probability(collective in small_collective(4, 8)) {
        let share = BigRational::new(1.into(), collective.size()?.into());
        let expected = collective.dice().map(|die| (die, share.clone())).collect_vec();
        let found = probabilities(&CountTable::new(collective.frame()));
        prop_assert_eq!(Vec::from_iter(found), expected);
    }
}
