//! What changing a die gains against the original.

use itertools::Itertools;

use super::{Case, Claim, Correction, DieFacts, Expected, OF_THE_PAPER, OUR_OWN, RealFacts, Test};
use crate::dice::bracketed;

pub const CLAIMS: &[Claim] = &[
    Claim {
        id: "greater-sum",
        statement: "Raising any face by one beats the original",
        test: Test::Die(|facts| {
            let mut raised = (0..facts.faces().len()).map(|place| facts.shifted(place, 1));
            Case::unless(raised.find_map(|raised| facts.counterexample(&raised, |score| score > 0)))
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "fewer-faces",
        statement: "For min_face 0 and a positive sum, adding the lowest face to the highest beats \
                    the original",
        test: Test::Die(|facts| {
            Case::when(facts.collective.bounds().min_face == 0 && facts.die.sum() > 0, || {
                let merged = facts.shifted(facts.faces().len() - 1, facts.faces()[0]);
                Case::unless(facts.counterexample(&merged[1..], |score| score > 0))
            })
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "no-lower-bound",
        statement: "Without a lower bound, raising all other faces by one at the lowest one's cost \
                    beats the original",
        expected: Expected::Refuted(Correction::Claim("no-lower-bound-corrected")),
        test: Test::Die(raising_the_others_wins),
        ..OF_THE_PAPER
    },
    Claim {
        id: "no-lower-bound-corrected",
        statement: "Without a lower bound and with three or more faces, raising all other faces by \
                    one at the lowest one's cost beats the original",
        test: Test::Die(|facts| {
            Case::when(facts.faces().len() >= 3, || raising_the_others_wins(facts))
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "shift-gain",
        statement: "With c(k) faces of value k, raising k to k+1 scores c(k)+c(k+1), and lowering \
                    k to k-1 scores -c(k)-c(k-1)",
        test: Test::Die(|facts| {
            let mut shifts = facts.faces().iter().enumerate().cartesian_product([1, -1]);
            Case::unless(shifts.find_map(|((place, &k), by)| {
                let gain = by * (facts.count(k) + facts.count(k + by));
                facts.counterexample(&facts.shifted(place, by), |score| score == gain)
            }))
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "shifts-add",
        statement: "The score of any die of the collective against the original is the sum of its \
                    shifts' scores",
        test: Test::Die(|facts| {
            let upwards = |from: i64, to: i64| {
                (from..to).map(|k| facts.count(k) + facts.count(k + 1)).sum::<i64>()
            };
            Case::unless(facts.collective.dice().find_map(|other| {
                let pairs = facts.faces().iter().zip(other.faces());
                let gains: i64 = pairs.map(|(&k, &l)| upwards(k, l) - upwards(l, k)).sum();
                facts.counterexample(other.faces(), |score| score == gains)
            }))
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "real-faces",
        source: "counterdice, on the paper's first open question",
        statement: "With real faces, a die with three or more faces is beatable unless all its \
                    faces are min_face",
        test: Test::Real(|RealFacts { faces, min_face, advantage }| {
            let holds = (*advantage == 0) == faces.iter().all(|face| face == min_face);
            let die = || format!("{} with min_face {min_face}", bracketed(faces));
            let counterexample = || format!("{} has advantage {advantage}", die());
            Case::when(faces.len() >= 3, || Case::of(holds, counterexample))
        }),
        ..OUR_OWN
    },
];

fn raising_the_others_wins(facts: &DieFacts) -> Case {
    let mut changed = facts.faces().iter().map(|face| face + 1).collect_vec();
    changed[0] -= changed.len() as i64;
    Case::unless(facts.counterexample(&changed, |score| score > 0))
}
