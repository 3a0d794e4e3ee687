//! A condition means what it means on paper, or it is refused.

use std::borrow::Cow;

use counterdice::internals::cells::{Cell, Column, Kind, Record};
use counterdice::internals::conjecture::{ClaimsFile, Condition, UserClaim, Written};
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, Zero};
use proptest::prelude::*;

use crate::support::{die, for_all};

const fn column(name: &'static str, kind: Kind) -> Column {
    Column { name: Cow::Borrowed(name), kind }
}

const COLUMNS: &[Column] = &[
    column("faces", Kind::Number),
    column("sum", Kind::Number),
    column("max_face", Kind::Number),
    column("die", Kind::Die),
    column("family", Kind::Word(&["sporadic", "alternating"])),
    column("mean", Kind::Number),
    column("spread", Kind::Inexact),
];

struct Row;

impl Record for Row {
    fn cell(&self, column: &str) -> Cell {
        match column {
            "faces" => Cell::Int(3),
            "sum" => u128::MAX.into(),
            "die" => die(&[0, 2, 4]).into(),
            "family" => "sporadic".into(),
            "mean" => Cell::rounded(1_u8, 3_u8, 2),
            _ => Cell::Empty,
        }
    }

    fn name(&self) -> String {
        "the row".into()
    }
}

fn compile(text: &str) -> Result<Condition, String> {
    Condition::compile("test".into(), text, COLUMNS).map_err(|error| error.to_string())
}

fn evaluate(text: &str) -> Result<bool, String> {
    compile(text)?.is_met(&Row).map_err(|error| error.to_string())
}

#[test]
fn conditions_mean_what_they_say() {
    for text in [
        "faces * (faces + 1) / 4 == 3 && faces ** 2 == 9 && !(faces < 3) && faces % 2 != 0",
        "faces / 2 == 1.5 && floor(faces / 2) == 1 && ceil(faces / 2) == 2 && floor(-1 / 2) == -1",
        "-7 % 2 == 1 && 7 % -2 == -1 && rem(-7, 2) == -1 && trunc(-7 / 2) == -3",
        "-faces ^ 2 == -9 && 2 ^ 3 ^ 2 == 512 && 2 ^ -1 == 0.5 && 1_000 == 10 ^ 3",
        "1 < faces <= 3 && !(1 < faces < 3) && n == faces == 3 && natural == 6",
        "sum + 1 == 2 ^ 128 && 9223372036854775807 + 1 > 0 && mean == 1 / 3 && mean != 0.33",
        "die == [0, 2, 4] && die != [0, 2] && die != [] && die in [[1], die] && [3, 2] != [2, 3]",
        "die[-1] == 4 && die[0] == 0 && die.len == faces && die.len() == 3 && die.count(2) == 1",
        "die.all(|f| f <= 2 * faces) && die.some(|f, i| f == 2 * i) && !die.all(|f| f > 0)",
        "die.filter(|f| f > 0).sum() == 6 && die.map(|f, i| f - i) == [0, 1, 2]",
        "2 in die && faces in 1..=3 && faces in 0..=10 ^ 30 && !(faces in [1, 2])",
        "(1..=4).sum() == 10 && (0..faces).all(|i| die[i] == 2 * i) && (3..=1).len == 0",
        "abs(-2) == 2 && min(4, 2, 3) == 2 && max(die) == 4 && gcd(die) == 2 && gcd(12, -18) == 6",
        "binomial(100, 50) == 100891344545564193334812497256 && binomial(3, 5) == 0",
        "score(die, [1, 1, 4]) == 0 && score([5, 0.5], die) == 2",
        r#"family == "sporadic" && family != "alternating" && family in ["sporadic"]"#,
        "let total = 0; for f in die { if f > 0 { total += f } } total == 6 # a comment",
        "fn square(x) { x * x } if faces > 2 { square(square(faces)) == 81 } else { false }",
        "!capped && (!capped || max_face > 0)",
    ] {
        assert_eq!(evaluate(text), Ok(true), "{text}");
    }
}

#[test]
fn what_tests_nothing_or_reads_in_two_ways_is_refused_without_a_row() {
    for (text, cause) in [
        ("faces // 2 == 1", "floor(a / b)"),
        ("faces in 3..4", "a..=b"),
        ("faces in 0..4", "a..=b"),
        ("(1..3).all(|i| i > 0)", "a..=b"),
        ("let ok = true; for (i, f) in die { if f > i { ok = false } } ok", "die[i]"),
        (r#"family != "alternatng""#, "never has \"alternatng\""),
        (r#"let word = "x"; family in [word]"#, "never has"),
        ("die != [3, 2, 1]", "ascending"),
        ("die in [[1, 2], [2, 1]]", "ascending"),
        ("let fits = faces < 0; true", "never used"),
        ("let count = 0; for f in die { count += f } true", "never used"),
        ("faces < 0; true", "never used"),
        ("for f in die { f > 0 } true", "never used"),
        ("if faces > 0 { false } true", "never used"),
        ("die.all(|f| faces > 0)", "`_f`"),
        ("fn f(x) { x } true", "never used"),
        ("fn f(x) { f(x) } f(true)", "calls itself"),
        ("faces != 2 != 3", "two ways"),
        ("faces", "not true or false"),
        ("true || faces[0] > 0", "a list is needed"),
        ("false && die > 3", "do not go together"),
        ("die < [1, 2]", "no order"),
        ("spread > 0", "estimate"),
        ("face > 0", "no column `face`"),
        ("faces = 3", "`==` compares"),
        ("faces > 2 and true", "`&&`"),
        ("die.extract(1) == []", "no function `extract`"),
        ("loop {}", "expected"),
        ("faces\u{200b} > 2", "U+200B"),
    ] {
        let refusal = compile(text).err().unwrap_or_default();
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
    let refusal = compile("true &&\n  face > 0").err().unwrap();
    assert!(refusal.ends_with("\n    face > 0\n    ^^^^"), "{refusal}");
}

#[test]
fn a_value_that_does_not_exist_names_the_row() {
    for (text, cause) in [
        ("max_face != 3", "empty"),
        ("1 / (faces - 3) > 0", "zero"),
        ("die[3] > 0", "no index 3"),
        ("die[-4] > 0", "no index -4"),
        ("die[faces / 2] > 0", "not an integer"),
        ("mean in 0..=1", "not an integer"),
        ("2 ^ 0.5 > 1", "not an integer"),
        ("die != [faces, 0, 0]", "ascending"),
        ("min([]) > 0", "empty"),
        ("10 ^ 10 ^ 10 > 0", "20,000 bits"),
        ("binomial(10 ^ 9, 10 ^ 8) > 0", "20,000 bits"),
        ("(0..10 ^ 18).all(|i| i >= 0)", "steps"),
        ("let a = 0..=99999; a.all(|_i| a.all(|_j| true))", "steps"),
        ("let a = 0..=99999; let b = a.map(|_i| a); b == b", "steps"),
    ] {
        let error = evaluate(text).unwrap_err();
        assert!(error.contains(cause) && error.contains("on the row"), "{text}: {error}");
    }
}

#[test]
fn an_old_claim_keeps_its_meaning_or_is_not_judged() {
    let old = |text: &str| {
        let written = Written { holds: text.into(), ..Written::default() };
        UserClaim::compile(written, COLUMNS, true).ok().map(|it| it.judge(&Row).unwrap().unwrap())
    };
    for text in [
        "faces / 2 * 2 + faces % 2 == faces && (0 - faces) / 2 == 0 - faces / 2 && -7 % 2 == -1",
        "2 * faces / 4 == 1 && 100 / 7 / 2 == 7 && die[faces / 2] == 2",
        "!(faces in 1..3) && faces in 3..4 // a comment",
        "/* words */ (1..faces + 1).sum() == 6",
        "let last = 0; for (f, i) in die { last = 10 * f + i; } last == 42",
        "let half = 7; half /= 1 + 1; half == 3",
        "faces > 0 == faces > 1 && faces == 3 == true",
        "let count = 0; for f in die { count += 1 } count == 3",
    ] {
        assert_eq!(old(text), Some(true), "{text}");
    }
    for text in ["faces ^ 3 == 0", "-faces ** 2 == 9", "faces[0]", "die != [3, 2, 1]", "loop {}"] {
        assert_eq!(old(text), None, "{text}");
    }
}

#[test]
fn an_invisible_character_in_a_file_is_named() {
    for text in
        ["[[claim]]\nid\u{a0}= 'a'", "[[claim]]\nid = 'a'\nover = 'dice\u{a0}'\nholds = 'true'"]
    {
        let error = ClaimsFile::parse("file".as_ref(), text.into()).err().unwrap().to_string();
        assert!(error.contains("U+00A0"), "{error}");
    }
}

/// The text of an expression, and its value by plain arithmetic, unless it divides by zero.
type Known<T> = (String, Option<T>);

fn whole(number: impl Into<BigInt>) -> BigRational {
    number.into().into()
}

fn apply(sign: &str, a: BigRational, b: BigRational) -> Option<BigRational> {
    Some(match sign {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        _ if b.is_zero() => return None,
        "/" => a / b,
        _ => {
            let (above, below) = (a.numer() * b.denom(), a.denom() * b.numer());
            BigRational::new(above.mod_floor(&below), a.denom() * b.denom())
        }
    })
}

fn numbers() -> impl Strategy<Value = Known<BigRational>> {
    let edges = prop::sample::select(vec![i64::MAX, i64::MIN, 1 << 32, 3_037_000_500]);
    let leaf = prop_oneof![
        4 => (-5..9_i64).prop_map(|it| (format!("({it})"), Some(whole(it)))),
        1 => edges.prop_map(|it| (format!("({it})"), Some(whole(it)))),
        1 => Just(("sum".into(), Some(whole(u128::MAX)))),
        1 => Just(("0.375".into(), Some(whole(3) / whole(8)))),
        1 => (-3..3_i64).prop_map(|at| (format!("die[{at}]"), Some(whole(2 * at.rem_euclid(3))))),
    ];
    leaf.prop_recursive(4, 24, 3, |inner| {
        let signs = || prop::sample::select(vec!["+", "-", "*", "/", "%"]);
        let three = (inner.clone(), signs(), inner.clone(), signs(), inner.clone());
        let unbracketed = three.prop_map(|((x, a), one, (y, b), other, (z, c))| {
            let value = || match "+-".contains(one) && !"+-".contains(other) {
                true => apply(one, a?, apply(other, b?, c?)?),
                false => apply(other, apply(one, a?, b?)?, c?),
            };
            (format!("({x} {one} {y} {other} {z})"), value())
        });
        let function = (0..8, inner.clone(), inner).prop_map(|(which, (x, a), (y, b))| {
            let both = a.clone().zip(b.clone());
            match which {
                0 => (format!("floor({x})"), a.map(|a| whole(a.numer().div_floor(a.denom())))),
                1 => (format!("ceil({x})"), a.map(|a| whole(a.numer().div_ceil(a.denom())))),
                2 => (format!("abs({x})"), a.map(|a| a.abs())),
                3 => (format!("(-{x} ^ 2)"), a.map(|a| -(&a * &a))),
                4 => (format!("min({x}, {y})"), both.map(|(a, b)| a.min(b))),
                5 => (format!("[{x}, {y}].max()"), both.map(|(a, b)| a.max(b))),
                6 => (format!("die.map(|f| f * {x}).sum()"), a.map(|a| a * whole(6))),
                _ => (
                    format!("({{ let t = {x}; for f in die {{ t += f - {y} }} t }})"),
                    both.map(|(a, b)| a + whole(6) - b * whole(3)),
                ),
            }
        });
        prop_oneof![unbracketed, function]
    })
}

fn truths() -> impl Strategy<Value = Known<bool>> {
    let signs = || prop::sample::select(vec!["<", "<=", "==", ">=", ">"]);
    let is = |a: &BigRational, sign: &str, b: &BigRational| match sign {
        "<" => a < b,
        "<=" => a <= b,
        "==" => a == b,
        ">=" => a >= b,
        _ => a > b,
    };
    let chain = (numbers(), signs(), numbers(), signs(), numbers()).prop_map(
        move |((x, a), one, (y, b), other, (z, c))| {
            let value = || Some(is(&a?, one, &b.clone()?) && is(&b?, other, &c?));
            (format!("{x} {one} {y} {other} {z}"), value())
        },
    );
    let some =
        numbers().prop_map(|(x, a)| (format!("die.some(|f| f > {x})"), a.map(|a| a < whole(4))));
    prop_oneof![chain, some].prop_recursive(2, 6, 3, |inner| {
        (inner.clone(), inner.clone(), inner).prop_map(|((x, a), (y, b), (z, c))| {
            let value = || Some(a? || !b? && c?);
            (format!("({x} || !({y}) && {z})"), value())
        })
    })
}

#[test]
fn a_number_is_that_of_plain_fractions() {
    for_all(500, numbers(), |(text, value)| {
        match value {
            Some(value) => {
                prop_assert_eq!(evaluate(&format!("{text} == {value}")), Ok(true));
                prop_assert_eq!(evaluate(&format!("{text} != {value} + 1 / sum")), Ok(true));
            }
            None => assert!(evaluate(&format!("{text} == 0")).unwrap_err().contains("zero")),
        }
        Ok(())
    });
}

#[test]
fn a_condition_is_that_of_plain_logic() {
    for_all(500, truths(), |(text, value)| {
        prop_assert_eq!(evaluate(&text).ok(), value);
        Ok(())
    });
}

/// Text that is nearly right reaches further into the compiler than noise does.
#[test]
fn any_text_ends_in_a_verdict_or_an_error() {
    let cases = (
        truths(),
        prop::collection::vec((any::<prop::sample::Index>(), piece(), any::<bool>()), 1..4),
    );
    for_all(5000, cases, |((text, _), edits)| {
        let mut words: Vec<String> = text.split(' ').map(String::from).collect();
        for (place, piece, replaces) in edits {
            let at = place.index(words.len());
            words.splice(at..at + usize::from(replaces), [piece]);
        }
        let text = words.join(" ");
        prop_assert!(evaluate(&text).err().is_none_or(|error| error.starts_with("test")));
        let written = Written { holds: text, ..Written::default() };
        _ = UserClaim::compile(written, COLUMNS, true).map(|claim| claim.judge(&Row));
        Ok(())
    });
}

/// The expression is parsed once for all cases, as a `&str` would be for each piece.
fn piece() -> impl Strategy<Value = String> {
    let pieces = r#"die|family|"a"|\[\]|\{\}|\|f\||\.\.=?|\.len|let|fn|for|in|if|else|/=|\PC|[ -~\n\t]{1,3}"#;
    prop::string::string_regex(pieces).unwrap()
}

#[test]
fn deep_or_long_text_is_refused_quickly() {
    for piece in
        ["(", "[", "-", "!", "{", "if true {", "2 ^ ", "|f| ", "abs(", "die[", "1 + ", "for f in "]
    {
        assert!(compile(&piece.repeat(9_000)).is_err());
    }
    assert!(compile(&format!("die{} > 0", ".len".repeat(9_000))).is_err());
    let doubling: String =
        (0..40).map(|at| format!("fn f{at}(x) {{ f{0}(x) + f{0}(x) }} ", at + 1)).collect();
    assert!(compile(&format!("{doubling} fn f40(x) {{ x }} f0(1) > 0")).is_err());
    assert_eq!(evaluate(&format!("{} 0 == 9000", "1 + ".repeat(9_000))), Ok(true));
}
