//! `diff` finds any change in what two sweeps share.

use itertools::Itertools;

use crate::harness::{Sandbox, project};

const HEADER: &str = "faces,sum,min_face,max_face,table,first,second\n";

/// The two sweeps share the collectives of 3 and 4 faces and the sums 3..9.
fn overlapping() -> Sandbox {
    let dir = Sandbox::new();
    dir.ok("sweep -n 2..4 -s 0..9 --ilp 0 --out low");
    dir.ok("sweep -n 3..5 -s 3..12 --ilp 9 --compress --out high");
    dir
}

#[test]
fn sweeps_that_agree_exit_0_however_they_were_made() {
    let dir = overlapping();
    dir.exits(0, "diff low high", &["14 shared collectives", "and rows"]);
    dir.ok("sweep -n 4 --rows unbeatable --method boxes --out counted");
    assert_eq!(dir.ok("diff counted high --format csv").out, HEADER);
    dir.copy(project("tests/formats/1/sweep"), "first");
    dir.ok("diff first low");
    dir.copy(project("tests/formats/1/bookmark"), "unfinished");
    dir.exits(0, "diff low unfinished", &["warning: unfinished is unfinished"]);
    dir.exits(3, "diff high unfinished", &["share no collective"]);
}

#[test]
fn a_row_that_is_changed_dropped_or_repeated_is_found_wherever_it_is_shared() {
    let dir = overlapping();
    for table in ["dice", "advantages", "unbeatable"] {
        let (file, text) = (format!("{table}.csv"), dir.read(&format!("low/{table}.csv")));
        let lines = text.split_inclusive('\n').collect_vec();
        let is_shared = |line: &&str| {
            let key = line.split(',').filter_map(|cell| cell.parse::<u32>().ok()).collect_vec();
            key.len() > 1 && key[0] >= 3 && key[1] >= 3
        };
        let shared = lines.iter().positions(is_shared).collect_vec();
        for at in [shared[0], shared[shared.len() / 2], shared[shared.len() - 1], 1] {
            let key = lines[at].split_inclusive(',').take(4).join("");
            let changed = format!("{key}1{}", &lines[at][key.len()..]);
            for instead in [changed, String::new(), lines[at].repeat(2)] {
                dir.forge(
                    "low",
                    &file,
                    [lines[..at].concat(), instead, lines[at + 1..].concat()].concat(),
                );
                let found = shared.contains(&at);
                let rows = dir.exits(found.into(), "diff forged high --format csv", &[]).out;
                assert_eq!(rows.lines().count(), 1 + usize::from(found), "{rows}");
                assert!(!found || rows.starts_with(&format!("{HEADER}{key}{table},")), "{rows}");
            }
        }
    }
}

#[test]
fn a_difference_names_the_row_and_the_cells_that_differ() {
    let dir = overlapping();
    let text = dir.read("low/advantages.csv").replace("3,6,0,,0,1\n", "3,6,0,,0,2\n");
    dir.forge("low", "advantages.csv", &text);
    let row = "3,6,0,,advantages,advantage = 0; dice = 1,advantage = 0; dice = 2\n";
    assert_eq!(dir.exits(1, "diff high forged --format csv", &[]).out, format!("{HEADER}{row}"));
    dir.write("low/advantages.csv", text);
    dir.exits(4, "diff low high", &["advantages.csv", "checksum"]);
}
