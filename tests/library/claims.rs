//! No claim can hold by being unable to fail.

use counterdice::internals::claims::capped::CappedClassification;
use counterdice::internals::claims::extremes::{large_sums, natural_least_advantage, spaced_sums};
use counterdice::internals::claims::facts::{
    CandyFacts, DaresFacts, DieFacts, LeastFacts, Play, RealFacts,
};
use counterdice::internals::claims::{
    CAPPED, Case, Claim, Correction, Expected, Judge, PROVED, PUBLISHED, Test, all, find,
};
use counterdice::internals::games::dares::Dares;
use counterdice::{Bounds, Collective, Die, Outcome};
use itertools::{Itertools, iproduct};
use num_rational::Rational64;

use crate::support::{at_least, die, sequence};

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
        Test::Collective(_) | Test::Capped(_) => {
            // The first die is beatable, and stands in for the true list in each collective.
            let mut judge = Judge::new(PUBLISHED);
            for (sum, min_face, max_face) in
                [(21, 0, None), (21, 1, None), (40, 1, None), (21, 1, Some(7))]
            {
                let collective = Collective::new(6, sum, Bounds { min_face, max_face }).unwrap();
                let first = collective.dice().take(1).map(|die| sequence(&die, min_face));
                judge.collective(collective, Some(330), first);
            }
            let ruling =
                judge.rulings("").into_iter().find(|ruling| ruling.id == claim.id).unwrap();
            vec![Case::unless(ruling.finding.counterexample)]
        }
        Test::Least(test) => {
            let collectives = [210, 4000].map(|sum| Collective::new(20, sum, Bounds::default()));
            collectives.map(|it| test(&LeastFacts { collective: it.unwrap(), least: 7 })).into()
        }
        Test::Greatest(test) => vec![test(Collective::new(6, 21, Bounds::default()).unwrap(), 25)],
        Test::Champions(test) => {
            let collective = Collective::new(3, 6, Bounds::default()).unwrap();
            let [level, other] = [[2, 2, 2], [1, 2, 3]].map(|faces| Die::new(faces).unwrap());
            assert_ne!(test(collective, &[level, other.clone()]), Case::Holds);
            vec![test(collective, &[other])]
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
        let collective = Collective::new(faces, sum, at_least(1)).unwrap();
        let unbeatable = collective
            .dice()
            .filter(|die| collective.dice().all(|other| other.against(die).score() <= 0));
        let mut judge = Judge::new(PUBLISHED);
        judge.collective(collective, None, unbeatable.map(|die| sequence(&die, 1)));
        let refuted = judge
            .rulings("")
            .into_iter()
            .filter_map(|it| Some((it.id, it.finding.counterexample?)));
        let (id, counterexample) = refuted.exactly_one().ok().unwrap();
        assert!(id == "collectives-1" && counterexample.contains(complaint), "{counterexample}");
    }
}

/// Gives the counterexamples to `capped-complete` and `capped-sound` that brute force finds.
fn capped_counterexamples(capped: CappedClassification) -> Vec<Option<String>> {
    let mut judge = Judge::new(PUBLISHED);
    judge.capped = capped;
    for (faces, sum, max_face) in iproduct!(2..=7, -7..=35, -1..=5) {
        let bounds = Bounds { min_face: -1, max_face: Some(max_face) };
        let Ok(collective) = Collective::new(faces, sum, bounds) else { continue };
        let dice = collective.dice().collect_vec();
        let is_unbeatable = |die: &&Die| dice.iter().all(|other| other.against(die).score() <= 0);
        let found = dice.iter().filter(is_unbeatable).map(|die| sequence(die, -1));
        judge.collective(collective, None, found);
    }
    judge.rulings("").into_iter().map(|ruling| ruling.finding.counterexample).collect()
}

fn without<T: Copy>(all: &[T], place: usize) -> &'static [T] {
    [&all[..place], &all[place + 1..]].concat().leak()
}

#[test]
fn the_capped_theorem_agrees_with_brute_force() {
    assert_eq!(capped_counterexamples(CAPPED), [None, None]);
}

#[test]
fn without_any_one_family_the_capped_theorem_is_not_complete() {
    for place in 0..CAPPED.families.len() {
        let families = without(CAPPED.families, place);
        let found = capped_counterexamples(CappedClassification { families, ..CAPPED });
        assert!(matches!(found[..], [Some(_), None]), "{place}: {found:?}");
    }
}

#[test]
fn without_either_exception_the_capped_theorem_is_not_sound() {
    for (place, die) in [(0, "[-1 1 1 4 4 4]"), (1, "[-1 2 5]")] {
        let exceptions = without(CAPPED.exceptions, place);
        let found = capped_counterexamples(CappedClassification { exceptions, ..CAPPED });
        assert!(matches!(&found[..], [None, Some(text)] if text.starts_with(die)), "{found:?}");
    }
}

#[test]
fn members_under_a_huge_cap_are_listed_at_once() {
    let cap = 10_i64.pow(17);
    let bounds = Bounds { min_face: 0, max_face: Some(cap) };
    let collective = Collective::new(4, 4 * cap - 6, bounds).unwrap();
    let members = CAPPED.members(PUBLISHED, collective, cap).map(|it| it.to_die(0).unwrap());
    assert_eq!(members.collect_vec(), [die(&[cap - 6, cap, cap, cap])]);
}

#[test]
fn each_theorem_is_checked_and_covers_a_claim_that_holds() {
    let checked = std::fs::read_to_string("proofs/Check.v").unwrap();
    for (id, theorem) in PROVED {
        assert!(find(id).is_some_and(|claim| claim.expected == Expected::Holds), "{id}");
        assert!(checked.contains(&format!(".{theorem}_holds")), "{theorem}");
    }
}

#[test]
fn each_claim_fails_one_off_either_side_and_only_within_its_range() {
    let verdicts = |test: fn(&LeastFacts) -> Case, faces, sum, least: i64| {
        let collective = Collective::new(faces, sum, Bounds::default()).unwrap();
        [least - 1, least, least + 1].map(|least| match test(&LeastFacts { collective, least }) {
            Case::Outside => None,
            case => Some(case == Case::Holds),
        })
    };
    let (exact, lower_bound) = ([false, true, false].map(Some), [false, true, true].map(Some));
    assert_eq!(verdicts(natural_least_advantage, 20, 210, 8), exact);
    assert_eq!(verdicts(natural_least_advantage, 65, 2145, 29), exact);
    assert_eq!(verdicts(natural_least_advantage, 18, 171, 7), lower_bound);
    assert_eq!(verdicts(natural_least_advantage, 63, 2016, 28), lower_bound);
    assert_eq!(verdicts(natural_least_advantage, 20, 211, 8), [None; 3]);
    assert_eq!(verdicts(large_sums, 5, 56, 3), exact);
    assert_eq!(verdicts(large_sums, 5, 55, 3), [None; 3]);
    assert_eq!(verdicts(spaced_sums, 7, 77, 2), exact);
    assert_eq!(verdicts(spaced_sums, 7, 78, 2), lower_bound);
    assert_eq!(verdicts(spaced_sums, 7, 48, 0), [None; 3]);
}
