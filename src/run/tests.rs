//! Faults planted in the two things that a sweep plays against each other.

use std::path::PathBuf;

use super::*;
use crate::base::Silent;
use crate::check::Summary;
use crate::cli::status::Status;
use crate::dice::Count::Is;
use crate::input::Selection;
use crate::store::{ADVANTAGES, Ilp, Rows, SweepQuestion};

/// The exit status and what the user is told.
fn sweep(methods: Methods, rows: Rows, ilp: Ilp) -> (u8, String) {
    let selection = Selection::new("3..4", "0..natural", "0", None);
    let plan =
        Plan::new(SweepQuestion { selection, rows, ilp, compress: false, shard: None }).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let sweep = Sweep { plan, claims: UserClaims::default(), methods };
    match sweep.run(folder.path(), false, Duration::MAX, &Silent) {
        Ok(finished) => {
            let status = Status::of_sweep(&finished).code();
            let rulings = finished
                .summary
                .unwrap()
                .rulings
                .into_iter()
                .filter(|ruling| ruling.is_unexpected());
            (status, rulings.filter_map(|ruling| ruling.finding.counterexample).collect())
        }
        Err(error) => {
            assert!(
                !folder.path().join(ADVANTAGES.file).exists()
                    && matches!(error, Error::WrongAnswer(_))
            );
            (Status::of_error(&error).code(), error.to_string())
        }
    }
}

/// The true answers, but for the die of this rank in [3,6].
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

#[test]
fn without_a_fault_the_sweep_passes() {
    assert_eq!(sweep(Methods::default(), Rows::All, Ilp::All), (0, String::new()));
}

#[test]
fn a_wrong_answer_exits_4_and_names_the_die() {
    let none = Ilp::Sample(0);
    let faults: [(Solve, _, _, _); 5] = [
        (planted::<1, 2>, Rows::All, none, "[0 1 5]"), // The counter is scored again.
        (planted::<1, 2>, Rows::Unbeatable, Ilp::All, "[0 1 5]"), // The ILP differs.
        (planted::<6, 0>, Rows::Unbeatable, none, "[2 2 2]"), // It is not unbeatable.
        (planted::<2, 1>, Rows::Unbeatable, none, "[0 2 4]"), // It is unbeatable.
        (planted::<3, 99>, Rows::Unbeatable, none, "[0 3 3]"), // No score is that high.
    ];
    for (solve, rows, ilp, die) in faults {
        let (status, told) = sweep(Methods { solve, ..Methods::default() }, rows, ilp);
        assert!(status == 4 && told.contains(die), "{status}: {told}");
    }
}

#[test]
fn a_wrong_classification_exits_1_and_names_the_die() {
    for (classification, complaint) in [
        (PUBLISHED.without(2), "[0 2 2] in [3,4] is unbeatable but in no family"),
        (
            PUBLISHED.with(&[Is(0), Is(0), Is(3)]),
            "[2 2 2] in [3,6] is in a family but can be beaten",
        ),
    ] {
        let outcome = sweep(Methods { classification, ..Methods::default() }, Rows::All, Ilp::All);
        assert_eq!(outcome, (1, complaint.into()));
    }
}

#[test]
fn an_ilp_time_out_is_undecided_and_matters_only_under_ilp_all() {
    for (ilp, status) in [(Ilp::All, 3), (Ilp::Sample(5), 0)] {
        let selection = Selection::new("9", "12", "0", None);
        let plan = Plan::new(SweepQuestion {
            selection,
            rows: Rows::All,
            ilp,
            compress: false,
            shard: None,
        })
        .unwrap();
        let advantage =
            crate::verify::textbook::solve(&plan.collectives[0], &plan.piece(40, 1).walk().die()).0;
        let opinion =
            crosscheck::second_opinion(&plan, (40, advantage as u32), Duration::ZERO).unwrap();
        let mut manifest = Manifest::new(Question::Prove);
        opinion.count(&mut manifest.ilp, &Silent);
        assert_eq!((manifest.ilp.solved, manifest.ilp.undecided), (0, 1));
        let summary = Some(Summary { unbeatable: 0, disagreeing: 0, rulings: Vec::new() });
        let finished = Finished { folder: PathBuf::new(), plan, manifest, summary };
        assert_eq!(Status::of_sweep(&finished).code(), status);
    }
}
