//! Whatever stops a sweep, the same command finishes it with the same bytes.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::harness::{BINARY, Ran, Sandbox, project, signal};

const SWEEP: &str = "sweep -n 2..9 -s natural..natural+11 --ilp 3000 --claims claims.toml";

fn sandbox_with_plain_run(flags: &str) -> Sandbox {
    let dir = Sandbox::new();
    fs::copy(project("examples/claims.toml"), dir.path("claims.toml")).unwrap();
    dir.ok(&format!("{SWEEP} {flags} --out plain"));
    dir
}

fn assert_finishes_as_plain(dir: &Sandbox, flags: &str) {
    dir.exits(3, "check run", &["unfinished"]);
    dir.exits(0, &format!("{SWEEP} {flags} --out run"), &["resuming after"]);
    assert_eq!(dir.tables("run"), dir.tables("plain"));
    let [run, plain] = ["run", "plain"].map(|run| dir.json(&format!("{run}/manifest.json")));
    assert_eq!((&run["ilp"], &run["tallies"]), (&plain["ilp"], &plain["tallies"]));
}

/// Gives the latest checkpoint, or null.
fn checkpoint(dir: &Sandbox) -> Value {
    let Ok(text) = fs::read_to_string(dir.path("run/manifest.json")) else { return Value::Null };
    serde_json::from_str::<Value>(&text).unwrap()["checkpoint"].take()
}

fn is_past(rank: u64) -> impl Fn(&Value) -> bool {
    move |checkpoint| checkpoint["next"].as_u64() > Some(rank)
}

/// Starts a sweep with checkpoints so many seconds apart, and returns once one `is_awaited`.
fn start_until(
    dir: &Sandbox,
    sweep: &str,
    every: &str,
    is_awaited: impl Fn(&Value) -> bool,
) -> Child {
    let mut command =
        dir.command(&format!("{sweep} --out run --checkpoint-every {every} --threads 2"));
    let stderr = fs::File::create(dir.path("stderr")).unwrap();
    let mut child = command.stdout(Stdio::null()).stderr(stderr).spawn().unwrap();
    while !is_awaited(&checkpoint(dir)) {
        assert!(child.try_wait().unwrap().is_none(), "the sweep ended too soon");
        std::thread::sleep(Duration::from_millis(1));
    }
    child
}

fn start(dir: &Sandbox, flags: &str) -> Child {
    start_until(
        dir,
        &format!("{SWEEP} {flags}"),
        "0.002",
        is_past(checkpoint(dir)["next"].as_u64().unwrap_or(0)),
    )
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(9));
}

#[test]
fn a_sweep_killed_at_twenty_moments_ends_with_the_same_bytes() {
    for flags in ["", "--compress"] {
        let dir = sandbox_with_plain_run(flags);
        for round in 0..20_u64 {
            let child = start(&dir, flags);
            std::thread::sleep(Duration::from_micros(round * 2_654_435_761 % 9000));
            kill(child);
            assert!(
                dir.tables("run")
                    .keys()
                    .all(|name| name.ends_with(".part") || name == "claims.toml")
            );
        }
        assert_finishes_as_plain(&dir, flags);
    }
}

#[test]
fn counting_by_boxes_killed_at_twenty_moments_ends_with_the_same_bytes() {
    for flags in ["-n 15..16", "-n 17 --shard 1/2"] {
        let sweep = format!("sweep {flags} -s natural --min-face 0..1 --rows unbeatable --ilp 200");
        let dir = Sandbox::new();
        dir.ok(&format!("{sweep} --out plain"));
        for round in 0..20_u64 {
            let before = checkpoint(&dir);
            // The ILP's sample and the dealing come first. The later kills wait for the counting.
            let is_counting = |now: &Value| {
                now["queue"]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .any(|task| task.get("count").is_some())
            };
            let is_awaited = |now: &Value| *now != before && (round < 10 || is_counting(now));
            let child = start_until(&dir, &sweep, "0.002", is_awaited);
            std::thread::sleep(Duration::from_micros(round * 2_654_435_761 % 9000));
            kill(child);
        }
        // An unfinished run goes on as it began.
        dir.exits(
            0,
            &format!("{sweep} --method list --out run --dry-run"),
            &["method       boxes"],
        );
        dir.exits(
            0,
            &format!("{sweep} --method list --out run"),
            &["resuming after", "keeping to"],
        );
        assert_eq!(dir.tables("run"), dir.tables("plain"));
        assert_eq!(dir.json("run/manifest.json")["ilp"], dir.json("plain/manifest.json")["ilp"]);
    }
}

#[test]
fn a_checkpoint_holds_counts_beyond_64_bits() {
    let (dir, sweep) = (Sandbox::new(), "sweep -n 33 -s natural --rows unbeatable --ilp 2");
    for _ in 0..3 {
        let before = checkpoint(&dir);
        kill(start_until(&dir, sweep, "0.01", |now| *now != before));
    }
    let dice = dir.ok("count -n 33 --format csv").out;
    let dice: u128 = dice.trim_end().rsplit(',').next().unwrap().parse().unwrap();
    assert!(
        dice > u64::MAX.into()
            && dir.read("run/manifest.json").contains(&format!("\"next\": {dice},"))
    );
    let changed = dir.read("run/manifest.json").replace(&dice.to_string(), &(dice - 1).to_string());
    dir.write("run/manifest.json", changed);
    dir.exits(4, &format!("{sweep} --out run"), &["seal"]);
}

#[test]
fn a_sweep_killed_in_its_closing_pass_solves_no_die_again() {
    let (dir, sweep) = (Sandbox::new(), "sweep -n 2 -s 0..20 --ilp 0 --rows unbeatable");
    let claim = |holds| format!("[[claim]]\nid = 'own'\nover = 'unbeatable'\nholds = '{holds}'");
    dir.write("slow.toml", claim("for _step in 0..2000000 {} true"));
    dir.write("quick.toml", claim("die[0] < 2"));
    kill(start_until(&dir, &format!("{sweep} --claims slow.toml"), "0", is_past(120)));

    dir.exits(1, &format!("{sweep} --claims quick.toml --out plain"), &[]);
    let words = ["resuming after 121 dice", "[2 2] in [2,4]"];
    dir.exits(1, &format!("{sweep} --claims quick.toml --out run"), &words);
    assert_eq!(dir.tables("run"), dir.tables("plain"));
}

#[test]
fn a_slow_claim_does_not_hold_up_a_signal() {
    let dir = Sandbox::new();
    let holds = "if sum == 51 { for _step in 0..4000000 {} } true";
    dir.write("slow.toml", format!("[[claim]]\nid = 'own'\nover = 'dice'\nholds = '{holds}'"));
    let mut child = start_until(
        &dir,
        "sweep -n 10 -s 50..51 --ilp 0 --claims slow.toml --rows unbeatable",
        "0",
        is_past(0),
    );
    std::thread::sleep(Duration::from_millis(200));
    signal(&child, "TERM");
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    dir.exits(3, "check run", &["unfinished"]);
}

#[test]
fn a_signal_stops_at_a_checkpoint_and_a_second_process_is_refused() {
    let flags = "--rows unbeatable";
    let dir = sandbox_with_plain_run(flags);
    for (name, number) in [("INT", 2), ("TERM", 15), ("HUP", 1)] {
        let mut child = start(&dir, flags);
        signal(&child, "STOP");
        dir.exits(2, &format!("{SWEEP} {flags} --out run"), &["in use"]);
        signal(&child, name);
        signal(&child, "CONT");
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert!(dir.read("stderr").contains("the same command resumes"));
    }
    dir.write("other.toml", "[[claim]]\nid = 'late'\nover = 'dice'\nholds = 'true'");
    dir.exits(
        2,
        &format!("{} {flags} --out run", SWEEP.replace("claims.toml", "other.toml")),
        &["`late`", "--fresh"],
    );
    dir.write("other.toml", "[[claim]]\nid = 'quick'\nover = 'collectives'\nholds = 'true'");
    let without = format!("{} {flags}", SWEEP.replace("claims.toml", "other.toml"));
    dir.exits(2, &format!("{without} --out run"), &["give that claim too"]);
    dir.copy("run", "given-up");
    fs::remove_file(dir.path("given-up/claims.toml")).unwrap();
    dir.exits(0, &format!("{without} --out given-up"), &["resuming after"]);
    assert_finishes_as_plain(&dir, flags);
}

#[test]
fn a_failed_write_a_torn_tail_and_half_a_publication_lose_nothing() {
    let dir = sandbox_with_plain_run("");
    let limited = format!("ulimit -f 9000; exec \"$0\" {SWEEP} --out run --checkpoint-every 0");
    let ran = Ran::of(Command::new("sh").args(["-c", &limited, BINARY]).current_dir(dir.path("")));
    assert!(ran.status == Some(2) && ran.err.contains("dice.csv.part"), "{ran:?}");

    // What a power cut can leave: rubbish after the checkpoint, and some tables already renamed.
    dir.write("run/unbeatable.csv.part", format!("{}\0\0\0", dir.read("run/unbeatable.csv.part")));
    fs::rename(dir.path("run/advantages.csv.part"), dir.path("run/advantages.csv")).unwrap();

    dir.copy("run", "rotten");
    dir.write("rotten/dice.csv.part", dir.read("run/dice.csv.part").replacen("[0 3]", "[1 3]", 1));
    dir.exits(4, &format!("{SWEEP} --out rotten"), &["differs from its checkpoint"]);
    assert_finishes_as_plain(&dir, "");
}

#[test]
fn an_interrupted_run_is_reused_and_a_run_that_reuses_is_resumed() {
    for flags in ["-n 2..10 --rows all", "-n 2..11 --rows unbeatable"] {
        let sweep = format!("sweep {flags} -s natural..natural+3 --ilp 500");
        let dir = Sandbox::new();
        dir.ok(&format!("{sweep} --out plain"));
        kill(start_until(&dir, &sweep, "0.002", is_past(200_000)));
        fs::rename(dir.path("run"), dir.path("stopped")).unwrap();
        let before = dir.digests("stopped");

        let reusing = format!("{sweep} --reuse stopped");
        for rank in [0, 20_000] {
            kill(start_until(&dir, &reusing, "0", is_past(rank)));
        }
        // The run goes on with its source or without it.
        dir.copy("run", "alone");
        dir.exits(0, &format!("{sweep} --out alone"), &["resuming after"]);
        dir.exits(0, &format!("{reusing} --out run"), &["resuming after"]);
        for run in ["run", "alone"] {
            assert_eq!(dir.tables(run), dir.tables("plain"));
            dir.ok(&format!("check {run} --claims-only"));
        }
        let reused = &dir.json("run/manifest.json")["reused"][0];
        assert!(reused["collectives"].as_u64() >= Some(32), "{reused}");
        assert_eq!(reused["ranks"].as_array().unwrap().len(), 1);
        assert_eq!(dir.digests("stopped"), before);
    }
}

#[test]
fn a_pause_leaves_no_die_undecided() {
    let dir = Sandbox::new();
    let mut child = start_until(&dir, "sweep -n 8 -s 36 --ilp all", "0.002", is_past(0));
    // Both threads are nearly always inside the ILP, whose limit is two seconds.
    for _ in 0..2 {
        std::thread::sleep(Duration::from_millis(20));
        signal(&child, "STOP");
        std::thread::sleep(Duration::from_millis(2100));
        signal(&child, "CONT");
    }
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert_eq!(dir.json("run/manifest.json")["ilp"]["solved"], 5812);
}
