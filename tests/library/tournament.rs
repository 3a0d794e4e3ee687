//! Tournaments and sums of rolls, against playing every pair.

use counterdice::internals::ask::rolls::roll;
use counterdice::internals::base::Silent;
use counterdice::internals::solve::players::players;
use counterdice::internals::solve::tournament::{Counts, Rule, Tournament};
use itertools::{Itertools, iproduct, repeat_n};
use num_bigint::BigInt;
use num_rational::Rational64;
use proptest::prelude::*;

use crate::support::{for_all, pair_by_pair};

fn beats(rule: Rule, one: &[i64], other: &[i64]) -> bool {
    let outcome = pair_by_pair(one, other);
    match rule {
        Rule::Margin => outcome.wins > outcome.losses,
        Rule::Majority => 2 * outcome.wins > (one.len() * other.len()) as i64,
    }
}

fn counts_by_brute_force(beats: &[Vec<bool>]) -> Counts {
    let decided = |a: usize, b: usize| beats[a][b] || beats[b][a];
    let mut counts = Counts::default();
    for (a, b) in (0..beats.len()).tuple_combinations() {
        if !decided(a, b) {
            counts.tied_pairs += 1;
            continue;
        }
        counts.decided_pairs += 1;
        for c in (b + 1..beats.len()).filter(|&c| decided(b, c) && decided(c, a)) {
            if beats[a][b] == beats[b][c] && beats[b][c] == beats[c][a] {
                counts.cyclic_triples += 1;
            } else {
                counts.transitive_triples += 1;
            }
        }
    }
    counts
}

#[test]
fn the_counts_cycles_and_standings_equal_brute_force() {
    let cases = (
        prop::collection::vec(
            prop::collection::vec(prop_oneof![4 => -3..6_i64, 1 => -999..999_i64], 2..6),
            1..80,
        ),
        prop_oneof![Just(Rule::Margin), Just(Rule::Majority)],
    );
    for_all(60, cases, |(mut dice, rule)| {
        for die in &mut dice {
            die.sort_unstable();
        }
        let table = dice
            .iter()
            .map(|one| dice.iter().map(|other| beats(rule, one, other)).collect_vec())
            .collect_vec();
        let tournament = Tournament::play(&dice, rule, &Silent);
        prop_assert_eq!(tournament.counts(&Silent), counts_by_brute_force(&table));
        for a in 0..dice.len() {
            let cycles = iproduct!(a + 1..dice.len(), a + 1..dice.len())
                .filter(|&(b, c)| table[a][b] && table[b][c] && table[c][a])
                .map(|(b, c)| [a, b, c]);
            prop_assert_eq!(tournament.cycles_from(a).collect_vec(), cycles.collect_vec());
        }
        for ((standing, die), row) in tournament.0.iter().zip(&dice).zip(&table) {
            let scores = dice.iter().map(|other| pair_by_pair(die, other).score());
            prop_assert_eq!(&standing.total_score, &scores.sum::<i64>().into());
            for (other, &expected) in row.iter().enumerate() {
                prop_assert_eq!(standing.beats.contains(other), expected);
            }
        }
        Ok(())
    });
}

#[test]
fn the_players_are_those_of_brute_force() {
    // Oskar van Deventer's seven dice need three, and random dice seldom do.
    let seven =
        [[2, 14, 17], [7, 10, 16], [5, 13, 15], [3, 9, 21], [1, 12, 20], [6, 8, 19], [4, 11, 18]];
    let others = prop::collection::vec(prop::collection::vec(1..22_i64, 3), 1..5);
    let seen = std::cell::RefCell::new(Vec::new());
    for_all(300, (others, 0..=7_usize), |(others, kept)| {
        let dice = seven[..kept].iter().map(|die| die.to_vec());
        let dice = dice
            .chain(others.into_iter().map(|it| it.into_iter().sorted().collect()))
            .collect_vec();
        let is_beaten = |set: &[&Vec<i64>]| {
            dice.iter().any(|die| set.iter().all(|it| pair_by_pair(die, it).score() > 0))
        };
        let fewest = dice.iter().powerset().find(|set| !is_beaten(set)).unwrap().len();
        prop_assert_eq!(players(&Tournament::play(&dice, Rule::Margin, &Silent)), fewest);
        seen.borrow_mut().push(fewest);
        Ok(())
    });
    assert!((1..=3).all(|fewest| seen.borrow().contains(&fewest)));
}

fn die() -> impl Strategy<Value = Vec<Rational64>> {
    let face = prop_oneof![4 => -4..6_i64, 1 => 0..10_i64.pow(15)];
    let face = (face, 1..3_i64).prop_map(Rational64::from);
    prop::collection::vec(face, 2..6).prop_map(|faces| faces.into_iter().sorted().collect())
}

#[test]
fn outcomes_equal_those_of_all_rolls() {
    for_all(200, (die(), die(), 1..5_u32), |(one, other, rolls)| {
        let [first, second] = [&one, &other].map(|die| {
            let all = repeat_n(die, rolls as usize).multi_cartesian_product();
            all.map(|faces| faces.into_iter().sum::<Rational64>()).sorted().collect_vec()
        });
        let wins: usize = first.iter().map(|sum| second.partition_point(|it| it < sum)).sum();
        let losses: usize = second.iter().map(|sum| first.partition_point(|it| it < sum)).sum();
        let ties = first.len() * second.len() - wins - losses;
        let rolled = roll(&[&one, &other], rolls)?;
        prop_assert_eq!(rolled[0].against(&rolled[1]), [wins, ties, losses].map(BigInt::from));
        Ok(())
    });
}
