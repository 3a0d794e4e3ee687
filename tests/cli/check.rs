//! Forgeries, with the checksums rewritten to match.

use counterdice::{Bounds, Collective, Die};
use itertools::Itertools;

use serde_json::{Value, json};

use crate::harness::{Sandbox, project};

const SWEEP: &str = "sweep -n 4..7 -s 8..12 --ilp 0";

/// Requires that `check` rejects the run with one line of a file changed, and says these words.
#[track_caller]
fn assert_rejected(
    dir: &Sandbox,
    file: &str,
    line: usize,
    change: impl Fn(&str) -> String,
    words: &[&str],
) {
    let original = dir.read(&format!("run/{file}"));
    let forged = (1..)
        .zip(original.split_inclusive('\n'))
        .map(|(at, row)| if at == line { change(row) } else { row.into() })
        .join("");
    assert_ne!(forged, original);
    dir.forge("run", file, forged);
    dir.exits(4, "check forged --recompute", &[&[file], words].concat());
}

fn first_middle_and_last(dir: &Sandbox, file: &str) -> [usize; 3] {
    let last = dir.read(&format!("run/{file}")).lines().count();
    [2, last / 2 + 1, last]
}

fn with_cell(row: &str, column: usize, change: impl Fn(&str) -> String) -> String {
    format!(
        "{}\n",
        row.trim_end()
            .split(',')
            .enumerate()
            .map(|(at, cell)| if at == column { change(cell) } else { cell.into() })
            .join(",")
    )
}

fn plus_one(cell: &str) -> String {
    (cell.parse::<i64>().unwrap() + 1).to_string()
}

/// The row with another counter, with its true score and outcome, if one has a score that `fits`.
fn with_counter(row: &str, fits: impl Fn(i64, i64) -> bool) -> Option<String> {
    let cells = row.split(',').collect_vec();
    let die =
        Die::new(cells[4].trim_matches(['[', ']']).split(' ').map(|face| face.parse().unwrap()))
            .unwrap();
    let mut others = Collective::of(&die, Bounds::default())
        .unwrap()
        .dice()
        .filter(|other| other.to_string() != cells[6]);
    let other =
        others.find(|other| fits(other.against(&die).score(), cells[5].parse().unwrap()))?;
    let outcome = other.against(&die);
    Some(format!(
        "{},{},{other},{},{},{}\n",
        cells[..5].join(","),
        outcome.score(),
        outcome.wins,
        outcome.ties,
        outcome.losses
    ))
}

#[test]
fn a_true_run_is_confirmed_and_left_as_it_is() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 2..6 --min-face -1..1 --ilp 0 --compress --out run");
    let before = dir.digests("run");
    assert_eq!(dir.ok("check run --format csv").out, dir.read("run/claims.csv"));
    assert_eq!(dir.digests("run"), before);

    let packed = std::fs::read(dir.path("run/dice.csv.gz")).unwrap();
    dir.forge("run", "dice.csv.gz", &packed[..packed.len() - 5]);
    dir.exits(4, "check forged", &["dice.csv.gz", "cannot unpack"]);
}

#[test]
fn every_forged_row_of_dice_is_rejected_with_its_line_and_reason() {
    let dir = Sandbox::new();
    dir.ok(&format!("{SWEEP} --out run"));
    let lines = first_middle_and_last(&dir, "dice.csv");
    for line in lines {
        let (here, next) = (format!("line {line}:"), format!("line {}:", line + 1));
        let reject = |change: &dyn Fn(&str) -> String, words: &[&str]| {
            assert_rejected(&dir, "dice.csv", line, change, words)
        };
        reject(&|row| with_cell(row, 5, plus_one), &[&here, "scores"]);
        reject(&|row| with_cell(row, 8, plus_one), &[&here, "ties"]);
        reject(&|row| with_cell(row, 6, |_| "[1 1 1 99]".into()), &[&here, "is not in"]);
        reject(
            &|row| with_counter(row, |score, best| (0..best).contains(&score)).unwrap(),
            &[&here, "not optimal"],
        );
        reject(&|row| with_cell(row, 5, |cell| format!("0{cell}")), &[&here, "cannot read"]);
        reject(&|_| String::new(), &[&here]);
        reject(&|row| row.repeat(2), &[&next]);

        let whole = dir.read("run/dice.csv");
        let before = whole.split_inclusive('\n').take(line - 1).join("").len();
        for (end, reason) in [(before, "ends here"), (before + 9, "cut off")] {
            dir.forge("run", "dice.csv", &whole[..end]);
            dir.exits(4, "check forged", &["dice.csv", &here, reason]);
        }
    }
    assert_rejected(
        &dir,
        "dice.csv",
        2,
        |row| with_counter(row, |score, best| score == best).unwrap(),
        &["not the first"],
    );
}

#[test]
fn every_forged_summary_is_rejected_with_or_without_the_rows_of_dice() {
    for rows in ["all", "unbeatable"] {
        let dir = Sandbox::new();
        dir.ok(&format!("{SWEEP} --rows {rows} --out run"));
        for (file, column) in [
            ("collectives.csv", 7),
            ("advantages.csv", 4),
            ("unbeatable.csv", 1),
            ("claims.csv", 3),
        ] {
            for line in first_middle_and_last(&dir, file) {
                assert_rejected(
                    &dir,
                    file,
                    line,
                    |row| with_cell(row, column, plus_one),
                    &[&format!("line {line}:")],
                );
                assert_rejected(&dir, file, line, |_| String::new(), &[&format!("line {line}:")]);
                assert_rejected(
                    &dir,
                    file,
                    line,
                    |row| row.repeat(2),
                    &[&format!("line {}:", line + 1)],
                );
            }
        }
        assert_rejected(
            &dir,
            "claims.csv",
            2,
            |row| row.replace("holds,holds", "holds,refuted"),
            &[],
        );
    }
}

#[test]
fn without_the_rows_of_dice_check_says_what_it_could_not_do() {
    let dir = Sandbox::new();
    dir.ok(&format!("{SWEEP} --rows unbeatable --out run"));
    dir.exits(3, "check run", &["could not check the advantages in advantages.csv", "--recompute"]);
    dir.ok("check run --recompute");
    dir.ok("check run --claims-only");
    dir.forge(
        "run",
        "unbeatable.csv",
        dir.read("run/unbeatable.csv").replace("[1 1 3 3],<0 2 0 2>", "[2 2 2 2],<0 0 4>"),
    );
    dir.exits(4, "check forged", &["unbeatable.csv, line", "beats [2 2 2 2]"]);
}

#[test]
fn checksums_and_the_manifest_are_looked_at_first() {
    let dir = Sandbox::new();
    dir.exits(2, "check nowhere", &["holds no run"]);
    dir.ok(&format!("{SWEEP} --out run"));
    let manifest = dir.read("run/manifest.json");
    for (status, forged, words) in [
        (2, manifest.replace("\"format\": 2", "\"format\": 3"), "upgrade"),
        (4, manifest.replace("\"format\": 2", "\"format\": 0"), "no format"),
        (3, manifest.replace("\"complete\": true", "\"complete\": false"), "unfinished"),
        (4, manifest.replace("8..12", "8..13"), "dice.csv"),
        (4, manifest.replace("8..12", "12..8"), "manifest.json"),
        (4, manifest[..100].into(), "manifest.json"),
        (4, String::new(), "manifest.json"),
    ] {
        dir.forge("run", "manifest.json", forged);
        dir.exits(status, "check forged", &[words]);
    }
    dir.write("run/collectives.csv", "");
    dir.exits(4, "check run --claims-only", &["collectives.csv", "checksum"]);
    std::fs::remove_file(dir.path("run/advantages.csv")).unwrap();
    dir.exits(4, "check run", &["advantages.csv", "missing"]);
}

/// Gives a dir whose `run` is a sweep of this format, with claims of the user's.
fn with_a_run_of_format(format: u64) -> Sandbox {
    let dir = Sandbox::new();
    dir.copy(project("tests/formats/1/sweep"), "run");
    if format > 1 {
        dir.ok("sweep -n 2..4 --min-face 0..1 --compress --fresh --out run");
    }
    assert_eq!(dir.json("run/manifest.json")["format"], format);
    dir
}

fn change_manifest(dir: &Sandbox, change: impl FnOnce(&mut Value)) {
    let mut manifest = dir.json("forged/manifest.json");
    change(&mut manifest);
    dir.write("forged/manifest.json", manifest.to_string());
}

/// Makes `forged` a copy of the run with the cells of `claims.csv` changed, and a manifest that
/// lists the claims that are left.
fn forge_claims(dir: &Sandbox, change: impl FnOnce(&mut Vec<Vec<String>>)) {
    let mut reader = csv::Reader::from_path(dir.path("run/claims.csv")).unwrap();
    let mut rows: Vec<Vec<String>> = reader.deserialize().try_collect().unwrap();
    change(&mut rows);
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(reader.headers().unwrap()).unwrap();
    for row in &rows {
        writer.write_record(row).unwrap();
    }
    dir.forge("run", "claims.csv", writer.into_inner().unwrap());
    change_manifest(dir, |manifest| manifest["claims"] = rows.iter().map(|row| &*row[0]).collect());
}

#[test]
fn verdicts_are_compared_by_their_values_and_not_by_their_prose() {
    for format in [1, 2] {
        let dir = with_a_run_of_format(format);
        forge_claims(&dir, |rows| {
            for row in rows {
                let prose = if row[6] == "user" { &[4][..] } else { &[4, 6, 7] };
                for &column in prose {
                    if !row[column].is_empty() {
                        row[column] = format!("In other words,\n\"{}\"", row[column]);
                    }
                }
            }
        });
        assert_eq!(dir.ok("check forged").out, dir.ok("check run").out);

        let claims = dir.read("run/claims.csv").lines().count() - 1;
        for (row, column) in [0, claims / 2, claims - 1].into_iter().cartesian_product(1..=4) {
            forge_claims(&dir, |rows| {
                let cell = &mut rows[row][column];
                *cell = match (column, cell.as_str()) {
                    (3, cases) => plus_one(cases),
                    (4, "") => "a counterexample".into(),
                    (4, _) => String::new(),
                    (_, "holds") => "refuted".into(),
                    _ => "holds".into(),
                };
            });
            dir.exits(4, "check forged", &[&format!("claims.csv, line {}", row + 2)]);
        }
    }
}

#[test]
fn a_false_range_counterexample_or_statement_of_the_users_is_rejected() {
    let users = "a-counter-never-wins-more-than-half";
    for format in [1, 2] {
        let dir = with_a_run_of_format(format);
        for (claim, column, name, from, to) in [
            ("classification-sound", 5, "range", "2..4", "2..40"),
            ("natural-1", 5, "range", "natural", "any"),
            (users, 5, "range", "; min_face 0..1", ""),
            ("natural-0-introduction", 4, "counterexample", "[0 3]", "[1 2]"),
            ("natural-0-proof-step", 4, "counterexample", "16", "15"),
            ("natural-1", 4, "counterexample", "min_face 1", "min_face 0"),
            (users, 4, "counterexample", "[0 0 3]", "[0 1 2]"),
            (users, 4, "counterexample", "counter_wins = 6", "counter_wins = 7"),
            (users, 7, "statement", "<=", ">"),
            (users, 4, "counterexample", "3,", ""),
            ("unbeatable-dice-stay-low", 7, "statement", " && !capped", ""),
        ] {
            forge_claims(&dir, |rows| {
                let cell = &mut rows.iter_mut().find(|row| row[0] == claim).unwrap()[column];
                assert!(cell.contains(from));
                *cell = cell.replace(from, to);
            });
            let words = ["claims.csv, line", &format!("the {name} should read")];
            dir.exits(4, "check forged", &words);
            dir.exits(4, "check forged --claims-only", &words);
        }
        forge_claims(&dir, |rows| rows[0][6] = "The paper".into());
        dir.exits(4, "check forged", &["claims.csv, line 2", users]);
        let manifest = dir.read("run/manifest.json").replace("\"seal\"", "\"unsealed\"");
        dir.forge("run", "manifest.json", manifest.replace("[0 0 3]", "[0 1 2]"));
        dir.exits(4, "check forged", &["manifest.json", "tally"]);
    }
    for run in ["classify", "prove"] {
        let dir = Sandbox::new();
        dir.copy(project("tests/formats/1").join(run), "run");
        forge_claims(&dir, |rows| rows[1][5] = rows[1][5].replace("every sum", "sum 7"));
        dir.exits(4, "check forged", &["claims.csv, line 3", "the range should read"]);
    }
}

#[test]
fn the_last_line_of_stdout_says_what_is_unchecked() {
    let dir = Sandbox::new();
    dir.write("mine.toml", "[[claim]]\nid = 'mine'\nover = 'dice'\nholds = 'advantage < 99'");
    dir.ok(&format!("{SWEEP} --rows unbeatable --out run"));
    dir.ok(&format!("{SWEEP} --rows unbeatable --shard 0/2 --out shard"));
    for (arguments, start) in [
        ("run", "UNCHECKED: the advantages, as"),
        ("shard -q", "UNCHECKED: the advantages, as"),
        ("run --claims mine.toml", "UNCHECKED: the advantages, and 1 claim about dice"),
        ("run --claims mine.toml --claims-only", "UNCHECKED: 1 claim about dice"),
    ] {
        let ran = dir.exits(3, &format!("check {arguments}"), &["could not check"]);
        assert!(ran.out.lines().last().unwrap().starts_with(start), "{ran:?}");
    }
    assert_eq!(dir.exits(3, "check run --format csv", &[]).out, dir.read("run/claims.csv"));
    assert!(!dir.ok("check run --recompute").out.contains("UNCHECKED"));
}

#[test]
fn check_says_what_it_took_on_trust() {
    let dir = Sandbox::new();
    dir.copy(project("tests/formats/2/shard-0"), "shard");
    dir.exits(0, "check shard --recompute", &["assumed:   the solver's word on which boxes"]);
    dir.exits(0, "check shard --claims-only", &["assumed:   the advantages"]);
}

#[test]
fn a_claim_cannot_be_left_out_or_made_up_under_any_version() {
    for (format, version) in
        [1, 2].into_iter().cartesian_product(["0.0.1", "0.1.0", "0.2.0", "9.0"])
    {
        let dir = with_a_run_of_format(format);
        let assert_rejected = |words: &str, change: &dyn Fn(&mut Vec<Vec<String>>)| {
            forge_claims(&dir, change);
            change_manifest(&dir, |manifest| manifest["version"] = version.into());
            dir.exits(4, "check forged --claims-only", &["claims.csv", words]);
        };
        assert_rejected("is missing", &|rows| rows.clear());
        assert_rejected("`classification-complete,holds,holds,", &|rows| drop(rows.remove(1)));
        assert_rejected("`unbeatable-dice-stay-low,", &|rows| drop(rows.pop()));
        assert_rejected("`six-21` is repeated", &|rows| {
            rows.insert(2, rows[1].clone());
            rows[2][0] = "six-21".into();
        });

        dir.forge("run", "claims.csv", "");
        dir.exits(4, "check forged", &["claims.csv, line 1", "header"]);
        forge_claims(&dir, |_| {});
        change_manifest(&dir, |manifest| manifest["claims"] = json!([]));
        dir.exits(4, "check forged", &["manifest.json", "claims.csv"]);
    }
}

#[test]
fn the_ilp_counts_must_be_those_that_the_question_gives() {
    let sweeps = ["0", "all", "50", "50 --rows unbeatable", "50 --shard 1/3", "5000 --shard 1/3"];
    let runs = sweeps.map(|ilp| format!("sweep -n 3..6 -s 8..12 --ilp {ilp}"));
    for run in runs.iter().map(String::as_str).chain(["classify -n 3", "prove"]) {
        let dir = Sandbox::new();
        dir.ok(&format!("{run} --out run"));
        dir.ok("check run --claims-only");
        let manifest = dir.read("run/manifest.json");
        let solved = dir.json("run/manifest.json")["ilp"]["solved"].as_i64().unwrap();
        let changes =
            [("solved", 999_999), ("solved", solved + 1), ("solved", solved - 1), ("wrong", 1)];
        for (field, count) in changes {
            dir.forge("run", "manifest.json", &manifest);
            change_manifest(&dir, |manifest| manifest["ilp"][field] = count.into());
            dir.exits(4, "check forged --claims-only", &["manifest.json"]);
        }
    }
}

#[test]
fn a_file_of_a_newer_format_asks_for_an_upgrade() {
    let dir = with_a_run_of_format(2);
    dir.forge("run", "manifest.json", r#"{"format": 3, "program": "counterdice", "seal": "new"}"#);
    for command in ["check forged", "report forged", "merge forged --out all", "sweep --out forged"]
    {
        dir.exits(2, command, &["format 3", "upgrade"]);
    }
    dir.forge("run", "claims.toml", "format = 2\nunheard_of = true");
    dir.exits(2, "check forged", &["claims.toml has format 2", "upgrade"]);
    dir.ok("prove --out proof");
    dir.forge("proof", "certificate.json", r#"{"format": 2, "unheard_of": true}"#);
    dir.exits(2, "check forged", &["certificate.json has format 2", "upgrade"]);
}
