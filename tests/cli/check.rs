//! Forgeries, with the checksums rewritten to match.

use counterdice::{Bounds, Collective, Die};
use itertools::Itertools;

use crate::harness::Desk;

const SWEEP: &str = "sweep -n 4..7 -s 8..12 --ilp 0";

/// Requires that `check` rejects the run with one line of a file changed, and says these words.
#[track_caller]
fn assert_rejected(
    desk: &Desk,
    file: &str,
    line: usize,
    change: impl Fn(&str) -> String,
    words: &[&str],
) {
    let original = desk.read(&format!("run/{file}"));
    let forged = (1..)
        .zip(original.split_inclusive('\n'))
        .map(|(at, row)| if at == line { change(row) } else { row.into() })
        .join("");
    assert_ne!(forged, original);
    desk.forge("run", file, forged);
    desk.exits(4, "check forged --recompute", &[&[file], words].concat());
}

fn first_middle_and_last(desk: &Desk, file: &str) -> [usize; 3] {
    let last = desk.read(&format!("run/{file}")).lines().count();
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
    let desk = Desk::new();
    desk.ok("sweep -n 2..6 --min-face -1..1 --ilp 0 --compress --out run");
    let before = desk.digests("run");
    assert_eq!(desk.ok("check run --format csv").out, desk.read("run/claims.csv"));
    assert_eq!(desk.digests("run"), before);

    let packed = std::fs::read(desk.path("run/dice.csv.gz")).unwrap();
    desk.forge("run", "dice.csv.gz", &packed[..packed.len() - 5]);
    desk.exits(4, "check forged", &["dice.csv.gz", "cannot unpack"]);
}

#[test]
fn every_forged_row_of_dice_is_rejected_with_its_line_and_reason() {
    let desk = Desk::new();
    desk.ok(&format!("{SWEEP} --out run"));
    let lines = first_middle_and_last(&desk, "dice.csv");
    for line in lines {
        let (here, next) = (format!("line {line}:"), format!("line {}:", line + 1));
        let reject = |change: &dyn Fn(&str) -> String, words: &[&str]| {
            assert_rejected(&desk, "dice.csv", line, change, words)
        };
        reject(&|row| with_cell(row, 5, plus_one), &[&here, "scores"]);
        reject(&|row| with_cell(row, 8, plus_one), &[&here, "ties"]);
        reject(&|row| with_cell(row, 6, |_| "[1 1 1 99]".into()), &[&here, "is not in"]);
        reject(
            &|row| with_counter(row, |score, best| (0..best).contains(&score)).unwrap(),
            &[&here, "not optimal"],
        );
        reject(&|row| with_cell(row, 5, |cell| format!("0{cell}")), &[&here, "should read"]);
        reject(&|_| String::new(), &[&here]);
        reject(&|row| row.repeat(2), &[&next]);

        let whole = desk.read("run/dice.csv");
        let before = whole.split_inclusive('\n').take(line - 1).join("").len();
        for (end, reason) in [(before, "ends here"), (before + 9, "cut off")] {
            desk.forge("run", "dice.csv", &whole[..end]);
            desk.exits(4, "check forged", &["dice.csv", &here, reason]);
        }
    }
    assert_rejected(
        &desk,
        "dice.csv",
        2,
        |row| with_counter(row, |score, best| score == best).unwrap(),
        &["not the first"],
    );
}

#[test]
fn every_forged_summary_is_rejected_with_or_without_the_rows_of_dice() {
    for rows in ["all", "unbeatable"] {
        let desk = Desk::new();
        desk.ok(&format!("{SWEEP} --rows {rows} --out run"));
        for (file, column) in [
            ("collectives.csv", 7),
            ("advantages.csv", 4),
            ("unbeatable.csv", 1),
            ("claims.csv", 3),
        ] {
            for line in first_middle_and_last(&desk, file) {
                assert_rejected(
                    &desk,
                    file,
                    line,
                    |row| with_cell(row, column, plus_one),
                    &[&format!("line {line}:")],
                );
                assert_rejected(&desk, file, line, |_| String::new(), &[&format!("line {line}:")]);
                assert_rejected(
                    &desk,
                    file,
                    line,
                    |row| row.repeat(2),
                    &[&format!("line {}:", line + 1)],
                );
            }
        }
        assert_rejected(
            &desk,
            "claims.csv",
            2,
            |row| row.replace("holds,holds", "holds,refuted"),
            &[],
        );
    }
}

#[test]
fn without_the_rows_of_dice_check_says_what_it_could_not_do() {
    let desk = Desk::new();
    desk.ok(&format!("{SWEEP} --rows unbeatable --out run"));
    desk.exits(
        3,
        "check run",
        &["could not check the advantages in advantages.csv", "--recompute"],
    );
    desk.ok("check run --recompute");
    desk.ok("check run --claims-only");
    desk.forge(
        "run",
        "unbeatable.csv",
        desk.read("run/unbeatable.csv").replace("[1 1 3 3],<0 2 0 2>", "[2 2 2 2],<0 0 4>"),
    );
    desk.exits(4, "check forged", &["unbeatable.csv, line", "beats [2 2 2 2]"]);
}

#[test]
fn checksums_and_the_manifest_are_looked_at_first() {
    let desk = Desk::new();
    desk.exits(2, "check nowhere", &["holds no run"]);
    desk.ok(&format!("{SWEEP} --out run"));
    let manifest = desk.read("run/manifest.json");
    for (status, forged, words) in [
        (2, manifest.replace("\"format\": 1", "\"format\": 2"), "upgrade"),
        (3, manifest.replace("\"complete\": true", "\"complete\": false"), "unfinished"),
        (4, manifest.replace("8..12", "8..13"), "dice.csv"),
        (4, manifest.replace("8..12", "12..8"), "manifest.json"),
        (4, manifest[..100].into(), "manifest.json"),
        (4, String::new(), "manifest.json"),
    ] {
        desk.forge("run", "manifest.json", forged);
        desk.exits(status, "check forged", &[words]);
    }
    desk.write("run/collectives.csv", "");
    desk.exits(4, "check run --claims-only", &["collectives.csv", "checksum"]);
    std::fs::remove_file(desk.path("run/advantages.csv")).unwrap();
    desk.exits(4, "check run", &["advantages.csv", "missing"]);
}

#[test]
fn a_claim_cannot_be_left_out_of_the_verdicts() {
    let desk = Desk::new();
    desk.ok(&format!("{SWEEP} --out run"));
    let other_version = |run: &str| {
        let mut manifest = desk.json(&format!("{run}/manifest.json"));
        manifest["version"] = "0.0.1".into();
        desk.write(&format!("{run}/manifest.json"), manifest.to_string());
    };
    desk.forge("run", "claims.toml", "[[claim]]\nid = 'x'\nover = 'dice'\nholds = 'false'");
    other_version("forged");
    desk.exits(4, "check forged", &["claims.csv", "x,holds,refuted"]);

    let (claims, mut manifest) = (desk.read("run/claims.csv"), desk.json("run/manifest.json"));
    desk.forge(
        "run",
        "claims.csv",
        claims.replace(claims.split_inclusive('\n').nth(1).unwrap(), ""),
    );
    manifest["claims"].as_array_mut().unwrap().remove(0);
    desk.write("forged/manifest.json", manifest.to_string());
    desk.exits(4, "check forged", &["claims.csv, line 2"]);
    other_version("forged");
    desk.ok("check forged");
}
