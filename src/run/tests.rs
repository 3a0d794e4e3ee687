//! Faults planted in each step of a sweep, and what notices them.

use std::time::Duration;

use tempfile::TempDir;

use super::listing::add_up;
use super::plan::Piece;
use super::solver::Methods;
use super::*;
use crate::base::{Error, Result, Silent};
use crate::claims::PUBLISHED;
use crate::cli::status::Status;
use crate::conjecture::UserClaims;
use crate::dice::Count::Is;
use crate::dice::{Collective, Die, Walk};
use crate::input::Selection;
use crate::solve::ilp::Proposal;
use crate::solve::tuned::{Answers, Tuned, Want};
use crate::store::{AdvantageRow, Ilp, IlpCounts, Row, Rows, Subtotal, SweepQuestion};
use crate::verify::Depth;

type Solve = fn(&mut Walk, usize, Want) -> Answers;
type Propose = fn(&Collective, &Die) -> Proposal;

const NO_ILP: Ilp = Ilp::Sample(0);

fn run(methods: Methods, rows: Rows, ilp: Ilp) -> (TempDir, Result<Finished>) {
    run_on(Selection::new("3..4", "0..natural", "0", None), methods, rows, ilp)
}

fn run_on(
    selection: Selection,
    methods: Methods,
    rows: Rows,
    ilp: Ilp,
) -> (TempDir, Result<Finished>) {
    let plan = Plan::new(SweepQuestion { selection, rows, ilp, compress: false, shard: None });
    let sweep = Sweep { plan: plan.unwrap(), claims: UserClaims::default(), methods };
    let folder = tempfile::tempdir().unwrap();
    let finished = sweep.run(folder.path(), false, Duration::MAX, &Silent);
    (folder, finished)
}

/// Gives the exit status, and what the user is told.
fn sweep(methods: Methods, rows: Rows, ilp: Ilp) -> (u8, String) {
    match run(methods, rows, ilp) {
        (_, Ok(finished)) => {
            let status = Status::of_sweep(&finished).code();
            let rulings = finished.summary.unwrap().rulings.into_iter();
            let unexpected = rulings.filter(|ruling| ruling.is_unexpected());
            (status, unexpected.filter_map(|ruling| ruling.finding.counterexample).collect())
        }
        (folder, Err(error)) => {
            assert!(matches!(error, Error::WrongAnswer(_)), "{error}");
            assert!(!folder.path().join(AdvantageRow::FILE).exists());
            (Status::of_error(&error).code(), error.to_string())
        }
    }
}

/// Gives the true answers, but for the die of this rank in [3,6].
fn planted<const RANK: usize, const ADVANTAGE: u32>(
    walk: &mut Walk,
    count: usize,
    want: Want,
) -> Answers {
    let mut answers = Tuned::detect().solve(walk, count, want);
    if (walk.frame().faces, walk.frame().sum) == (3, 6) {
        answers.advantages[RANK] = ADVANTAGE;
    }
    answers
}

fn is_four_ten(collective: &Collective) -> bool {
    (collective.faces(), collective.sum()) == (4, 10)
}

#[test]
fn without_a_fault_the_sweep_passes() {
    assert_eq!(sweep(Methods::default(), Rows::All, Ilp::All), (0, String::new()));
}

#[test]
fn a_wrong_answer_exits_4_and_names_the_die() {
    let faults: [(Solve, _, _, _); 5] = [
        (planted::<1, 2>, Rows::All, NO_ILP, "[0 1 5]"), // The counter is scored again.
        (planted::<1, 2>, Rows::Unbeatable, Ilp::All, "[0 1 5]"), // The ILP differs.
        (planted::<6, 0>, Rows::Unbeatable, NO_ILP, "[2 2 2]"), // It is not unbeatable.
        (planted::<2, 1>, Rows::Unbeatable, NO_ILP, "[0 2 4]"), // It is unbeatable.
        (planted::<3, 99>, Rows::Unbeatable, NO_ILP, "[0 3 3]"), // No score is that high.
    ];
    for (solve, rows, ilp, die) in faults {
        let (status, told) = sweep(Methods { solve, ..Methods::default() }, rows, ilp);
        assert!(status == 4 && told.contains(die), "{status}: {told}");
    }
}

#[test]
fn a_wrong_classification_exits_1_and_names_the_die() {
    let planted = PUBLISHED.with(&[Is(0), Is(0), Is(3)]);
    for (classification, complaint) in [
        (PUBLISHED.without(2), "[0 2 2] in [3,4] is unbeatable but in no family"),
        (planted, "[2 2 2] in [3,6] is in a family but can be beaten"),
    ] {
        let outcome = sweep(Methods { classification, ..Methods::default() }, Rows::All, Ilp::All);
        assert_eq!(outcome, (1, complaint.into()));
    }
}

#[test]
fn a_time_out_or_a_wrong_answer_of_the_ilp_is_counted_and_matters_only_under_ilp_all() {
    fn but_for(collective: &Collective, die: &Die, planted: Proposal) -> Proposal {
        let is_first = collective.dice().next().as_ref() == Some(die);
        if is_four_ten(collective) && is_first {
            planted
        } else {
            (Methods::default().ilp)(collective, die)
        }
    }
    let faults: [(Propose, _); 4] = [
        (|all, die| but_for(all, die, Proposal::Undecided), (1, 0)),
        (|all, die| but_for(all, die, Proposal::Invalid), (0, 1)),
        // The die itself scores too little.
        (|all, die| but_for(all, die, Proposal::Counter(die.clone())), (0, 1)),
        // This scores the true advantage, but is not of the collective.
        (|all, die| but_for(all, die, Proposal::Counter(Die::new([1; 4]).unwrap())), (0, 1)),
    ];
    let (sound, _) = run(Methods::default(), Rows::All, NO_ILP);
    let checksums = |folder: &TempDir| std::fs::read(folder.path().join("SHA256SUMS")).unwrap();
    for (fault, (undecided, wrong)) in faults {
        for (ilp, status) in [(Ilp::All, 3), (Ilp::Sample(9999), 0)] {
            let (folder, finished) =
                run(Methods { ilp: fault, ..Methods::default() }, Rows::All, ilp);
            let finished = finished.unwrap();
            let solved = finished.plan.total() as u64 - 1;
            assert_eq!(finished.manifest.ilp, IlpCounts { solved, undecided, wrong });
            assert_eq!(Status::of_sweep(&finished).code(), status);
            assert_eq!(checksums(&folder), checksums(&sound));
        }
    }
}

/// Requires that a sweep with these methods passes, and that `check` then rejects this file.
fn assert_only_check_notices(methods: Methods, rows: Rows, file: &str) {
    let (folder, finished) =
        run_on(Selection::new("4,10", "natural", "0", None), methods, rows, NO_ILP);
    assert_eq!(Status::of_sweep(&finished.unwrap()), Status::Done);
    match check(folder.path(), &UserClaims::default(), Depth::Recompute, &Silent) {
        Err(Error::Damaged { path, .. }) => assert!(path.ends_with(file), "{path:?}"),
        _ => panic!("the fault was not noticed"),
    }
}

#[test]
fn check_catches_a_lister_that_skips_one_die_and_repeats_another() {
    // Each block but the first of a collective starts one die early.
    let list = |piece: &Piece| {
        let frame = piece.collective.frame();
        Walk::at(frame, Walk::rank_of(frame, &piece.walk().die()).saturating_sub(1))
    };
    let methods = Methods { list, ..Methods::default() };
    assert_only_check_notices(methods, Rows::All, "dice.csv");
    assert_only_check_notices(methods, Rows::Unbeatable, "advantages.csv");
}

#[test]
fn check_catches_an_adding_up_that_moves_one_die_to_another_advantage() {
    let add_up = |collective: &Collective, advantages: &[u32]| -> Subtotal {
        let mut subtotal = add_up(collective, advantages);
        if is_four_ten(collective) {
            *subtotal.histogram.get_mut(&2).unwrap() -= 1;
            *subtotal.histogram.get_mut(&4).unwrap() += 1;
        }
        subtotal
    };
    for rows in [Rows::All, Rows::Unbeatable] {
        assert_only_check_notices(Methods { add_up, ..Methods::default() }, rows, "advantages.csv");
    }
}

#[test]
fn an_adding_up_that_loses_a_die_exits_4() {
    let add_up = |collective: &Collective, advantages: &[u32]| {
        add_up(collective, &advantages[usize::from(is_four_ten(collective))..])
    };
    let (status, told) = sweep(Methods { add_up, ..Methods::default() }, Rows::Unbeatable, NO_ILP);
    assert!(status == 4 && told.contains("[4,10] add up to 22 dice"), "{told}");
}
