//! Conditions mean what their authors do, or else say so.

use std::sync::Mutex;

use proptest::prelude::*;

use super::{Condition, Subject, TableName};
use crate::base::Progress;
use crate::cells::Cell;
use crate::dice::testing::{die, seeded};

/// An uncapped row of `unbeatable.csv`.
struct Uncapped;

impl Subject for Uncapped {
    fn value(&self, variable: &str) -> Cell {
        match variable {
            "faces" => Cell::Int(3),
            "die" => Cell::Die(die(&[0, 2, 4])),
            "family" => Cell::Text("sporadic".into()),
            "capped" => Cell::Bool(false),
            "sum" => u128::MAX.into(),
            _ => Cell::Empty,
        }
    }

    fn name(&self) -> String {
        "the row".into()
    }
}

#[derive(Default)]
struct Warnings(Mutex<Vec<String>>);

impl Progress for Warnings {
    fn warn(&self, text: &str) {
        self.0.lock().unwrap().push(text.into());
    }
}

/// Gives the result or the error, and the warnings.
fn evaluate(text: &str) -> (Result<bool, String>, Vec<String>) {
    let warnings = Warnings::default();
    let table = TableName::Unbeatable;
    let condition = Condition::filter(text, &table.columns(), Some(table), &warnings);
    let outcome = condition.and_then(|condition| condition.is_met(&Uncapped, &warnings));
    (outcome.map_err(|error| error.to_string()), warnings.0.into_inner().unwrap())
}

/// Each condition is true, with no warning.
#[track_caller]
fn hold(conditions: &[&str]) {
    let outcomes = conditions.iter().map(|text| (text, evaluate(text)));
    let wrong: Vec<_> =
        outcomes.filter(|(_, outcome)| *outcome != (Ok(true), Vec::new())).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Each condition is an error that holds `complaint`.
#[track_caller]
fn fail(complaint: &str, conditions: &[&str]) {
    let mut outcomes: Vec<_> = conditions.iter().map(|text| (text, evaluate(text).0)).collect();
    outcomes.retain(|(_, outcome)| !outcome.as_ref().is_err_and(|cause| cause.contains(complaint)));
    assert!(outcomes.is_empty(), "{outcomes:#?}");
}

/// Each condition is true, with one warning that holds `complaint`.
#[track_caller]
fn warn(complaint: &str, conditions: &[&str]) {
    let mut outcomes: Vec<_> = conditions.iter().map(|text| (text, evaluate(text))).collect();
    outcomes.retain(|(_, (outcome, warnings))| {
        *outcome != Ok(true) || !matches!(&warnings[..], [warning] if warning.contains(complaint))
    });
    assert!(outcomes.is_empty(), "{outcomes:#?}");
}

#[test]
fn ordinary_conditions_hold() {
    hold(&[
        "faces * (faces + 1) / 4 == 3 && faces ** 2 == 9 && !(faces < 3) && faces % 2 != 0",
        "die == [0, 2, 4] && die != [0, 2] && die[-1] == 4 && die.len == faces && die.len() == 3",
        "die != [] && [0, 2, 4] != [0, 2, 4, 0, 2, 4] && [die] == [[0, 2, 4]] && die in [[1], die]",
        "die.all(|face| face <= 2 * faces) && die.filter(|face| face > 0).sum() == 6",
        "2 in die && faces in 1..=3 && faces !in [1, 2] && max(faces, 5) == 5 && abs(-2) == 2",
        r#"family == "sporadic" && family.starts_with("s") && family.contains("rad")"#,
        "let total = 0; for face in die { total += face } total == 6",
        "fn square(x) { x * x } if faces > 2 { square(faces) == 9 } else { false }",
        "die.map(|face, i| face - i) == [0, 1, 2] && die.map(|| this + 1) == [1, 3, 5]",
        "die.zip(die, |a, b| a * b) == [0, 4, 16] && die.reduce(|all, face| all + face, 0) == 6",
        "let f; f = |n| if n == 0 { 1 } else { n * call(f, n - 1) }; call(f, 5) == 120",
        r#""" + die == "[0, 2, 4]" && "" + faces == "3" && `${faces} // ${ {1} } -1 ** 2` != """#,
        r#"let s = "a-b"; s.replace("-", "+"); s.replace('a', "cd"); s == "cd+b""#,
        "let x = 7; x /= 2; x <<= 3; x %= 13; x >>= 1; x == 5",
        "faces > 0;",
    ]);
}

#[test]
fn values_of_unlike_types_do_not_compare() {
    fail(
        "do not go together",
        &[
            r#"faces != "3""#,
            r#"1 != "1""#,
            "die != 3",
            r#"die != [0, 2, "4"]"#,
            "(if faces > 9 { 1 }) != 1",
            "die.get(-9) != 1",
            r#""" + die.get(9) != "1""#,
            r#"die.get(9) + "" != "1""#,
            r#"let s = ""; s += die.get(9); s != "1""#,
            "1 < faces < 5",
        ],
    );
    fail(
        "bool",
        &["die.filter(|face| face % 2).len == 0", "!die.some(|face| face)", "die.all(|face| 1)"],
    );
    fail("not true or false", &["faces"]);
}

#[test]
fn a_value_that_the_row_lacks_cannot_be_used() {
    fail(
        "empty cell",
        &[
            "max_face != 3",
            "max_face == max_face",
            "die != [max_face]",
            "die != [9, 2, max_face]",
            "!(max_face in [1, 2])",
            r#""" + max_face != "3""#,
            r#"max_face + "" != "3""#,
            r#"`${max_face}` != "3""#,
            r#""" + [[max_face]] != "3""#,
            r#""" + #{ cap: max_face } != "3""#,
            r#"let s = ""; s += max_face; s != "3""#,
            r#"die.all(|face| "" + max_face != "" + face)"#,
            "[1, max_face].order(|a, b| a - b).len == 2",
        ],
    );
    fail("beyond 64 bits", &["sum > 0", r#""" + sum != "3""#]);
}

#[test]
fn a_minus_sign_before_a_power_is_refused_wherever_it_stands() {
    fail(
        "ambiguous",
        &[
            "-faces ** 2 > 0",
            "-(faces - 1) ** 2 > 0",
            "-abs(faces) ** 2 > 0",
            "if -faces ** 2 > 0 { true } else { false }",
            "-2 ** 2 > 0",
            "- 2 ** 2 > 0",
            "-(2) ** 2 > 0",
            "+-faces ** 2 > 0",
            "3 * -die[faces - 1] ** 2 > 0",
            "(-die.filter(|face| face > 0).len ** 2) > 0",
            "- /* sign */ faces\n** 2 > 0",
            "fn f(x) { return -x ** 2; } f(1) > 0",
            "die.all(|face| -face ** 2 >= 0)",
            "loop { break -faces ** 2 > 0; }",
            "loop { break loop { break die.all(|face| -face ** 2 >= 0) } }",
            r#"`${-faces ** 2}` == "9""#,
            r#"`${1} é` != "" && -faces ** 2 > 0"#,
        ],
    );
    hold(&[
        "9 - faces ** 2 == 0 && 9 -3 ** 2 == 0 && (-1) ** faces == -1 && (-faces) ** 2 == 9",
        "-(faces ** 2) == -9 && abs(-2) ** 2 == 4 && die[-1] ** 2 == 16 && 2 ** 3 ** 2 == 512",
        r#"family != "-x ** 2" + 1 // never write -x ** 2"#,
    ]);
}

#[test]
fn floor_division_is_refused_and_a_comment_in_words_is_not() {
    fail(
        "reads as arithmetic",
        &[
            "8 <= faces * faces // 100",
            "8 <= faces * faces//2 + 1",
            "8 <= faces * faces // (faces - 1)",
            "8 <= faces * faces // die.len",
            "8 <= faces * faces // n",
            "8 <= faces * faces // 2.0",
            "8 <= faces * faces // (fases + 1)",
            "8 <= faces * faces // 2 // the half",
            "8 <= faces * faces // 2 and capped # as in the paper",
            "8 <= faces * faces\n  // 2",
            "faces > 0 && // always\r\n8 <= faces * faces // 2\r\n",
            "(faces // 2) == 1",
            "let k = 2; let half = faces // k;\n; half == 3",
            "let x = 3; x //= 2;\nx == 1",
        ],
    );
    hold(&[
        "faces > 0 // the bound",
        "faces > 0 // bound",
        "faces > 0 // 2 faces at the least",
        "faces > 0 // 2 or more faces",
        "faces > 0 // Theorem 3 (see page 4)",
        "faces > 0 // well-known",
        "faces > 0 // [3]",
        "faces > 0 // true",
        "faces > 0 /// 2",
        "faces > 0 //",
        "// 2\nfaces > 0 && // 3\nfaces /* 4 */ > 1",
        "faces > 0\n// faces > 9\n// && capped\n&& faces > 1",
        r#""a // 2" != """#,
    ]);
    fail("has no end", &["faces > 0 /* && capped"]);
}

#[test]
fn no_result_is_thrown_away() {
    fail(
        "thrown away",
        &[
            "faces < 0; true",
            "capped; true",
            "!capped && faces < 0; true",
            "{ faces < 0 } true",
            "if faces > 0 { capped } true",
            "if capped { } else if faces > 0 { capped; } true",
            "if faces > 0 { capped; true } else { true }",
            "for face in die { face > 9 } true",
            "let i = 0; while i < 3 { i += 1; die[0] > 9; } true",
            "die.all(|face| face > 9); true",
            "die.all(|face| { face > 9; true })",
            "die.map(|face| face > 9); true",
            "fn f(x) { x < 0; true } f(1)",
            "fn f(x) { let y = x; y += 1; y < 0 } f(1); true",
            "let p = |x| x < 0; p.call(1); true",
            "let a = die; a.order(); a[0] == 0",
            "reverse(die); die[0] == 0",
            "for face in die { if face > 0 { break false; } } true",
            "loop { break { faces < 0; true } }",
            "(/* ( */ (faces) < 0) && capped; true",
            "faces in [1]; true",
            "fn turn(a) { a.reverse() } let a = die; turn(a); a[0] == 0",
            "let x = 1; x + 1; x == 1",
            "die.filter(|face| face > 9); true",
            "if capped { 1 } else { 2 } + 3 == 3",
            r#"`${ faces < 0; 1 }` == "1""#,
        ],
    );
    fail("throws a condition away", &["let a = die; a.for_each(|| { this += 1; this > 9 }); true"]);
    fail("never reached", &["return true; faces < 0"]);
    warn("never used", &["let fits = faces < 0; true"]);
    hold(&[
        "let a = []; for face in die { if face > 0 { a.push(face); } } a.pop(); a == [2]",
        "let t = [[]]; t[0].push(1); push(t, 2); t.len == 2",
        "let total = 0; die.map(|face| total += face); total == 6",
        "let a = die; a.for_each(|| this += 1); a == [1, 3, 5]",
        r#"fn need(x) { if !x { throw "no" } } need(faces > 0); true"#,
        "for face in die { if face > 9 { return false; } } true",
        r#"fn complain() { throw "no" } faces > 0 || complain(); true"#,
        "faces > 0 || { return false; }; true",
        "fn grow() { this += 1 } let x = 1; x.grow();; x == 2",
    ]);
}

#[test]
fn no_number_overflows() {
    fail(
        "overflow",
        &[
            "9223372036854775807 + faces > 0",
            "(1 << 64) == 0",
            "(1 << 63) < 0",
            "(3 << 62) != 0",
            "(-1 << 9999999999) == 0",
            "let x = 1; x <<= 64; x == 0",
            "0xFFFFFFFFFFFFFFFF < 0",
            "(-9223372036854775807 - 1) / -1 < 0",
        ],
    );
    fail("negative", &["(4 << -1) == 2", "(4 >> -1) == 8", "2 ** -1 == 0"]);
    fail("zero", &["faces / 0 == 1", "let x = 1; x %= 0; true"]);
    hold(&[
        "(1 << 62) > 0 && (-1 << 63) < 0 && (0 << 99) == 0 && (5 >> 64) == 0 && (-5 >> 64) == -1",
    ]);
}

#[test]
fn arrays_hide_no_error() {
    fail(
        "zero",
        &[
            "let a = [3, 1, 2]; a.sort(|x, y| x / 0); true",
            "let a = [3, 1, 2]; a.sort_by(|x, y| x / 0); true",
            "die.order(|x, y| x / 0).len == 3",
            "die.order_by(|x, y| x / 0).len == 3",
        ],
    );
    fail("comparer", &[r#"die.order(|x, y| "less").len == 3"#]);
    fail("parameters", &["die.order(|x| -x) == die", "die.all(|f, i, j| true)"]);
    fail(
        "constant",
        &[
            "die.sort(|x, y| y - x); true",
            "die.set(0, 1); true",
            "die.for_each(|| this > 9); true",
            "faces = 3",
        ],
    );
    fail("out of bounds", &["let a = die; a.remove(4); true", "let a = die; a.set(-4, 1); true"]);
    hold(&[
        "let a = [3, 1, 2, 5, 4]; a.sort(|x, y| y - x); a == [5, 4, 3, 2, 1]",
        "[3, 1, 2, 5, 4].order(|x, y| x % 2 < y % 2) == [2, 4, 3, 1, 5]",
        "let a = die; a.set(-1, 9); a.remove(0) == 0 && a == [2, 9] && (a.get(2) ?? 7) == 7",
        "die.extract(1, 1) == [2] && die.extract(-2, 9) == [2, 4] && die.extract(-9) == die",
        "die.extract(1..3) == [2, 4] && die.extract(0..=1) == [0, 2] && die.extract(2..9) == [4]",
    ]);
}

#[test]
fn a_closure_reads_the_array_that_it_runs_over() {
    hold(&[
        "die.all(|f| f <= die[-1]) && die.some(|f| f == die[1])",
        "die.filter(|f| f < die[-1]) == [0, 2] && die.map(|f| f - die[1]) == [-2, 0, 2]",
        "die.all(|f| die.filter(|g| g == f && g in die).len == 1)",
        "let is_low = |f| f <= die[-1]; /* é */ die.extract(1).all(is_low)",
        "let a = []; for f in die { a.push(f) }\na.reduce(|s, f| s + f * a.len, 0) == 18",
        "let t = [die]; let i = 0; t[i].all(|f| f <= t[i][-1])",
        "fn fits(d) { d.all(|f| f <= d[-1]) } fits(die) && all(die, |f| f >= die[0])",
    ]);
    fail("give it a copy", &["let a = die; a.sort(|x, y| x - y + a[0]); true"]);
}

#[test]
fn what_may_be_meant_otherwise_gets_a_warning() {
    warn(
        "`a..=b`",
        &[
            "!(faces in 1..3)",
            "faces !in 1..3",
            "let r = 1..3; faces !in r",
            "let s = 0; for k in 1..faces { s += k } s == 3",
        ],
    );
    warn("shift is done before", &["1 << faces - 1 == 7", "1 + 1 << faces == 9"]);
    warn("do not chain", &["faces == 4 == capped", "faces > 0 == 1 < faces"]);
    warn("no fractions", &["1 / 2 * faces == 0"]);
    warn("towards zero", &["-faces / 2 == -1", "-faces % 2 == -1 && -5 % faces == -2"]);
    warn("negative", &["die.extract(0..-1) == []", "die.extract(1, -1) == []"]);
    warn(
        "is never",
        &[r#"family != "alternatng""#, r#""x" != family"#, r#"family in ["sporadic", "x"]"#],
    );
    hold(&[
        "let s = 0; for i in 1..faces { s += die[i - 1] } for k in 0..3 { s += k } s == 5",
        "(1 << faces) - 1 == 7 && 1 << (faces - 1) == 4 && (faces == 4) == capped",
        "4 / 2 == 2 && -4 / 2 == -2 && -faces / -2 == 1",
    ]);
}

#[test]
fn only_an_array_has_items() {
    fail(
        "`die`",
        &[
            "faces[0] >= faces[-1]",
            "faces[0..2] == 3",
            "faces[0..=1] == 3",
            "die[0][0] == die[1][0]",
            "let n = faces; let i = 0; n[i]",
            "let r = 0..2; faces[r] == 3",
            "die.all(|face| !face[0])",
            "fn low(d) { d[0] } low(faces)",
            "loop { break faces[0] }",
            "(faces + 0)[0] && die.len[0]",
            "die.sum()[1]",
            "faces?[0]",
            "true && { faces }[0]",
            "let n = 2; n[0] = true; n == 3",
            r#"`${faces[0]}` == "true""#,
            r#""é\"\x41" != `a``b` && /* é
               */ faces[0]"#,
        ],
    );
    fail("`sub_string`", &[r#"family[0..=0] != "s""#, r#""" + family[0] == "s""#]);
    fail("index 3 out of bounds", &["die[3] == 0"]);
    fail("out of bounds", &["die[-4] == 0", "die[-9223372036854775807] == 0"]);
    hold(&[
        "die[die[1]] == 4 && die[die.len - 1].abs() == 4 && [[1, 2]][0][-1] == 2 && die?[0] == 0",
        "let t = [[0, 0], [0]]; t[0][1] = 5; t[-1][0] += 2; t[1].push(7); t == [[0, 5], [2, 7]]",
        "let seen = [false, true]; for face in die { seen[0] = true } [1].len == 1 && seen[0]",
        r#"let m = #{}; m["a"] = [1]; m["a"][0] == 1"#,
        "let s = `a\r\nb`;\r\n\ts != \"\" && die[1] == 2",
    ]);
}

#[test]
fn a_test_may_take_the_index_too() {
    hold(&[
        "die.all(|f, i| f >= i) && !die.all(|f, i| f == i) && die.some(|f, i| f == i + 2)",
        "die.filter(|f, i| i > 0 && f > die[i - 1]) == [2, 4]",
    ]);
}

#[test]
fn an_error_is_at_the_users_own_place() {
    fail("(line 1, position 34)", &["die.all(|f| f <= die[-1]) && die[9] == 0"]);
    fail("(line 2, position 17)", &["die[0] == 0 &&\ndie.all(|f| die[f + 9] == 0)"]);
    fail("of a loop (line 1, position 15)", &["let a = die;  capped; a == die"]);
}

#[test]
fn rhai_skips_no_test_and_opens_no_range_unasked() {
    fail("use `while`", &["let i = 0; do { i += 1; if i < 5 { continue } } while i < 2; i == 5"]);
    fail("do not go together", &["faces in 1..=die.get(9)", "faces in die.get(9)..=5"]);
    fail("empty cell", &["die[max_face] == 0"]);
    warn("starts at 0", &["-1 !in (..=5)"]);
    warn("appends", &["let a = die; a += 1; a.sum() == 7"]);
    hold(&[
        "die.extract(1..) == [2, 4] && die.extract(..2) == [0, 2] && die.extract(..=0) == [0]",
        "let i = 0; do { for f in die { if f == 0 { continue } i += 1 } } while i < 2; i == 2",
    ]);
}

#[test]
fn a_die_is_not_compared_in_silence_with_faces_that_do_not_ascend() {
    warn(
        "ascend",
        &[
            "die != [4, 2, 0]",
            "let other = [2, 0, 4]; let own = die; !(other == own)",
            "die !in [[0, 2, 3], [3, 2, 1]]",
            "die != die.map(|face| 4 - face)",
        ],
    );
    hold(&["let a = die; a.reverse(); a == [4, 2, 0] && die.map(|face| 4 - face) == a"]);
}

#[test]
fn the_limits_are_for_the_whole_row() {
    let turns = "|face| { let i = 0; while i < 300000 { i += 1 } true }";
    hold(&[&format!("[1].all({turns})")]);
    fail("does not end", &["loop {}", &format!("[1, 2, 3, 4, 5, 6].all({turns})")]);
    fail("Stack overflow", &["fn f(x) { f(x) } f(1)"]);
    for fill in [
        "for i in 0..5000 { t[i] = a; }",
        "let m = #{}; for i in 0..5000 { m[`${i}`] = a; }",
        "for i in 0..5000 { let b = a; t[i] = || b; }",
        "t = t.map(|x| a);",
        "t = t.zip(t, |x, y| a);",
        "t.for_each(|| this = a);",
        "fn fill(a) { for i in 0..5000 { this[i] = a; } } t.fill(a);",
    ] {
        let arrays = "let a = []; a.pad(90000, 0); let t = []; t.pad(5000, 0);";
        fail("MB of memory", &[&format!("{arrays} {fill} true")]);
    }
    fail("nests", &["let a = []; for i in 0..99999 { a = [a] } true"]);
    fail("too long", &[r#"let s = ""; s.pad(90000, "a"); let t = s; s.replace("a", t); true"#]);
}

#[test]
fn nothing_is_unknown_or_reaches_outside() {
    fail("no column `fases`", &["true || fases == 3"]);
    fail("no function `lenn`", &["true || lenn(die) == 3", "true || die.lenn == 3"]);
    fail("no function `lenn`", &["true || loop { break lenn(die) == 3 }"]);
    fail("no function", &["die.index_of(|face| face) < 0", "sleep(9); true"]);
    fail("**", &["faces ^ 2 == 1"]);
    fail("&&", &["faces > 0 and capped", "not capped"]);
    fail("no decimal numbers", &["faces > 2.5"]);
    fail("write ==", &["faces = 3"]);
    fail("`extract`", &["die[1..3] == [2, 4]"]);
    fail("", &[r#"import "x" as x; true"#, r#"eval("true")"#]);
}

/// A sum as users write it, with the value that it has for a mathematician, if it fits 64 bits.
#[derive(Clone, Debug)]
struct Term(String, Option<i64>);

fn terms() -> impl Strategy<Value = Term> {
    let number = (0..70_i64).prop_map(|number| Term(number.to_string(), Some(number)));
    let leaf = prop_oneof![number, Just(Term("faces".into(), Some(3)))];
    leaf.prop_recursive(4, 12, 2, |inner| {
        (inner.clone(), 0..7, inner).prop_map(|(Term(left, x), operator, Term(right, y))| {
            let power = |x: i64, y| x.checked_pow(u32::try_from(y).ok()?);
            let (text, value): (_, &dyn Fn(i64, i64) -> Option<i64>) = match operator {
                0 => (format!("({left}) + ({right})"), &i64::checked_add),
                1 => (format!("({left}) - ({right})"), &i64::checked_sub),
                2 => (format!("({left}) * ({right})"), &i64::checked_mul),
                3 => (format!("({left}) ** ({right})"), &power),
                4 => (format!("-({left}) ** ({right})"), &|x, y| power(x, y)?.checked_neg()),
                5 => (format!("({left}) << ({right})"), &|x, y| match x {
                    0 => Some(0),
                    _ => i64::try_from(
                        2_i128.checked_pow(y.try_into().ok()?)?.checked_mul(x.into())?,
                    )
                    .ok(),
                }),
                _ => (format!("({left}) % ({right})"), &|x, y| Some((x.checked_rem(y)? + y) % y)),
            };
            Term(text, x.zip(y).and_then(|(x, y)| value(x, y)))
        })
    })
}

const PIECES: &str = "faces die max_face family a f 0 1 -1 64 0xFFFFFFFFFFFFFFFF true \"é\" 'c' ` ${ #{ \
    ( ) ( ) [ ] { } ; , : . | + - * / % ** << >> == != < && || ! = += .. ..= ?? // /* */ \n \r \
    let fn if else for in return break throw this .all( .map( .sort( .for_each( .extract( .len |f|";

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_term_has_its_usual_value_unless_something_is_said(Term(text, value) in terms()) {
        let (outcome, warnings) = evaluate(&format!("({text}) == {}", value.unwrap_or(0)));
        prop_assert!(outcome.is_err() || !warnings.is_empty() || value.is_some() && outcome == Ok(true));
    }

    #[test]
    fn an_edited_condition_never_panics(
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<prop::sample::Index>(), 0..2_usize), 1..4),
    ) {
        let pieces: Vec<_> = PIECES.split(' ').collect();
        let mut words: Vec<_> = "let a = die ; for f in 1 .. faces { a [ f ] += 1 ; } // two words \n \
            a .all( |f| f - 1 < a [ -1 ] ** 2 ) && `${ faces }` != family".split(' ').collect();
        prop_assert_eq!(evaluate(&words.join(" ")).0, Ok(true));
        for (place, piece, replaced) in edits {
            let place = place.index(words.len());
            words.splice(place..place + replaced, [*piece.get(&pieces)]);
        }
        if let Err(message) = evaluate(&words.join(" ")).0 {
            prop_assert!(message.starts_with("--where") && !message.contains('\n'));
        }
    }
}
