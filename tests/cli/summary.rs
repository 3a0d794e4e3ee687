//! What a run prints at its end can be taken in at a glance.

use crate::harness::Sandbox;

fn claim(id: &str, holds: &str, more: &str) -> String {
    format!("[[claim]]\nid = '{id}'\nover = 'collectives'\nholds = '{holds}'\n{more}\n")
}

#[track_caller]
fn assert_fits(text: &str) {
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
}

#[test]
fn a_passing_run_fits_one_screen_and_looks_like_one() {
    let dir = Sandbox::new();
    let summary = dir.ok("sweep --ilp 9").out;
    assert_fits(&summary);
    assert!(summary.lines().count() < 24, "{summary}");
    assert!(!summary.contains("counterexample") && !summary.contains('!'));
    assert!(summary.ends_with("\nAll 11 claims are as expected.\n"));
    for line in [
        "sweep -n 2..4 --min-face 0..1 --max-face 2..n+9 --rows unbeatable --compress --ilp 9",
        "sweep -n 4 --shard 0/2",
        "sweep -n 4 --out four",
        "sweep -n 4 --out four",
        "check four",
        "classify -n 2..9",
        "prove",
        "claims natural-1 natural-least-advantage dares-theorem-3-converse real-faces capped-sound",
    ] {
        // A path is never broken.
        let text = dir.ok(line).out;
        assert_fits(
            &text.lines().filter(|it| !it.starts_with("  runs/")).collect::<Vec<_>>().join("\n"),
        );
    }
    dir.exits(0, "claims natural-0-introduction", &["counterexample: [0 3]", "correction:"]);
}

#[test]
fn the_users_claims_come_first_and_the_last_line_names_what_is_unexpected() {
    let dir = Sandbox::new();
    let long = "a-claim-whose-name-goes-on-and-on-and-on";
    let claims = [
        claim("z-false", "dice < 3 && dice + dice + dice + dice + dice + dice + dice < 999", ""),
        claim(long, "dice > 0", "expected = 'refuted'"),
        claim("z-true", "dice > 0", ""),
    ];
    dir.write("claims.toml", claims.concat());
    let summary = dir.exits(1, "sweep -n 3..4 --claims claims.toml", &[]).out;
    assert_fits(&summary);
    assert!(summary.find("z-true") < summary.find("built-in claims as expected"));
    assert!(summary.contains("HOLDS    18 cases, but it was expected to be refuted"), "{summary}");
    assert!(summary.contains("\n! z-false") && summary.contains("but it was expected to hold"));
    assert!(summary.ends_with(&format!("\nNOT AS EXPECTED: {long}, z-false\n")), "{summary}");

    let many: Vec<_> =
        (10..40).map(|number| claim(&format!("false-{number}"), "false", "")).collect();
    dir.write("claims.toml", many.concat());
    let summary = dir.exits(1, "sweep -n 3..4 --claims claims.toml", &[]).out;
    assert!(summary.ends_with("false-13, false-14 and 25 more\n"), "{summary}");

    dir.write("claims.toml", claim("idle", "true", "when = 'faces > 9'"));
    let summary = dir.exits(3, "sweep -n 3..4 --claims claims.toml", &[]).out;
    assert!(summary.ends_with("\nUNTESTED, for want of a case: idle\n"), "{summary}");
}

#[test]
fn a_finished_run_that_is_asked_for_again_does_not_look_solved() {
    let dir = Sandbox::new();
    assert!(dir.ok("sweep -n 4 -q").out.starts_with("solved"));
    let again = dir.ok("sweep -n 4 -q").out;
    assert!(again.starts_with("reused") && again.contains("--fresh") && !again.contains("solved"));
}
