//! The paper's worked examples and its two Olympiad problems.

use itertools::Itertools;

use super::{Case, Claim, Correction, Expected, OF_THE_PAPER, Play, Test};
use crate::dice::{Bounds, Collective, Die, Outcome, bracketed};

const STANDARD: &[i64] = &[1, 2, 3, 4, 5, 6];
const ONE_OF_EACH: &[i64] = &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const HAND: &[i64] = &[2, 2, 4, 4, 6, 6, 8, 8, 10, 10];

pub const CLAIMS: &[Claim] = &[
    Claim {
        id: "worked-examples",
        statement: "The standard die ties itself and (0,2,3,4,5,7), and loses to (2,3,4,5,7) and \
                    (-4,3,4,5,6,7)",
        test: Test::Examples(|play| {
            vec![
                game(play, STANDARD, ties, STANDARD),
                game(play, STANDARD, ties, &[0, 2, 3, 4, 5, 7]),
                game(play, STANDARD, loses, &[2, 3, 4, 5, 7]),
                game(play, STANDARD, loses, &[-4, 3, 4, 5, 6, 7]),
            ]
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "not-transitive",
        statement: "(1,2,3,4,5,6) loses to (0,3,3,4,5,6), that to (1,1,4,4,4,7), \
                    and that to the first",
        test: Test::Examples(|play| {
            let ring = [STANDARD, &[0, 3, 3, 4, 5, 6], &[1, 1, 4, 4, 4, 7]];
            let pairs = ring.into_iter().circular_tuple_windows();
            pairs.map(|(die, next)| game(play, die, loses, next)).collect()
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "ties-not-transitive",
        statement: "(1,2,3,4,5,6) ties (1,1,3,4,6,6), which ties (0,1,4,4,6,6), \
                    which beats the first",
        test: Test::Examples(|play| {
            let (second, third) = (&[1, 1, 3, 4, 6, 6], &[0, 1, 4, 4, 6, 6]);
            vec![
                game(play, STANDARD, ties, second),
                game(play, second, ties, third),
                game(play, STANDARD, loses, third),
            ]
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "coins",
        statement: "No ten coins worth 1 to 10 with sum 55 beat one of each",
        test: Test::Examples(|play| {
            let against = |coins: Die| game(play, ONE_OF_EACH, does_not_lose, coins.faces());
            ten_of(55, 1, 10).map(against).collect()
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "cards",
        statement: "No hand of ten cards (2 to 14, at most four of a value, sum 60) beats \
                    (2,2,4,4,6,6,8,8,10,10)",
        test: Test::Examples(|play| against_every_hand(play, does_not_lose)),
        ..OF_THE_PAPER
    },
    Claim {
        id: "cards-collective",
        statement: "The hand (2,2,4,4,6,6,8,8,10,10) lies in [10,50]",
        expected: Expected::Refuted(Correction::Remark(
            "it lies in [10,60], as the problem itself says",
        )),
        test: Test::Examples(|_| {
            let (faces, sum) = (HAND.len(), HAND.iter().sum::<i64>());
            let counterexample = || format!("{} lies in [{faces},{sum}]", bracketed(HAND));
            vec![Case::of((faces, sum) == (10, 50), counterexample)]
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "cards-half",
        statement: "The hand (2,2,4,4,6,6,8,8,10,10) wins at least half of the rounds against \
                    every hand",
        expected: Expected::Refuted(Correction::Claim("cards-half-corrected")),
        test: Test::Examples(|play| {
            against_every_hand(play, |it| 2 * it.wins >= it.wins + it.ties + it.losses)
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "cards-half-corrected",
        statement: "The hand (2,2,4,4,6,6,8,8,10,10) wins at least half of the rounds \
                    that are not tied",
        test: Test::Examples(|play| {
            against_every_hand(play, |outcome| 2 * outcome.wins >= outcome.wins + outcome.losses)
        }),
        ..OF_THE_PAPER
    },
];

fn ties(outcome: Outcome) -> bool {
    outcome.score() == 0
}

fn loses(outcome: Outcome) -> bool {
    outcome.score() < 0
}

fn does_not_lose(outcome: Outcome) -> bool {
    !loses(outcome)
}

fn game(play: Play, first: &[i64], as_claimed: fn(Outcome) -> bool, second: &[i64]) -> Case {
    let outcome @ Outcome { wins, ties, losses } = play(first, second);
    Case::of(as_claimed(outcome), || {
        let [first, second] = [first, second].map(bracketed);
        format!("{first} wins {wins}, ties {ties} and loses {losses} against {second}")
    })
}

/// Lists the dice of ten faces with this sum and these bounds.
fn ten_of(sum: i64, min_face: i64, max_face: i64) -> impl Iterator<Item = Die> {
    let bounds = Bounds { min_face, max_face: Some(max_face) };
    Collective::new(10, sum, bounds).expect("not empty").dice()
}

fn against_every_hand(play: Play, as_claimed: fn(Outcome) -> bool) -> Vec<Case> {
    // A deck has only four cards of each value.
    let hands = ten_of(60, 2, 14).filter(|it| it.faces().windows(5).all(|five| five[0] != five[4]));
    hands.map(|hand| game(play, HAND, as_claimed, hand.faces())).collect()
}
