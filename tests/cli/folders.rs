//! A run's folder among users' files, and in the hands of other programs.

use crate::harness::Sandbox;

#[test]
fn litter_does_not_make_a_folder_taken_and_a_refusal_names_a_file() {
    let dir = Sandbox::new();
    for name in [".DS_Store", "._notes", "Thumbs.db", ".gitkeep"] {
        dir.write(&format!("run/{name}"), "litter");
    }
    dir.ok("sweep -n 3 --out run");
    assert_eq!(dir.read("run/.DS_Store"), "litter");
    for name in ["notes.txt", "manifest.json"] {
        dir.write(&format!("with-{name}/{name}"), "mine");
        let sweep = format!("sweep -n 3 --out with-{name}");
        dir.exits(2, &sweep, &[&format!("such as \"{name}\"")]);
        dir.exits(0, &format!("{sweep} --dry-run"), &["would be refused"]);
        dir.exits(2, &format!("{sweep} --dry-run --strict"), &["would be refused"]);
        assert_eq!(dir.digests(&format!("with-{name}")).len(), 1);
    }
    dir.ok("sweep -n 3 --out new/run --dry-run --strict");
    assert!(!dir.path("new").exists());
}

#[test]
fn line_ends_that_git_converted_are_named_and_new_runs_forbid_that() {
    let dir = Sandbox::new();
    for (run, command, uses) in [
        ("run", "sweep -n 3", &["check run", "report run", "table run dice", "diff run run"][..]),
        ("shard", "sweep -n 3 --shard 0/1", &["merge shard --out merged"]),
        ("search", "classify -n 3", &["check search", "report search"]),
        ("proof", "prove", &["check proof"]),
    ] {
        dir.ok(&format!("{command} --out {run}"));
        assert!(dir.read(&format!("{run}/.gitattributes")).ends_with("\n* -text\n"));
        for name in dir.digests(run).keys() {
            let file = format!("{run}/{name}");
            dir.write(&file, dir.read(&file).replace('\n', "\r\n"));
        }
        for line in uses {
            dir.exits(4, line, &["line ends", ".gitattributes"]);
        }
    }
}

#[test]
fn an_edited_table_is_kept_when_its_run_is_made_again() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 3 --shard 0/1 --out shard");
    for (run, command, table) in [
        ("judged", "sweep -n 3", "collectives"),
        ("judged-too", "sweep -n 3", "claims"),
        ("fresh", "sweep -n 3 --fresh", "dice"),
        ("merged", "merge shard", "advantages"),
        ("search", "classify -n 3", "faces"),
        ("proof", "prove", "claims"),
    ] {
        let command = format!("{command} -q --out {run}");
        dir.ok(&command);
        let tables = dir.tables(run);
        assert_eq!((dir.ok(&command).err, dir.tables(run)), (String::new(), tables));

        let path = format!("{run}/{table}.csv");
        let original = dir.read(&path);
        for number in 1..=2 {
            let edited = format!("{original}my note {number}\n");
            dir.write(&path, &edited);
            let kept = format!("{table}.kept-{number}.csv");
            dir.exits(0, &command, &["warning: ", &kept]);
            assert_eq!(dir.read(&format!("{run}/{kept}")), edited);
            assert_eq!(dir.read(&path), original);
        }
        dir.ok(&format!("check {run}"));
    }
}

#[cfg(unix)]
#[test]
fn more_shards_merge_than_files_can_be_open() {
    use crate::harness::{BINARY, Ran};

    let (dir, sweep) = (Sandbox::new(), "sweep -n 7 --ilp 0 --compress");
    dir.ok(&format!("{sweep} --out plain"));
    for index in 0..40 {
        dir.ok(&format!("{sweep} --shard {index}/40 --out shards/{index}"));
    }
    let limited = "ulimit -n 32; exec \"$0\" merge shards/* --out merged";
    let mut shell = std::process::Command::new("sh");
    let ran = Ran::of(shell.args(["-c", limited, BINARY]).current_dir(dir.path("")));
    assert_eq!(ran.status, Some(0), "{ran:?}");
    assert_eq!(dir.tables("merged"), dir.tables("plain"));
}
