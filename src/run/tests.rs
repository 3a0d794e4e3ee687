//! Faults planted in each step of a sweep, and what notices them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::base::{Error, Result, Silent};
use crate::claims::PUBLISHED;
use crate::cli::status::Status;
use crate::conjecture::UserClaims;
use crate::dice::Count::Is;
use crate::dice::{Collective, Die, Frame, Walk};
use crate::input::Selection;
use crate::run::plan::numbering::Piece;
use crate::run::work::listing::add_up;
use crate::run::work::worker::Methods;
use crate::solve::boxes::Boxes;
use crate::solve::ilp::Proposal;
use crate::solve::tuned::{Answers, Tuned, Want};
use crate::store::{AdvantageRow, Ilp, IlpCounts, Method, Row, Rows, Subtotal, SweepQuestion};
use crate::verify::Depth;

type Solve = fn(&mut Walk, usize, Want) -> Answers;
type Propose = fn(&Collective, &Die) -> Proposal;

const NO_ILP: Ilp = Ilp::Sample(0);

fn run(methods: Methods, rows: Rows, ilp: Ilp) -> (TempDir, Result<Finished>) {
    run_on(Selection::new("3..4", "0..natural", "0", None), Method::List, methods, rows, ilp)
}

fn run_on(
    selection: Selection,
    method: Method,
    methods: Methods,
    rows: Rows,
    ilp: Ilp,
) -> (TempDir, Result<Finished>) {
    let plan = Plan::new(SweepQuestion { selection, rows, ilp, compress: false, shard: None });
    let mut sweep = Sweep::new(plan.unwrap(), UserClaims::default(), method).unwrap();
    sweep.methods = methods;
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
        run_on(Selection::new("4,10", "natural", "0", None), Method::List, methods, rows, NO_ILP);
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

/// Counts [9,45] by boxes with a fault, and gives what the user is told on exit 4.
fn count_with(boxes: fn(Frame) -> Boxes, ilp: Ilp) -> String {
    let (selection, methods) =
        (Selection::new("9", "45", "0", None), Methods { boxes, ..Methods::default() });
    let error = run_on(selection, Method::Boxes, methods, Rows::Unbeatable, ilp).1.err().unwrap();
    assert_eq!(Status::of_error(&error).code(), 4);
    error.to_string()
}

fn planting(frame: Frame, planted: fn(u32, &mut Vec<u16>) -> u32) -> Boxes {
    let mut boxes = Boxes::new(frame);
    boxes.planted = planted;
    boxes
}

#[test]
fn a_box_with_a_wrong_advantage_exits_4() {
    // Some of the ILP's sampled dice have this advantage.
    let told = count_with(
        |frame| planting(frame, |it, _| if it == 27 { 28 } else { it }),
        Ilp::Sample(200),
    );
    assert!(told.contains("the advantage 28") && told.contains("with 27"), "{told}");
    // Without the ILP, the textbook solver still sees every unbeatable die, and some witnesses.
    let told = count_with(|frame| planting(frame, |it, _| if it == 3 { 0 } else { it }), NO_ILP);
    assert!(told.contains("the advantage 0") && told.contains("with 3"), "{told}");
    let told = count_with(|frame| planting(frame, |advantage, _| advantage + 1), NO_ILP);
    assert!(told.contains("the sweep gives"), "{told}");
}

#[test]
fn a_lost_box_and_a_repeated_one_exit_4() {
    const BOX: usize = 2 * 9;
    fn lose(advantage: u32, stack: &mut Vec<u16>) -> u32 {
        if advantage == 5 {
            stack.truncate(stack.len().saturating_sub(BOX));
        }
        advantage
    }
    fn repeat(advantage: u32, stack: &mut Vec<u16>) -> u32 {
        static IS_DONE: AtomicBool = AtomicBool::new(false);
        if advantage == 5 && !stack.is_empty() && !IS_DONE.swap(true, Relaxed) {
            stack.extend_from_within(stack.len() - BOX..);
        }
        advantage
    }
    for told in
        [count_with(|it| planting(it, lose), NO_ILP), count_with(|it| planting(it, repeat), NO_ILP)]
    {
        assert!(told.contains("the counts of [9,45] add up to"), "{told}");
    }
}

#[test]
fn no_reused_die_is_solved() {
    fn require_new(faces: usize) {
        assert_eq!(faces, 5, "a reused die was solved");
    }
    let methods = Methods {
        solve: |walk, count, want| {
            require_new(walk.frame().faces);
            Tuned::detect().solve(walk, count, want)
        },
        boxes: |frame| {
            require_new(frame.faces);
            Boxes::new(frame)
        },
        ilp: |collective, die| {
            require_new(collective.faces());
            (Methods::default().ilp)(collective, die)
        },
        ..Methods::default()
    };
    let (source, _) = run(Methods::default(), Rows::All, NO_ILP);
    for (rows, method) in [
        (Rows::All, Method::List),
        (Rows::Unbeatable, Method::List),
        (Rows::Unbeatable, Method::Boxes),
    ] {
        let selection = Selection::new("3..5", "0..natural", "0", None);
        let ilp = Ilp::Sample(50);
        let plan = Plan::new(SweepQuestion { selection, rows, ilp, compress: false, shard: None });
        let mut sweep = Sweep::new(plan.unwrap(), UserClaims::default(), method).unwrap();
        sweep.methods = methods;
        let out = tempfile::tempdir().unwrap();
        sweep.open_sources(&[source.path().to_owned()], out.path(), &Silent).unwrap();
        let finished = sweep.run(out.path(), false, Duration::MAX, &Silent).unwrap();
        assert_eq!(finished.manifest.reused[0].collectives, 18);
    }
}
