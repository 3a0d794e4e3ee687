//! A file that a question writes is replaced only once its whole content exists.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::harness::{BINARY, Ran, Sandbox};

const NONE: &str = "find -n 3 -s 4 --cycle 3";

/// Each takes a file's name next, and exits with this status.
const WRITERS: [(&str, i32); 4] = [
    ("find -n 3 -s 7 --cycle 6 --dimacs", 1),
    ("find -n 3 -s 7 --cycle 6 --proof", 1),
    ("tournament -n 4 --graph", 0),
    ("counter 1,2,3,4,5,6,7,8,9 --lp", 0),
];

#[test]
fn a_search_that_proves_nothing_leaves_the_file_of_the_proof_alone() {
    let dir = Sandbox::new();
    dir.write("keep.txt", "mine");
    let before = dir.digests("");
    dir.ok("find -n 4 --cycle 3 --proof keep.txt");
    dir.exits(3, "find -n 12 --cycle 3 --time-limit 0 --proof keep.txt", &[]);
    dir.exits(2, &format!("{NONE} --sat-solver ./absent --proof keep.txt"), &[]);
    dir.exits(2, &format!("{NONE} --dimacs keep.txt --proof ./keep.txt"), &["the same file"]);
    dir.exits(2, &format!("{NONE} --dimacs keep.txt --proof absent/f"), &["absent/f"]);
    dir.exits(2, &format!("{NONE} --dimacs keep.txt --proof ."), &["directory"]);
    dir.exits(2, "tournament --file keep.txt --graph keep.txt", &["the same file"]);
    assert_eq!(dir.digests(""), before);
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_file() {
    let dir = Sandbox::new();
    dir.write("keep.dot", "mine");
    let before = dir.digests("");
    for (writer, _) in WRITERS {
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {writer} keep.dot");
        let mut shell = Command::new("sh");
        let ran = Ran::of(shell.args(["-c", &script, BINARY]).current_dir(dir.path("")));
        assert!(ran.status == Some(2) && ran.err.contains("keep.dot"), "{writer}: {ran:?}");
        assert_eq!(dir.digests(""), before);
    }
}

#[test]
fn links_and_permissions_are_kept() {
    for (writer, status) in WRITERS {
        let dir = Sandbox::new();
        let mode = |name| fs::metadata(dir.path(name)).unwrap().permissions().mode();
        dir.write("ordinary", "");
        dir.write("folder/old", "mine");
        fs::set_permissions(dir.path("folder/old"), Permissions::from_mode(0o640)).unwrap();
        for (target, link) in [("old", "folder/old.dot"), ("new", "folder/new.dot")] {
            symlink(target, dir.path(link)).unwrap();
            dir.exits(status, &format!("{writer} {link}"), &[]);
            assert!(dir.path(link).is_symlink());
        }
        assert_eq!(dir.read("folder/old"), dir.read("folder/new"));
        assert_eq!((mode("folder/old") & 0o777, mode("folder/new")), (0o640, mode("ordinary")));
        symlink("loop.dot", dir.path("loop.dot")).unwrap();
        dir.exits(2, &format!("{writer} loop.dot"), &["loop.dot"]);
    }
}

#[test]
fn a_device_is_written_and_not_replaced() {
    let dir = Sandbox::new();
    let answer = dir.exits(1, &format!("{NONE} --dimacs f.cnf --proof /dev/null"), &[]).out;
    let expected = dir.read("f.cnf") + answer.as_str();
    let to_stdout = format!("{NONE} --dimacs /dev/stdout");
    assert_eq!(dir.run(&to_stdout).out, expected);
    Ran::of(dir.command(&to_stdout).stdout(File::create(dir.path("log")).unwrap()));
    assert_eq!(dir.read("log"), expected);
    if cfg!(target_os = "linux") {
        assert_eq!(dir.exits(2, &format!("{NONE} --proof /dev/full"), &["/dev/full"]).out, "");
    }
}

#[test]
fn a_proof_whose_place_is_taken_during_the_search_is_kept() {
    let dir = Sandbox::new();
    dir.write("solver", "#!/bin/sh\necho 0 >\"$2\"; mkdir proof; echo s UNSATISFIABLE; exit 20");
    fs::set_permissions(dir.path("solver"), Permissions::from_mode(0o755)).unwrap();
    let ran = dir.exits(2, &format!("{NONE} --sat-solver ./solver --proof proof"), &[]);
    let (_, kept) = ran.err.split_once("its content is kept as ").unwrap();
    assert_eq!(dir.read(kept.trim_end()), "0\n");
}
