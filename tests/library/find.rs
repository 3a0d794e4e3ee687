//! Both searches against brute force.

use counterdice::internals::ask::find::{FindOptions, find, find_strongest, local_problem};
use counterdice::internals::base::Silent;
use counterdice::internals::dice::{Pattern, Pool};
use counterdice::internals::solve::sat::encode::orderings;
use counterdice::internals::solve::sat::solvers::{Control, embedded};
use counterdice::internals::solve::sat::{Answer, Formula};
use counterdice::internals::solve::{face_values, sat};
use counterdice::{Bounds, Collective, Die};
use itertools::{Itertools, iproduct, repeat_n};
use proptest::prelude::*;

use crate::support::{collective_within, for_all, size};

/// Builds a pattern from a sign, or none, for each pair. `A=A` names a die that has no sign.
fn pattern(dice: u8, signs: &[&str]) -> Pattern {
    let names = (0..dice).map(|die| char::from(b'A' + die));
    let pairs = names.clone().tuple_combinations().zip(signs).filter(|(_, sign)| !sign.is_empty());
    let stated = pairs.map(|((one, other), sign)| format!("{one}{sign}{other}"));
    Pattern::parse(&stated.chain(names.map(|name| format!("{name}={name}"))).join(",")).unwrap()
}

/// The embedded solver's verdict alone.
fn is_satisfiable(formula: &Formula) -> bool {
    let control = Control { allowed: u64::MAX.into(), ..Control::default() };
    matches!(embedded(formula, None, control.into()), Ok(Answer::Satisfiable(_)))
}

/// Asserts that SAT, the listing and `find` each agree with brute force, and returns whether the dice exist.
fn checked_find(pool: Pool, pattern: &Pattern) -> bool {
    let choices = |place| match pattern.given.get(&place) {
        Some(die) => vec![die.clone()],
        None => pool.dice(),
    };
    let mut all = (0..pattern.names.len()).map(choices).multi_cartesian_product();
    let exist = all.any(|dice| pattern.is_met_by(&dice));
    let found = find(&pool, pattern, FindOptions::default(), &Silent).unwrap();
    assert_eq!(found.is_some(), exist, "{pattern:?} in {pool}");
    assert_eq!(is_satisfiable(&Formula::new(&pool, pattern)), exist, "{pattern:?} in {pool}");
    // A die that is to beat itself is left to SAT.
    let is_reflexive = pattern.victories().any(|(winner, loser)| winner == loser);
    assert!(is_reflexive || sat::listed::refutes(&pool, pattern, &|| false) != exist);
    exist
}

fn assert_both_occur_more_than(times: usize, answers: &[bool]) {
    let found = answers.iter().filter(|&&found| found).count();
    assert!(found > times && answers.len() - found > times);
}

#[test]
fn every_pattern_of_three_dice_agrees_with_brute_force() {
    let shapes = [
        (2, 5, 0, None),
        (3, 3, 0, None),
        (3, 6, 0, None),
        (3, 4, -1, Some(3)),
        (4, 10, 1, Some(4)),
        (5, 7, 0, None),
        (3, 0, 0, None),
    ];
    let all = repeat_n([">", "=", "<", ""], 3).multi_cartesian_product();
    let mut answers = Vec::new();
    for ((faces, sum, min_face, max_face), signs) in iproduct!(shapes, all) {
        let collective = Collective::new(faces, sum, Bounds { min_face, max_face }).unwrap();
        answers.push(checked_find(Pool::OneSum(collective), &pattern(3, &signs)));
    }
    assert_both_occur_more_than(100, &answers);
}

#[test]
fn random_patterns_of_four_and_five_dice_agree_with_brute_force() {
    let signs = prop::collection::vec(prop::sample::select(vec![">", "=", "<", "", ""]), 10);
    let small =
        collective_within(3..=5, 5..=9).prop_filter("", |collective| size(collective) <= 11);
    let answers = std::cell::RefCell::new(Vec::new());
    for_all(200, (small, 4..=5_u8, signs), |(collective, dice, signs)| {
        answers.borrow_mut().push(checked_find(Pool::OneSum(collective), &pattern(dice, &signs)));
        Ok(())
    });
    assert_both_occur_more_than(30, &answers.take());
}

#[test]
fn every_pattern_of_three_dice_of_any_sum_agrees_with_brute_force() {
    let shapes = [(2, 1, 1), (2, 0, 1), (2, -1, 1), (3, 0, 1), (3, 1, 4), (3, 1, 5), (4, 0, 2)];
    let all = repeat_n([">", "=", "<", ""], 3).multi_cartesian_product();
    let mut answers = Vec::new();
    for ((faces, min_face, max_face), signs) in iproduct!(shapes, all) {
        let pool = Pool::AnySum { faces, min_face, max_face };
        answers.push(checked_find(pool, &pattern(3, &signs)));
    }
    assert_both_occur_more_than(100, &answers);
}

/// Cycles, and patterns with few signs, have the symmetries that a given die must spoil.
#[test]
fn patterns_with_given_dice_agree_with_brute_force() {
    let any_sum = (2..=3_usize, -2..2_i64, 1..=3_i64).prop_map(|(faces, min_face, span)| {
        Pool::AnySum { faces, min_face, max_face: min_face + span }
    });
    let pools = prop_oneof![any_sum, collective_within(3..=5, 5..=9).prop_map(Pool::OneSum)];
    let signs = prop::collection::vec(prop::sample::select(vec![">", "=", "<", "", "", ""]), 6);
    let patterns = prop_oneof![
        3 => (3..=4_u8, signs).prop_map(|(dice, signs)| pattern(dice, &signs)),
        1 => (3..=4_usize).prop_map(|dice| Pattern::cycle(dice).unwrap()),
    ];
    let picks = prop::collection::vec(any::<[prop::sample::Index; 2]>(), 1..=3);
    let answers = std::cell::RefCell::new(Vec::new());
    for_all(1000, (pools, patterns, picks), |(pool, mut pattern, picks)| {
        for [name, die] in picks {
            let name = name.get(&pattern.names).clone();
            // A name or a die that was picked before is refused, and changes nothing.
            let _ = pattern.give(&name, die.get(&pool.dice()).clone());
        }
        answers.borrow_mut().push(checked_find(pool, &pattern));
        Ok(())
    });
    assert_both_occur_more_than(200, &answers.take());
}

#[test]
fn a_pattern_that_contradicts_itself_has_no_dice() {
    let collective = Collective::new(4, 7, Bounds::default()).unwrap();
    for text in ["A>A", "A>B,B>A", "A>B,A=B"] {
        assert!(!checked_find(Pool::OneSum(collective), &Pattern::parse(text).unwrap()));
    }
}

#[test]
fn the_strongest_dice_are_those_of_brute_force() {
    let any_sum = (2..=3_usize, -2..2_i64, 2..=5_i64).prop_map(|(faces, min_face, span)| {
        Pool::AnySum { faces, min_face, max_face: min_face + span - (faces as i64 - 2) * 2 + 1 }
    });
    let pools = prop_oneof![any_sum, collective_within(2..=3, 8..=16).prop_map(Pool::OneSum)];
    let signs = prop::collection::vec(prop::sample::select(vec![">", "<", "=", ""]), 2);
    let pick = prop::option::of(any::<prop::sample::Index>());
    let answers = std::cell::RefCell::new(Vec::new());
    for_all(150, (pools, signs, pick, any::<bool>()), |(pool, signs, pick, distinct)| {
        let mut pattern = pattern(3, &[">", signs[0], signs[1]]);
        pattern.has_distinct_faces = distinct;
        if let Some(pick) = pick {
            pattern.give("C", pick.get(&pool.dice()).clone())?;
        }
        let all = repeat_n(pool.dice(), 3).multi_cartesian_product();
        let most = all
            .filter(|dice| pattern.is_met_by(dice))
            .flat_map(|dice| pattern.least_wins(&dice))
            .max();
        let found = find_strongest(&pool, &pattern, FindOptions::default(), &Silent)?;
        prop_assert_eq!(found.map(|found| found.wins), most);
        pattern.wins = most.unwrap_or(0);
        answers.borrow_mut().push(checked_find(pool, &pattern));
        pattern.wins += 1;
        prop_assert!(!checked_find(pool, &pattern));
        Ok(())
    });
    assert_both_occur_more_than(30, &answers.take());
}

#[test]
fn equal_sums_under_a_cap_agree_with_brute_force() {
    let all = repeat_n([">", "=", "<", ""], 3).multi_cartesian_product();
    let mut answers = Vec::new();
    for ((faces, max_face), signs) in iproduct!([(2, 3), (3, 3), (3, 4)], all) {
        let pool = Pool::AnySum { faces, min_face: 0, max_face };
        let pattern = Pattern { has_equal_sums: true, ..pattern(3, &signs) };
        let exist =
            repeat_n(pool.dice(), 3).multi_cartesian_product().any(|dice| pattern.is_met_by(&dice));
        let found = find(&pool, &pattern, FindOptions::default(), &Silent).unwrap();
        assert_eq!(found.is_some(), exist, "{pattern:?} in {pool}");
        answers.push(exist);
    }
    assert_both_occur_more_than(30, &answers);
}

/// The pattern is read off random dice, so it has an answer, and the local search alone must find one.
#[test]
fn the_local_search_meets_ties_wins_open_pairs_and_given_dice() {
    let word = Just((0..5).cycle().take(20).collect_vec()).prop_shuffle();
    let kept = prop::collection::vec(prop::bool::weighted(0.8), 10);
    for_all(150, (word, kept, 0..3_usize, 1..4_i64), |(word, kept, given, spacing)| {
        let faces = |die| word.iter().positions(move |&it| it == die).map(|at| spacing * at as i64);
        let dice = (0..5).map(|die| Die::new(faces(die)).unwrap()).collect_vec();
        let sign = |((one, other), &kept): ((&Die, &Die), _)| {
            if kept {
                ["<", "=", ">"][(one.against(other).score().signum() + 1) as usize]
            } else {
                ""
            }
        };
        let mut pattern =
            pattern(5, &dice.iter().tuple_combinations().zip(&kept).map(sign).collect_vec());
        pattern.wins = pattern.least_wins(&dice).unwrap_or(0);
        pattern.given.extend(dice.iter().cloned().enumerate().take(given));
        // With a spacing of 1 the given faces leave no value to spare, and only the search's soundness is tested.
        let pool = Pool::AnySum { faces: 4, min_face: 0, max_face: 20 * spacing };
        let problem = local_problem(&pool, &pattern).unwrap();
        let word =
            (0..20).find_map(|attempt| problem.search((0, attempt), 300, &Silent, &|| false));
        prop_assert!(word.is_some() || spacing == 1 && given > 0);
        if let Some(word) = word {
            let found = face_values::dice(&word, &problem.given, &pool, false).unwrap();
            prop_assert!(pattern.is_met_by(&found) && found.iter().all(|die| pool.contains(die)));
        }
        Ok(())
    });
}

#[test]
fn the_local_search_finds_no_word_where_there_is_none() {
    // Dice with two faces form no cycle.
    let pool = Pool::AnySum { faces: 2, min_face: 0, max_face: 99 };
    let problem = local_problem(&pool, &Pattern::cycle(3).unwrap()).unwrap();
    assert!(problem.search((0, 0), 1000, &Silent, &|| false).is_none());
    let pool = Pool::AnySum { faces: 3, min_face: 0, max_face: 99 };
    for text in ["A=B", "A>A", "A>B,B>A"] {
        assert!(local_problem(&pool, &Pattern::parse(text).unwrap()).is_none());
    }
}

#[test]
fn only_true_symmetries_are_broken() {
    let of = |text| orderings(&Pattern::parse(text).unwrap());
    assert_eq!(of("A>B>C>A"), [(0, 1), (0, 2)]);
    assert_eq!(of("A=B=C=A"), [(0, 1), (0, 2), (1, 2)]);
    assert_eq!(of("A>B,A>C"), [(1, 2)]);
    assert_eq!(of("A>B>C,C=A"), []);
}

#[test]
fn no_symmetry_moves_a_given_die() {
    let of = |text, given| {
        let mut pattern = Pattern::parse(text).unwrap();
        pattern.give(given, crate::support::die(&[1, 2])).unwrap();
        orderings(&pattern)
    };
    assert_eq!(of("A>B>C>A", "C"), []);
    assert_eq!(of("A=B=C=A", "B"), [(0, 2)]);
    assert_eq!(of("A>C,B>D", "D"), []);
}
