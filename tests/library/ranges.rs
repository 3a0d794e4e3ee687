//! Ranges and the expressions in them, as users type them.

use counterdice::internals::input::{Selection, Values, evaluate};

#[test]
fn values_are_sorted_and_repeats_dropped() {
    let values = Values::parse("--x", "9, 2..4,3..5 ,−1,6", -9, 9).unwrap();
    assert_eq!(values.to_string(), "-1,2..6,9");
    assert!(Values::parse("--x", "2 4", 0, 99).is_err());
}

#[test]
fn equal_selections_are_spelled_alike() {
    let spelled = |faces, sum| Selection::new(faces, sum, "0", None).expand().unwrap().canonical;
    assert_eq!(spelled("6", "natural"), spelled("6,6", "21"));
    assert_eq!(spelled("3,2", "n * (n+1) / 2"), spelled("2..3", "natural"));
}

#[test]
fn empty_collectives_are_skipped_and_counted() {
    let selected = Selection::new("2..3", "0..natural", "1", Some("n")).expand().unwrap();
    assert_eq!((selected.collectives.len(), selected.empty), (6, 5));
}

#[test]
fn operators_bind_as_in_arithmetic() {
    let values = ["n*n+5", "natural-1", "-2^2", "n*(n+1)/2", "10-3-2", "-7/2", "2^3^2"];
    assert_eq!(values.map(|text| evaluate(text, Some(6)).unwrap()), [41, 20, -4, 21, 5, -4, 512]);
}

#[test]
fn malformed_expressions_are_errors() {
    for text in ["", "2n", "(1", "1/0", "9^99", "2^-1", "99999999999999999999", "1.5", "é"] {
        assert!(evaluate(text, Some(3)).is_err(), "{text}");
    }
    assert!(evaluate("n", None).is_err());
}
