//! What users have stored must open in every later release. The samples in `tests/formats/N` were
//! written in format N, and are never regenerated.

use crate::harness::{Sandbox, project};

const SWEEP: &str = "sweep -n 2..4 --min-face 0..1 --compress";

fn samples(format: u32) -> Sandbox {
    let dir = Sandbox::new();
    for run in std::fs::read_dir(project(&format!("tests/formats/{format}"))).unwrap().flatten() {
        dir.copy(run.path(), run.file_name().to_str().unwrap());
    }
    dir
}

#[test]
fn format_1_runs_and_certificates_are_checked_and_reported() {
    let dir = samples(1);
    for run in ["sweep", "classify", "prove"] {
        // A later claim is judged too.
        let values = |table: &str| -> Vec<String> {
            let later = ["natural-least-advantage,", "greatest-advantage-formula,", "spaced-sums,"];
            let rows = table.lines().filter(|row| !later.iter().any(|id| row.starts_with(id)));
            rows.map(|row| row.split(',').take(4).collect()).collect()
        };
        let listed = dir.ok(&format!("check {run} --format csv")).out;
        assert_eq!(values(&listed), values(&dir.read(&format!("{run}/claims.csv"))));
        dir.ok(&format!("report {run}"));
    }
    dir.exits(0, &format!("{SWEEP} --claims sweep/claims.toml --out sweep"), &["reusing"]);
}

#[test]
fn a_capped_format_1_run_passes_without_the_capped_claims_and_gains_them() {
    let dir = samples(1);
    assert!(!dir.read("capped/claims.csv").contains("capped-sound"));
    dir.exits(0, "check capped", &["capped-sound     holds"]);
    dir.exits(0, "sweep -n 3..4 --min-face 1 --max-face n --out capped", &["reusing"]);
    assert!(dir.read("capped/claims.csv").contains("capped-sound,holds,holds,11,"));
    dir.ok("check capped");
}

#[test]
fn format_1_shards_merge() {
    let dir = samples(1);
    dir.ok("merge shard-0 shard-1 --out merged");
    assert_eq!(dir.read("merged/advantages.csv"), dir.read("sweep/advantages.csv"));
    dir.ok("check merged");
}

#[test]
fn a_format_1_checkpoint_resumes() {
    let dir = samples(1);
    dir.exits(0, "sweep -n 9 -s 45 --ilp 40 --compress --out checkpoint", &["resuming after"]);
    dir.ok("check checkpoint");
    assert_eq!(dir.json("checkpoint/manifest.json")["ilp"]["solved"], 40);
}

#[test]
fn format_1_checkpoints_amid_the_claims_resume() {
    let dir = samples(1);
    for (run, collectives, cases) in
        [("unjudged", "-n 4 -s 10", 23), ("bookmark", "-n 2 -s 0..9", 10)]
    {
        dir.exits(0, &format!("sweep {collectives} --ilp 0 --out {run}"), &["resuming after"]);
        let claims = dir.read(&format!("{run}/claims.csv"));
        assert!(claims.contains(&format!("\nslow,holds,holds,{cases},")), "{claims}");
        dir.ok(&format!("sweep {collectives} --ilp 0 --out plain-{run}"));
        for table in ["dice.csv", "advantages.csv", "unbeatable.csv", "collectives.csv"] {
            assert_eq!(
                dir.read(&format!("{run}/{table}")),
                dir.read(&format!("plain-{run}/{table}"))
            );
        }
    }
}

#[test]
fn format_2_runs_shards_and_checkpoints_open() {
    let dir = samples(2);
    for run in ["sweep", "shard-0"] {
        dir.ok(&format!("check {run} --recompute"));
    }
    dir.ok("report sweep");
    let boxes = "sweep -n 12..13 -s natural --rows unbeatable --ilp 40";
    dir.exits(0, &format!("{boxes} --out checkpoint"), &["resuming after"]);
    dir.exits(0, &format!("{boxes} --shard 1/2 --out shard-1"), &["resuming after"]);
    dir.ok("merge shard-0 shard-1 --out merged");
    dir.ok(&format!("{boxes} --method list --out plain"));
    for run in ["checkpoint", "merged"] {
        assert_eq!(dir.tables(run), dir.tables("plain"));
        dir.ok(&format!("check {run} --claims-only"));
    }
}

/// If this fails, stored shards and new ones no longer fit together: raise `Deal::RULE`.
#[test]
fn shards_are_dealt_as_their_rule_has_always_dealt_them() {
    let dir = samples(2);
    dir.ok("sweep -n 12..13 -s natural --rows unbeatable --ilp 40 --shard 0/2 --out anew");
    assert_eq!(dir.tables("anew"), dir.tables("shard-0"));
}

/// The id, verdicts and cases of each claim of the user's.
fn users_verdicts(table: &str) -> Vec<String> {
    let own = table.lines().filter(|row| row.contains(",user,"));
    own.map(|row| row.split(',').take(4).collect::<Vec<_>>().join(",")).collect()
}

const EDITION_3: &str = "sweep -n 3..10 -s natural --max-face 11 --rows unbeatable --ilp 0";

#[test]
fn stored_claims_are_migrated_with_the_meaning_that_they_had() {
    let dir = samples(2);
    dir.write("same.toml", dir.read("edition-3/claims.toml"));
    let released = users_verdicts(&dir.read("edition-3/claims.csv"));
    assert_eq!(released.len(), 4);
    dir.exits(0, "report edition-3", &["trunc(total_advantage / dice) <= 11"]);
    assert!(dir.read("edition-3/report/report.html").contains("faces in 3..=4 - 1"));
    for line in [
        "check edition-3 --claims-only".into(),
        "check edition-3 --recompute --claims same.toml".into(),
        format!("{EDITION_3} --out edition-3-checkpoint"),
        "check edition-3-checkpoint --recompute".into(),
        "merge edition-3-shard-0 edition-3-shard-1 --out merged".into(),
        "check merged --recompute".into(),
        format!("{EDITION_3} --out edition-3 --claims same.toml"),
        format!("{EDITION_3} --out edition-3 --fresh"),
        "check edition-3 --recompute".into(),
    ] {
        let ran = dir.exits(0, &format!("{line} --format csv"), &["trunc(total_advantage / dice)"]);
        assert_eq!(users_verdicts(&ran.out), released, "{line}");
    }
    dir.exits(2, &format!("{EDITION_3} --out anew --claims same.toml"), &["`open-range`"]);
}

#[test]
fn any_other_text_in_an_old_run_is_in_todays_language() {
    let dir = samples(2);
    let stored = dir.read("edition-3/claims.toml");
    let remainder = stored.split("\n\n").nth(2).unwrap();

    // The old tally of this text was made with another meaning.
    dir.write("remainder.toml", remainder);
    dir.exits(3, "check edition-3 --claims-only --claims remainder.toml", &["--recompute"]);
    dir.exits(1, "check edition-3 --recompute --claims remainder.toml", &["EXPECTED: remainder"]);

    dir.write("edition-3-lax/claims.toml", remainder);
    dir.exits(
        1,
        "sweep -n 3..6 -s natural --ilp 0 --compress --out edition-3-lax",
        &["EXPECTED: remainder"],
    );
}

#[test]
fn a_stored_claim_that_cannot_be_migrated_is_not_judged() {
    const LAX: &str = "sweep -n 8..10 -s natural --max-face 9 --rows unbeatable --ilp 0";
    for format in [1, 2] {
        let dir = samples(format);
        dir.exits(0, "table lax claims", &["cannot be judged: claim `bits`"]);
        dir.ok("report lax");
        assert!(dir.read("lax/report/report.html").contains("<td>bits<td>unjudged"));
        dir.exits(3, "check lax-shard-0 --recompute", &["cannot be judged: claim `bits`"]);
        for line in [
            "check lax --recompute".into(),
            format!("{LAX} --out lax-checkpoint"),
            "merge lax-shard-0 lax-shard-1 --out merged".into(),
            "check merged --recompute".into(),
            format!("{LAX} --out lax --fresh"),
        ] {
            let ran = dir.exits(
                3,
                &format!("{line} -q --format csv"),
                &["cannot be judged: claim `bits`"],
            );
            let verdicts = users_verdicts(&ran.out);
            for expected in
                ["bits,holds,unjudged,0", "late,holds,unjudged,0", "capped-complete,holds,holds,3"]
            {
                assert!(verdicts.contains(&expected.into()), "{line}: {verdicts:?}");
            }
        }
        dir.write("mine.toml", "[[claim]]\nid = 'mine'\nover = 'collectives'\nholds = 'dice > 0'");
        dir.ok("check lax --recompute --claims mine.toml");
    }
    samples(2).exits(
        3,
        "check edition-3-lax",
        &["NOT JUDGED: misspelt, slice", "never has", "migrated from"],
    );
}
