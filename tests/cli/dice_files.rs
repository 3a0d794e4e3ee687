//! Files of dice, through each command that reads them.

use crate::harness::{Sandbox, project};

const DICE: &str = "die\n[1 6 8]\n[2 4 9]\n[3 5 7]\n";

#[test]
fn every_command_that_reads_a_file_takes_every_layout() {
    let dir = Sandbox::new();
    dir.write("plain", DICE);
    for (layout, file) in [
        ("rows", "V1,V2,V3\n1,6,8\n2,4,9\n3,5,7\n"),
        ("columns", "1,2,3\n6,4,5\n8,9,7\n"),
        ("counts", "1 0 0 0 0 1 0 1 0\n0 1 0 1 0 0 0 0 1\n0 0 1 0 1 0 1 0 0\n"),
        (
            "value-count",
            "1 1 0 0\n2 0 1 0\n3 0 0 1\n4 0 1 0\n5 0 0 1\n6 1 0 0\n7 0 0 1\n8 1 0 0\n9 0 1 0\n",
        ),
        ("count-first", "3 1 6 8\n3 2 4 9\n3 3 5 7\n"),
    ] {
        dir.write("dice", file);
        for command in ["counter", "record", "compare", "tournament --standings"] {
            let ask = |file: &str| dir.ok(&format!("{command} -q --min-face 1 --file {file}"));
            let ran = ask(&format!("dice --layout {layout}"));
            assert_eq!((ran.out, ran.err), (ask("plain").out, String::new()), "{layout}");
        }
    }
    dir.exits(2, "counter 1,2,3 --layout rows", &["--layout"]);
    dir.exits(2, "tournament -n 3 --layout rows", &["--file"]);
}

/// Reads a file of `tests/dice/` with `-q`, and gives its names and dice.
#[track_caller]
fn read_sample(file_and_flags: &str) -> String {
    let line = "counter -q --real --columns name,die --format csv --file";
    let ran =
        Sandbox::new().ok(&format!("{line} {}/{file_and_flags}", project("tests/dice").display()));
    assert_eq!(ran.err, "");
    ran.out.lines().skip(1).collect::<Vec<_>>().join(" ")
}

fn samples(folder: &str) -> Vec<String> {
    let files = std::fs::read_dir(project("tests/dice").join(folder)).unwrap().flatten();
    files.map(|file| format!("{folder}/{}", file.file_name().display())).collect()
}

#[test]
fn files_as_people_write_them_give_their_dice() {
    let (unnamed, named) = (",[1 5 5] ,[3 3 4] ,[2 2 6]", "P,[1 5 5] Q,[3 3 4] R,[2 2 6]");
    for (file, dice) in [
        ("bullets.md", unnamed),
        ("commas-between-dice.txt", unnamed),
        ("latex-braces.txt", unnamed),
        ("numpy-print.txt", unnamed),
        ("trailing-comma.txt", unnamed),
        ("set-in-a-row.md", named),
        ("title-with-number.txt", named),
        ("value-to-count.json", named),
        ("wrapped-set.json", named),
        ("unclear/count-headings.csv --layout counts --min-face 1", named),
        ("numbered-names.md", "Die 1,[1 5 5] Die 2,[3 3 4] Die 3,[2 2 6]"),
        ("value-and-count.csv --layout value-count", ",[1 5 5]"),
        ("value-count-pairs.txt --layout value-count", ",[1 5 5]"),
    ] {
        assert_eq!(read_sample(file), dice, "{file}");
    }
    for file in samples("read") {
        let dice: String =
            read_sample(&file).split_inclusive(']').flat_map(|it| it.rsplit(',').next()).collect();
        assert_eq!(dice, "[1 7 7][4 5 6][3 3 9]", "{file}");
    }
}

#[test]
fn an_unclear_file_names_its_line_and_each_remedy_works() {
    let dir = Sandbox::new();
    dir.copy(project("tests/dice/unclear"), "unclear");
    // The edits that the messages ask for.
    let edits = [
        ("a-row-for-each-face.csv", "give each die one row", "die,face_1,face_2,face_3\nP,1,7,7"),
        ("count-before-die.txt", "write each die by itself", "{1,7,7}\n{1,7,7}"),
        ("count-before-die.txt", "put this name in quotes", "'2d' {1,7,7}"),
        ("count-first.txt", "put each die in ( )", "(3 1 7 7)\n(3 4 5 6)"),
        ("first-line-is-a-die.txt", "start a title with `# `", "# P: d6\nQ: 4 5 6"),
        ("headed-sets.txt", "give one set at a time", "Set 1:\nP: 1 7 7\nQ: 4 5 6"),
        ("letter-for-digit.txt", "put a colon after each name", "P: 1 7 7\nQ l: 5 6"),
        ("lower-bound.csv", "head a bound min_face", "die,min_face\n1 2 3 4 5 6,1"),
        ("nested-sets.txt", "each die by itself", "(1,7,7)\n(4,5,6)\n(3,3,9)\n(1,2,3)"),
        ("numbered-lines.csv", "put a colon after each number", "1:,1,7,7\n2: 4,5,6\n3: 1,3,9"),
        ("plus-between-dice.txt", "write each die by itself", "[1,7,7]\n[0,2,2]"),
        ("sums-at-the-right.csv", "remove that", "1,7,7\n4,5,6\n3,3,9"),
        ("sums-below.csv", "remove it", "1,7,7\n4,5,6\n3,3,9"),
        ("thousands.txt", "without separators", "P: 500, 1200, 1500"),
        ("two-pools.txt", "write each die by itself", "P = [1,7,7]\n[0,2,2]"),
    ];
    for file in samples("unclear") {
        let ask = format!("counter -q --real --file {file}");
        let error = dir.exits(2, &ask, &[", line "]).err;
        let layouts = error.split("or give --layout ").skip(1).flat_map(|it| it.split(' ').next());
        let mut remedies =
            layouts.map(|layout| dir.ok(&format!("{ask} --layout {layout}"))).count();
        for (_, remedy, edited) in edits.iter().filter(|edit| file.ends_with(edit.0)) {
            assert!(error.contains(remedy), "{error}");
            dir.write("edited", edited);
            dir.ok("counter --file edited");
            remedies += 1;
        }
        assert!(remedies > 0, "{error}");
    }
}

#[test]
fn a_table_of_counters_gives_its_dice_and_not_their_counters() {
    let dir = Sandbox::new();
    for format in ["csv", "json", "markdown"] {
        dir.write("dice", dir.ok(&format!("counter 1,6,8 2,4,9 3,5,7 --format {format}")).out);
        let ran = dir.ok("tournament --file dice --standings --columns die --format csv");
        assert_eq!(ran.out, DICE);
    }
}

#[test]
fn a_set_may_be_one_argument() {
    let line = "counter '((1, 6, 8), (2, 4, 9), (3, 5, 7))' --columns die --format csv";
    assert_eq!(Sandbox::new().ok(line).out, DICE);
}

#[test]
fn our_own_answers_are_read_back() {
    let dir = Sandbox::new();
    for question in [
        "sample -n 3 --dice 5",
        "safest -n 5..6",
        "safest -n 5..6 --summary",
        "champion -n 3..5",
        "equilibrium -n 4",
        "find -n 4 --cycle 3",
        "counter 0.5,1,3 'B: 1,2,3' --real",
        "record 1,2,3 2,2,2",
        "tournament -n 3 --standings",
    ] {
        let dice = dir.ok(&format!("{question} --columns die --format csv")).out;
        for format in ["csv", "json", "markdown"] {
            dir.write("dice", dir.ok(&format!("{question} --format {format}")).out);
            let ran = dir.ok("tournament -q --file dice --standings --columns die --format csv");
            assert_eq!((&ran.out, ran.err.as_str()), (&dice, ""), "{question} as {format}");
        }
    }
}

#[test]
fn a_fault_in_the_last_line_comes_before_any_answer() {
    let dir = Sandbox::new();
    dir.write("dice", "1,2,3\n".repeat(5000) + "1,x,3\n");
    assert_eq!(dir.exits(2, "counter --file dice --format csv", &["line 5001"]).out, "");
}

#[test]
fn claims_open_as_windows_saves_them() {
    let dir = Sandbox::new();
    let claims = "[[claim]]\nid = \"grün\"\nover = \"dice\"\nholds = \"advantage >= 0\"\n";
    let saved = format!("\u{feff}{}", claims.replace('\n', "\r\n"));
    dir.write("mine.toml", saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    dir.ok("sweep -n 3 --claims mine.toml --out run");
    assert!(dir.read("run/claims.csv").contains("grün"));
}

/// Each line of 12 bytes is a die of 10,000 faces. Kept together, they would take 480 MB.
#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_number_of_dice() {
    use crate::harness::{BINARY, Ran};

    let dir = Sandbox::new();
    dir.write("dice", "{3: 5000, 7: 5000}\n".repeat(3000) + "1,x\n");
    let script = "ulimit -v 400000 && exec \"$0\" counter -q --threads 1 --file \"$1\"";
    let mut shell = std::process::Command::new("sh");
    let ran = Ran::of(shell.args(["-c", script, BINARY]).arg(dir.path("dice")));
    assert!(ran.status == Some(2) && ran.err.contains("line 3001"), "{ran:?}");
}
