//! What users have stored must open in every later release. The samples in `tests/formats/N` were
//! written in format N, and are never regenerated.

use crate::harness::{Desk, project};

const SWEEP: &str = "sweep -n 2..4 --min-face 0..1 --compress";

fn samples(format: u32) -> Desk {
    let desk = Desk::new();
    for run in ["sweep", "shard-0", "shard-1", "checkpoint", "classify", "prove"] {
        desk.copy(project(&format!("tests/formats/{format}/{run}")), run);
    }
    desk
}

#[test]
fn format_1_runs_and_certificates_are_checked_and_reported() {
    let desk = samples(1);
    for run in ["sweep", "classify", "prove"] {
        let listed = desk.ok(&format!("check {run} --format csv")).out;
        assert_eq!(listed, desk.read(&format!("{run}/claims.csv")));
        desk.ok(&format!("report {run}"));
    }
    desk.exits(0, &format!("{SWEEP} --claims sweep/claims.toml --out sweep"), &["reusing"]);
}

#[test]
fn format_1_shards_merge() {
    let desk = samples(1);
    desk.ok("merge shard-0 shard-1 --out merged");
    assert_eq!(desk.read("merged/advantages.csv"), desk.read("sweep/advantages.csv"));
    desk.ok("check merged");
}

#[test]
fn a_format_1_checkpoint_resumes() {
    let desk = samples(1);
    desk.exits(0, "sweep -n 9 -s 45 --ilp 40 --compress --out checkpoint", &["resuming after"]);
    desk.ok("check checkpoint");
    assert_eq!(desk.json("checkpoint/manifest.json")["ilp"]["solved"], 40);
}
