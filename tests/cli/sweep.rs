use std::io::{BufRead, BufReader};
use std::process::Stdio;

use itertools::Itertools;

use crate::harness::{Ran, Sandbox, reference};

#[test]
fn six_faces_and_sum_21_give_the_reference_bytes() {
    let dir = Sandbox::new();
    dir.ok("sweep --faces 6 --sum 21 --out run");
    assert_eq!(dir.read("run/dice.csv"), reference("dice-6-21.csv"));
    assert_eq!(dir.read("run/collectives.csv").lines().nth(1), Some("6,21,0,,331,0,0,2,24,agrees"));
}

#[test]
fn the_histograms_are_the_reference_ones() {
    let (dir, all) = (Sandbox::new(), reference("advantages.csv"));
    for (index, (key, rows)) in all
        .lines()
        .skip(1)
        .chunk_by(|row| row.split(',').take(4).collect_vec())
        .into_iter()
        .enumerate()
    {
        let cap = if key[3].is_empty() { String::new() } else { format!("--max-face {}", key[3]) };
        dir.ok(&format!(
            "sweep -n {} -s {} --min-face {} {cap} --rows unbeatable --ilp 50 --out {index}",
            key[0], key[1], key[2]
        ));
        assert!(dir.read(&format!("{index}/advantages.csv")).lines().skip(1).eq(rows), "{key:?}");
    }
}

#[test]
fn the_default_sweep_solves_every_die_twice_and_is_reused() {
    let dir = Sandbox::new();
    dir.exits(0, "sweep", &["sweep --faces 2..7 --sum 0..natural", "the classification agrees"]);
    let run = "runs/sweep_faces-2to7_sum-0tonatural";
    let (manifest, tables) = (dir.json(&format!("{run}/manifest.json")), dir.tables(run));
    let dice = dir.read(&format!("{run}/dice.csv")).lines().count() - 1;
    assert_eq!(manifest["ilp"], serde_json::json!({"solved": dice, "undecided": 0, "wrong": 0}));
    assert!(manifest["format"] == 2 && manifest["complete"] == true);

    dir.exits(0, "sweep -n 7,2..6 -s '0..n*(n+1)/2'", &["reusing the rows that counterdice 0."]);
    assert!(!dir.ok("sweep --fresh").err.contains("reusing"));
    assert_eq!(dir.tables(run), tables);
}

#[test]
fn the_bytes_depend_on_neither_threads_nor_processor() {
    let dir = Sandbox::new();
    for (name, flags) in [("plain", ""), ("packed", "--compress"), ("capped", "--max-face n")] {
        let sweep = |run: &str| {
            format!("sweep -n 2..8 --min-face -1..1 --ilp 20 {flags} --out {name}-{run}")
        };
        for threads in ["1", "2", "7"] {
            dir.ok(&format!("{} --threads {threads}", sweep(threads)));
        }
        assert_eq!(
            Ran::of(dir.command(&sweep("portable")).env("COUNTERDICE_PORTABLE", "1")).status,
            Some(0)
        );
        assert!(
            ["1", "2", "7", "portable"]
                .map(|run| dir.tables(&format!("{name}-{run}")))
                .iter()
                .all_equal()
        );
    }
    let packed = flate2::read::MultiGzDecoder::new(
        std::fs::File::open(dir.path("packed-1/dice.csv.gz")).unwrap(),
    );
    assert!(std::io::read_to_string(packed).unwrap() == dir.read("plain-1/dice.csv"));
}

#[test]
fn families_are_named_unless_there_is_a_cap() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 2..4 -s 5 --out free");
    let expected = [
        "2,5,0,,[0 5],<1 0 0 0 0 1>,two_faced",
        "3,5,0,,[0 2 3],<1 0 1 1>,sporadic",
        "4,5,0,,[0 1 2 2],<1 1 2>,a_1_a_plus_1",
    ];
    assert!(expected.iter().all(|row| dir.read("free/unbeatable.csv").contains(row)));
    dir.ok("sweep -n 3 -s 6 --min-face 1 --max-face 3 --out capped");
    assert!(
        dir.read("capped/unbeatable.csv")
            .ends_with("3,6,1,3,[1 2 3],<1 1 1>,\n3,6,1,3,[2 2 2],<0 3>,\n")
    );
    assert!(dir.read("capped/collectives.csv").ends_with("3,6,1,3,2,2,,0,0,not_covered\n"));
    dir.ok("sweep -n 2 -s 10000 --ilp 0 --out wide");
    assert!(dir.read("wide/unbeatable.csv").contains("\n2,10000,0,,[5000 5000],,two_faced\n"));
    dir.ok("check wide");
}

#[test]
fn bad_ranges_name_their_flag_and_write_nothing() {
    let dir = Sandbox::new();
    for (flags, words) in [
        ("--faces 8..2", ["--faces", "backwards"]),
        ("--faces 1", ["--faces", "least allowed is 2"]),
        ("--faces n", ["--faces", "only in sums"]),
        ("--faces 1001 --sum 3", ["--faces", "1,000 faces"]),
        ("--min-face 3 --max-face 1", ["--max-face", "below --min-face"]),
        ("--max-face 4..1", ["--max-face", "backwards"]),
        ("--sum 99999999999999999999", ["--sum", "overflows"]),
        ("--sum n^99", ["--sum", "overflows"]),
        ("--sum 9 --min-face -10^18", ["--min-face", "10^18"]),
        ("--sum 0..10^9", ["--sum", "1,000,000 collectives"]),
        ("--sum -3", ["--sum", "no die"]),
        ("-n 3 --sum 30 --max-face 4", ["--max-face", "no die"]),
        ("-n 40 --sum natural", ["10^16 dice", "classify"]),
        ("-n 22 --sum natural", ["--rows unbeatable", "--compress"]),
        ("--shard 3/3", ["--shard", "I/K"]),
        ("--ilp some", ["--ilp", "all"]),
        ("--threads 0", ["--threads", "0"]),
    ] {
        dir.exits(2, &format!("sweep {flags}"), &words);
    }
    assert!(!dir.path("runs").exists());
}

#[test]
fn a_folder_that_holds_something_else_is_left_alone() {
    let dir = Sandbox::new();
    dir.write("thesis/dice.csv", "my life's work");
    dir.write("app/manifest.json", r#"{"format": 1}"#);
    dir.ok("sweep -n 3 --out run");
    for (folder, complaint) in
        [("thesis", "something else"), ("app", "something else"), ("run", "another question")]
    {
        let before = dir.digests(folder);
        for command in
            ["sweep -n 4", "sweep -n 4 --fresh", "sweep -n 3 --ilp 0", "classify -n 3", "prove"]
        {
            dir.exits(2, &format!("{command} --out {folder}"), &[complaint]);
        }
        assert_eq!(dir.digests(folder), before);
    }
    dir.exits(2, "sweep --out thesis/dice.csv", &["not a folder"]);
}

#[test]
fn damaged_rows_are_not_reused() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 3 --out run");
    dir.write("run/dice.csv", dir.read("run/dice.csv").replace("[0 2 4],0", "[0 2 4],1"));
    dir.exits(4, "sweep -n 3 --out run", &["dice.csv", "checksum"]);
    dir.ok("sweep -n 3 --out run --fresh");
    dir.ok("check run");
}

#[test]
fn a_dry_run_estimates_and_writes_nothing() {
    let dir = Sandbox::new();
    let told = dir.exits(0, "sweep -n 9 -s 45 --dry-run --out run", &["25,331", "time"]).out;
    assert!(!dir.path("run").exists());
    let megabytes: f64 =
        told.split("about ").nth(1).unwrap().split(" MB").next().unwrap().parse().unwrap();
    dir.ok("sweep -n 9 -s 45 --ilp 0 --out run");
    assert!(
        (0.8..1.25).contains(&(megabytes * 1e6 / dir.read("run/dice.csv").len() as f64)),
        "{told}"
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let dir = Sandbox::new();
    let mut command =
        dir.command("counter 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18 --min-face 1 --all");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
