//! The checker's parts against brute force, and each of its faults on a planted one.

use itertools::Itertools;
use proptest::prelude::*;

use super::boxes::{Counted, settle};
use super::fault::Fault;
use super::listing::{Heights, Lister, count};
use super::recompute::check_row;
use super::{check_verdicts, textbook};
use crate::claims::{self, Claim, Finding, Ruling, Verdict};
use crate::dice::testing::{
    brute_force, die, listable_collective, member_of, seeded, small_collective,
};
use crate::dice::{Bounds, Collective, DiceBox, Die, Histogram, Outcome};
use crate::store::{ClaimRow, DiceRow, Manifest, Question};

/// Gives the histogram and the unbeatable dice, by solving each die.
pub(crate) fn by_listing(collective: &Collective) -> (Histogram, Vec<Die>) {
    let (mut histogram, mut unbeatable) = (Histogram::new(), Vec::new());
    for die in collective.dice() {
        let advantage = textbook::solve(collective, &die).0;
        *histogram.entry(advantage as u32).or_default() += 1;
        if advantage == 0 {
            unbeatable.push(die);
        }
    }
    (histogram, unbeatable)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_textbook_equals_brute_force((collective, die) in member_of(listable_collective())) {
        prop_assert_eq!(textbook::solve(&collective, &die), brute_force(&collective, &die));
    }

    #[test]
    fn the_count_by_boxes_equals_the_textbook_on_every_die(collective in listable_collective()) {
        let limits = Heights::of(&collective);
        let (mut open, mut counted) = (vec![DiceBox::whole(limits.faces, limits.cap)], Counted::default());
        while let Some(next) = open.pop() {
            open.extend(settle(limits, next, &mut counted));
        }
        counted.unbeatable.sort();
        prop_assert_eq!((counted.histogram, counted.unbeatable), by_listing(&collective));
    }

    #[test]
    fn the_lister_and_the_count_equal_brute_force(collective in small_collective(5, 14)) {
        let lowest = collective.bounds().min_face;
        let all = (lowest..=lowest + collective.spare()).combinations_with_replacement(collective.faces());
        let expected = all.map(|faces| Die::new(faces).unwrap()).filter(|die| collective.contains(die));
        let (mut lister, mut listed) = (Lister::new(&collective), Vec::new());
        while !lister.has_ended() {
            listed.push(lister.die());
            lister.advance();
        }
        prop_assert_eq!(count(&collective)?, listed.len() as u128);
        prop_assert_eq!(listed, expected.collect_vec());
    }
}

#[test]
fn each_wrong_row_gets_its_own_fault() {
    let collective = Collective::new(6, 21, Bounds::default()).unwrap();
    let standard = die(&[1, 2, 3, 4, 5, 6]);
    let row = |counter: &[i64]| DiceRow::new(collective, standard.clone(), die(counter));
    let due = || row(&[0, 0, 3, 6, 6, 6]);
    let fault = |found| check_row(found, &due()).unwrap_err();

    assert_eq!(check_row(due(), &due()), Ok(()));
    assert!(matches!(fault(DiceRow { die: due().counter, ..due() }), Fault::WrongDie { .. }));
    assert!(matches!(fault(row(&[0, 0, 3, 6, 6, 7])), Fault::ForeignCounter { .. }));
    assert!(matches!(fault(DiceRow { advantage: 3, ..due() }), Fault::WrongScore { score: 2, .. }));
    let outcome = Outcome { wins: 18, ties: 2, losses: 16 };
    assert_eq!(fault(DiceRow { outcome, ..due() }), Fault::WrongOutcome(due().outcome));
    assert!(matches!(fault(row(standard.faces())), Fault::NotOptimal { advantage: 2, .. }));
    assert!(matches!(fault(row(&[0, 0, 4, 5, 6, 6])), Fault::NotFirst { .. }));
}

#[test]
fn a_new_built_in_claim_breaks_neither_an_old_run_nor_a_users_claim_of_its_id() {
    let new = Claim { id: "new", since: 2, ..*claims::find("six-21").unwrap() };
    let built_in = Ruling::new(&new, "", Finding { cases: 1, counterexample: None });
    let users = Ruling { expected: Verdict::Refuted, source: "user".into(), ..built_in.clone() };
    let check = |format, rows: &str, users: &[Ruling]| {
        let folder = tempfile::tempdir().unwrap();
        let table = format!("{}\n{rows}", ClaimRow::COLUMNS.join(","));
        std::fs::write(folder.path().join(ClaimRow::FILE), table).unwrap();
        let mut manifest = Manifest::new(Question::Prove);
        (manifest.format, manifest.edition) = (format, format);
        manifest.claims = rows.lines().map(|_| "new".into()).collect();
        let (known, built_in) = ([&new].into_iter(), vec![built_in.clone()]);
        let rulings = check_verdicts(folder.path(), &manifest, known, built_in, users.to_vec());
        Some(rulings.ok()?.into_iter().map(|ruling| ruling.expected).collect_vec())
    };
    assert_eq!(check(1, "", &[]), Some(vec![Verdict::Holds]));
    assert_eq!(check(2, "", &[]), None);
    let users = [users];
    for format in [1, 2] {
        assert_eq!(
            check(format, "new,refuted,holds,1,,,user,", &users),
            Some(vec![Verdict::Holds, Verdict::Refuted])
        );
        assert_eq!(check(format, "", &users), None);
    }
    assert_eq!(check(3, "new,refuted,holds,1,,,user,", &users), None);
}
