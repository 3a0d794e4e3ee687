//! The second step's own arithmetic, and its reading of `claims.csv`.

use std::path::Path;
use std::sync::Mutex;

use counterdice::internals::base::{Progress, Silent};
use counterdice::internals::check::numbering::Numbering;
use counterdice::internals::check::recompute::Recomputation;
use counterdice::internals::check::verdicts::{check_verdicts, has_values_of};
use counterdice::internals::check::{Depth, Request};
use counterdice::internals::claims;
use counterdice::internals::claims::{Claim, Finding, Ruling, Verdict};
use counterdice::internals::input::Selection;
use counterdice::internals::store::{
    ClaimRow, Ilp, Manifest, Question, Row, Rows, Shard, SweepQuestion, UserClaims,
};
use itertools::Itertools;

/// Gives `test` the request to recompute a sweep without rows, and its numbering.
fn with_sweep(
    (folder, progress): (&Path, &dyn Progress),
    selection: Selection,
    shard: Option<Shard>,
    test: impl FnOnce(Recomputation),
) {
    let (rows, ilp) = (Rows::Unbeatable, Ilp::Sample(0));
    let question = &SweepQuestion { selection, rows, ilp, compress: false, shard };
    let manifest = &Manifest::new(Question::Sweep(question.clone()));
    let given = &UserClaims::default();
    let request = &Request::whole((folder, manifest), given, Depth::Recompute, progress);
    let numbering = &Numbering::new(request, question).unwrap();
    test(Recomputation { request, question, numbering, on_rows: None });
}

#[test]
fn ranks_and_stripes_equal_those_of_a_plain_list() {
    for (max_face, of) in [None, Some("3..5")].into_iter().cartesian_product([1, 3]) {
        let selection = Selection::new("2..7", "0..natural", "-1..1", max_face);
        let shard = Some(Shard { index: of - 1, of });
        with_sweep(
            (Path::new(""), &Silent),
            selection,
            shard,
            |Recomputation { numbering, .. }| {
                let all = numbering.collectives.iter();
                let ranks =
                    all.flat_map(|it| it.collective.dice().map(|die| it.rank_of(&die).unwrap()));
                assert!(ranks.eq(0..numbering.total));

                let own = (0..numbering.total).filter(|&rank| numbering.owns(rank)).collect_vec();
                assert_eq!(numbering.own_ranks().collect_vec(), own);
                for rank in 0..=numbering.total {
                    assert_eq!(
                        numbering.own_before(rank),
                        own.partition_point(|&it| it < rank) as u128
                    );
                }
            },
        );
    }
}

/// The total of the last stage, and its steps.
#[derive(Default)]
struct Watcher(Mutex<(u64, Vec<u64>)>);

impl Progress for Watcher {
    fn stage(&self, _things: &str, _done: u64, total: u64) {
        *self.0.lock().unwrap() = (total, Vec::new());
    }

    fn advance(&self, steps: u64) {
        self.0.lock().unwrap().1.push(steps);
    }
}

#[test]
fn counting_by_boxes_reports_its_dice_in_small_steps() {
    let (folder, watcher) = (tempfile::tempdir().unwrap(), Watcher::default());
    let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    write("advantages.csv", "faces,sum,min_face,max_face,advantage,dice\n");
    write("unbeatable.csv", "faces,sum,min_face,max_face,die,sequence,family\n");
    with_sweep((folder.path(), &watcher), Selection::new("7", "170", "0", None), None, |sweep| {
        let error = sweep.confirm(&[sweep.numbering.collectives[0].collective].into()).unwrap_err();
        assert!(error.to_string().contains("the file ends"), "{error}");
    });
    let (total, steps) = watcher.0.into_inner().unwrap();
    assert_eq!((total, steps.iter().sum()), (10_638_898, 10_638_898));
    assert!(steps.iter().all(|&step| step < total / 5));
}

#[test]
fn a_counterexample_may_change_its_words_and_none_of_its_values() {
    let built_in = "[-1 2 5] in [3,6] with min_face -1 sums to 6, not less than 4";
    let users = "[0 3] in [2,3]: die = [0 3], capped = false, family = two-faced";
    for (expected, from, to, is_free) in [
        (built_in, "sums to", "has the well-known sum", true),
        (built_in, "[-1 2 5] in [3,6] with", "In [3,6], [-1 2 5] with", true),
        (built_in, "2 5", "3 4", false),
        (built_in, "[3,6]", "[3,7]", false),
        (built_in, "face -1", "face 1", false),
        (built_in, " with min_face -1", "", false),
        (built_in, "6, not less than 4", "4, not less than 6", false),
        (built_in, "sums", "and [0 0 6] sum", false),
        (users, "die = [0 3], capped = false", "capped = false, die = [0 3]", true),
        (users, ", capped = false", "", false),
        (users, "= [0 3]", "= [1 2]", false),
        (users, "false", "true", false),
        (users, "capped", "sum", false),
        (users, "two-faced", "alternating", false),
        (users, "[0 3] in", "[1 2] in", false),
    ] {
        assert!(expected.contains(from));
        assert_eq!(
            has_values_of(&expected.replace(from, to), expected, true),
            is_free,
            "{from} as {to}"
        );
    }
}

#[test]
fn a_new_built_in_claim_breaks_neither_an_old_run_nor_a_users_claim_of_its_id() {
    let new = Claim { id: "new", since: 2, ..*claims::find("six-21").unwrap() };
    let built_in = Ruling::new(&new, "", Finding { cases: 1, counterexample: None });
    let users = Ruling {
        expected: Verdict::Refuted,
        source: "user".into(),
        statement: "mine".into(),
        ..built_in.clone()
    };
    let check = |format, rows: &str, users: &[Ruling]| {
        let folder = tempfile::tempdir().unwrap();
        let table = format!("{}\n{rows}", ClaimRow::HEADER);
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
            check(format, "new,refuted,holds,1,,,user,mine", &users),
            Some(vec![Verdict::Holds, Verdict::Refuted])
        );
        assert_eq!(check(format, "", &users), None);
    }
    assert_eq!(check(3, "new,refuted,holds,1,,,user,mine", &users), None);
}
