//! The command `find`, with its embedded solver.

use std::time::{Duration, Instant};

use itertools::Itertools;

use crate::harness::{Sandbox, project};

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
        ("--faces 60 --sum any --dimacs f.cnf", "--dimacs and --proof need it"),
        ("--faces 600 --sum 3000", "the local search cannot stand in"),
        ("--faces 3 --paley 7", "cannot be used with"),
    ] {
        assert_eq!(Sandbox::new().exits(2, &format!("find --cycle 3 {flags}"), &[words]).out, "");
    }
}

/// Scores the CSV of `find --paley` with none of the program's code. Gives the faces and the sums.
fn score_paley(table: &str) -> (usize, Vec<i64>) {
    let faces = |row: &str| -> Vec<i64> {
        row.split(['[', ']']).nth(1).unwrap().split(' ').map(|it| it.parse().unwrap()).collect()
    };
    let dice = table.lines().skip(1).map(faces).collect_vec();
    assert!(dice.iter().all(|die| die.len() == dice[0].len() && die.is_sorted()));
    for (loser, root) in (0..dice.len()).cartesian_product(1..=dice.len() / 2) {
        let (winner, loser_faces) = (&dice[(loser + root * root) % dice.len()], &dice[loser]);
        let (mut below, mut wins) = (0, 0);
        for face in winner {
            while below < loser_faces.len() && loser_faces[below] < *face {
                below += 1;
            }
            wins += below;
        }
        assert!(2 * wins > winner.len().pow(2), "die {loser} is not beaten");
    }
    (dice[0].len(), dice.iter().map(|die| die.iter().sum()).unique().collect())
}

#[test]
#[should_panic = "is not beaten"]
fn a_reversed_ring_is_no_paley_tournament() {
    score_paley("name,die\n0,[2 4 9]\n1,[1 6 8]\n2,[3 5 7]\n");
}

#[test]
fn paley_dice_are_the_same_on_any_threads_and_serve_their_players() {
    let dir = Sandbox::new();
    for (dice, faces, sum, players) in [
        (7, 3, "equal", 3),
        (19, 5, "any", 4),
        (19, 7, "2000", 4),
        (67, 15, "equal", 5),
        (67, 47, "equal", 5),
    ] {
        let line = format!("find --paley {dice} -n {faces} --sum {sum} --format csv");
        let found = dir.ok(&format!("{line} --threads 1")).out;
        assert_eq!(dir.ok(&format!("{line} --threads 2")).out, found);
        assert!(dice == 7 || dir.ok(&format!("{line} --seed 1")).out != found);
        let (size, sums) = score_paley(&found);
        assert!(size == faces && (sums.len() == 1) == (sum != "any"));
        dir.write("dice.csv", found);
        let table = dir.ok("tournament --file dice.csv --columns players --format csv").out;
        assert_eq!(table, format!("players\n{players}\n"));
    }
    dir.exits(2, "tournament -n 7 --columns players", &["at most 400 dice"]);
    dir.exits(2, "find -n 3 --sum any --paley 15", &["a prime of the form 4k + 3"]);
}

#[test]
fn only_a_refutation_says_none() {
    let dir = Sandbox::new();
    dir.exits(1, "find -n 2 --sum any --cycle 3", &["none"]);
    dir.exits(1, "find -n 2 --sum equal --cycle 3", &["none", "equal sums"]);
    dir.exits(3, "find -n 2 --sum equal --pattern 'A>B' --time-limit 0.3", &["undecided"]);
    assert_eq!(
        dir.exits(3, "find -n 3 --sum any --paley 331 --time-limit 0.3", &["undecided"]).out,
        ""
    );
    let best = ["the best so far", "undecided"];
    dir.exits(3, "find -n 15 --sum any --cycle 30 --strongest --time-limit 1 --threads 1", &best);
}

#[test]
fn a_pattern_file_reads_as_the_flag_does() {
    let dir = Sandbox::new();
    let expected = dir.ok("find -n 4 --sum any --pattern 'A>B,B>C,C=A'").out;
    for text in ["A>B\nB>C\nC=A", "\u{feff}# A ring\r\nA > B, B > C,\r\n\r\n\"C=A\"\r\n"] {
        dir.write("pattern", text);
        assert_eq!(dir.ok("find -n 4 --sum any --pattern-file pattern").out, expected);
    }
    dir.exits(2, "find -n 4 --pattern-file pattern --dimacs pattern", &["the same file"]);
    for (text, words) in
        [("A>B\nB C\n", "pattern: line 2"), ("A>B\nB\u{200b}>C\n", "U+200B"), ("\n", "1 to 2000")]
    {
        dir.write("pattern", text);
        dir.exits(2, "find -n 4 --pattern-file pattern", &[words]);
    }
}

#[test]
fn the_published_paley_dice_are_as_their_table_says() {
    let Ok(page) = std::fs::read_to_string(project("results/paley/README.md")) else { return };
    let rows = page.lines().filter(|row| row.contains("| `find --paley")).collect_vec();
    assert_eq!(rows.len() + 1, std::fs::read_dir(project("results/paley")).unwrap().count());
    for row in rows {
        let name = row.split(['(', ')']).nth(1).unwrap();
        let bytes = std::fs::read(project("results/paley").join(name)).unwrap();
        let table = match name.ends_with(".gz") {
            true => std::io::read_to_string(flate2::read::GzDecoder::new(&bytes[..])).unwrap(),
            false => String::from_utf8(bytes).unwrap(),
        };
        let (faces, sums) = score_paley(&table);
        let sum = if sums.len() == 1 { "equal" } else { "any" };
        let command = format!("`find --paley {} -n {faces} --sum {sum}", table.lines().count() - 1);
        assert!(row.contains(&command) && row.contains(&format!("[{faces}](")), "{row}");
    }
}
