//! Files of dice, through each command that reads them.

use crate::harness::{Desk, project};

const DICE: &str = "die\n[1 6 8]\n[2 4 9]\n[3 5 7]\n";

#[test]
fn every_command_that_reads_a_file_takes_every_layout() {
    let desk = Desk::new();
    desk.write("plain", DICE);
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
        desk.write("dice", file);
        for command in ["counter", "record", "compare", "tournament --standings"] {
            let ask = |file: &str| desk.ok(&format!("{command} -q --min-face 1 --file {file}"));
            let ran = ask(&format!("dice --layout {layout}"));
            assert_eq!((ran.out, ran.err), (ask("plain").out, String::new()), "{layout}");
        }
    }
    desk.exits(2, "counter 1,2,3 --layout rows", &["--layout"]);
    desk.exits(2, "tournament -n 3 --layout rows", &["--file"]);
}

#[test]
fn a_warning_is_given_once_and_quiet_does_not_hide_it() {
    let desk = Desk::new();
    desk.write("dice", "Lado 1;Lado 2;Lado 3;Suma;name\n1;6;8;15;A\n2;4;9;15;B\n3;5;7;15;C\n");
    let ran = desk.ok("counter -q --file dice --columns die --format csv");
    assert_eq!(ran.out, DICE);
    assert_eq!(ran.err, "warning: dice: the numbers under `Suma` were not read as faces\n");

    let ran = desk.exits(0, "counter -q '<9,0,0>'", &["[0 0 0 0 0 0 0 0 0]", "unbeatable"]);
    assert!(ran.err.starts_with("warning: ") && ran.err.lines().count() == 1, "{ran:?}");
    assert!(ran.err.contains("a sequence does not end in zeros"));
}

/// Reads a file of `tests/dice/` with `-q`, and returns its names and dice, and the warnings.
fn read_sample(file_and_flags: &str) -> (String, String) {
    let desk = Desk::new();
    desk.copy(project("tests/dice"), "dice");
    let columns = "--real --columns name,die --format csv";
    let ran = desk.ok(&format!("counter -q {columns} --file dice/{file_and_flags}"));
    (ran.out.lines().skip(1).collect::<Vec<_>>().join(" "), ran.err)
}

#[test]
fn files_as_people_write_them_give_their_dice_without_a_warning() {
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
        ("count-headings.csv --layout counts --min-face 1", named),
        ("numbered-names.md", "Die 1,[1 5 5] Die 2,[3 3 4] Die 3,[2 2 6]"),
        ("value-and-count.csv --layout value-count", ",[1 5 5]"),
        ("value-count-pairs.txt --layout value-count", ",[1 5 5]"),
    ] {
        assert_eq!(read_sample(file), (dice.into(), String::new()), "{file}");
    }
}

#[test]
fn a_reading_that_loses_something_or_takes_a_summary_warns() {
    for (file, warning) in [
        ("columns-with-totals.csv", "line 5: this row was read as data, but is the sum"),
        ("columns-with-mean.csv", "`Mean` was read as data"),
        ("total-then-mean.csv", "`Total` was read as data"),
        ("count-headings.csv", "--layout counts"),
        ("value-and-count.csv", "--layout value-count"),
        ("value-count-pairs.txt", "--layout value-count"),
        ("pools.txt", "the name `P` was dropped"),
        ("a-set-on-each-line.txt", "several sets"),
        ("die-taken-for-title.txt", "line 1: passing over a title, `P: 1x1, 5x2`"),
        ("numbered-names.txt", "as in `Die 1: 1 5 5`"),
    ] {
        let (_, warnings) = read_sample(file);
        assert!(warnings.starts_with("warning: ") && warnings.contains(warning), "{warnings}");
    }
}

#[test]
fn a_table_of_counters_gives_its_dice_with_a_remark_on_the_column() {
    let desk = Desk::new();
    for format in ["csv", "json", "markdown"] {
        desk.write("dice", desk.ok(&format!("counter 1,6,8 2,4,9 3,5,7 --format {format}")).out);
        let ran = desk.ok("tournament --file dice --standings --columns die --format csv");
        assert_eq!(ran.out, DICE);
        assert_eq!(ran.err.matches("under `die`, and not those under `counter`").count(), 1);
    }
}

#[test]
fn a_set_may_be_one_argument() {
    let line = "counter '((1, 6, 8), (2, 4, 9), (3, 5, 7))' --columns die --format csv";
    assert_eq!(Desk::new().ok(line).out, DICE);
}

#[test]
fn our_own_answers_are_read_back_without_a_warning() {
    let desk = Desk::new();
    for question in [
        "sample -n 3 --dice 5",
        "safest -n 5..6",
        "champion -n 3..5",
        "equilibrium -n 4",
        "find -n 4 --cycle 3",
        "counter 0.5,1,3 'B: 1,2,3' --real",
        "record 1,2,3 2,2,2",
        "tournament -n 3 --standings",
    ] {
        let dice = desk.ok(&format!("{question} --columns die --format csv")).out;
        for format in ["csv", "json", "markdown"] {
            desk.write("dice", desk.ok(&format!("{question} --format {format}")).out);
            let ran = desk.ok("tournament -q --file dice --standings --columns die --format csv");
            assert_eq!((&ran.out, ran.err.as_str()), (&dice, ""), "{question} as {format}");
        }
    }
}

#[test]
fn a_fault_in_the_last_line_comes_before_any_answer() {
    let desk = Desk::new();
    desk.write("dice", "1,2,3\n".repeat(5000) + "1,x,3\n");
    assert_eq!(desk.exits(2, "counter --file dice --format csv", &["line 5001"]).out, "");
}

#[test]
fn claims_open_as_windows_saves_them() {
    let desk = Desk::new();
    let claims = "[[claim]]\nid = \"grün\"\nover = \"dice\"\nholds = \"advantage >= 0\"\n";
    let saved = format!("\u{feff}{}", claims.replace('\n', "\r\n"));
    desk.write("mine.toml", saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    desk.ok("sweep -n 3 --claims mine.toml --out run");
    assert!(desk.read("run/claims.csv").contains("grün"));
}

/// Each line of 12 bytes is a die of 10,000 faces. Kept together, they would take 480 MB.
#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_number_of_dice() {
    use crate::harness::{BINARY, Ran};

    let desk = Desk::new();
    desk.write("dice", "<5000,5000>\n".repeat(3000) + "1,x\n");
    let script = "ulimit -v 400000 && exec \"$0\" counter -q --threads 1 --file \"$1\"";
    let mut shell = std::process::Command::new("sh");
    let ran = Ran::of(shell.args(["-c", script, BINARY]).arg(desk.path("dice")));
    assert!(ran.status == Some(2) && ran.err.contains("line 3001"), "{ran:?}");
}
