//! `check --recompute` on a part of a run, and its receipts.

use std::fs;

use itertools::Itertools;
use sha2::{Digest, Sha256};

use crate::harness::{Sandbox, project};

const HEADER: &str = "faces,sum,min_face,max_face,dice,sha256,checker,version";

/// The first six cells of the row that each collective of `advantages.csv` should have.
fn due_rows(advantages: &str) -> Vec<String> {
    let key = |line: &&str| line.split(',').take(4).join(",");
    let row = |(key, lines): (String, Vec<&str>)| {
        let count = |line: &&str| line.trim().rsplit(',').next().unwrap().parse::<u128>().unwrap();
        let dice: u128 = lines.iter().map(count).sum();
        format!("{key},{dice},{:02x}", Sha256::digest(lines.concat()).iter().format(""))
    };
    let collectives = advantages.split_inclusive('\n').skip(1).chunk_by(key);
    collectives.into_iter().map(|(key, lines)| row((key, lines.collect()))).collect()
}

fn rows_of(receipt: &str) -> Vec<String> {
    assert_eq!(receipt.lines().next(), Some(HEADER));
    receipt.lines().skip(1).map(|line| line.split(',').take(6).join(",")).collect()
}

/// Moves one die of [6,21] from the advantage 3 to 4, in the run `forged`.
fn move_a_die(dir: &Sandbox) {
    let change = |line: &str| match line.rsplit_once(',').unwrap() {
        (start @ "6,21,0,,3", dice) => format!("{start},{}\n", dice.parse::<u32>().unwrap() - 1),
        (start @ "6,21,0,,4", dice) => format!("{start},{}\n", dice.parse::<u32>().unwrap() + 1),
        _ => format!("{line}\n"),
    };
    dir.forge("run", "advantages.csv", dir.read("run/advantages.csv").lines().map(change).join(""));
}

#[test]
fn parts_of_a_run_add_up_to_its_receipt() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 3..10 -s natural --min-face -1..0 --ilp 0 --rows unbeatable --out run");
    let check = "check run --recompute --receipt r.csv";
    let solved = "2 collectives, from [4,10] to [6,21]";
    dir.exits(0, &format!("{check} -n 4,6 --min-face 0"), &[solved, "14 collectives outside"]);
    dir.exits(
        0,
        &format!("{check} --sum '0..n*3'"),
        &["5 collectives, from", "1 collective, skip"],
    );
    dir.exits(0, check, &["9 collectives, from", "7 collectives, skipped"]);
    dir.exits(0, check, &["0 collectives, solved", "16 collectives, skipped"]);
    let expected = due_rows(&dir.read("run/advantages.csv")).into_iter().sorted();
    assert!(rows_of(&dir.read("r.csv")).into_iter().sorted().eq(expected));
}

#[test]
fn a_fault_is_found_in_the_part_that_has_it_and_no_receipt_hides_it() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 5..7 -s natural --ilp 0 --rows unbeatable --out run");
    dir.ok("check run --recompute --receipt honest.csv");
    move_a_die(&dir);
    dir.exits(0, "check forged --recompute -n 5,7", &["1 collective outside the ranges"]);
    dir.exits(4, "check forged --recompute -n 6", &["advantages.csv", "6,21,0,,3"]);
    dir.exits(4, "check forged --recompute --receipt honest.csv", &["6,21,0,,3"]);
    dir.exits(4, "check forged --recompute --receipt new.csv", &["6,21,0,,3"]);
    assert_eq!(rows_of(&dir.read("new.csv")), rows_of(&dir.read("honest.csv"))[..1]);
}

#[test]
fn a_receipt_does_not_excuse_a_beatable_die_among_the_unbeatable() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 3 -s 6 --rows unbeatable --out run");
    dir.ok("check run --recompute --receipt r.csv");
    let table = dir.read("run/unbeatable.csv");
    let header = table.lines().next().unwrap();
    dir.forge("run", "unbeatable.csv", format!("{header}\n3,6,0,,[2 2 2],[0 0 3],unlisted\n"));
    dir.exits(4, "check forged --recompute --receipt r.csv", &["unbeatable.csv"]);
}

#[test]
fn only_whole_rows_of_the_same_checker_are_honoured() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 4..6 -s natural --ilp 0 --rows unbeatable --out run");
    dir.ok("check run --recompute --receipt r.csv");
    let whole = dir.read("r.csv");
    for (receipt, skipped) in [
        (whole[..whole.len() - 9].to_owned(), "2 collectives, skipped"),
        (whole.replacen("kernel", "coq", 2), "1 collective, skipped"),
        (format!("\u{feff}{}", whole.replace('\n', "\r\n")), "3 collectives, skipped"),
        (format!("{HEADER}\n{whole}"), "3 collectives, skipped"),
    ] {
        dir.write("r.csv", receipt);
        dir.exits(0, "check run --recompute --receipt r.csv", &[skipped]);
        dir.exits(0, "check run --recompute --receipt r.csv", &["3 collectives, skipped"]);
    }
}

#[test]
fn what_is_no_part_or_no_receipt_is_refused() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 4 --ilp 0 --out run");
    dir.ok("sweep -n 4 --ilp 0 --shard 0/2 --out shard");
    let before = dir.digests("run");
    for (line, words) in [
        ("run --recompute -n 9", "no collective"),
        ("run --recompute --max-face 4", "no collective"),
        ("run --recompute -n 9 --sum x", "--sum x"),
        ("run --receipt r.csv", "--recompute"),
        ("run --recompute --receipt run/advantages.csv", "a receipt starts with"),
        ("shard --recompute --receipt r.csv", "merged first"),
    ] {
        dir.exits(2, &format!("check {line}"), &[words]);
    }
    assert_eq!(dir.digests("run"), before);
}

#[test]
fn a_killed_check_goes_on_from_its_last_collective() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 8..13 -s natural --ilp 0 --rows unbeatable --out run");
    let line = "check run --recompute --receipt r.csv --threads 1";
    let mut child = dir.command(line).stdout(std::process::Stdio::null()).spawn().unwrap();
    let lines = || fs::read_to_string(dir.path("r.csv")).unwrap_or_default().lines().count();
    while lines() < 3 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    dir.exits(0, line, &[&format!("{} collectives, skipped", lines() - 1)]);
    assert_eq!(rows_of(&dir.read("r.csv")), due_rows(&dir.read("run/advantages.csv")));
}

/// The package leaves `results/` out.
#[test]
fn each_published_receipt_fits_its_table() {
    let Ok(receipts) = fs::read_dir(project("results/receipts")) else { return };
    for path in receipts.map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let (run, checker) = name.rsplit_once('-').unwrap();
        let table = fs::read_to_string(project(&format!("results/{run}/advantages.csv"))).unwrap();
        let (expected, rows) = (due_rows(&table), rows_of(&fs::read_to_string(&path).unwrap()));
        assert!(!rows.is_empty() && rows.iter().all(|row| expected.contains(row)), "{name}");
        assert!(checker == "coq" || expected.iter().all(|row| rows.contains(row)), "{name}");
    }
}

#[test]
fn a_receipt_excuses_no_row_and_no_tally() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 3..4 -s natural --ilp 0 --out run");
    dir.ok("check run --recompute --receipt r.csv");
    dir.forge("run", "dice.csv", dir.read("run/dice.csv").replace("[0 0 6],3,", "[0 0 6],2,"));
    dir.exits(4, "check forged --recompute --receipt r.csv", &["dice.csv"]);

    // A true claim's tally and verdict are passed off as those of a false one.
    let claim =
        |limit| format!("[[claim]]\nid = 'mine'\nover = 'dice'\nholds = 'advantage <= {limit}'");
    dir.write("mine.toml", claim(99));
    dir.ok("sweep -n 3..4 -s natural --ilp 0 --rows unbeatable --claims mine.toml --out true");
    dir.forge("true", "claims.csv", dir.read("true/claims.csv").replace("<= 99", "<= 3"));
    dir.write("forged/claims.toml", claim(3));
    dir.write("forged/manifest.json", dir.read("true/manifest.json").replace("<= 99", "<= 3"));
    dir.reseal();
    for _ in 0..2 {
        for receipt in ["r.csv", "new.csv"] {
            dir.exits(4, &format!("check forged --recompute --receipt {receipt}"), &["tally"]);
        }
        for line in ["check forged", "check forged --recompute -n 3"] {
            assert!(!dir.exits(3, line, &["claim `mine`"]).out.contains("mine"));
        }
    }
}

/// Each text that differs from `text` in one number or one word that a verdict could rest on.
fn forgeries(text: &str) -> impl Iterator<Item = String> {
    let words = [
        ("holds", "refuted"),
        ("refuted", "holds"),
        ("agrees", "disagrees"),
        ("sporadic", "unlisted"),
    ];
    let words = words
        .into_iter()
        .flat_map(|(from, to)| text.match_indices(from).map(move |it| (it, to.into())));
    let digits = text.match_indices(|c: char| c.is_ascii_digit());
    let digits = digits.map(|it| (it, ((it.1.parse::<u8>().unwrap() + 1) % 10).to_string()));
    words
        .chain(digits)
        .map(|((at, from), to): (_, String)| [&text[..at], &to, &text[at + from.len()..]].concat())
}

/// Whatever exits 0 on a forged run must say just what it says of the true one, and then only the
/// check of a part or prose can have missed the forgery.
#[test]
fn no_check_confirms_a_forged_cell_or_field() {
    for rows in ["all", "unbeatable"] {
        let dir = Sandbox::new();
        dir.write(
            "mine.toml",
            "[[claim]]\nid = 'mine'\nover = 'dice'\nholds = 'advantage < 3'\nexpected = 'refuted'",
        );
        let claims = if rows == "all" { "" } else { "--claims mine.toml" };
        dir.ok(&format!("sweep -n 3 -s 3..4 --ilp 0 --rows {rows} {claims} --out run"));
        dir.ok("check run --recompute --receipt r.csv");
        let checks = [
            "--recompute -s 3",
            "--recompute --receipt r.csv",
            "--recompute --receipt new.csv",
            "",
        ];
        let check = |run: &str, flags: &str| dir.run(&format!("check {run} {flags} --threads 1"));
        let honest = checks.map(|flags| check("run", flags).out);
        for file in
            dir.digests("run").keys().filter(|it| it.ends_with("csv") || it.ends_with("json"))
        {
            let text = dir.read(&format!("run/{file}"));
            // The prose and the digests are long, so a fixed stride samples them.
            let stride = if text.len() > 600 { 5 } else { 1 };
            for forged in forgeries(&text).step_by(stride) {
                dir.forge("run", file, &forged);
                dir.reseal();
                for (flags, honest) in checks.iter().zip(&honest) {
                    let ran = check("forged", flags);
                    let is_prose = ["claims.csv", "manifest.json"].contains(&file.as_str());
                    let is_harmless = ran.out == *honest && (is_prose || flags.contains("-s 3"));
                    assert!(ran.status != Some(0) || is_harmless, "{flags}\n{forged}\n{ran:?}");
                }
            }
        }
        assert!(!honest[0].contains("holds") && !honest[0].contains("as expected"));
    }
}
