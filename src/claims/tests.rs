//! No claim can hold by being unable to fail.

use num_rational::Rational64;

use super::*;
use crate::dice::{Bounds, Collective, Count, Family, Outcome, Sequence, Shape};
use crate::games::dares::Dares;

/// The cases that a claim makes of facts that are all false.
fn on_planted_facts(claim: &Claim) -> Vec<Case> {
    let always_loses: Play =
        |first, second| Outcome { wins: 0, ties: 0, losses: (first.len() * second.len()) as i64 };
    let always_wins: Play =
        |first, second| Outcome { wins: (first.len() * second.len()) as i64, ties: 0, losses: 0 };
    match claim.test {
        Test::Examples(test) => [always_loses, always_wins].into_iter().flat_map(test).collect(),
        Test::Die(test) => {
            let collective = Collective::new(3, 6, Bounds::default()).unwrap();
            collective
                .dice()
                .map(|die| test(&DieFacts { collective, die: &die, play: always_loses }))
                .collect()
        }
        Test::Collective(_) => {
            // The first die is beatable, and stands in for the true list in each collective.
            let mut judge = Judge::new(PUBLISHED);
            for (sum, min_face) in [(21, 0), (21, 1), (40, 1)] {
                let collective = Collective::new(6, sum, Bounds::at_least(min_face)).unwrap();
                let first = collective.dice().take(1).map(|die| Sequence::of(&die, min_face));
                judge.collective(collective, Some(330), first);
            }
            let ruling =
                judge.rulings("").into_iter().find(|ruling| ruling.id == claim.id).unwrap();
            vec![Case::unless(ruling.finding.counterexample)]
        }
        Test::Real(test) => {
            let faces = [0, 1, 2].map(Rational64::from).to_vec();
            vec![test(&RealFacts { faces, min_face: 0.into(), advantage: 0 })]
        }
        Test::Dares(test) => {
            let planted = |(players, step, safe)| {
                let mut facts = DaresFacts::of(Dares { target: 21, players, step });
                facts.safe.fill(safe);
                facts.can_force_t.fill(true);
                test(&facts)
            };
            [(2, 3, false), (3, 3, true)].map(planted).into()
        }
        Test::Candy(test) => {
            [2, 4, 7].map(|c| test(&CandyFacts { n: 3, c, periods: [(5, 1)].into() })).into()
        }
    }
}

#[test]
fn every_claim_expected_to_hold_is_refuted_by_a_planted_false_fact() {
    for claim in all().filter(|claim| claim.expected == Expected::Holds) {
        let refuted = on_planted_facts(claim).iter().any(|case| matches!(case, Case::Fails(_)));
        assert!(refuted, "{} survived", claim.id);
    }
}

#[test]
fn ids_are_unique_and_every_correction_is_a_claim_that_holds() {
    assert!(all().map(|claim| claim.id).all_unique());
    for claim in all() {
        if let Expected::Refuted(Correction::Claim(id)) = claim.expected {
            assert!(
                find(id).is_some_and(|correction| correction.expected == Expected::Holds),
                "{id}"
            );
        }
    }
}

#[test]
fn the_misprinted_formula_lists_too_much_and_too_little() {
    for (faces, sum, complaint) in
        [(5, 12, "is listed but"), (3, 48, "is listed but"), (5, 15, "is not listed")]
    {
        let collective = Collective::new(faces, sum, Bounds::at_least(1)).unwrap();
        let unbeatable = collective
            .dice()
            .filter(|die| collective.dice().all(|other| other.against(die).score() <= 0));
        let mut judge = Judge::new(PUBLISHED);
        judge.collective(collective, None, unbeatable.map(|die| Sequence::of(&die, 1)));
        let refuted = judge
            .rulings("")
            .into_iter()
            .filter_map(|it| Some((it.id, it.finding.counterexample?)));
        let (id, counterexample) = refuted.exactly_one().ok().unwrap();
        assert!(id == "collectives-1" && counterexample.contains(complaint), "{counterexample}");
    }
}

/// These make false classifications, to see that the checks notice.
impl Classification {
    pub fn without(self, index: usize) -> Self {
        Self([&self.0[..index], &self.0[index + 1..]].concat().leak())
    }

    pub fn with(self, counts: &'static [Count]) -> Self {
        Self([self.0, &[Family { name: "planted", shape: Shape::Counts(counts) }]].concat().leak())
    }
}
