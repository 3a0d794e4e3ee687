//! A run that is grown with `--reuse` has the tables of a fresh one.

use crate::harness::{Sandbox, project};

/// Grows a run from `sources`, and holds it against a fresh one. Returns the dice that it reused.
#[track_caller]
fn grow(dir: &Sandbox, sweep: &str, sources: &[&str]) -> u64 {
    for run in ["grown", "fresh"] {
        let _ = std::fs::remove_dir_all(dir.path(run));
    }
    let before: Vec<_> = sources.iter().map(|source| dir.digests(source)).collect();
    let flags: String = sources.iter().map(|source| format!(" --reuse {source}")).collect();
    dir.ok(&format!("{sweep}{flags} --out grown"));
    dir.ok(&format!("{sweep} --out fresh"));
    assert_eq!(dir.tables("grown"), dir.tables("fresh"));
    assert!(sources.iter().map(|source| dir.digests(source)).eq(before));
    dir.ok("check grown --claims-only");
    let manifest = dir.json("grown/manifest.json");
    let reused = manifest["reused"].as_array().into_iter().flatten();
    reused.map(|from| from["dice"].as_u64().unwrap()).sum()
}

#[test]
fn a_finished_run_grows_whatever_its_flags() {
    let dir = Sandbox::new();
    dir.copy(project("examples"), "examples");
    dir.ok("sweep -n 3..7 -s 2..25 --ilp 0 --compress --out old");
    let all: u64 = dir
        .ok("table old collectives --where 'sum >= 4' --columns dice --format csv")
        .out
        .lines()
        .filter_map(|line| line.parse::<u64>().ok())
        .sum();
    for (flags, reused) in [
        ("--ilp 30", all),
        ("--ilp 30 --rows unbeatable", all),
        ("--ilp 30 --rows unbeatable --method boxes", all),
        ("--ilp 30 --compress", 0),
        ("--ilp 0 --claims examples/claims.toml --rows unbeatable", 0),
    ] {
        assert_eq!(grow(&dir, &format!("sweep -n 2..8 -s 4..28 {flags}"), &["old"]), reused);
    }
}

#[test]
fn the_summary_the_manifest_and_the_estimate_say_what_was_reused() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 3..4 -s natural --out low");
    dir.ok("sweep -n 4..6 -s natural --out high");
    let sweep = "sweep -n 2..7 -s natural --reuse low --reuse high --out all";
    dir.exits(0, &format!("{sweep} --dry-run"), &["reused       445 dice in 4 collectives"]);
    let summary = dir.ok(sweep).out;
    let expected = "\
solved          1,369 dice in 2 collectives
reused          30 dice in 2 collectives
  from          low
reused          415 dice in 2 collectives
  from          high
by the ILP too  1,369 (0 undecided, 0 wrong)
";
    assert!(summary.starts_with(expected), "{summary}");
    assert_eq!(dir.json("all/manifest.json")["reused"][1]["from"], "high");
    dir.ok("check all");

    // The ILP's count is still held against the dice that were not reused.
    let manifest = dir.read("all/manifest.json").replace("\"solved\": 1369", "\"solved\": 1814");
    dir.forge("all", "manifest.json", manifest);
    dir.exits(4, "check forged", &["1,814"]);
}

#[test]
fn unfinished_and_older_runs_give_what_they_have_finished() {
    let dir = Sandbox::new();
    dir.copy(project("tests/formats/1/sweep"), "first");
    assert_eq!(grow(&dir, "sweep -n 2..5 --min-face 0..1 --ilp 9", &["first"]), 159);
    dir.copy(project("tests/formats/1/bookmark"), "closing");
    assert!(grow(&dir, "sweep -n 2..3 -s 0..12 --ilp 9", &["closing"]) > 0);

    // This one stopped within its only collective.
    dir.copy(project("tests/formats/1/checkpoint"), "begun");
    assert_eq!(grow(&dir, "sweep -n 8..9 -s 45 --ilp 0 --rows unbeatable", &["begun"]), 0);
    dir.exits(0, "sweep -n 3 --reuse begun -q", &["warning: nothing is reused from begun"]);
}

#[test]
fn a_source_without_the_rows_that_are_needed_is_named_and_not_used() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 3..4 --rows unbeatable --out old");
    assert_eq!(grow(&dir, "sweep -n 3..5", &["old"]), 0);
    dir.exits(0, "sweep -n 3 --reuse old -q", &["warning:", "--rows all"]);
}

#[test]
fn a_damaged_source_exits_4() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 3..4 --out old");
    for table in ["dice.csv", "advantages.csv", "unbeatable.csv", "collectives.csv"] {
        dir.copy("old", "damaged");
        dir.write(&format!("damaged/{table}"), dir.read(&format!("old/{table}")) + "\n");
        dir.exits(4, "sweep -n 3..5 --reuse damaged --out new", &[table]);
        assert!(!dir.path("new").exists());
    }
    dir.copy(project("tests/formats/1/bookmark"), "unfinished");
    let part = "unfinished/advantages.csv.part";
    dir.write(part, dir.read(part).replace("2,3,0,,0,2", "2,3,0,,1,2"));
    dir.exits(4, "sweep -n 2 --reuse unfinished", &["differs from its checkpoint"]);

    // Tables that do not add up are damaged too, whatever their checksums.
    for (table, line, rows) in [
        ("advantages.csv", "3,6,0,,0,1\n", "unbeatable"),
        ("unbeatable.csv", "3,6,0,,[0 2 4],<1 0 1 0 1>,alternating\n", "unbeatable"),
        ("dice.csv", "3,0,0,,[0 0 0],0,[0 0 0],0,9,0\n", "all"),
    ] {
        dir.forge("old", table, dir.read(&format!("old/{table}")).replace(line, ""));
        let sweep = format!("sweep -n 3..5 --rows {rows} --reuse forged --out from-{table}");
        dir.exits(4, &sweep, &[&format!("forged/{table}")]);
    }
}

#[test]
fn a_source_whose_tables_contradict_each_other_is_blamed() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 3..4 --out old");
    let forgeries = [
        ("dice.csv", "3,6,0,,[0 0 6],3,", "3,6,0,,[0 0 6],2,"),
        ("dice.csv", "3,6,0,,[0 0 6],3,", "3,6,0,,[0 0 6],0,"),
        ("dice.csv", "3,6,0,,[0 2 4],0,", "3,6,0,,[0 2 4],1,"),
        ("unbeatable.csv", "3,6,0,,[0 2 4],<1 0 1 0 1>", "3,6,0,,[1 2 3],<0 1 1 1>"),
    ];
    for (number, (table, line, forged)) in forgeries.into_iter().enumerate() {
        let rows = dir.read(&format!("old/{table}"));
        assert!(rows.contains(line), "{line}");
        dir.forge("old", table, rows.replace(line, forged));
        for rows in ["all", "unbeatable"] {
            let sweep = format!("sweep -n 3..5 --rows {rows} --reuse forged --out {rows}{number}");
            assert!(!dir.exits(4, &sweep, &["forged/"]).err.contains("solver"));
        }
    }
    // Without rows, only the textbook solver shows that this die can be beaten.
    dir.ok("sweep -n 3..4 --rows unbeatable --out short");
    let (table, line, forged) = forgeries[3];
    dir.forge("short", table, dir.read(&format!("short/{table}")).replace(line, forged));
    let sweep = "sweep -n 3..5 --rows unbeatable --reuse forged --out new";
    assert!(!dir.exits(4, sweep, &["forged: [1 2 3]"]).err.contains("solver"));
}

#[test]
fn what_cannot_be_reused_is_refused_with_the_cause() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 4 --out old");
    dir.ok("sweep -n 4 --shard 0/2 --out shard");
    dir.ok("classify -n 3 --out search");
    for (flags, cause) in [
        ("--reuse nowhere", "holds no run"),
        ("--reuse shard", "merge it first"),
        ("--reuse search", "is not a sweep"),
        ("--reuse old --shard 0/2", "shard the new collectives alone"),
        ("--reuse old --out old --fresh", "outside the input"),
        ("--reuse old --out old/within", "outside the input"),
    ] {
        dir.exits(2, &format!("sweep -n 4 {flags}"), &[cause]);
    }
}
