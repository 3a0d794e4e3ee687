//! The command `find`, with its embedded solver.

use std::time::{Duration, Instant};

use crate::harness::Sandbox;

const SEVEN_DICE: &str = "A>B>C>D>E>F>G>A,A>C>E>G>B>D>F>A,A>E>B>F>C>G>D>A";

#[test]
fn find_answers_yes_no_or_undecided() {
    let dir = Sandbox::new();
    let seven = format!("find -n 3 -s 33 --min-face 1 --pattern '{SEVEN_DICE}' --format csv");
    let found = dir.exits(0, &seven, &["one answer of possibly many"]).out;
    assert_eq!(dir.ok(&format!("{seven} --threads 1")).out, found);
    dir.write("seven.csv", found);
    let standings = dir.ok("tournament --file seven.csv --standings --format csv").out;
    assert_eq!(standings.matches("],3,1,3,").count(), 7);

    dir.exits(
        1,
        &format!("find -n 3 -s 9 --pattern '{SEVEN_DICE}' --dimacs f.cnf --proof f.drat"),
        &["none"],
    );
    assert!(dir.read("f.cnf").contains("p cnf") && dir.read("f.drat").ends_with("\n0\n"));
    dir.exits(3, "find -n 12 --cycle 3 --time-limit 0 --proof g.drat", &["--time-limit"]);
    assert!(!dir.path("g.drat").exists());
}

#[test]
fn the_time_limit_covers_the_making_of_the_formula() {
    let dir = Sandbox::new();
    let start = Instant::now();
    dir.exits(3, "find -n 33 --cycle 3 --time-limit 0.1 --dimacs f.cnf", &["--time-limit"]);
    assert!(start.elapsed() < Duration::from_secs(3) && dir.digests("").is_empty());

    dir.exits(3, "find -n 4 --cycle 3 --time-limit 0 --dimacs alone.cnf", &[]);
    dir.ok("find -n 4 --cycle 3 --dimacs solved.cnf");
    assert_eq!(dir.read("alone.cnf"), dir.read("solved.cnf"));
}

#[test]
fn given_dice_imply_the_collective_of_a_third_die() {
    let dir = Sandbox::new();
    let third = "find --cycle 3 --given 'A: 2,4,9' --given 'B: 1,6,8' --min-face 1 --max-face 9";
    let found = dir.exits(0, &format!("{third} --format csv"), &["[3,15]", "A,[2 4 9]\nB,[1 6 8]"]);
    dir.write("found.csv", found.out);
    dir.exits(0, "tournament --file found.csv --cycles --format csv", &["\nA,[2 4 9],B,[1 6 8],C"]);

    let unequal = "find --cycle 3 --given 'A: 1,5,5' --given 'B: 3,3,4' --sum any --min-face 1";
    dir.exits(1, &format!("{unequal} --max-face 5"), &["[3,any]", "with the given dice"]);
    dir.exits(0, &format!("{unequal} --max-face 6"), &["\nC"]);

    let swapped = "find --cycle 3 --given 'B: 2,4,9' --given 'A: 1,6,8' --quiet";
    dir.exits(1, swapped, &["warning:", "A scores -1 against B"]);
    dir.exits(0, "find --pattern A=B --given 'A: <1,1,1>' --min-face -1", &["[-1 0 1]"]);
}

#[test]
fn a_given_die_that_does_not_fit_is_refused_with_the_cause() {
    for (flags, words) in [
        ("--given 1,2,3", "as in 'A: "),
        ("--given 'D: 1,2,3'", "no die D; its dice are A, B, C"),
        ("--given 'A: 1,2,3' --given 'A: 2,2,2'", "A is given twice"),
        ("--given 'A: 1,2,3' --given 'C: 3,2,1'", "A is the same die"),
        ("--given 'A: 1,2,3' --given 'B: 1,2,4'", "--sum any"),
        ("--given 'A: 1,2,3' --given 'B: 3,3'", "with 2 faces"),
        ("--given 'A: 1,2,3' --sum 7", "is not in [3,7]"),
        ("--given 'A: 1,2,3' --faces 4", "with 3 faces"),
        ("--given 'A: -4,1,1'", "--min-face of at most -4"),
        ("--given 'A: 1,2,9' --sum any --max-face 6", "--max-face of at least 9"),
        ("--given 'A: 1,2.5,3'", "5/2 is no integer"),
        ("--given 'A: 1,x,3'", "--given"),
        ("--given 'A: 1,2,3' --sum any", "needs --max-face"),
        ("--faces 6 --sum any --max-face 10^17", "clauses"),
    ] {
        assert_eq!(Sandbox::new().exits(2, &format!("find --cycle 3 {flags}"), &[words]).out, "");
    }
}
