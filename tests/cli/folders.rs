//! A run's folder among users' files, and in the hands of other programs.

use crate::harness::Desk;

#[test]
fn litter_does_not_make_a_folder_taken_and_a_refusal_names_a_file() {
    let desk = Desk::new();
    for name in [".DS_Store", "._notes", "Thumbs.db", ".gitkeep"] {
        desk.write(&format!("run/{name}"), "litter");
    }
    desk.ok("sweep -n 3 --out run");
    assert_eq!(desk.read("run/.DS_Store"), "litter");
    for name in ["notes.txt", "manifest.json"] {
        desk.write(&format!("with-{name}/{name}"), "mine");
        let sweep = format!("sweep -n 3 --out with-{name}");
        desk.exits(2, &sweep, &[&format!("such as \"{name}\"")]);
        desk.exits(0, &format!("{sweep} --dry-run"), &["would be refused"]);
        desk.exits(2, &format!("{sweep} --dry-run --strict"), &["would be refused"]);
        assert_eq!(desk.digests(&format!("with-{name}")).len(), 1);
    }
    desk.ok("sweep -n 3 --out new/run --dry-run --strict");
    assert!(!desk.path("new").exists());
}

#[test]
fn line_ends_that_git_converted_are_named_and_new_runs_forbid_that() {
    let desk = Desk::new();
    for (run, command, uses) in [
        ("run", "sweep -n 3", &["check run", "report run", "table run dice", "diff run run"][..]),
        ("shard", "sweep -n 3 --shard 0/1", &["merge shard --out merged"]),
        ("search", "classify -n 3", &["check search", "report search"]),
        ("proof", "prove", &["check proof"]),
    ] {
        desk.ok(&format!("{command} --out {run}"));
        assert!(desk.read(&format!("{run}/.gitattributes")).ends_with("\n* -text\n"));
        for name in desk.digests(run).keys() {
            let file = format!("{run}/{name}");
            desk.write(&file, desk.read(&file).replace('\n', "\r\n"));
        }
        for line in uses {
            desk.exits(4, line, &["line ends", ".gitattributes"]);
        }
    }
}

#[test]
fn an_edited_table_is_kept_when_its_run_is_made_again() {
    let desk = Desk::new();
    desk.ok("sweep -n 3 --shard 0/1 --out shard");
    for (run, command, table) in [
        ("judged", "sweep -n 3", "collectives"),
        ("judged-too", "sweep -n 3", "claims"),
        ("fresh", "sweep -n 3 --fresh", "dice"),
        ("merged", "merge shard", "advantages"),
        ("search", "classify -n 3", "faces"),
        ("proof", "prove", "claims"),
    ] {
        let command = format!("{command} -q --out {run}");
        desk.ok(&command);
        let tables = desk.tables(run);
        assert_eq!((desk.ok(&command).err, desk.tables(run)), (String::new(), tables));

        let path = format!("{run}/{table}.csv");
        let original = desk.read(&path);
        for number in 1..=2 {
            let edited = format!("{original}my note {number}\n");
            desk.write(&path, &edited);
            let kept = format!("{table}.kept-{number}.csv");
            desk.exits(0, &command, &["warning: ", &kept]);
            assert_eq!(desk.read(&format!("{run}/{kept}")), edited);
            assert_eq!(desk.read(&path), original);
        }
        desk.ok(&format!("check {run}"));
    }
}

#[cfg(unix)]
#[test]
fn more_shards_merge_than_files_can_be_open() {
    use crate::harness::{BINARY, Ran};

    let (desk, sweep) = (Desk::new(), "sweep -n 7 --ilp 0 --compress");
    desk.ok(&format!("{sweep} --out plain"));
    for index in 0..40 {
        desk.ok(&format!("{sweep} --shard {index}/40 --out shards/{index}"));
    }
    let limited = "ulimit -n 32; exec \"$0\" merge shards/* --out merged";
    let mut shell = std::process::Command::new("sh");
    let ran = Ran::of(shell.args(["-c", limited, BINARY]).current_dir(desk.path("")));
    assert_eq!(ran.status, Some(0), "{ran:?}");
    assert_eq!(desk.tables("merged"), desk.tables("plain"));
}
