//! Faults planted in each step of a sweep, and what notices them.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use counterdice::internals::Status;
use counterdice::internals::base::Silent;
use counterdice::internals::check::{Depth, Request, check};
use counterdice::internals::dice::Count::Is;
use counterdice::internals::dice::{DiceBox, Walk};
use counterdice::internals::input::Selection;
use counterdice::internals::run::plan::Piece;
use counterdice::internals::run::work::Steps;
use counterdice::internals::run::{Finished, Sweep, SweepRequest, classify};
use counterdice::internals::solve::boxes::{Boxes, Explored};
use counterdice::internals::solve::ilp::Proposal;
use counterdice::internals::solve::tuned::{Answers, Tuned, Want};
use counterdice::internals::store::{
    AdvantageRow, ClassifyQuestion, Ilp, IlpCounts, Manifest, Method, Row, Rows, SweepQuestion,
    UserClaims,
};
use counterdice::{Collective, Die, Error, Result};
use tempfile::TempDir;

use crate::support::{frame_of, with_family, without_family};

type Solve = fn(&mut Walk, usize, Want) -> Answers;
type Propose = fn(&Collective, &Die) -> Proposal;

const NO_ILP: Ilp = Ilp::Sample(0);

fn run(steps: Steps, rows: Rows, ilp: Ilp) -> (TempDir, Result<Finished>) {
    run_on(Selection::new("3..4", "0..natural", "0", None), Method::List, steps, rows, ilp)
}

fn run_on(
    selection: Selection,
    method: Method,
    steps: Steps,
    rows: Rows,
    ilp: Ilp,
) -> (TempDir, Result<Finished>) {
    run_reusing(selection, method, steps, (rows, ilp), Vec::new())
}

fn run_reusing(
    selection: Selection,
    method: Method,
    steps: Steps,
    (rows, ilp): (Rows, Ilp),
    reuse: Vec<PathBuf>,
) -> (TempDir, Result<Finished>) {
    let folder = tempfile::tempdir().unwrap();
    let question = SweepQuestion { selection, rows, ilp, compress: false, shard: None };
    let (claims, out) = (None, Some(folder.path().to_owned()));
    let request = SweepRequest { question, method, claims, out, reuse, fresh: false };
    let mut sweep = Sweep::prepare(request, &Silent).unwrap();
    sweep.steps = steps;
    (folder, sweep.run(Duration::MAX, &Silent))
}

/// Gives the exit status, and what the user is told.
fn sweep(steps: Steps, rows: Rows, ilp: Ilp) -> (u8, String) {
    match run(steps, rows, ilp) {
        (_, Ok(finished)) => {
            let status = Status::of_sweep(&finished).code();
            let rulings = finished.rulings.into_iter();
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
    assert_eq!(sweep(Steps::TRUE, Rows::All, Ilp::All), (0, String::new()));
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
        let (status, told) = sweep(Steps { solve, ..Steps::TRUE }, rows, ilp);
        assert!(status == 4 && told.contains(die), "{status}: {told}");
    }
}

#[test]
fn a_wrong_classification_exits_1_and_names_the_die() {
    let planted = with_family(&[Is(0), Is(0), Is(3)]);
    for (classification, complaint) in [
        (without_family(2), "[0 2 2] in [3,4] is unbeatable but in no family"),
        (planted, "[2 2 2] in [3,6] is in a family but can be beaten"),
    ] {
        let outcome = sweep(Steps { classification, ..Steps::TRUE }, Rows::All, Ilp::All);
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
            (Steps::TRUE.ilp)(collective, die)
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
    let (sound, _) = run(Steps::TRUE, Rows::All, NO_ILP);
    let checksums = |folder: &TempDir| std::fs::read(folder.path().join("SHA256SUMS")).unwrap();
    for (fault, (undecided, wrong)) in faults {
        for (ilp, status) in [(Ilp::All, 3), (Ilp::Sample(9999), 0)] {
            let (folder, finished) = run(Steps { ilp: fault, ..Steps::TRUE }, Rows::All, ilp);
            let finished = finished.unwrap();
            let solved = finished.plan.dice.total() as u64 - 1;
            assert_eq!(finished.manifest.ilp, IlpCounts { solved, undecided, wrong });
            assert_eq!(Status::of_sweep(&finished).code(), status);
            assert_eq!(checksums(&folder), checksums(&sound));
        }
    }
}

/// Requires that a sweep with these steps passes, and that `check` then rejects this file.
fn assert_only_check_notices(steps: Steps, rows: Rows, file: &str) {
    let (folder, finished) =
        run_on(Selection::new("4,10", "natural", "0", None), Method::List, steps, rows, NO_ILP);
    assert_eq!(Status::of_sweep(&finished.unwrap()), Status::Done);
    let manifest = Manifest::of_finished(folder.path()).unwrap();
    let none = UserClaims::default();
    let request = Request::whole((folder.path(), &manifest), &none, Depth::Recompute, &Silent);
    match check(&request) {
        Err(Error::Damaged { path, .. }) => assert!(path.ends_with(file), "{path:?}"),
        _ => panic!("the fault was not noticed"),
    }
}

#[test]
fn check_catches_a_lister_that_skips_one_die_and_repeats_another() {
    // Each block but the first of a collective starts one die early.
    let list = |piece: &Piece| {
        let frame = frame_of(&piece.collective);
        Walk::at(frame, Walk::rank_of(frame, &piece.walk().die()).saturating_sub(1))
    };
    let steps = Steps { list, ..Steps::TRUE };
    assert_only_check_notices(steps, Rows::All, "dice.csv");
    assert_only_check_notices(steps, Rows::Unbeatable, "advantages.csv");
}

#[test]
fn check_catches_an_adding_up_that_moves_one_die_to_another_advantage() {
    let add_up = |collective: &Collective, advantages: &[u32]| {
        let mut histogram = (Steps::TRUE.add_up)(collective, advantages);
        if is_four_ten(collective) {
            *histogram.get_mut(&2).unwrap() -= 1;
            *histogram.get_mut(&4).unwrap() += 1;
        }
        histogram
    };
    for rows in [Rows::All, Rows::Unbeatable] {
        assert_only_check_notices(Steps { add_up, ..Steps::TRUE }, rows, "advantages.csv");
    }
}

#[test]
fn an_adding_up_that_loses_a_die_exits_4() {
    let add_up = |collective: &Collective, advantages: &[u32]| {
        (Steps::TRUE.add_up)(collective, &advantages[usize::from(is_four_ten(collective))..])
    };
    let (status, told) = sweep(Steps { add_up, ..Steps::TRUE }, Rows::Unbeatable, NO_ILP);
    assert!(status == 4 && told.contains("[4,10] add up to 22 dice"), "{told}");
}

/// Counts [9,45] by boxes with a fault, and gives what the user is told on exit 4.
fn count_with(steps: Steps, ilp: Ilp) -> String {
    let selection = Selection::new("9", "45", "0", None);
    let error = run_on(selection, Method::Boxes, steps, Rows::Unbeatable, ilp).1.err().unwrap();
    assert_eq!(Status::of_error(&error).code(), 4);
    error.to_string()
}

/// Explores as little as it can, and then spoils the result by the `FAULT` of that number.
fn spoiled<const FAULT: usize>(
    boxes: &mut Boxes,
    start: &DiceBox,
    _: &dyn Fn() -> bool,
) -> Explored {
    static IS_REPEATED: AtomicBool = AtomicBool::new(false);
    let mut explored = boxes.explore(start, || true);
    match FAULT {
        0 => explored.unbeatable.extend(explored.witnesses.pop().map(|(die, _)| die)),
        1 => explored.witnesses.iter_mut().for_each(|(_, advantage)| *advantage += 1),
        2 => _ = explored.open.pop(),
        _ if !IS_REPEATED.swap(true, Relaxed) => explored.open.extend_from_within(..1),
        _ => {}
    }
    explored
}

#[test]
fn a_box_with_a_wrong_advantage_exits_4() {
    // Some of the ILP's sampled dice have this advantage.
    let steps = Steps {
        descend: |descent, die, must_stop| {
            descent.advantage_of(die, must_stop).map(|it| if it == 27 { 28 } else { it })
        },
        ..Steps::TRUE
    };
    let told = count_with(steps, Ilp::Sample(200));
    assert!(told.contains("the advantage 28") && told.contains("with 27"), "{told}");
    // Without the ILP, the textbook solver still sees every unbeatable die, and some witnesses.
    let told = count_with(Steps { explore: spoiled::<0>, ..Steps::TRUE }, NO_ILP);
    assert!(told.contains("the advantage 0"), "{told}");
    let told = count_with(Steps { explore: spoiled::<1>, ..Steps::TRUE }, NO_ILP);
    assert!(told.contains("the sweep gives"), "{told}");
}

#[test]
fn a_lost_box_and_a_repeated_one_exit_4() {
    for explore in [spoiled::<2>, spoiled::<3>] {
        let told = count_with(Steps { explore, ..Steps::TRUE }, NO_ILP);
        assert!(told.contains("the counts of [9,45] add up to"), "{told}");
    }
}

#[test]
fn no_reused_die_is_solved() {
    fn require_new(faces: usize) {
        assert_eq!(faces, 5, "a reused die was solved");
    }
    let steps = Steps {
        solve: |walk, count, want| {
            require_new(walk.frame().faces);
            Tuned::detect().solve(walk, count, want)
        },
        explore: |boxes, start, must_stop| {
            require_new(start.low.len());
            boxes.explore(start, must_stop)
        },
        ilp: |collective, die| {
            require_new(collective.faces());
            (Steps::TRUE.ilp)(collective, die)
        },
        ..Steps::TRUE
    };
    let (source, _) = run(Steps::TRUE, Rows::All, NO_ILP);
    for (rows, method) in [
        (Rows::All, Method::List),
        (Rows::Unbeatable, Method::List),
        (Rows::Unbeatable, Method::Boxes),
    ] {
        let selection = Selection::new("3..5", "0..natural", "0", None);
        let reuse = vec![source.path().to_owned()];
        let (_, finished) = run_reusing(selection, method, steps, (rows, Ilp::Sample(50)), reuse);
        assert_eq!(finished.unwrap().manifest.reused[0].collectives, 18);
    }
}

#[test]
fn a_wrong_classification_is_refuted() {
    for (classification, id) in [
        (without_family(3), "classification-complete"),
        (with_family(&[Is(4), Is(0), Is(5)]), "classification-sound"),
    ] {
        let question =
            ClassifyQuestion { faces: "3..9".into(), min_face: -1, rows: Rows::Unbeatable };
        let classified =
            classify(&question, classification, tempfile::tempdir().unwrap().path(), &Silent)
                .unwrap();
        let unexpected: Vec<_> =
            classified.rulings.iter().filter(|it| it.is_unexpected()).map(|it| &it.id).collect();
        assert!(classified.disagreeing > 0 && unexpected == [id]);
    }
}
