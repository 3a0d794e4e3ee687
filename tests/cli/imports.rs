//! The direction of the imports, as `docs/architecture.md` gives it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::project;

/// Each folder and those that it may import, besides `base`. `cli` may import anything.
const ALLOWED: [(&str, &str); 11] = [
    ("base", ""),
    ("dice", ""),
    ("games", ""),
    ("solve", "dice"),
    ("verify", "dice"),
    ("claims", "dice games"),
    ("table", "dice"),
    ("check", "dice verify claims table"),
    ("ask", "dice games solve verify claims"),
    ("sweep", "dice games solve verify claims table check ask"),
    ("report", "dice table"),
];

const SOLVER_CRATES: [&str; 4] = ["good_lp::", "rustsat::", "batsat::", "fearless_simd::"];
const PRINTING: [&str; 4] = ["println!", "print!", "stdout()", "stderr()"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] })
        .filter(|path| !path.ends_with("tests.rs"))
        .collect()
}

/// What the code of a file in `folder` uses and must not. Its tests may use anything.
fn trespasses(folder: &str, allowed: &str, source: &str) -> Vec<String> {
    let code = source.split("mod tests {").next().unwrap();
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
