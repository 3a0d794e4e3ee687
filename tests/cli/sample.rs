//! The command `sample`.

use itertools::Itertools;

use crate::harness::{Desk, rows};

#[test]
fn the_seed_fixes_the_bytes() {
    let expected = [
        "20,210,0,,[2 2 2 3 3 4 4 4 6 6 8 9 12 12 13 14 15 15 28 48]",
        "20,210,1,20,[3 3 3 3 5 7 8 9 9 9 11 11 11 13 13 18 18 18 18 20]",
    ];
    let pinned = ["-n 20", "-n 20 --seed 18446744073709551615 --min-face 1 --max-face n"];
    assert_eq!(pinned.map(|flags| rows(&format!("sample {flags} --dice 2")).remove(1)), expected);

    let hundred = rows("sample -n 12 --dice 100 --threads 3");
    assert_eq!(rows("sample -n 12 --dice 37 --seed 0 --threads 1"), hundred[..37]);
    assert_ne!(rows("sample -n 12 --dice 100 --seed 1"), hundred);
}

#[test]
fn a_thousand_dice_with_a_hundred_faces_are_all_different_and_in_their_collective() {
    for (flags, lowest, highest) in [("", 0, 5050), ("--min-face 1 --max-face n", 1, 100)] {
        let dice = rows(&format!("sample -n 100 --dice 1000 {flags} --columns die"));
        assert_eq!(dice.iter().unique().count(), 1000);
        for die in dice {
            let die: counterdice::Die = die.parse().unwrap();
            assert_eq!((die.faces().len(), die.sum()), (100, 5050));
            assert!(lowest <= die.faces()[0] && die.faces()[99] <= highest);
        }
    }
}

#[test]
fn a_sample_is_input_for_the_other_questions() {
    let desk = Desk::new();
    desk.write("dice.csv", desk.ok("sample -n 8 --dice 20 --min-face 1 --format csv").out);
    assert_eq!(desk.ok("tournament --file dice.csv --columns dice --format csv").out, "dice\n20\n");
    let bounds = desk.ok("counter --file dice.csv --columns min_face --format csv").out;
    assert_eq!(bounds, format!("min_face\n{}", "1\n".repeat(20)));
}

#[test]
fn a_sample_that_cannot_be_drawn_is_refused() {
    for (flags, words) in [
        ("-n 6", "--dice"),
        ("-n 6 --dice 1000000001", "--dice"),
        ("-n 6 --dice 1 --seed -1", "--seed"),
        ("-n 5..6 --dice 1", "one collective"),
        ("-n 6 --dice 1 --max-face 2", "there is no die"),
        ("-n 6 --dice 1 --sum any --max-face 6", "only for `tournament` and `find`"),
        ("-n 216 --dice 1", "5,000,000"),
        ("-n 10000 --sum 10^18 --dice 1", "5,000,000"),
    ] {
        assert_eq!(Desk::new().exits(2, &format!("sample {flags}"), &[words]).out, "");
    }
}
