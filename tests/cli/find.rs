//! The command `find`, with its embedded solver.

use std::time::{Duration, Instant};

use crate::harness::Desk;

const SEVEN_DICE: &str = "A>B>C>D>E>F>G>A,A>C>E>G>B>D>F>A,A>E>B>F>C>G>D>A";

#[test]
fn find_answers_yes_no_or_undecided() {
    let desk = Desk::new();
    let seven = format!("find -n 3 -s 33 --min-face 1 --pattern '{SEVEN_DICE}' --format csv");
    let found = desk.exits(0, &seven, &["one answer of possibly many"]).out;
    assert_eq!(desk.ok(&format!("{seven} --threads 1")).out, found);
    desk.write("seven.csv", found);
    let standings = desk.ok("tournament --file seven.csv --standings --format csv").out;
    assert_eq!(standings.matches("],3,1,3,").count(), 7);

    desk.exits(
        1,
        &format!("find -n 3 -s 9 --pattern '{SEVEN_DICE}' --dimacs f.cnf --proof f.drat"),
        &["none"],
    );
    assert!(desk.read("f.cnf").contains("p cnf") && desk.read("f.drat").ends_with("\n0\n"));
    desk.exits(3, "find -n 12 --cycle 3 --time-limit 0 --proof g.drat", &["--time-limit"]);
    assert!(!desk.path("g.drat").exists());
}

#[test]
fn the_time_limit_covers_the_making_of_the_formula() {
    let desk = Desk::new();
    let start = Instant::now();
    desk.exits(3, "find -n 33 --cycle 3 --time-limit 0.1 --dimacs f.cnf", &["--time-limit"]);
    assert!(start.elapsed() < Duration::from_secs(3) && desk.digests("").is_empty());

    desk.exits(3, "find -n 4 --cycle 3 --time-limit 0 --dimacs alone.cnf", &[]);
    desk.ok("find -n 4 --cycle 3 --dimacs solved.cnf");
    assert_eq!(desk.read("alone.cnf"), desk.read("solved.cnf"));
}
