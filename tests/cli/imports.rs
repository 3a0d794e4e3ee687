//! The direction of the imports, as `docs/architecture.md` gives it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::harness::{Ran, Sandbox, project};

/// Each folder and those that it may import, besides `base`. `cli` may import anything.
const ALLOWED: [(&str, &str); 15] = [
    ("base", ""),
    ("dice", ""),
    ("games", ""),
    ("input", "dice"),
    ("cells", "dice"),
    ("output", "dice cells"),
    ("claims", "dice games"),
    ("solve", "dice"),
    ("conjecture", "dice cells claims"),
    ("store", "dice input cells claims conjecture"),
    ("verify", "dice claims store"),
    ("check", "dice input claims store verify"),
    ("ask", "dice games claims verify solve"),
    ("run", "dice games input claims solve store conjecture verify ask"),
    ("report", "dice cells store output"),
];

/// The checker has its own way to do what these do for a sweep, and it writes nothing.
const NOT_FOR_THE_CHECKER: [&str; 10] = [
    "Walk",
    "Frame",
    ".frame()",
    ".dice()",
    "counting::",
    "size()",
    "Subtotal",
    "Folder",
    "Part::",
    "Checkpoint",
];

const SOLVER_CRATES: [&str; 4] = ["good_lp::", "rustsat::", "batsat::", "fearless_simd::"];
const PRINTING: [&str; 4] = ["println!", "print!", "stdout()", "stderr()"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// What the code of a file in `folder` uses and must not.
fn trespasses(folder: &str, allowed: &str, code: &str) -> Vec<String> {
    let imported = code
        .split("crate::")
        .skip(1)
        .map(|path| path.split(|c: char| !c.is_alphanumeric()).next().unwrap());
    let imports = imported.filter(|name| {
        !allowed.split_whitespace().chain(["base", folder]).any(|allowed| allowed == *name)
    });
    let crates = SOLVER_CRATES.into_iter().filter(|_| folder != "solve");
    imports
        .chain(crates.chain(PRINTING).filter(|words| code.contains(words)))
        .map(String::from)
        .collect()
}

#[test]
fn imports_run_one_way_and_only_the_command_line_prints() {
    let folders = fs::read_dir(project("src"))
        .unwrap()
        .filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), ALLOWED.len() + 1);
    for (folder, allowed) in ALLOWED {
        for path in sources(&project("src").join(folder)) {
            let found = trespasses(folder, allowed, &fs::read_to_string(&path).unwrap());
            assert!(found.is_empty(), "{} uses {found:?}", path.display());
        }
    }
}

#[test]
fn a_planted_import_is_noticed() {
    let source =
        "use crate::dice::Die; use crate::solve::x; use crate::{ask}; good_lp::y(); eprintln!();";
    assert_eq!(trespasses("verify", "dice", source), ["solve", "", "good_lp::", "println!"]);
}

/// Reads the rows of the table in `docs/architecture.md` that lists what a sweep's verdict rests on.
fn trusted_files() -> Vec<PathBuf> {
    let page = fs::read_to_string(project("docs/architecture.md")).unwrap();
    let section = page.split("### A sweep").nth(1).unwrap().split("| A verdict").next().unwrap();
    let rows = section.lines().filter(|line| line.starts_with('|')).skip(1);
    let paths = rows.flat_map(|row| row.split('`').skip(1).step_by(2));
    let paths = paths.filter(|name| name.contains('/')).map(|name| project("src").join(name));
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn the_manual_names_every_file_of_the_checker_and_those_use_nothing_of_the_producers() {
    let trusted = trusted_files();
    let for_other_verdicts = ["mixture.rs", "verify/mod.rs"];
    for path in ["src/verify", "src/check"].iter().flat_map(|folder| sources(&project(folder))) {
        let is_for_sweeps = !path.parent().unwrap().ends_with("proof")
            && !for_other_verdicts.iter().any(|name| path.ends_with(name));
        assert_eq!(trusted.contains(&path), is_for_sweeps, "{}", path.display());
    }
    for path in trusted.iter().filter(|path| !path.ends_with("manifest.rs")) {
        let code = fs::read_to_string(path).unwrap();
        let found: Vec<_> =
            NOT_FOR_THE_CHECKER.iter().filter(|word| code.contains(*word)).collect();
        assert!(found.is_empty(), "{} uses {found:?}", path.display());
    }
}

#[test]
fn the_kernel_compiles_as_a_crate_by_itself() {
    let dir = Sandbox::new();
    dir.copy(project("src/verify/kernel"), "kernel");
    let compile = || {
        let arguments =
            "--edition 2024 --crate-type lib --emit metadata -F unsafe_code kernel/mod.rs";
        Ran::of(Command::new("rustc").args(arguments.split(' ')).current_dir(dir.path("")))
    };
    let ran = compile();
    assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""));

    let row = dir.read("kernel/row.rs");
    for import in ["crate::dice::Die", "itertools::Itertools"] {
        dir.write("kernel/row.rs", format!("{row}use {import};"));
        assert!(compile().err.contains("unresolved import"));
    }
}
