use itertools::Itertools;

use crate::harness::{Sandbox, project, reference, rows};

fn claim(over: &str, holds: &str, more: &str) -> String {
    format!("[[claim]]\nid = 'mine'\nover = '{over}'\nholds = '{holds}'\n{more}")
}

#[test]
fn every_claim_gets_its_expected_verdict_and_stands_in_the_docs() {
    let table = Sandbox::new().ok("claims --format csv").out;
    let claims: Vec<csv::StringRecord> =
        csv::Reader::from_reader(table.as_bytes()).into_records().try_collect().unwrap();
    assert_eq!(claims.len(), 46);
    assert!(claims.iter().all(|claim| claim[1] == claim[2] && &claim[3] != "0"));
    let refuted =
        claims.iter().filter(|claim| &claim[2] == "refuted").map(|claim| &claim[0]).join(" ");
    let expected = "cards-collective cards-half collectives-1 dares-theorem-3-converse natural-0-introduction \
                    natural-0-proof-step natural-1 no-lower-bound";
    assert_eq!(refuted, expected);
    assert!(table.contains("coins,holds,holds,2934,") && table.contains("cards,holds,holds,6245,"));

    let page = std::fs::read_to_string(project("docs/claims.md")).unwrap();
    for claim in &claims {
        let heading = if claim[2] == *"holds" { "| Claims that hold" } else { "| Refuted" };
        let mut tables = page.split("\n\n").filter(|table| table.starts_with(heading));
        assert!(tables.any(|table| table.contains(&format!("`{}`", &claim[0]))), "{claim:?}");
        assert!(page.contains(&claim[4]) && page.contains(&claim[5]), "{claim:?}");
    }
    Sandbox::new().exits(2, "claims no-such-claim", &["no-such-claim", "six-21"]);
}

#[test]
fn a_sweep_judges_the_claims_that_its_range_touches() {
    let dir = Sandbox::new();
    dir.ok("sweep --faces 3..5 --sum 3..20 --min-face 1 --out run");
    let verdicts = dir
        .read("run/claims.csv")
        .lines()
        .skip(1)
        .map(|row| row.split(',').step_by(2).take(2).join(" "))
        .join("; ");
    let expected = "classification-complete holds; classification-sound holds; collectives-1 refuted; \
                    collectives-1-corrected holds; collectives-any holds; natural-1 refuted; natural-1-corrected holds";
    assert_eq!(verdicts, expected);
}

#[test]
fn a_users_claim_decides_the_exit_status_during_a_sweep_and_after_it() {
    for (status, file, words) in [
        (1, claim("dice", "advantage < 3", ""), "[0 0 5] in [3,5]: advantage = 3"),
        (1, claim("collectives", "unbeatable > 0", ""), "[3,7]: unbeatable = 0"),
        (
            1,
            claim("unbeatable", "family == \"alternating\"", ""),
            "[0 2 3] in [3,5]: family = sporadic",
        ),
        (0, claim("dice", "advantage < 3", "expected = 'refuted'"), "as expected"),
        (1, claim("dice", "counter.sum() == sum", "expected = 'refuted'"), "NOT AS EXPECTED"),
        (0, claim("unbeatable", "sequence.sum() == faces && !capped", ""), "mine"),
        (3, claim("dice", "max_face > 0", "when = 'capped'"), "untested"),
    ] {
        let dir = Sandbox::new();
        dir.write("mine.toml", file);
        let sweep = "sweep -n 3..4 -s 5..8 --ilp 0";
        dir.exits(status, &format!("{sweep} --claims mine.toml --out during"), &[words]);
        dir.exits(
            status,
            &format!("{sweep} --claims mine.toml --rows unbeatable --out rowless"),
            &[words],
        );
        dir.exits(status, "check during", &[words]);
        dir.exits(status, "check rowless --claims-only", &[words]);
        dir.ok(&format!("{sweep} --out after"));
        dir.exits(status, "check after --claims mine.toml", &[words]);
        dir.exits(status, "check after --claims mine.toml --claims-only", &[words]);
        dir.exits(status, &format!("{sweep} --claims mine.toml --out after"), &["reusing", words]);
        dir.exits(status, &format!("{sweep} --out after"), &["stored in the run", words]);
        dir.exits(status, &format!("{sweep} --out after --fresh"), &["stored in the run", words]);
        assert_eq!(dir.tables("after"), dir.tables("during"));
    }
}

#[test]
fn a_claim_about_dice_is_never_passed_for_want_of_rows() {
    let dir = Sandbox::new();
    dir.write("mine.toml", claim("dice", "advantage < 3", ""));
    dir.ok("sweep -n 3 --rows unbeatable --out run");
    dir.exits(3, "check run --claims mine.toml --claims-only", &["`mine`", "--recompute"]);
    dir.exits(1, "check run --claims mine.toml --recompute", &["REFUTED"]);
    dir.exits(
        2,
        "sweep -n 3 --rows unbeatable --claims mine.toml --out run",
        &["`mine`", "--fresh"],
    );

    dir.exits(1, "sweep -n 3 --rows unbeatable --claims mine.toml --out run --fresh", &[]);
    let changed = dir.read("run/manifest.json").replace("\"cases\": 23", "\"cases\": 24");
    dir.forge("run", "manifest.json", &changed);
    dir.exits(4, "check forged --claims-only", &["manifest.json", "seal"]);
    dir.reseal();
    dir.exits(4, "check forged --recompute", &["tally of"]);
    dir.forge("run", "manifest.json", changed.replace("\"seal\"", "\"unsealed\""));
    dir.exits(4, "check forged --claims-only", &["seal"]);
}

#[test]
fn a_finished_run_keeps_its_tallies_while_other_claims_are_tried() {
    let (dir, sweep) = (Sandbox::new(), "sweep -n 3 --rows unbeatable --out run --claims");
    dir.write("night.toml", claim("dice", "advantage < 9", ""));
    dir.write("quick.toml", claim("collectives", "dice > 0", ""));
    dir.ok(&format!("{sweep} night.toml"));
    let tables = dir.tables("run");
    dir.ok(&format!("{sweep} quick.toml"));
    dir.ok("check run --recompute");
    dir.exits(0, &format!("{sweep} night.toml"), &["reusing"]);
    assert_eq!(dir.tables("run"), tables);
}

#[test]
fn a_faulty_claim_is_named_before_the_sweep_starts() {
    let dir = Sandbox::new();
    for (file, words) in [
        (claim("dice", "advantge > 0", ""), "no column `advantge`"),
        (claim("collectives", "die[0] == 0", ""), "no column `die`"),
        (claim("dice", "advantage >", ""), "`holds`"),
        (claim("dice", "advantage + 1", "when = 'sum == 9'"), "not true or false"),
        (claim("dice", "true", "when = 'faces'"), "`when`"),
        (claim("dice", "true || die > 3", ""), "do not go together"),
        (claim("dice", "advantage <= faces * faces // 100", ""), "floor(a / b)"),
        (claim("dice", "advantage < 0; true", ""), "never used"),
        (claim("dice", "faces != 5", "when = 'faces in 3..5'"), "a..=b"),
        (claim("unbeatable", "family != \"alternatng\"", ""), "never has"),
        (claim("dice", "die != [3, 2, 1]", ""), "ascending"),
        (claim("dice", "let ok = true; for (i, f) in die { ok = f > i } ok", ""), "die[i]"),
        (claim("collectives", "verdict != 0", ""), "do not go together"),
        (claim("collectives", "advantage_sd > 0", ""), "irrational"),
        (claim("die", "true", ""), "must be one of"),
        (claim("dice", "true", "wen = 'false'"), "unknown field"),
        (claim("dice", "true", "").repeat(2), "two claims"),
    ] {
        dir.write("mine.toml", file);
        for line in ["sweep --claims mine.toml", "sweep --claims mine.toml --dry-run"] {
            dir.exits(2, line, &["claim `mine`", words]);
        }
    }
    for (file, words) in
        [("", "no [[claim]]"), ("format = 2", "format 2"), ("[[claim]\n", "line 1")]
    {
        dir.write("mine.toml", file);
        dir.exits(2, "sweep --claims mine.toml", &["mine.toml", words]);
    }
    assert!(!dir.path("runs").exists());

    dir.write("mine.toml", claim("dice", "100 / (7 - sum) != 0", ""));
    dir.exits(
        2,
        "sweep -n 3 -s 0..9 --claims mine.toml",
        &["claim `mine`", "[0 0 7] in [3,7]", "zero"],
    );
}

#[test]
fn a_claim_that_is_false_on_paper_is_refuted() {
    let dir = Sandbox::new();
    for (when, holds, counterexample) in [
        (
            "faces == 6",
            "total_advantage / dice <= 11",
            "[6,21]: dice = 331, total_advantage = 3775",
        ),
        ("faces == 6", "mean_advantage >= 11.405", "mean_advantage = 3775/331"),
        ("faces == 5", "least_advantage >= faces / 2", "[5,15]: faces = 5, least_advantage = 2"),
        ("faces in 3..=4", "unbeatable > 0", "[4,10]: unbeatable = 0"),
    ] {
        dir.write("mine.toml", claim("collectives", holds, &format!("when = '{when}'")));
        let ran = dir.exits(
            1,
            "sweep -n 3..6 -s natural --ilp 0 --claims mine.toml -q",
            &[counterexample],
        );
        assert!(
            ran.err.is_empty() && ran.out.contains(" built-in claims as expected\n"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_claim_that_the_given_file_lacks_is_confirmed_but_decides_nothing() {
    let dir = Sandbox::new();
    dir.write("first.toml", claim("dice", "advantage < 3", ""));
    dir.write("second.toml", claim("dice", "advantage < 9", "").replace("mine", "better"));
    dir.exits(1, "sweep -n 3 --claims first.toml --out run", &[]);
    dir.exits(1, "check run", &["NOT AS EXPECTED: mine"]);
    dir.exits(0, "check run --claims second.toml", &["decide nothing", "REFUTED"]);
    dir.forge(
        "run",
        "claims.csv",
        dir.read("run/claims.csv").replace("holds,refuted", "holds,holds"),
    );
    dir.exits(4, "check forged --claims second.toml", &["claims.csv"]);
}

#[test]
fn a_claim_that_guards_an_empty_cell_meets_no_case() {
    let dir = Sandbox::new();
    for holds in ["sequence[max_face] > 0", "faces in 0..=max_face", "max_face.abs() > 0"] {
        dir.write("mine.toml", claim("unbeatable", holds, "when = 'capped'"));
        dir.exits(3, "sweep -n 2..4 --claims mine.toml", &["untested"]);
    }
}

#[test]
fn a_built_in_claim_is_judged_beside_a_users_claim_of_its_id() {
    let (dir, sweep) = (Sandbox::new(), "sweep -n 3 --max-face 4 --claims mine.toml --out run");
    dir.write("mine.toml", claim("dice", "true", "").replace("mine", "capped-complete"));
    for line in [sweep, "check run", "check run --claims mine.toml"] {
        let ran = dir.ok(&format!("{line} -q --format csv"));
        assert_eq!(ran.out.matches("\ncapped-complete,").count(), 2, "{ran:?}");
    }
    let without = dir.read("run/claims.csv");
    let without = without.lines().enumerate().filter(|(number, _)| *number != 1);
    dir.forge("run", "claims.csv", without.map(|(_, line)| format!("{line}\n")).join(""));
    dir.exits(4, "check forged", &["claims.csv", "capped-complete"]);
}

#[test]
fn candy_equals_the_reference() {
    let expected = reference("candy.csv");
    for (students, own) in &expected.lines().skip(1).chunk_by(|row| row.split(',').next().unwrap())
    {
        let own = own.collect_vec();
        let most = own[own.len() - 1].split(',').nth(1).unwrap();
        assert_eq!(rows(&format!("candy --students {students} --candies 0..{most}")), own);
    }
    assert_eq!(rows("candy --start 3,0,1"), ["0,3,0,1,FALSE", "1,1,1,2,TRUE", "2,2,2,0,TRUE"]);
}

#[test]
fn dares_has_a_row_for_each_seat_in_order() {
    let expected = ["20,2,3,1,TRUE", "20,2,3,2,FALSE", "21,2,3,1,FALSE", "21,2,3,2,TRUE"];
    assert_eq!(rows("dares --target 20..21 --players 2 --step 3"), expected);
}

#[test]
fn a_sweep_over_a_range_of_caps_judges_the_capped_claims_by_either_method() {
    let dir = Sandbox::new();
    let sweep = "sweep -n 2..7 -s 0..6*n --min-face 0..1 --max-face 1..4,6 --rows unbeatable";
    for method in ["list", "boxes"] {
        let said = ["the classification under a cap agrees", "capped-complete  holds"];
        dir.exits(0, &format!("{sweep} --method {method} --out {method}"), &said);
        dir.ok(&format!("check {method} --recompute"));
    }
    assert_eq!(dir.tables("list"), dir.tables("boxes"));
    let collectives = dir.read("list/collectives.csv");
    let caps = collectives.lines().filter_map(|row| row.strip_prefix("3,6,1,"));
    assert_eq!(caps.map(|rest| &rest[..1]).join(" "), "2 3 4 6");
    assert!(dir.read("list/claims.csv").contains("capped-sound,holds,holds,"));
    dir.exits(2, "sweep -n 3 --max-face n..1", &["--max-face n..1", "backwards"]);
    dir.exits(2, "find --cycle 3 -n 3 --max-face 3..4", &["--max-face", "one collective"]);
}

#[test]
fn counter_names_the_family_of_an_unbeatable_capped_die() {
    for (die, max_face, family) in [
        ("1,3,5", 6, "below_the_cap"),
        ("4,4,4", 4, "heavy_top"),
        ("0,1,2,3,5,5,5", 5, "alternating_body"),
        ("0,1,2,2,4,4,4", 4, "a_1_a_plus_1_body"),
    ] {
        Sandbox::new().exits(0, &format!("counter {die} --max-face {max_face}"), &[family]);
    }
}

#[test]
fn a_merge_keeps_and_judges_the_claims_of_the_run_that_it_replaces() {
    for (rows, of_shards) in [("all", ""), ("unbeatable", "--claims true.toml")] {
        let (dir, sweep) = (Sandbox::new(), format!("sweep -n 4 --ilp 0 --rows {rows}"));
        dir.write("true.toml", claim("dice", "advantage >= 0", ""));
        dir.write("false.toml", claim("dice", "advantage < 3", ""));
        let shards = |claims: &str| {
            ["0", "1"]
                .map(|it| dir.ok(&format!("{sweep} {claims} --shard {it}/2 --out {it} --fresh")))
        };
        shards(of_shards);
        dir.ok("merge 0 1 --out m");
        dir.exits(1, &format!("{sweep} --claims false.toml --out m --fresh"), &[]);
        dir.exits(1, "merge 0 1 --out m", &["NOT AS EXPECTED: mine"]);
        assert_eq!(dir.read("m/claims.toml"), dir.read("false.toml"));
        dir.write("new.toml", claim("dice", "advantage < 99", ""));
        shards("--claims new.toml");
        dir.exits(0, "merge 0 1 --out m", &["claims.kept-1.toml"]);
        assert_eq!(dir.read("m/claims.kept-1.toml"), dir.read("false.toml"));
    }
}

#[test]
fn an_edit_of_the_stored_claims_or_checksums_is_never_lost() {
    let (dir, sweep) = (Sandbox::new(), "sweep -n 3 --ilp 0 --out run");
    dir.write("mine.toml", claim("dice", "true", ""));
    dir.ok(&format!("{sweep} --claims mine.toml"));
    let (edited, list) =
        (claim("dice", "advantage >= 0", ""), dir.read("run/SHA256SUMS") + "0  notes\n");
    dir.write("run/claims.toml", &edited);
    dir.write("run/SHA256SUMS", &list);
    dir.ok(&format!("{sweep} --fresh"));
    dir.exits(0, &format!("{sweep} --claims mine.toml"), &["claims.kept-1.toml"]);
    assert_eq!(
        [dir.read("run/claims.kept-1.toml"), dir.read("run/SHA256SUMS.kept-1")],
        [edited, list]
    );
}

#[test]
fn a_users_claim_may_have_the_id_of_a_later_built_in_one() {
    let dir = Sandbox::new();
    for id in ["champion-is-level", "greatest-advantage-formula", "spaced-sums"] {
        dir.write("mine.toml", claim("collectives", "dice < 9", "").replace("mine", id));
        let sweep = format!("sweep -n 3 -s 2..9 --ilp 0 --claims mine.toml --out {id}");
        dir.exits(1, &sweep, &[&format!("NOT AS EXPECTED: {id}")]);
        dir.exits(1, &format!("check {id}"), &[&format!("NOT AS EXPECTED: {id}")]);
    }
}
