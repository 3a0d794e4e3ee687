//! Counting by boxes gives the tables of listing, and has all that a long run needs.

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use itertools::Itertools;

use crate::harness::{Sandbox, project, reference, signal};

const SWEEP: &str = "sweep --rows unbeatable";

#[test]
fn every_method_gives_the_same_bytes_and_ilp_counts() {
    for ranges in [
        "-n 2..7 -s -3..22 --min-face -1..1 --ilp 300",
        "-n 2..9 -s 0..n*n --min-face 1 --max-face n --ilp 0",
        "-n 40 -s 0..14 --ilp 9999",
        "-n 9..12 -s 64..65 --ilp 100",
    ] {
        let dir = Sandbox::new();
        let runs = ["list", "boxes", "auto"].map(|method| {
            dir.ok(&format!("{SWEEP} {ranges} --method {method} --out {method}"));
            (dir.tables(method), dir.json(&format!("{method}/manifest.json"))["ilp"].clone())
        });
        assert!(runs.iter().all_equal(), "{ranges}");
        assert_eq!(dir.json("boxes/manifest.json")["method"], "boxes");
        dir.ok("check boxes --recompute");
    }
}

#[test]
fn large_histograms_are_the_reference_ones() {
    let (dir, all) = (Sandbox::new(), reference("advantages-large.csv"));
    for (ranges, key) in
        [("-n 17 -s 153", "17,153,0,,"), ("-n 19 --max-face 18 -s 171", "19,171,0,18,")]
    {
        dir.ok(&format!("{SWEEP} {ranges} --ilp 20 --out {key}"));
        let expected = all.lines().filter(|row| row.starts_with(key));
        assert!(dir.read(&format!("{key}/advantages.csv")).lines().skip(1).eq(expected), "{key}");
    }
}

#[test]
fn boxes_are_refused_with_the_reason_where_each_die_is_needed() {
    let dir = Sandbox::new();
    dir.write("mine.toml", "[[claim]]\nid = 'mine'\nover = 'dice'\nholds = 'true'");
    dir.exits(2, "sweep --method boxes", &["--rows unbeatable"]);
    dir.exits(2, &format!("{SWEEP} --method boxes --claims mine.toml"), &["`mine` is over `dice`"]);
    dir.exits(2, &format!("{SWEEP} --method boxes -n 2 -s 5001"), &["5,000", "[2,5001]"]);
    dir.exits(2, &format!("{SWEEP} -n 46 -s natural"), &["10^30 dice"]);
    for flag in ["--method list", "--ilp all", "--claims mine.toml"] {
        dir.exits(2, &format!("{SWEEP} -n 28 -s natural {flag}"), &["10^16 dice"]);
    }
    assert!(!dir.path("runs").exists());
    dir.exits(0, &format!("{SWEEP} -n 5 --method boxes --ilp all --out all"), &["are listed"]);
    assert_eq!(dir.json("all/manifest.json")["method"], "list");
}

#[test]
fn counts_beyond_64_bits_are_exact_and_never_cut_to_fit_a_claim() {
    let dir = Sandbox::new();
    dir.write(
        "mine.toml",
        "[[claim]]\nid = 'mine'\nover = 'collectives'\nholds = 'dice == 22755290216580025259'",
    );
    let sweep = format!("{SWEEP} -n 420 -s 420 --ilp 0 --claims mine.toml");
    dir.exits(0, &sweep, &["mine  holds"]);

    dir.copy(project("tests/formats/2/wide"), "run");
    let size = dir.ok("count -n 420 -s 420 --format csv").out;
    let size = size.trim_end().rsplit(',').next().unwrap();
    assert!(size.parse::<u128>().unwrap() > u64::MAX.into());
    assert!(dir.read("run/collectives.csv").contains(&format!("420,420,0,,{size},")));
    dir.exits(0, "check run --claims-only", &["collective-size"]);
    dir.ok("report run");
}

#[test]
fn the_checkers_own_boxes_reject_one_die_moved_between_two_advantages() {
    let dir = Sandbox::new();
    dir.ok(&format!("{SWEEP} -n 13 -s natural --min-face 1 --ilp 0 --out run"));
    dir.ok("check run --recompute");
    let table = dir.read("run/advantages.csv");
    let mut rows = table.lines().map(String::from).collect_vec();
    let middle = rows.len() / 2;
    for (row, by) in [(middle, 1), (middle + 1, -1)] {
        let (key, dice) = rows[row].rsplit_once(',').unwrap();
        rows[row] = format!("{key},{}", dice.parse::<i64>().unwrap() + by);
    }
    dir.forge("run", "advantages.csv", rows.join("\n") + "\n");
    dir.ok("check forged --claims-only");
    dir.exits(4, "check forged --recompute", &[&format!("advantages.csv, line {}:", middle + 1)]);
}

#[test]
fn shards_that_were_dealt_differently_are_named_and_merge_once_redone() {
    let (dir, sweep) = (Sandbox::new(), "sweep -n 2..4 --min-face 0..1 --compress");
    // Listed shards of both formats fit together.
    dir.copy(project("tests/formats/1/shard-0"), "old");
    dir.ok(&format!("{sweep} --claims old/claims.toml --shard 1/2 --out new"));
    dir.ok("merge old new --out both");
    dir.ok("check both");

    let sweep = format!("{SWEEP} -n 12 -s 70 --ilp 10");
    dir.ok(&format!("{sweep} --out plain"));
    dir.ok(&format!("{sweep} --shard 0/2 --method list --out first"));
    dir.ok(&format!("{sweep} --shard 1/2 --out second"));
    let mut manifest = dir.json("first/manifest.json");
    manifest["format"] = 1.into();
    manifest["timings"]["seconds"] = 3600.into();
    manifest.as_object_mut().unwrap().remove("method");
    dir.write("first/manifest.json", manifest.to_string());
    dir.exits(
        2,
        "merge first second --out merged",
        &["shard 1/2 in second", "--fresh --method list"],
    );
    dir.exits(0, &format!("{sweep} --shard 0/2 --out first"), &["keeping to --method list"]);

    let later = dir.read("second/manifest.json").replace("\"dealing\": 1", "\"dealing\": 2");
    dir.forge("second", "manifest.json", later);
    dir.exits(2, "check forged --recompute", &["rule 2", "upgrade"]);

    dir.ok(&format!("{sweep} --shard 1/2 --out second --fresh --method list"));
    dir.ok("merge first second --out merged");
    assert_eq!(dir.tables("merged"), dir.tables("plain"));
}

#[test]
fn a_dry_run_sizes_a_collective_that_could_never_be_listed() {
    let told = Sandbox::new().ok(&format!("{SWEEP} -n 27 -s natural --dry-run"));
    assert!(told.out.contains("method       boxes") && !told.err.contains("refused"), "{told:?}");
    assert!(!told.out.contains("second") && !told.out.contains("year"), "{told:?}");
}

#[test]
fn a_manifest_cannot_spare_rows_their_check_by_naming_boxes() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 5 -s 12 --shard 0/1 --out run");
    dir.forge("run", "dice.csv", dir.read("run/dice.csv").lines().take(9).join("\n") + "\n");
    dir.write("forged/manifest.json", dir.read("run/manifest.json").replace("list", "boxes"));
    dir.exits(4, "check forged --recompute", &["manifest.json", "needs each die"]);
}

/// Stored shards must fit those of later versions. These digests are of version 0.2.0, so a change
/// here needs a new rule of dealing.
#[test]
fn rule_1_deals_each_shard_the_boxes_that_it_always_has() {
    for (ranges, digests) in [
        ("-n 11..12 -s 66..67", ["c8afd66c4efa", "136028128b13", "c287ea1b2880"]),
        ("-n 5 -s 200", ["7a9e2fb9472d", "9c549d3e649a", "b9776d01b6c3"]),
        (
            "-n 14 --max-face 14 --min-face 1 -s natural",
            ["4ff2c4831482", "2b7c90093076", "21b2e5f2e339"],
        ),
        ("-n 33 -s 60", ["b24e5ab48322", "a8e74103d45d", "16b1014787bb"]),
        ("-n 3..6 -s 30 --method boxes", ["1b812547a0ca", "db702f64f947", "abf446c48720"]),
    ] {
        let dir = Sandbox::new();
        for (shard, digest) in digests.into_iter().enumerate() {
            dir.ok(&format!("{SWEEP} {ranges} --ilp 0 --shard {shard}/3 --out {shard}"));
            let digests = dir.digests(&shard.to_string());
            assert!(digests["advantages.csv"].starts_with(digest), "{ranges}, shard {shard}");
        }
    }
}

#[test]
fn a_dry_run_follows_the_claims_that_the_folder_stores() {
    let dir = Sandbox::new();
    dir.write("own.toml", "[[claim]]\nid = 'own'\nover = 'dice'\nholds = 'advantage >= 0'");
    let sweep = format!("{SWEEP} -n 22 -s natural --out run");
    let mut child = dir.command(&format!("{sweep} --claims own.toml -q")).spawn().unwrap();
    while !dir.path("run/claims.toml").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let told = dir.exits(0, &format!("{sweep} --fresh --dry-run"), &["method       list"]).out;
    assert!(!told.contains("second") && !told.contains("minute"), "{told}");
}

/// A survey of these collectives' boxes would take hours.
#[test]
fn a_large_sum_holds_up_neither_a_dry_run_nor_a_checkpoint() {
    let dir = Sandbox::new();
    // This is no measure of speed: the work takes seconds, and the fault would take hours.
    let began = std::time::Instant::now();
    let wait = |child: &mut std::process::Child, is_there: &dyn Fn() -> bool| {
        while !is_there() && child.try_wait().unwrap().is_none() {
            if began.elapsed().as_secs() > 300 {
                child.kill().unwrap();
                panic!("a survey holds up the command");
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
    };
    let dry_run = format!("{SWEEP} -n 4 -s 5000 --dry-run -q");
    let mut dry_run = dir.command(&dry_run).stdout(Stdio::null()).spawn().unwrap();
    let sweep =
        format!("{SWEEP} -n 12 -s 5000 --ilp 0 --checkpoint-every 1.5 --threads 1 --out run");
    let mut child = dir.command(&sweep).stderr(Stdio::null()).spawn().unwrap();
    let has_checkpoint = || {
        let manifest = std::fs::read_to_string(dir.path("run/manifest.json"));
        manifest.is_ok_and(|text| text.contains("checkpoint"))
    };
    wait(&mut child, &has_checkpoint);
    signal(&child, "TERM");
    wait(&mut child, &|| false);
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    wait(&mut dry_run, &|| false);
    assert!(dry_run.wait().unwrap().success());
}
