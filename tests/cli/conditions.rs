//! `--where`, `--holds`, `--claims` and the columns on demand, for every question.

use crate::harness::{Sandbox, rows};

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
    let dir = Sandbox::new();
    assert!(dir.ok("counter 1,2,3 --where true").out.starts_with("name  die "));
    assert_eq!(dir.ok("--where false count -n 3 --format json").out, "[\n]\n");
    assert_eq!(dir.exits(1, "find -n 3 -s 4 --cycle 3 --where true", &["none"]).out, "name  die\n");
    assert_eq!(dir.ok("find -n 6 --cycle 3 --where false").out, "name  die\n");

    dir.write("claims.toml", "[[claim]]\nid = 'no'\nover = 'dice'\nholds = 'false'");
    let sweep = "sweep -n 3 --ilp 0 --claims claims.toml --out run --where 'cases in -2..=0'";
    let ran = dir.exits(1, sweep, &[]);
    assert_eq!(ran.out.lines().count(), 1);
    dir.forge("run", "advantages.csv", dir.read("run/advantages.csv").replace(",1\n", ",2\n"));
    assert_eq!(dir.exits(1, "diff run forged --where false", &[]).out.lines().count(), 1);
}

#[test]
fn a_bad_condition_is_refused_before_the_work() {
    let dir = Sandbox::new();
    for (line, cause) in [
        ("candy --students 14 --candies 45 --where 'size > 1'", "no column `size`; this table has"),
        ("candy --students 14 --candies 45 --where 'period + 1'", "not true or false"),
        ("candy --students 14 --candies 45 --where 'period = 1'", "=="),
        ("counter 1,2,3 --lp runs --where 'die > 3'", "do not go together"),
        ("sweep --where 'cases'", "the table of claims"),
        ("find -n 6 --cycle 3 --dimacs runs --where 'sequence.len > 0'", "no column `sequence`"),
        ("sample -n 4 --dice 9 --summary --where 'tied_share > 0'", "estimate"),
        ("compare 1,4 4,4 --grid --where '4 == \"+\"'", "do not go together"),
    ] {
        assert_eq!(dir.exits(2, line, &["--where", cause]).out, "");
    }
    assert!(!dir.path("runs").exists());
}

#[test]
fn a_condition_sees_exact_values_however_they_are_printed() {
    for line in [
        "counter 1/2,3 --real --where 'die == [0.5, 3] && sum == 7 / 2'",
        "count -n 40 --where 'dice > 2 ^ 64'",
        "compare 1,2,3 2,2,2 --where 'win_chance == 1 / 3'",
        "tournament -n 3 --where 'tied_share == tied_pairs / binomial(dice, 2) != 0'",
    ] {
        assert_eq!(rows(line).len(), 1, "{line}");
    }
    Sandbox::new().exits(
        2,
        "count -n 3 --where 'max_face > 0'",
        &["on faces = 3, sum = 6,", "empty"],
    );
}

#[test]
fn holds_judges_the_rows_of_any_table() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 3..5 -s natural --ilp 0 --out run");
    for (status, line, words) in [
        (
            0,
            "safest -n 20..30:2 --summary --holds 'least_advantage == n / 2 - 2'",
            "holds    6 cases",
        ),
        (
            1,
            "safest -n 3..17 --summary --holds 'least_advantage >= floor(n / 2) - 2'",
            "faces = 17",
        ),
        (0, "safest -n 6 --summary --holds 'safest_dice == 3'", "1 case"),
        (0, "champion -n 2..5 -s 0..9 --holds 'die[-1] - die[0] <= 1' --where 'n > 2'", "30 cases"),
        (1, "count -n 3..5 --holds 'dice < 20' --columns faces", "faces = 4: dice = 23"),
        (3, "count -n 3 --where false --holds true", "UNTESTED"),
        (0, "counter -1,2,2 --min-face -1 --holds '-1 < advantage'", "1 case"),
        (0, "sample -n 9 --dice 7 --holds 'score(counter, die) == advantage'", "7 cases"),
        (3, "find -n 3 -s 4 --cycle 3 --holds true", "UNTESTED"),
        (1, "dares --holds safe", "safe = false"),
        (1, "table run dice --holds 'advantage > 0'", "[0 2 4] in [3,6]: advantage = 0"),
        (0, "check run --holds 'verdict == expected'", "as expected"),
        (2, "count -n 3 --holds 'dice'", "--holds: this is a number"),
        (2, "completions bash --holds true", "no table"),
    ] {
        dir.exits(status, line, &[words]);
    }
    let verdict =
        "condition,holds,holds,2,,count --faces 3..4,user,For all rows of count: dice > 0";
    assert_eq!(rows("count -n 3..4 --holds 'dice > 0' --threads 1"), [verdict]);
}

#[test]
fn each_command_takes_its_own_claims_from_one_file() {
    let dir = Sandbox::new();
    let claim =
        |over, holds| format!("[[claim]]\nid = '{over}'\nover = '{over}'\nholds = '{holds}'\n");
    let claims =
        [("safest", "advantage < 3"), ("champion", "die[0] == 0"), ("collectives", "dice > 0")];
    dir.write("paper.toml", claims.map(|(over, holds)| claim(over, holds)).concat());
    let others = "leaving 2 claims to other commands";
    dir.exits(0, "safest -n 3..6 --claims paper.toml", &["safest  holds", others]);
    dir.exits(1, "champion -n 3..6 --claims paper.toml", &["NOT AS EXPECTED: champion", others]);
    dir.exits(0, "sweep -n 3 --claims paper.toml --out run", &["collectives  holds", others]);
    dir.ok("check run");
    dir.exits(0, "table run collectives --claims paper.toml", &["collectives  holds"]);
    dir.exits(2, "count -n 3 --claims paper.toml", &["none of its claims is over `count`"]);
}

#[test]
fn any_range_may_have_a_step() {
    assert_eq!(rows("count -n 2..9:3,3 -s 0 --columns faces"), ["2", "3", "5", "8"]);
    assert_eq!(rows("count -n 3 -s 0..2*n:n --columns sum"), ["0", "3", "6"]);
    assert_eq!(rows("dares --target 1..9:8 --where 'seat == 1' --columns target"), ["1", "9"]);
    let dir = Sandbox::new();
    dir.ok("sweep -n 2..4:2 -s 0..99:33 --ilp 0 --out run");
    dir.exits(0, "sweep -n 2,4 -s 0,33,66,99 --ilp 0 --out run", &["reusing"]);
    dir.ok("check run --recompute -s 0..99:66");
    for range in ["2..8:0", "4:2", "2..8:-1", "8..2:2", "2..10^18:2"] {
        dir.exits(2, &format!("count -n 3 -s {range}"), &["--sum"]);
    }
}

#[test]
fn where_is_never_ignored_in_silence() {
    let dir = Sandbox::new();
    for line in ["completions bash", "sweep -n 3 --dry-run", "classify -n 2", "report run"] {
        dir.exits(2, &format!("{line} -q --where true"), &["--where has no effect"]);
    }
    assert_eq!(dir.ok("count -n 3 --where false").err, "");
}

#[test]
fn a_die_brings_its_faces_sum_and_sequence() {
    for (line, expected) in [
        ("counter 1,2,2 --min-face -1", "3,5,<0 0 1 2>"),
        ("counter 1/2,3 --real", "2,7/2,"),
        ("record 0,5000", "2,5000,"),
        ("champion -n 2 -s 2 --min-face 1", "2,2,<2>"),
    ] {
        assert_eq!(rows(&format!("{line} --columns faces,sum,sequence")), [expected]);
    }
    assert_eq!(rows("tournament 1,2 3,4,5 --standings --columns faces,sum"), ["2,3", "3,12"]);
    let dir = Sandbox::new();
    dir.exits(
        2,
        "tournament 1,2 3,4 --standings --columns sequence",
        &["total_score, faces, sum\n"],
    );
    dir.ok("sweep -n 3..5 --ilp 0 --out run");
    let columns = "--columns die,sequence --format csv";
    assert_eq!(
        dir.ok(&format!("table run dice --where 'advantage == 0' {columns}")).out,
        dir.ok(&format!("table run unbeatable {columns}")).out
    );
}
