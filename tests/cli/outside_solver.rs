//! `find --sat-solver`, with scripts that stand in for solvers.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::harness::{Ran, Sandbox};

const FIND: &str = "find -n 6 --cycle 3 --sat-solver ./solver";

fn desk_with_solver(script: &str) -> Sandbox {
    let dir = Sandbox::new();
    // A shell writes the script: a file that this process had open could still be busy.
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"printf '#!/bin/sh\n%s\n' "$0" >solver"#, script]);
    assert!(shell.current_dir(dir.path("")).status().unwrap().success());
    fs::set_permissions(dir.path("solver"), Permissions::from_mode(0o755)).unwrap();
    dir
}

#[test]
fn an_outside_solver_is_neither_trusted_nor_waited_for() {
    Sandbox::new().exits(2, FIND, &["--sat-solver"]);
    let liar = desk_with_solver("echo 's SATISFIABLE'; echo 'v 1 0'");
    liar.exits(4, FIND, &["do not form the pattern"]);
    desk_with_solver("true").exits(2, FIND, &["without a line"]);
    let slow = desk_with_solver("exec sleep 600");
    slow.exits(3, &format!("{FIND} --time-limit 0.2"), &["--time-limit"]);
}

#[test]
fn a_signal_leaves_neither_the_solver_nor_its_files_behind() {
    let kill = |signal: &str, process: &str| {
        Ran::of(Command::new("sh").args(["-c", &format!("kill {signal} {process}")])).status
    };
    let dir = desk_with_solver("echo 1 0 >\"$2\"; echo $$ >id.new; mv id.new id; exec sleep 60");
    dir.write("files/keep.drat", "mine");
    let before = dir.digests("files");
    let mut command = dir.command(&format!("{FIND} --proof files/keep.drat"));
    let mut find = command.env("TMPDIR", dir.path("files")).stderr(Stdio::null()).spawn().unwrap();
    while !dir.path("id").exists() {
        assert!(find.try_wait().unwrap().is_none(), "the search ended too soon");
        std::thread::sleep(Duration::from_millis(5));
    }
    assert_eq!(dir.digests("files").len(), 3);
    assert_eq!(kill("-TERM", &find.id().to_string()), Some(0));
    assert!(matches!(find.wait().unwrap().code(), None | Some(143)));
    assert_ne!(kill("-0", dir.read("id").trim()), Some(0));
    assert_eq!(dir.digests("files"), before);
}

#[test]
fn none_is_not_reported_without_the_proof_that_was_asked_for() {
    let writing = |proof: &str| {
        let dir = desk_with_solver(&format!("printf '{proof}' >\"$2\"; echo 's UNSATISFIABLE'"));
        dir.write("keep.drat", "mine");
        dir
    };
    let find = format!("{FIND} --proof keep.drat");
    for incomplete in ["", r"UNSAT\n", r"1 2 0\n-1 0\n", r"a\2\0a\40\0a"] {
        let dir = writing(incomplete);
        assert_eq!(dir.exits(2, &find, &["no complete DRAT proof"]).out, "");
        assert_eq!(dir.read("keep.drat"), "mine");
    }
    for (complete, bytes) in [(r"1 0\n0\n", "1 0\n0\n"), (r"a\2\0a\0d\2\0", "a\x02\0a\0d\x02\0")] {
        let dir = writing(complete);
        dir.exits(1, &find, &["none"]);
        assert_eq!(dir.read("keep.drat"), bytes);
        if cfg!(target_os = "linux") {
            assert_eq!(dir.exits(2, &format!("{FIND} --proof /dev/full"), &["/dev/full"]).out, "");
        }
    }
}
