//! The arguments that `docs/certificate.md` makes on the page, each tried against brute force.

use counterdice::internals::ask::prove::{Attempt, prove};
use counterdice::internals::claims::Classification;
use counterdice::internals::dice::Count::{APlus, Is};
use counterdice::internals::dice::{Family, Shape, sequence_of_counts};
use counterdice::internals::verify::proof::cases::{CaseKind, Obligation, obligations};
use counterdice::internals::verify::proof::{Linear, Price, Step};
use counterdice::{Bounds, Collective};
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::{
    brute_force, for_all, member_of, sequence, size, small_collective, with_counts, with_family,
    without_family,
};

const FAMILIES: [Family; 3] = [
    Family { name: "", shape: Shape::TwoFaced },
    Family { name: "", shape: Shape::Counts(&[APlus(0), Is(1), APlus(1)]) },
    Family { name: "", shape: Shape::Alternating },
];

fn is_beatable(counts: &[i64]) -> bool {
    if counts.iter().sum::<i64>() < 2 {
        return false;
    }
    let die = with_counts(counts);
    brute_force(&Collective::of(&die, Bounds::default()).unwrap(), &die).0 > 0
}

fn counts() -> impl Strategy<Value = Vec<i64>> {
    (prop::collection::vec(0..3_i64, 0..5), 1..3_i64)
        .prop_map(|(lower, last)| [lower, vec![last]].concat())
}

fn induction_cases() -> Vec<Obligation> {
    let prices = [vec![0; 3], Vec::new()].map(|excess| Price { per_count: vec![0; 3], excess });
    obligations(&FAMILIES, &prices)
        .unwrap()
        .into_iter()
        .filter(|case| case.kind != CaseKind::Soundness)
        .collect()
}

#[test]
fn the_shift_formula_gives_the_score_and_the_shifts_meet_the_constraints() {
    let cases = (member_of(small_collective(7, 20)), any::<usize>());
    for_all(400, cases, |((collective, die), pick)| {
        let rank = pick % size(&collective) as usize;
        let other = collective.dice().nth(rank).unwrap();
        let count = |faces: &[i64], holds: &dyn Fn(i64) -> bool| {
            faces.iter().filter(|&&face| holds(face)).count() as i64
        };
        let c = |v| count(die.faces(), &|face| face == v);
        let t = |v| count(other.faces(), &|face| face > v) - count(die.faces(), &|face| face > v);
        let values = collective.bounds().min_face..=*die.faces().last().unwrap();
        let score: i64 = values.clone().map(|v| (c(v) + c(v + 1)) * t(v)).sum();
        prop_assert_eq!(score, other.against(&die).score());
        prop_assert!(values.clone().all(|v| c(v) + t(v - 1) - t(v) >= 0));
        prop_assert!(values.clone().map(t).sum::<i64>() <= 0 && t(*values.end()) >= 0);
        Ok(())
    });
}

#[test]
fn the_gap_lemma_holds() {
    let cases = (prop::collection::vec(0..3_i64, 0..3), counts());
    for_all(400, cases, |(lower, upper)| {
        let counts = [&lower[..], &[0, 0], &upper[upper.len().saturating_sub(3)..]].concat();
        prop_assert_eq!(is_beatable(&counts), counts.iter().sum::<i64>() >= 3);
        Ok(())
    });
}

#[test]
fn the_suffix_lemma_holds() {
    for_all(400, (counts(), 0..5_usize), |(counts, cut)| {
        prop_assert!(is_beatable(&counts) || !is_beatable(&counts[cut.min(counts.len() - 1)..]));
        Ok(())
    });
}

#[test]
fn an_alternating_sequence_of_any_length_is_unbeatable() {
    for_all(400, (0..3_i64, 0..3_i64, 1..7_usize), |(a, b, length)| {
        let counts = [a, b].into_iter().cycle().take(length).collect_vec();
        prop_assert!(!is_beatable(&counts));
        Ok(())
    });
}

#[test]
fn a_move_escapes_exactly_when_it_is_legal_and_wins() {
    let cases = (counts(), (0..6_usize, 0..6_usize, 0..6_usize));
    for_all(400, cases, |(counts, shifts)| {
        let (from, to, other) = shifts;
        let Some(other_to) = (other + from).checked_sub(to) else { return Ok(()) };
        let cases = induction_cases();
        let case = cases
            .iter()
            .find(|case| case.kind == CaseKind::Whole && case.unknowns.len() == counts.len())
            .unwrap();
        let step = Step::Move(vec![(from, to), (other, other_to)]);
        let escape = case.escape(&FAMILIES, &step).unwrap();

        let mut moved = [counts.clone(), vec![0; 12]].concat();
        moved[from] -= 1;
        moved[other] -= 1;
        let is_legal = moved.iter().all(|&count| count >= 0);
        moved[to] += 1;
        moved[other_to] += 1;
        let wins = is_legal && with_counts(&moved).against(&with_counts(&counts)).score() > 0;
        prop_assert_eq!(escape.iter().all(|condition| condition.at(&counts) >= 0), wins);
        Ok(())
    });
}

#[test]
fn the_cases_cover_every_count_before_every_listed_sequence() {
    let cases = induction_cases();
    let is_listed = |counts: &[i64]| {
        FAMILIES
            .iter()
            .any(|family| family.shape.contains(&sequence_of_counts(counts.iter().copied())))
    };
    for counts in
        (1..=8).flat_map(|length| itertools::repeat_n(0..4_i64, length).multi_cartesian_product())
    {
        let is_gapless = counts.iter().tuple_windows().all(|(one, next)| one + next > 0);
        if counts[counts.len() - 1] == 0 || !is_gapless || !is_listed(&counts[1..]) {
            continue;
        }
        let mut fitting = cases.iter().filter(|case| match case.kind {
            CaseKind::Beginning => counts.len() >= case.unknowns.len(),
            _ => counts.len() == case.unknowns.len(),
        });
        assert!(
            fitting.any(|case| case.given.iter().all(|condition| condition.at(&counts) >= 0)),
            "{counts:?}"
        );
    }
}

#[test]
fn testing_listing_and_the_conditions_describe_the_same_sequences() {
    let shapes = [
        Shape::TwoFaced,
        Shape::Alternating,
        Shape::Counts(&[Is(1), Is(0), Is(2)]),
        Shape::Counts(&[APlus(0), Is(1), APlus(1)]),
    ];
    for (shape, faces) in shapes.into_iter().cartesian_product(2..=6) {
        let collectives = (0..=37).map(|sum| Collective::new(faces, sum, Bounds::default()));
        let dice = collectives.flat_map(|collective| collective.unwrap().dice());
        let mut members = Vec::new();
        for sequence in dice.map(|die| sequence(&die, 0)) {
            let entries = sequence.counts().map(Linear::constant).collect_vec();
            let all_met = |all: Vec<Linear>| all.iter().all(|one| one.constant >= 0);
            assert_eq!(shape.conditions(&entries).is_some_and(all_met), shape.contains(&sequence));
            if shape.contains(&sequence) {
                members.push(sequence);
            }
        }
        if faces > 2 {
            members.sort();
            assert_eq!(
                shape.members(faces, 1..=i64::MAX).into_iter().sorted().collect_vec(),
                members
            );
        }
    }
}

fn refutation(classification: Classification) -> String {
    match prove(classification).unwrap() {
        Attempt::Refuted(counterexample) => counterexample,
        Attempt::Proved(..) => panic!("a false classification was proved"),
    }
}

#[test]
fn without_any_one_family_the_proof_fails_and_names_a_die() {
    let dice = [
        "[1 2] in [2,3]",
        "[0 2 3] in [3,5]",
        "[0 2 2] in [3,4]",
        "[0 1 2 2] in [4,5]",
        "[0 0 0] in [3,0]",
    ];
    for (index, die) in dice.into_iter().enumerate() {
        assert_eq!(
            refutation(without_family(index)),
            format!("{die} is unbeatable but in no family")
        );
    }
}

#[test]
fn with_a_beatable_family_the_proof_fails_and_names_a_die() {
    let families: [&'static [_]; 3] = [
        &[Is(0), Is(0), Is(3)],
        &[APlus(0), Is(1), APlus(2)],
        &[Is(9), Is(9), Is(9), Is(9), Is(9), Is(9), Is(8)],
    ];
    for counts in families {
        assert!(refutation(with_family(counts)).contains("is in the family planted, but"));
    }
}
