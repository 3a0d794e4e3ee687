//! The `safest` command, and the library's items that go with it.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use counterdice::{Bounds, Collective, Die, Error, Sequence, safest};
use itertools::Itertools;

use crate::harness::{Sandbox, reference, rows};

const SUMMARY: &str =
    "safest --summary --columns faces,sum,min_face,max_face,least_advantage,safest_dice";

#[test]
fn the_least_advantages_and_the_numbers_of_their_dice_equal_the_reference() {
    for row in reference("least-advantage.csv").lines().skip(1) {
        let [faces, sum, _, max_face, _, dice] = row.split(',').collect_array().unwrap();
        let cap =
            if max_face.is_empty() { String::new() } else { format!("--max-face {max_face}") };
        // Where the reference has no count, there are too many dice.
        let columns =
            if dice.is_empty() { SUMMARY.trim_end_matches(",safest_dice") } else { SUMMARY };
        let found = rows(&format!("{columns} -n {faces} -s {sum} {cap}"));
        assert_eq!(found, [row.trim_end_matches(',')]);
    }
}

#[test]
fn the_summary_has_one_of_the_safest_dice_and_keeps_to_the_bound() {
    let all = rows("safest -n 2..12 --columns faces,sum,min_face,max_face,advantage,die");
    let summary = rows("safest -n 2..12 --summary");
    assert!(summary.len() == 11 && summary.iter().all(|row| all.contains(row)));
    assert_eq!(rows("safest -n 2..20 --summary --at-most 'n/2 - 3' --columns faces"), ["17"]);
    assert_eq!(rows("safest -n 2..9 --summary --where 'safest_dice > 3' --columns faces"), ["5"]);
}

#[test]
fn the_bound_may_be_a_formula() {
    let each =
        [(10, 3), (11, 3), (12, 4), (13, 4)].map(|(n, k)| format!("safest -n {n} --at-most {k}"));
    let expected = each.iter().flat_map(|line| rows(line)).collect_vec();
    assert_eq!(expected.len(), 2);
    assert_eq!(rows("safest -n 2,10..13 --at-most 'n/2 - 2'"), expected);
}

#[test]
fn a_large_bound_gives_the_table_of_all_dice() {
    let ran = Sandbox::new().ok("safest -n 6 -s 21 --at-most 9223372036854775807 --format csv");
    assert_eq!(ran.out.lines().collect_vec(), reference("dice-6-21.csv").lines().collect_vec());
}

#[test]
fn a_bound_below_the_least_advantage_gives_no_rows() {
    assert!(rows("safest -n 6 -s 21 --at-most 1").is_empty());
}

#[test]
fn the_threads_do_not_change_the_answer() {
    for question in [
        "-n 55",
        "-n 30..40 -s 500 --summary",
        "-n 9 --at-most 9",
        "-n 14 -s 60 --min-face -1 --max-face 11",
    ] {
        let [one, many] =
            [1, 5].map(|threads| rows(&format!("safest {question} --threads {threads}")));
        assert!(!one.is_empty());
        assert_eq!(one, many);
    }
}

#[test]
fn rows_arrive_long_before_the_last_is_found() {
    let dir = Sandbox::new();
    let mut command = dir.command("safest -n 20 --at-most 400 --format csv --threads 1");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(1000).count(), 1000);
    assert!(child.wait().unwrap().success());
}

#[test]
fn bad_and_oversized_questions_are_refused_before_any_row() {
    for (question, words) in [
        ("-n 6 --at-most -1", "--at-most must be 0 or more"),
        ("-n 6 --at-most 1.5", "--at-most"),
        ("-s 21", "--faces is missing"),
        ("-n 6 --at-most 2n", "--at-most 2n: cannot read `n`"),
        ("-n 6,2001", "[2001,2003001] is too large"),
        ("-n 2 -s 2001001", "a sum of 2,001,000"),
        ("-n 2001 -s 1", "2,000 faces"),
    ] {
        assert_eq!(Sandbox::new().exits(2, &format!("safest {question}"), &[words]).out, "");
    }
}

#[test]
fn the_library_finds_the_safest_dice() {
    let proper = Collective::new(6, 21, Bounds { min_face: 1, max_face: Some(6) }).unwrap();
    let found = safest(&proper, None).unwrap().map(Result::unwrap).exactly_one().ok().unwrap();
    assert_eq!((found.die.to_string(), found.advantage), ("[1 2 3 4 5 6]".into(), 0));
    assert_eq!(found.outcome, found.counter.against(&found.die));
    assert!(matches!(safest(&proper, Some(-1)), Err(Error::Input(_))));
}

#[test]
fn a_die_is_read_as_it_prints_and_as_it_is_typed() {
    let far = 10_i64.pow(18);
    for faces in [vec![1, 2, 3], vec![-4, 0, 100], vec![-far, far]] {
        let die = Die::new(faces).unwrap();
        assert_eq!(die.to_string().parse::<Die>().unwrap(), die);
    }
    for text in ["1,2,3", " (3, 2, 1) ", "1 2 3", "A: 1;2;3", "<0 1 1 1>"] {
        assert_eq!(text.parse::<Die>().unwrap().faces(), [1, 2, 3]);
    }
    for text in ["", "7", "1,x", "1,2.5", "[1 2", "[1 2] [3 4]"] {
        assert!(matches!(text.parse::<Die>(), Err(Error::Input(_))), "{text}");
    }
}

#[test]
fn a_sequence_leads_back_to_its_die_or_to_an_error() {
    let die = Die::new([3, 1, 3]).unwrap();
    let sequence = Sequence::new(&die, -1).unwrap();
    assert_eq!(sequence.to_string(), "<0 0 1 0 2>");
    assert_eq!(sequence.counts().collect_vec(), [0, 0, 1, 0, 2]);
    assert_eq!(sequence.to_die(-1).unwrap(), die);
    assert_eq!(sequence.to_die(0).unwrap().faces(), [2, 4, 4]);
    assert!(matches!(Sequence::new(&die, 2), Err(Error::Input(_))));
    for min_face in [i64::MIN, -1_000_000] {
        assert!(matches!(Sequence::new(&die, min_face), Err(Error::Limit(_))));
    }
    for min_face in [i64::MIN, i64::MAX] {
        assert!(matches!(sequence.to_die(min_face), Err(Error::Limit(_))));
    }
}

#[test]
fn with_few_faces_a_summary_shows_the_first_safest_die() {
    let dice = rows("safest -n 2..3 -s 0..40,600 --columns faces,sum,die");
    let firsts = dice.into_iter().unique_by(|row| row.split('[').next().map(String::from));
    assert_eq!(
        rows("safest -n 2..3 -s 0..40,600 --summary --columns faces,sum,die"),
        firsts.collect_vec()
    );
    assert_eq!(rows("safest -n 2 -s 2000000 --summary --columns die"), ["[0 2000000]"]);
}
