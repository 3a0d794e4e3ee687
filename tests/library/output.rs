//! What is written: tables in each format, the rows of dice, and the progress bar.

use std::time::Duration;

use counterdice::Collective;
use counterdice::internals::Stage;
use counterdice::internals::cells::Cell;
use counterdice::internals::output::{Format, Table};
use counterdice::internals::store::{DiceRow, DiceRowWriter};
use counterdice::internals::verify::textbook;

use crate::support::{at_least, die, heights_above, sequence};

fn write_all(mut table: Table<&mut Vec<u8>>, rows: [Vec<Cell>; 2]) {
    rows.into_iter().for_each(|row| table.push(row).unwrap());
    table.finish().unwrap();
}

fn written(format: Format) -> String {
    let mut out = Vec::new();
    let (first, second) = (die(&[-1, 2]), die(&[1, 1]));
    let rows = [
        vec![
            Cell::from("=1+1".to_owned()),
            Cell::from(first),
            Cell::from(-7_i64),
            Cell::from(true),
            Cell::Empty,
        ],
        vec![
            Cell::from("<b>a\"b|50%_x,".to_owned()),
            Cell::from(&second),
            Cell::from(12_i64),
            Cell::from(false),
            Cell::from(sequence(&second, 0)),
        ],
    ];
    write_all(Table::new(&mut out, format, &["name", "die", "a_b", "ok", "sequence"], false), rows);
    String::from_utf8(out).unwrap()
}

#[test]
fn text_is_aligned() {
    let expected = "\
name           die     a_b  ok     sequence
=1+1           [-1 2]   -7  TRUE
<b>a\"b|50%_x,  [1 1]    12  FALSE  <0 2>
";
    assert_eq!(written(Format::Text), expected);
}

#[test]
fn a_flush_ends_the_preview_of_text_but_not_of_latex() {
    let flushed = |format| {
        let mut out = Vec::new();
        let mut table = Table::new(&mut out, format, &["a", "b"], false);
        for number in [1_i64, 100, 10] {
            table.flush().unwrap();
            table.push(vec![Cell::from(number), Cell::from(number)]).unwrap();
        }
        drop(table);
        String::from_utf8(out).unwrap()
    };
    assert_eq!(flushed(Format::Text), "a  b\n1  1\n100  100\n 10   10\n");
    assert_eq!(flushed(Format::Latex), "");
}

#[test]
fn csv_guards_formulas_and_quotes_only_where_it_must() {
    let expected = "\
name,die,a_b,ok,sequence
'=1+1,[-1 2],-7,TRUE,
\"<b>a\"\"b|50%_x,\",[1 1],12,FALSE,<0 2>
";
    assert_eq!(written(Format::Csv), expected);
}

#[test]
fn json_has_arrays_for_dice() {
    let expected = serde_json::json!([
        {"name": "=1+1", "die": [-1, 2], "a_b": -7, "ok": true, "sequence": null},
        {"name": "<b>a\"b|50%_x,", "die": [1, 1], "a_b": 12, "ok": false, "sequence": [0, 2]},
    ]);
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&written(Format::Json)).unwrap(),
        expected
    );
}

#[test]
fn json_quotes_big_integers_and_numbers_repeated_keys() {
    let mut out = Vec::new();
    let big = num_bigint::BigInt::from(10).pow(40) + 1_i64;
    let faces = [num_rational::Rational64::new(1, 2), 3.into()];
    let rows = [
        vec![Cell::from(big), Cell::from(&faces[..]), Cell::from("+")],
        vec![Cell::from(-1_i64), Cell::Empty, Cell::from(true)],
    ];
    write_all(Table::new(&mut out, Format::Json, &["z", "4", "4"], false), rows);
    let expected = r#"[
  {"z": "10000000000000000000000000000000000000001", "4": ["1/2", 3], "4#2": "+"},
  {"z": -1, "4": null, "4#2": true}
]
"#;
    assert_eq!(String::from_utf8(out).unwrap(), expected);
}

#[test]
fn markdown_keeps_names_as_text() {
    let expected = r#"| name | die | a_b | ok | sequence |
|---|---|--:|---|---|
| =1+1 | [-1 2] | -7 | TRUE |  |
| &lt;b&gt;a"b\|50%\_x, | [1 1] | 12 | FALSE | &lt;0 2&gt; |
"#;
    assert_eq!(written(Format::Markdown), expected);
}

#[test]
fn latex_is_a_booktabs_fragment() {
    let expected = r#"\begin{tabular}{@{}llrll@{}}
\toprule
Name & Die & A b & Ok & Sequence \\
\midrule
=1+1 & $(-1,2)$ & $-$7 & yes &  \\
\textless{}b\textgreater{}a\texttt{\char34}b\textbar{}50\%\_x, & $(1,1)$ & 12 & no & $\langle 0,2\rangle$ \\
\bottomrule
\end{tabular}
"#;
    assert_eq!(written(Format::Latex), expected);
}

#[test]
fn the_quick_writer_equals_the_plain_one() {
    for min_face in [0, -5, 999_995, -100_004, -250_000_000_000_000_000] {
        let collective = Collective::new(4, 4 * min_face + 13, at_least(min_face)).unwrap();
        let (mut quick, mut plain) = (Vec::new(), Vec::new());
        let mut writer = DiceRowWriter::new(&collective, 9);
        for die in collective.dice() {
            let row = DiceRow::new(collective, die.clone(), textbook::solve(&collective, &die).1);
            let [die, counter] = [&die, &row.counter].map(|die| heights_above(die, min_face));
            writer.write(&die, &counter, row.outcome, &mut quick);
            plain.extend(format!("{row}\n").bytes());
        }
        assert_eq!(String::from_utf8(quick), String::from_utf8(plain));
    }
}

#[test]
fn the_time_left_is_told_only_where_it_can_be_known() {
    let minute = Duration::from_secs(60);
    for (stage, done, total, told) in [
        (Stage::Uneven("dice".into()), 0, 1, "0/1 dice, 60 seconds so far"),
        (Stage::Uneven("faces".into()), 500, 1000, "500/1,000 faces, 60 seconds so far"),
        (Stage::Steady("dice".into()), 3, 1000, "3/1,000 dice, 60 seconds so far"),
        (Stage::Steady("dice".into()), 100, 1000, "100/1,000 dice, about 9 minutes left"),
    ] {
        assert_eq!(stage.describe(done, total, minute), told);
    }
}
