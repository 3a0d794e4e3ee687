//! Best replies, against trying every die.

use counterdice::internals::ask::counter::{Opposition, weights};
use counterdice::internals::ask::real::{Grid, RealBounds};
use counterdice::internals::base::Silent;
use counterdice::internals::verify::textbook;
use counterdice::{Bounds, Collective, Die, Objective, Outcome, Result, counter, counters};
use itertools::Itertools;
use num_rational::Rational64;
use proptest::prelude::*;

use crate::support::{
    brute_force, for_all, listable_collective, member_of, pair_by_pair, small_collective,
};

fn merit(objective: Objective, outcome: Outcome) -> Rational64 {
    let Outcome { wins, losses, .. } = outcome;
    match objective {
        Objective::Margin => outcome.score().into(),
        Objective::Wins => wins.into(),
        Objective::Odds if wins + losses == 0 => Rational64::new(1, 2),
        Objective::Odds => Rational64::new(wins, wins + losses),
        _ => unreachable!(),
    }
}

fn require_brute_force(opposition: Opposition) {
    let Opposition { collective, faces } = &opposition;
    let outcome = |die: &Die| pair_by_pair(die.faces(), faces);
    let advantage = collective.dice().map(|die| outcome(&die).score()).max().unwrap();
    for objective in [Objective::Margin, Objective::Odds, Objective::Wins] {
        let best = collective.dice().max_set_by_key(|die| merit(objective, outcome(die)));
        let expected = best.into_iter().map(|die| (advantage, outcome(&die), die));
        let found = opposition.clone().counters(objective, &Silent).unwrap().map(Result::unwrap);
        let found = found.map(|it| (it.advantage, it.outcome, it.die));
        assert_eq!(found.take(60).collect_vec(), expected.take(60).collect_vec());
    }
}

#[test]
fn every_best_reply_by_every_objective_equals_brute_force() {
    for_all(300, member_of(listable_collective()), |(collective, die)| {
        require_brute_force(Opposition::of(&die, collective.bounds())?);
        Ok(())
    });
}

#[test]
fn so_does_every_best_reply_to_any_faces() {
    let cases = (
        listable_collective(),
        prop::collection::vec(prop_oneof![4 => -5..12_i64, 1 => 0..300_i64], 2..20),
    );
    for_all(300, cases, |(collective, faces)| {
        require_brute_force(Opposition { collective, faces: faces.into_iter().sorted().collect() });
        Ok(())
    });
}

/// Small faces and large weights go by halving, and large faces by scores.
#[test]
fn the_kernel_weighs_replies_as_brute_force_does() {
    let cases = (
        listable_collective(),
        prop::collection::vec(prop_oneof![4 => -5..12_i64, 1 => 0..300_i64], 1..9),
        prop_oneof![[0..3_u32, 0..3], [0..u32::MAX, 0..u32::MAX]],
    );
    for_all(300, cases, |(collective, faces, weights)| {
        let faces = faces.into_iter().sorted().collect_vec();
        let [per_win, per_loss] = weights.map(i64::from);
        let outcomes = collective.dice().map(|die| pair_by_pair(die.faces(), &faces));
        let greatest = outcomes.map(|it| per_win * it.wins - per_loss * it.losses).max();
        prop_assert_eq!(textbook::greatest_weighted(&collective, &faces, weights), greatest);
        Ok(())
    });
}

/// Whatever die a solver claims, it passes exactly if its odds are the best.
#[test]
fn only_the_best_odds_are_of_the_greatest_worth() {
    let cases = (small_collective(4, 9), prop::collection::vec(-1..6_i64, 1..4));
    for_all(300, cases, |(collective, faces)| {
        let faces = faces.into_iter().sorted().collect_vec();
        let all = collective.dice().map(|die| pair_by_pair(die.faces(), &faces)).collect_vec();
        let advantage = all.iter().map(|it| it.score()).max().unwrap();
        let best = all.iter().map(|&it| merit(Objective::Odds, it)).max().unwrap();
        for claimed in all {
            let weights = weights(Objective::Odds, advantage, claimed);
            let [per_win, per_loss] = weights.map(i64::from);
            let worth = per_win * claimed.wins - per_loss * claimed.losses;
            let passes = textbook::greatest_weighted(&collective, &faces, weights) == Some(worth);
            prop_assert_eq!(passes, merit(Objective::Odds, claimed) == best);
        }
        Ok(())
    });
}

#[test]
fn huge_faces_are_confirmed_by_every_objective() {
    let cases = (
        prop::collection::vec(0..10_i64.pow(12), 2..8),
        prop_oneof![Just(Objective::Odds), Just(Objective::Wins)],
    );
    for_all(300, cases, |(faces, objective)| {
        let mut all = counters(&Die::new(faces)?, Bounds::default(), objective)?;
        prop_assert!(all.next().is_some_and(|counter| counter.is_ok()));
        Ok(())
    });
}

/// Both solvers are called, and any difference is an error. The checker halves these dice,
/// and cuts off the tail of a skewed one.
#[test]
fn many_faces_are_confirmed() {
    let cases = (
        prop::collection::vec(0..24_i64, 60..200),
        1..4_i64,
        any::<bool>(),
        prop::option::of(0..3_i64),
    );
    for_all(300, cases, |(faces, spacing, is_skewed, room)| {
        let face = |x: i64| if is_skewed { x.pow(3) / 200 } else { x } / spacing * spacing;
        let die = Die::new(faces.into_iter().map(face))?;
        let bounds = Bounds { min_face: -1, max_face: room.map(|room| face(23) + room) };
        let advantage = textbook::advantage(&Collective::of(&die, bounds)?, &die);
        prop_assert_eq!(counter(&die, bounds)?.advantage, advantage);
        Ok(())
    });
}

#[test]
fn so_is_a_rival_with_a_huge_sum() {
    let cases = (
        prop::collection::vec(0..24_i64, 2..40),
        (2..300_i64, prop_oneof![0..60_i64, 0..10_i64.pow(15)]),
        prop::option::of(prop_oneof![0..3_i64, 0..10_i64.pow(17)]),
    );
    for_all(300, cases, |(faces, (size, mean), room)| {
        let bounds = Bounds { min_face: -1, max_face: room.map(|room| mean + room) };
        let collective = Collective::new(size as usize, size * mean - 1, bounds)?;
        let opposition = Opposition { collective, faces: faces.into_iter().sorted().collect() };
        prop_assert!(opposition.counters(Objective::Margin, &Silent)?.take(3).all(|it| it.is_ok()));
        Ok(())
    });
}

#[test]
fn huge_faces_equal_the_textbook() {
    let cases = (prop::collection::vec(0..10_i64.pow(12), 2..14), any::<bool>());
    for_all(300, cases, |(faces, capped)| {
        let die = Die::new(faces)?;
        let bounds = Bounds { min_face: -7, max_face: capped.then_some(10_i64.pow(12)) };
        let counter = counter(&die, bounds)?;
        let expected = textbook::solve(&Collective::of(&die, bounds)?, &die);
        prop_assert_eq!((counter.advantage, counter.die), expected);
        Ok(())
    });
}

#[test]
fn many_faces_meet_a_few_that_lie_up_to_10_000_high() {
    for (sum, advantage) in [(30_000_000, 1996), (20_000, -9996)] {
        let collective = Collective::new(10_000, sum, Bounds::default()).unwrap();
        let opposition = Opposition { collective, faces: vec![0, 5000, 10_000] };
        let mut counters = opposition.counters(Objective::Margin, &Silent).unwrap();
        assert_eq!(counters.next().unwrap().unwrap().advantage, advantage);
    }
}

#[test]
fn the_documented_limits_are_within_reach() {
    let spread = |faces: i64, span: i64| {
        Die::new((0..faces).map(|face| face * (span - 1) / (faces - 1))).unwrap()
    };
    let is_feasible = |die, objective| {
        Opposition::of(&die, Bounds::default()).unwrap().require_feasible(objective).is_ok()
    };
    assert!(is_feasible(spread(200, 10_i64.pow(15)), Objective::Margin));
    assert!(is_feasible(spread(30, 10_i64.pow(15)), Objective::Odds));
    assert!(is_feasible(spread(10_000, 10_000), Objective::Odds));
    assert!(!is_feasible(spread(1000, 10_i64.pow(12)), Objective::Margin));
}

fn advantage(faces: &[Rational64], bounds: RealBounds) -> i64 {
    let grid = Grid::real(faces, bounds).unwrap();
    counter(&grid.die, grid.bounds).unwrap().advantage
}

#[test]
fn no_finer_grid_does_better() {
    let cases = (member_of(small_collective(4, 5)), 1..4_i64, 2..4_i64);
    for_all(150, cases, |((collective, die), divisor, finer)| {
        let Bounds { min_face, max_face } = collective.bounds();
        let real = |number| Rational64::new(number, divisor);
        let faces = die.faces().iter().copied().map(real).collect_vec();
        let bounds = RealBounds { min_face: real(min_face), max_face: max_face.map(real) };
        let fine = Grid::new(&faces, bounds, divisor * finer * faces.len() as i64)?;
        let (expected, _) = brute_force(&Collective::of(&fine.die, fine.bounds)?, &fine.die);
        prop_assert_eq!(advantage(&faces, bounds), expected);
        Ok(())
    });
}

#[test]
fn the_real_advantage_against_the_odd_numbers_is_n_minus_2() {
    for n in [3, 4, 6, 10, 20, 50] {
        let faces = (0..n).map(|face| (2 * face + 1).into()).collect_vec();
        assert_eq!(advantage(&faces, RealBounds { min_face: 0.into(), max_face: None }), n - 2);
    }
}
