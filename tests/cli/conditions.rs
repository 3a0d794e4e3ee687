//! `--where` and the columns on demand, for every question.

use crate::harness::{Desk, rows};

#[test]
fn where_keeps_the_rows_of_any_question() {
    for (line, kept) in [
        ("count -n 3..5 --where 'dice > 7 && !capped' --columns faces", &["4", "5"][..]),
        ("count -n 3 --max-face 3..4 --where 'capped && max_face == 4'", &["3,6,0,4,5"]),
        ("counter 0,2,2 1,2,3 0,0,9 --where 'sum == 9' --columns die", &["[0 0 9]"]),
        ("counter 0,2,2 0,0,9 --where '-1 < 0 && unbeatable' --columns die", &["[0 2 2]"]),
        ("record 0,2,2 1,2,3 --where 'sequence == [1, 0, 2]' --columns die", &["[0 2 2]"]),
        ("safest -n 6 --where 'die[0] == 0' --columns die", &["[0 1 3 4 6 7]"]),
        ("compare 1,2 3,4 0,9 --where 'first.sum() == 7' --columns second", &["[0 9]"]),
        ("compare 1,4 4,4 --grid --where 'face == 4'", &["4,0,0"]),
        ("dares --step 2..3 --where 'step == 3 && safe' --columns seat", &["2"]),
        ("candy --start 3,0,1 --where 'student_1 == 3' --columns whistle", &["0"]),
        ("tournament -n 2 -s any --max-face 1 --where 'sum == \"any\"'", &["3,3,0,0,1"]),
        ("claims six-21 natural-1 --where 'verdict == \"holds\"' --columns claim", &["six-21"]),
        ("count -n 3 --where false", &[]),
    ] {
        assert_eq!(rows(line), kept, "{line}");
    }
}

#[test]
fn where_turns_sentences_into_a_table_and_leaves_the_verdict() {
    let desk = Desk::new();
    assert!(desk.ok("counter 1,2,3 --where true").out.starts_with("name  die "));
    assert_eq!(desk.ok("--where false count -n 3 --format json").out, "[\n]\n");
    assert_eq!(
        desk.exits(1, "find -n 3 -s 4 --cycle 3 --where true", &["none"]).out,
        "name  die\n"
    );
    assert_eq!(desk.ok("find -n 6 --cycle 3 --where false").out, "name  die\n");

    desk.write("claims.toml", "[[claim]]\nid = 'no'\nover = 'dice'\nholds = 'false'");
    let sweep = "sweep -n 3 --ilp 0 --claims claims.toml --out run --where 'cases in -2..0'";
    let ran = desk.exits(1, sweep, &[]);
    assert_eq!((ran.out.lines().count(), ran.err.matches("warning:").count()), (1, 1));
    desk.forge("run", "advantages.csv", desk.read("run/advantages.csv").replace(",1\n", ",2\n"));
    assert_eq!(desk.exits(1, "diff run forged --where false", &[]).out.lines().count(), 1);
}

#[test]
fn a_bad_condition_is_refused_before_the_work() {
    let desk = Desk::new();
    for (line, cause) in [
        ("candy --students 14 --candies 45 --where 'size > 1'", "no column `size`; there are"),
        ("candy --students 14 --candies 45 --where 'period + 1'", "not true or false"),
        ("candy --students 14 --candies 45 --where 'period = 1'", "=="),
        ("counter 1,2,3 --lp runs --where 'die > 3'", "on a trial row"),
        ("sweep --where 'cases'", "the table of claims"),
        ("find -n 6 --cycle 3 --dimacs runs --where 'sequence.len > 0'", "no column `sequence`"),
        ("tournament -n 4 --where 'tied_share > 0'", "`tied_share` is rounded"),
        ("compare 1,4 4,4 --grid --where '4 == \"+\"'", "do not go together"),
    ] {
        assert_eq!(desk.exits(2, line, &["--where", cause]).out, "");
    }
    assert!(!desk.path("runs").exists());
}

#[test]
fn a_condition_uses_only_integers_and_cuts_none() {
    let desk = Desk::new();
    for (line, cause) in [
        ("counter 1/2,3 --real --where 'die[1] == 3'", "`die` has a face that is a fraction"),
        ("counter 1/2,3 --real --where 'sum != 3'", "`sum` is a fraction"),
        ("counter 1/2,3 --real --where '`${sum}` != \"3\"'", "`sum` is a fraction"),
        ("count -n 40 --where 'dice > 0'", "beyond 64 bits"),
        ("count -n 3 --where 'max_face > 0'", "on the row (faces = 3, sum = 6, min_face = 0,"),
    ] {
        desk.exits(2, line, &["--where", cause]);
    }
    assert_eq!(rows("counter 1/2,5/2 --real --where 'sum == 3' --columns faces"), ["2"]);
    assert_eq!(rows("counter 1,3 --real --where 'die == [1, 3]' --columns faces"), ["2"]);
    assert_eq!(rows("count -n 40 --where 'faces == 40'"), rows("count -n 40"));
}

#[test]
fn where_is_never_ignored_in_silence() {
    let desk = Desk::new();
    for line in ["completions bash", "sweep -n 3 --dry-run", "classify -n 2"] {
        desk.exits(0, &format!("{line} -q --where true"), &["warning: --where has no effect"]);
    }
    assert_eq!(desk.ok("count -n 3 --where false").err, "");
}

#[test]
fn a_die_brings_its_faces_sum_and_sequence() {
    for (line, due) in [
        ("counter 1,2,2 --min-face -1", "3,5,<0 0 1 2>"),
        ("counter 1/2,3 --real", "2,7/2,"),
        ("record 0,5000", "2,5000,"),
        ("champion -n 2 -s 2 --min-face 1", "2,2,<2>"),
    ] {
        assert_eq!(rows(&format!("{line} --columns faces,sum,sequence")), [due]);
    }
    assert_eq!(rows("tournament 1,2 3,4,5 --standings --columns faces,sum"), ["2,3", "3,12"]);
    let desk = Desk::new();
    desk.exits(
        2,
        "tournament 1,2 3,4 --standings --columns sequence",
        &["total_score, faces, sum\n"],
    );
    desk.ok("sweep -n 3..5 --ilp 0 --out run");
    let columns = "--columns die,sequence --format csv";
    assert_eq!(
        desk.ok(&format!("table run dice --where 'advantage == 0' {columns}")).out,
        desk.ok(&format!("table run unbeatable {columns}")).out
    );
}
