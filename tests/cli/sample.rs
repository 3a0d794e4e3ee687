//! The command `sample`.

use itertools::Itertools;

use crate::harness::{Sandbox, rows};

#[test]
fn the_seed_fixes_the_bytes() {
    let expected = [
        "20,210,0,,[1 1 2 2 2 2 2 2 2 2 3 7 10 14 14 18 19 25 28 54]",
        "20,210,1,20,[1 1 2 3 3 3 6 6 7 8 8 16 17 17 18 18 18 19 19 20]",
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
    let dir = Sandbox::new();
    dir.write("dice.csv", dir.ok("sample -n 8 --dice 20 --min-face 1 --format csv").out);
    assert_eq!(dir.ok("tournament --file dice.csv --columns dice --format csv").out, "dice\n20\n");
    let bounds = dir.ok("counter --file dice.csv --columns min_face --format csv").out;
    assert_eq!(bounds, format!("min_face\n{}", "1\n".repeat(20)));
}

#[test]
fn a_sample_that_cannot_be_drawn_is_refused() {
    for (flags, words) in [
        ("-n 6", "--dice"),
        ("-n 6 --dice 1000000001", "--dice"),
        ("-n 6 --dice 1 --seed -1", "--seed"),
        ("-n 6 --dice 1 --max-face 2", "there is no die"),
        ("-n 6 --dice 1 --sum any --max-face 6", "only it and `tournament` take"),
        ("-n 6,1000 --sum n*n/3 --max-face n --dice 1", "--model sequence"),
        ("-n 300 --sum 10^9 --dice 1 --summary", "too large for advantages"),
    ] {
        assert_eq!(Sandbox::new().exits(2, &format!("sample {flags}"), &[words]).out, "");
    }
}

#[test]
fn large_collectives_are_sampled_in_both_models() {
    for (flags, faces, sum, highest) in [
        ("-n 1000", 1000, 500_500, i64::MAX),
        ("-n 1000 --min-face 1 --max-face n", 1000, 500_500, 1000),
        ("-n 1000 --max-face 4*n", 1000, 500_500, 4000),
        ("-n 3 --sum 10^18", 3, 10_i64.pow(18), i64::MAX),
        ("-n 3000 --sum 2500", 3000, 2500, i64::MAX),
    ] {
        for model in ["multiset", "sequence"] {
            let dice = rows(&format!("sample {flags} --model {model} --dice 3 --columns die"));
            assert_eq!(dice.iter().unique().count(), 3);
            for die in dice.iter().map(|die| die.parse::<counterdice::Die>().unwrap()) {
                assert_eq!((die.faces().len(), die.sum()), (faces, sum));
                assert!(die.faces()[faces - 1] <= highest);
            }
        }
    }
}

#[test]
fn a_summary_is_that_of_the_sampled_dice_on_any_number_of_threads() {
    let dir = Sandbox::new();
    let sample = "sample -n 9 --dice 80 --seed 3 --model sequence";
    dir.write("dice.csv", dir.ok(&format!("{sample} --format csv")).out);
    let of_dice = |line: &str| dir.ok(&format!("{line} --file dice.csv --format csv")).out;
    let solved = "--columns advantage,counter";
    assert!(
        of_dice(&format!("counter {solved}"))
            .lines()
            .skip(1)
            .eq(rows(&format!("{sample} {solved}")))
    );

    let numbers =
        |text: String| -> Vec<f64> { text.split([',', '\n']).flat_map(str::parse).collect() };
    let advantages = numbers(of_dice("counter --columns advantage"));
    let mean = advantages.iter().sum::<f64>() / 80.0;
    let spread = (advantages.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / 79.0).sqrt();
    let shares = numbers(of_dice("tournament --columns tied_share,cyclic_share"));
    let summary = rows(&format!("{sample} --summary")).remove(0);
    assert!(summary.starts_with("9,45,0,,sequence,80,3,"));
    let expected =
        [(5, mean), (6, spread / 80_f64.sqrt()), (7, spread), (8, shares[0]), (10, shares[1])];
    assert!(
        expected
            .iter()
            .all(|&(at, expected)| (numbers(summary.clone())[at] - expected).abs() < 0.00006)
    );

    let several = "sample -n 5..7 --dice 2100 --summary";
    assert_eq!(rows(&format!("{several} --threads 1")), rows(&format!("{several} --threads 3")));
    assert_eq!(rows("sample -n 2 -s 0 --dice 1 --summary"), ["2,0,0,,multiset,1,0,0.0000,,,,,,"]);
}

#[test]
fn the_samples_of_neighbouring_collectives_are_independent() {
    let advantages = rows("sample -n 20 -s 210,211 --dice 500 --columns advantage");
    let advantages = advantages.iter().map(|it| it.parse::<i64>().unwrap()).collect_vec();
    let median = advantages.iter().sorted().nth(500).unwrap();
    let alike =
        (0..500).filter(|&at| (advantages[at] < *median) == (advantages[at + 500] < *median));
    assert!((210..290).contains(&alike.count()));
    assert!(rows("sample -n 8 --dice 30 --summary --columns dice,cyclic_share_error") == ["30,"]);
}
