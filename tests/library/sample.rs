//! Every method of sampling, forced onto small collectives, against their lists of dice; and the errors
//! of the estimates.

use std::collections::BTreeMap;

use counterdice::internals::ask::sample::{Estimates, Sample, estimate};
use counterdice::internals::base::Silent;
use counterdice::internals::solve::sample::{Bits, CountTable, Model, Sampler};
use counterdice::internals::solve::tournament::{Rule, Tournament};
use counterdice::internals::verify::textbook;
use counterdice::{Bounds, Collective, Die};
use itertools::Itertools;
use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use proptest::prelude::*;

use crate::support::{for_all, frame_of, small_collective};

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
        let frame = frame_of(&collective);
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
        let table = CountTable::new(frame_of(&collective));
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
    assert_eq!(Bits::new(0, 0).below(1 << 31), 0xe112_6ae6 % (1 << 31));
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

#[test]
fn every_die_has_exactly_the_same_probability() {
    for_all(100, small_collective(4, 8), |collective| {
        let share = BigRational::new(1.into(), collective.size()?.into());
        let expected = collective.dice().map(|die| (die, share.clone())).collect_vec();
        let found = probabilities(&CountTable::new(frame_of(&collective)));
        prop_assert_eq!(Vec::from_iter(found), expected);
        Ok(())
    });
}

const SEEDS: u64 = 200;
const DICE: u64 = 400;

/// The mean advantage, and the chances of a tie and of a cycle among independent dice.
fn exact_values(collective: &Collective) -> [f64; 3] {
    let dice = collective.dice().collect_vec();
    let total: i64 = dice.iter().map(|die| textbook::advantage(collective, die)).sum();
    let faces = dice.iter().map(Die::faces).collect_vec();
    let counts = Tournament::play(&faces, Rule::Margin, &Silent).counts(&Silent);
    let (size, cyclic) = (dice.len() as f64, counts.cyclic_triples as f64);
    let tied = (2.0 * counts.tied_pairs as f64 + size) / size.powi(2);
    [total as f64 / size, tied, cyclic / (cyclic + counts.transitive_triples as f64)]
}

/// Each estimate with its variance. The last variance forgets that triples share dice.
fn estimated(collective: Collective, seed: u64) -> [(f64, f64); 4] {
    let sample = Sample::new(collective, Model::Multiset, seed).unwrap();
    let Estimates { advantages, tied, cyclic } = estimate(&sample, DICE, &Silent).unwrap();
    let [total, scatter] = [advantages.total.clone(), advantages.scatter()].map(|it| it.to_f64());
    let (dice, triples) = (DICE as f64, cyclic.cases() as f64);
    let [tied, cyclic] = [tied, cyclic]
        .map(|it| (it.hits() as f64 / it.cases() as f64, it.variance().unwrap().to_f64().unwrap()));
    let mean = (total.unwrap() / dice, scatter.unwrap() / dice.powi(2) / (dice - 1.0));
    [mean, tied, cyclic, (cyclic.0, cyclic.0 * (1.0 - cyclic.0) / triples)]
}

#[test]
fn about_95_percent_of_estimates_lie_within_two_errors() {
    for (faces, sum, min_face, max_face) in [(7, 28, 0, None), (10, 55, 1, Some(10))] {
        let collective = Collective::new(faces, sum, Bounds { min_face, max_face }).unwrap();
        let exact = exact_values(&collective);
        let all = (0..SEEDS).map(|seed| estimated(collective, seed)).collect_vec();
        let is_calibrated = [(0, 0), (1, 1), (2, 2), (3, 2)].map(|(estimate, value)| {
            let misses = all.iter().map(|it| (it[estimate].0 - exact[value], it[estimate].1));
            let within = misses.filter(|(miss, variance)| miss * miss <= 4.0 * variance).count();
            println!("{collective}: {within} of {SEEDS} for estimate {estimate}");
            (if estimate == 0 { 181 } else { 188 }..=199).contains(&within)
        });
        assert_eq!(is_calibrated, [true, true, true, false], "{collective}");
    }
}
