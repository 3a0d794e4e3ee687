//! The command `tournament` over ranges, with any sum, and with its cycles.

use counterdice::Die;
use itertools::{Itertools, iproduct};

use crate::harness::{Sandbox, rows};

#[test]
fn several_collectives_have_their_own_rows_under_their_keys() {
    for mode in ["", "--standings", "--cycles"] {
        let mut expected = Vec::new();
        for (faces, sum) in [(3, 6), (4, 10), (5, 15)] {
            let alone = rows(&format!("tournament -n {faces} {mode}"));
            expected.extend(alone.iter().map(|row| format!("{faces},{sum},0,,{row}")));
        }
        assert_eq!(rows(&format!("tournament -n 3..5 {mode}")), expected);
    }
    Sandbox::new().exits(
        0,
        "tournament -n 3 -s 2..4 --min-face 1",
        &["skipping 1 empty collective"],
    );
}

#[test]
fn shares_are_rounded_and_a_share_of_nothing_is_empty() {
    // [6,21] has 4,570 ties among 54,615 pairs, and 134,070 cycles among 4,628,933 triples.
    let columns = "--columns sum,max_face,tied_share,cyclic_share";
    assert_eq!(rows(&format!("tournament -n 6 {columns}")), ["21,,0.0837,0.0290"]);
    assert_eq!(rows(&format!("tournament -n 2 -s 0,2 {columns}")), ["0,,,", "2,,1.0000,"]);
    assert_eq!(rows("tournament 1,5,5 3,3,4 2,2,6 --columns cyclic_share"), ["1.0000"]);
}

#[test]
fn the_cycles_of_any_sum_equal_brute_force() {
    for (faces, lowest, highest) in [(2, 0, 4), (3, 1, 7), (4, -2, 2)] {
        let dice = (lowest..=highest).combinations_with_replacement(faces);
        let dice = dice.map(|faces| Die::new(faces).unwrap()).collect_vec();
        let beats = |one: &Die, other: &Die| {
            iproduct!(one.faces(), other.faces()).map(|(a, b)| (a - b).signum()).sum::<i64>() > 0
        };
        let cycles = iproduct!(&dice, &dice, &dice)
            .filter(|(a, b, c)| a < b && a < c && beats(a, b) && beats(b, c) && beats(c, a))
            .map(|(a, b, c)| format!(",{a},,{b},,{c}"))
            .collect_vec();
        let line = format!("tournament -n {faces} -s any --min-face {lowest} --max-face {highest}");
        assert_eq!(rows(&format!("{line} --cycles")), cycles);
        assert_eq!(
            rows(&format!("{line} --columns sum,dice,cyclic_triples")),
            [format!("any,{},{}", dice.len(), cycles.len())]
        );
    }
}

#[test]
fn a_cycle_starts_with_the_die_that_was_given_first() {
    let cycles = rows("tournament 'R: 2,2,6' 'Q: 3,3,4' 0,0,0 'P: 1,5,5' --cycles");
    assert_eq!(cycles, ["R,[2 2 6],P,[1 5 5],Q,[3 3 4]"]);
}

#[test]
fn a_range_is_refused_before_any_of_it_is_played() {
    for (flags, words) in [
        ("-n 3..12", "[10,55]: a tournament takes at most 30,000 dice"),
        ("-n 3 -s any", "needs --max-face"),
        ("-n 6 -s any --max-face 3..100", "30,000 dice"),
        ("-n 10000 -s any --max-face 10^14", "30,000 dice"),
        ("-n 3 -s any --min-face 10^18 --max-face 10^18", "10^18"),
        ("-n 3 -s any --min-face 2 --max-face 1", "--max-face 1 is below"),
        ("-n 3 -s any --max-face n..1", "backwards"),
        ("-n 3 --cycles --standings", "--cycles"),
        ("-n 3 --cycles --columns tied_share", "first_name"),
    ] {
        assert_eq!(Sandbox::new().exits(2, &format!("tournament {flags}"), &[words]).out, "");
    }
}
