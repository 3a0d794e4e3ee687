//! Every file gives the right dice or an error, and an ordinary one gives the right dice.

use counterdice::Result;
use counterdice::internals::base::Silent;
use counterdice::internals::dice::bracketed;
use counterdice::internals::input::dice::collector::MAX_ROW_BYTES;
use counterdice::internals::input::text::decode;
use counterdice::internals::input::{DiceFile, Entry, Layout, read_typed};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::for_all;

/// Spells the dice as `A=[1 2 3]; [4 5]`, or the error.
fn shown(entries: Result<Vec<Entry>>) -> String {
    let show = |entry: &Entry| match &entry.name {
        Some(name) => format!("{name}={}", bracketed(&entry.faces)),
        None => bracketed(&entry.faces),
    };
    entries.map_or_else(|error| format!("error: {error}"), |it| it.iter().map(show).join("; "))
}

fn typed(arguments: &[&str]) -> String {
    shown(read_typed(&arguments.iter().map(|&text| text.into()).collect_vec(), 0.into(), &Silent))
}

fn laid_out(bytes: impl AsRef<[u8]>, layout: Option<Layout>) -> String {
    let Some(text) = decode(bytes.as_ref()) else { return "error: f is no text".into() };
    let mut entries = Vec::new();
    let read = DiceFile { name: "f".into(), text, layout }.read(0.into(), &Silent, |entry| {
        entries.push(entry);
        Ok(())
    });
    shown(read.map(|()| entries))
}

fn saved(bytes: impl AsRef<[u8]>) -> String {
    laid_out(bytes, None)
}

/// Requires that each input's reading passes the `test`, and shows all that do not.
#[track_caller]
fn each<'a>(
    readings: impl IntoIterator<Item = (&'a str, String, &'a str)>,
    test: fn(&str, &str) -> bool,
) {
    let wrong = readings
        .into_iter()
        .filter(|(_, read, expected)| !test(read, expected))
        .map(|it| format!("{it:?}"))
        .join("\n");
    assert!(wrong.is_empty(), "{wrong}");
}

fn is_refused(read: &str, cause: &str) -> bool {
    read.starts_with("error") && read.contains(cause)
}

#[test]
fn every_way_to_type_a_die_reads_alike_as_an_argument_and_as_a_line() {
    let plain = [
        "1,2,3",
        "(1, 2, 3)",
        "[1 2 3]",
        "{ 3, 2, 1 }",
        "1;2;3",
        "[1][2][3]",
        "\"1 2 3\"",
        "1,2.0,6/2",
        "1 2 3",
        "+1,2,3e0,",
    ];
    let others = [
        ("Die A: 1 2 3", "Die A=[1 2 3]"),
        ("A: 1, 2, 3", "A=[1 2 3]"),
        ("A = (1,2,3)", "A=[1 2 3]"),
        ("=1+1: 1,2,3", "=1+1=[1 2 3]"),
        ("p<-c(1,2,3)", "p=[1 2 3]"),
        ("p <- c(1, 2, 3);", "p=[1 2 3]"),
        ("Die 1 (1, 2, 3)", "Die 1=[1 2 3]"),
        ("((1, 2), (3, 4))", "[1 2]; [3 4]"),
        ("{{1,2},{3,4}}", "[1 2]; [3 4]"),
        ("(1,2),(3,4)", "[1 2]; [3 4]"),
        ("[[1 2] [3 4]]", "[1 2]; [3 4]"),
        ("A=(1,2), B=(3,4)", "A=[1 2]; B=[3 4]"),
        ("{'A': [1, 2], 'B': [3, 4]}", "A=[1 2]; B=[3 4]"),
        ("set <- list(a = c(1, 2), b = c(3, 4))", "a=[1 2]; b=[3 4]"),
        ("(1 2, 3 4)", "[1 2]; [3 4]"),
        ("[1 2; 3 4]", "[1 2]; [3 4]"),
        ("[[1 2]\n [3 4]]", "[1 2]; [3 4]"),
        ("dice = [\n  [1, 2],\n  [3, 4],\n]", "[1 2]; [3 4]"),
        ("A = (1,\n2), B = (3,\n4)", "A=[1 2]; B=[3 4]"),
        ("list(a = c(1, 2),\n     b = c(3, 4))", "a=[1 2]; b=[3 4]"),
        ("array([[1, 2],\n       [3, 4]])", "[1 2]; [3 4]"),
        (r"$A = \left\{1, 2\right\}$", "A=[1 2]"),
        (r"\{\{1,2\},\{3,4\}\}", "[1 2]; [3 4]"),
        ("A: {2: 1, 5: 2}", "A=[2 5 5]"),
        ("{'name': 'A', 'faces': [1, 2]}", "A=[1 2]"),
        (r#"{"\u00e9\"]: 1 2": [1, 2]}"#, "é\"]: 1 2=[1 2]"),
        ("-4,3,4", "[-4 3 4]"),
        ("−4,3,4", "[-4 3 4]"),
        ("<0,1,1,1>", "[1 2 3]"),
        ("⟨0,1,1,1⟩", "[1 2 3]"),
        ("1,2.5,3", "[1 5/2 3]"),
        ("1,5/2,3", "[1 5/2 3]"),
    ];
    let all = plain.map(|text| (text, "[1 2 3]")).into_iter().chain(others);
    each(
        all.flat_map(|(text, die)| [(text, typed(&[text]), die), (text, saved(text), die)]),
        str::eq,
    );
    assert_eq!(typed(&["1", "2", "3"]), "[1 2 3]");
    assert_eq!(typed(&["(1,", "2,", "3)"]), "[1 2 3]");
    assert_eq!(typed(&["1,2", "3 4"]), "[1 2]; [3 4]");
}

#[test]
fn a_mistyped_die_is_never_a_shorter_one() {
    let texts = [
        ("144444", "one face"),
        ("2-3-3-4", "use commas"),
        ("1,,3", "face 2: it is empty"),
        (",1,3", "face 1: it is empty"),
        ("1,two,3", "face 2: `two` is not a number"),
        ("1,000,2,000", "thousands"),
        ("1 2,3", "`1 2`"),
        ("(1,2,3", "not closed"),
        ("[1][3 4]", "more follows"),
        ("((1,2),(3,x))", "die 2: face 2"),
        ("1 2 3 (4 5 6)", "count or add dice"),
        ("p <- rep(3, 6)", "not a number"),
        ("1,1/0", "zero"),
        ("1,99999999999999999999", "too many digits"),
        ("1,1.23457E+11", "rounded"),
        ("<1,-1,2>", "no count"),
        ("<99999999999,1>", "at most 10,000 faces"),
        ("<9,0,0>", "does not end in 0"),
        ("155 334", "its digits"),
        ("2d {1,7,7}", "count or add dice"),
        ("3 x (1,7,7)", "count or add dice"),
        ("[1,7,7] + [0,2,2]", "count or add dice"),
        ("P = [1,7,7] + [0,2,2]", "count or add dice"),
        ("P: 500, 1,200, 1,500", "thousands"),
        ("(500, 1,200)", "thousands"),
        ("[1 2\n 3 4]", "one die or several"),
        ("{0: 4, 1: 4}", "number the faces"),
        ("(((1,2),(3,4)),((5,6),(7,8)))", "several sets"),
        ("1,2\u{200b},3", "U+200B"),
    ];
    each(
        texts
            .into_iter()
            .flat_map(|(text, cause)| [(text, typed(&[text]), cause), (text, saved(text), cause)]),
        is_refused,
    );
    assert!(typed(&["1,2,3", "4"]).contains("one face"));
    assert!(typed(&["(1,2),(3,4)", "(5,6),(7,8)"]).contains("several sets"));
}

#[test]
fn files_that_the_rules_decide_read_alike() {
    let files = [
        "name,face1,face2,face3\nA,1,2,6\nB,3,3,3\n",
        "Name,Die\nA,\"(1, 2, 6)\"\nB,[3 3 3]",
        "Name,Würfel\nA,1 2 6\nB,3 3 3",
        "name,faces\nA,1,2,6\nB,(3,3,3)\n",
        "Dice of 1975;;;\r\n;;;\r\nNAME;Face 1;Face 2;Face 3\r\nA;6;2;1\r\nB;3,0;3,0;3,0\r\n;;;\r\n",
        "Dice;;;\nWürfel;Seite 1;Seite 2;Seite 3;Notiz\nA;1;2;6;\"gut; neu\"\nB;3;3;3;\n",
        "A: 1 2 6\rB: 3 3 3\r",
        "My three dice\nA: 1 2 6\nB: 3 3 3\n",
        "A 1 2 6\nB 3 3 3\n",
        "A 1 2 6;;\nB 3 3 3;;\n",
        "2 dice of 3 faces\n* A: 1 2 6\n* B: 3 3 3\n",
        "2 dice, 3 faces:\nname,f1,f2,f3\nA,1,2,6\nB,3,3,3\n",
        "A = (1, 2, 6),\nB = (3, 3, 3)\n",
        "A,B\n\"1,2,6\",\"3,3,3\"\n",
        r#"[{"id": "A", "die": [1, 2, 6]}, {"label": "B", "die": [3, 3, 3]}]"#,
        "sep=;\nA;1;2;6\nB;3;3;3\n",
        "My dice\n\nA,1,2,6\n# a note\nB,3,3,3\n",
        "A: 1, 2, 6\nB: (3; 3; 3)\n",
        "2\nA,1,2,6\nB,3,3,3\n",
        ",,\n,name,a,b,c\n,A,1,2,6\n,B,3,3,3\n",
        ",name,die\n0,A,[1 2 6]\n1,B,[3 3 3]\n",
        "name,die\nA,[1 2 6]\n\u{feff}name,die\nB,[3 3 3]\n",
        "name, die\nA, \"1,2,6\"\nB, \"3,3,3\"\n",
        "name  die      beats\nA     [1 2 6]      0\nB     [3 3 3]      1\n",
        "# Dice\n\n| Die | x | y | z |\n|---|--:|--:|--:|\n| A | 1 | 2 | 6 |\n| B | 3 | 3 | 3 |\n",
        "Name | Faces\n:--- | :---:\nA | 1, 2, 6\nB | 3, 3, 3\n",
        r#"[{"name": "A", "die": [1, 2, 6]}, {"Name": "B", "faces": [3, 3.0, "3"]}]"#,
        "{\"name\": \"A\", \"die\": [1, 2, 6]}\n{\"name\": \"B\", \"die\": \"3 3 3\"}\n",
        r#"{"A": [1, 2, 6], "B": {"faces": [3, 3, 3]}}"#,
        r#"{"dice": {"A": [1, 2, 6], "B": "3 3 3"}}"#,
        "name,f1,f2,f3,Summe,year\nA,1,2,6,9,1975\nB,3,3,3,9,1970\nTotal,4,5,9,18,\n",
        "Nom;Côté 1;Côté 2;Côté 3;Somme\nA;1;2;6;9\nB;3;3;3;9\n",
        "A: 1 2 6\nB: 3 3 3\nMean: 2 2.5 4.5\n",
        "set,name,die\nx,A,1 2 6\nx,B,3 3 3\n",
        "name,die\nA,[1, 2, 6]\nB,[3, 3, 3]\n",
        ",A,1,2,6\n,B,3,3,3\n",
        "| A | 1 | 2 | 6 |\nB | 3 | 3 | 3 |\n",
        r#"{"A": [1, 2, 6], "B": [3, 3, 3], "Total": [4, 5, 9]}"#,
    ];
    each(files.map(|file| (file, saved(file), "A=[1 2 6]; B=[3 3 3]")), str::eq);
    let files = [
        ("[[1, 2, 6],\n [3, 3]]", "[1 2 6]; [3 3]"),
        ("[1,2,6]\n[3,3]\n", "[1 2 6]; [3 3]"),
        ("f1,f2,f3\n1,2,6\n3,3,\n", "[1 2 6]; [3 3]"),
        ("1\t2\t6\n3\t3\n", "[1 2 6]; [3 3]"),
        ("Field 1,Field 2,Note\n1,2,\"so, so\"\n3,3,\n", "[1 2]; [3 3]"),
        ("1 6 8\n2 4 9\n3 5 7\n", "[1 6 8]; [2 4 9]; [3 5 7]"),
        ("die\n[0 2 4]\n[1 2 3]\n[2 2 2]\n", "[0 2 4]; [1 2 3]; [2 2 2]"),
        ("1,2,3\n1,2,3\n1,2,3\n", "[1 2 3]; [1 2 3]; [1 2 3]"),
        ("Die 1,1,5\nDie 2,3,3\n", "Die 1=[1 5]; Die 2=[3 3]"),
        ("1,2,3\n2,2,2\n", "[1 2 3]; [2 2 2]"),
        ("My three dice\n1 2 3\n2 2 2\n", "[1 2 3]; [2 2 2]"),
        ("Set A, Set B\nA,[1 2]\nB,[3 3]\n", "A=[1 2]; B=[3 3]"),
        ("Note,f2,f1\ngood,1,2\n", "good=[1 2]"),
        ("1 2\n1 3\n", "[1 2]; [1 3]"),
        ("Dice faces\n1 2 3\n2 2 2\n", "[1 2 3]; [2 2 2]"),
        ("Big red 1 2\nBlue 3 3\n", "Big red=[1 2]; Blue=[3 3]"),
        ("{\"Z\": [1, 2], \"A\": [3, 3]}", "Z=[1 2]; A=[3 3]"),
        ("  die1 die2\n1:   1    3\n2:   2    3\n", "die1=[1 2]; die2=[3 3]"),
        ("Die 1 Die 2\n1 3\n2 3\n", "Die 1=[1 2]; Die 2=[3 3]"),
        ("Die A;Die B\n1;3\n2;3\n;4\n", "Die A=[1 2]; Die B=[3 3 4]"),
        ("Red (old),1,2\n", "Red (old)=[1 2]"),
        ("\"Old blue\" \"1\" \"2\"\n", "Old blue=[1 2]"),
        ("die min_face\n[1 2] 1\n", "[1 2]"),
        ("name | f1 | f2\n \"A\" | 1 | 2\n", "A=[1 2]"),
        ("A;1,5;2\n", "A=[3/2 2]"),
        ("   f1 f2\n0 1 5\n1 2 3\n", "0=[1 5]; 1=[2 3]"),
    ];
    each(files.map(|(file, dice)| (file, saved(file), dice)), str::eq);
}

#[test]
fn the_usual_encodings_open() {
    let marked = "\u{feff}Würfel\t1\t2\r\n";
    let utf_16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect_vec();
    let files =
        [marked.into(), utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes), marked[3..].into()];
    for file in files {
        assert_eq!(saved(&file), "Würfel=[1 2]", "{file:?}");
    }
    for name in ["Würfel", "dé", "Señor", "Å", "Grün – groß", "€", "Zoë’s", "½"] {
        let text = format!("{name};–1;2\n");
        let read = saved(encoding_rs::WINDOWS_1252.encode(&text).0);
        assert_eq!(read, format!("{name}=[-1 2]"));
    }
    assert_eq!(decode(&utf_16(u16::to_le_bytes)[2..]), None);
}

#[test]
fn an_unclear_file_is_refused_and_its_remedies_work() {
    let files = [
        ("name,top,low\nA,2,1\n", "line 1: the headings do not say", "rows"),
        ("name,a,b,n\nA,1,2,\nB,3,3,7\n", "the headings do not say", "rows"),
        ("Name Top Bottom Sum\nA 2 1 3\n", "the headings do not say", "rows"),
        ("A,B\n1,3\n2,3\n", "the headings do not say", "rows columns"),
        ("Red Blue\n5 3\n2 3\n", "the headings do not say", "rows columns"),
        (",0,1\nA,1,2\n", "the headings do not say", "rows counts"),
        ("name,n0,n1\nA,0,2\n", "the headings do not say", "rows counts"),
        ("value,count\n1,2\n5,1\n", "the headings do not say", "value-count"),
        ("die1,die2,standard\n1,3,1\n5,3,2\n", "the headings do not say", "columns"),
        ("die,floor\n1 2,1\n", "`floor` may hold", "rows"),
        ("die,UpperBound\n1 2,2\n", "`UpperBound` may hold", "rows"),
        ("face1,face2,fcae3\n1,2,3\n", "`fcae3` may hold", "rows"),
        ("die,other\n1 2,3 4\n", "`other` may hold", "rows"),
        (r#"[{"die": [1, 2], "floor": 1}]"#, "`floor` may hold", ""),
        (r#"{"dice": [[1, 2]], "min_face": 1}"#, "`min_face` may hold", ""),
        (r#"{"A": {"0": 1, "1": 2}}"#, "number the faces", "value-count"),
        (r#"{"face1": [1, 3], "face2": [2, 3]}"#, "named as faces", "rows columns"),
        ("Cube,1,2,3\nA,1,1,5\n", "number the columns", "rows"),
        ("0,1,2\n1,1,4\n", "number the columns", "rows"),
        ("2 3\n1 2 6\n3 3 3\n", "count the dice", "rows"),
        ("3 1 2 6\n2 3 3\n", "its length", "rows count-first"),
        ("Die 1 5 5\nDie 2 3 3\n", "numbered", "rows"),
        ("1,1,7,7\n2,4,5,6\n3,3,3,9\n", "numbered", "rows"),
        ("1,4,4,0,0\n2,3,3,3,3\n3,6,2,2,2\n", "numbered", "rows"),
        ("A 1 2 6\nB l 3 3\n", "a word may be a face", "rows"),
        ("1,5,5\n3,3,4\n4,8,9\n", "line 3: this row is the sum", "rows"),
        ("die1,die2\n1,3\n5,4\n6,7\n", "line 4: this row is the sum", "columns"),
        ("1,2,6,9\n3,3,4,10\n", "the sum or the mean", "rows"),
        ("1,5,5,3.67\n2,2,5,3\n", "the sum or the mean", "rows"),
        ("A,1,2\nMax,3,3\n", "line 2: this may name a die or a statistic", "rows"),
        ("set,die\nx,1 2\ny,3 4\n", "line 3: several sets", ""),
        ("P,Q\n1 2,3 4\n5 6,7 8\n", "line 3: several sets", ""),
        ("A 155\nB 3 3 4\n", "line 1: this may be a title or a mistyped die", ""),
        ("A: d6\nB: 3 3 4\n", "line 1: this may be a title or a mistyped die", ""),
    ];
    each(files.map(|(file, cause, _)| (file, saved(file), cause)), is_refused);
    let offered = |file| {
        saved(file).split("or give --layout ").skip(1).flat_map(|it| it.split(' ').next()).join(" ")
    };
    let has_all =
        |offered: &str, expected: &str| expected.split(' ').all(|it| offered.contains(it));
    each(files.map(|(file, _, layouts)| (file, offered(file), layouts)), has_all);
}

#[test]
fn a_layout_settles_what_a_row_is() {
    let files = [
        ("die1,die2\n1,3\n2,3\n", Layout::Rows, "[1 3]; [2 3]"),
        ("3 1 2 6\n2 3 3\n", Layout::Rows, "[1 2 3 6]; [2 3 3]"),
        ("2\n3 1 2 6\n2 3 3\n", Layout::CountFirst, "[1 2 6]; [3 3]"),
        ("A,0,1,1,0\nB,2,0,0,0\n", Layout::Counts, "A=[1 2]; B=[0 0]"),
        ("[[0, 1, 1], [2]]", Layout::Counts, "[1 2]; [0 0]"),
        ("1,3\n2,3\n,4\n", Layout::Columns, "[1 2]; [3 3 4]"),
        ("1,1\n2,1\n3,1\n", Layout::ValueCount, "[1 2 3]"),
        ("value,A,B\n1,1,\n3,,2\n5,2,0\n", Layout::ValueCount, "A=[1 5 5]; B=[3 3]"),
        (",value,count\n0,1,1\n1,5,2\n", Layout::ValueCount, "[1 5 5]"),
        ("[[1, 2], [2, 3], [3, 5]]", Layout::Rows, "[1 2]; [2 3]; [3 5]"),
        ("2\n5\n5\n", Layout::Columns, "[2 5 5]"),
        ("[[1, 3], [2, 3]]", Layout::Columns, "[1 2]; [3 3]"),
        (",V1,V2\n1,1,3\n2,2,3\n", Layout::Columns, "V1=[1 2]; V2=[3 3]"),
        ("Red Blue\n5 3\n2 3\n", Layout::Columns, "Red=[2 5]; Blue=[3 3]"),
        ("count,value\n1,1\n2,5\n", Layout::ValueCount, "[1 5 5]"),
        ("Roll,Red\n1,5\n2,6\n", Layout::Columns, "Red=[5 6]"),
        ("name,x,y,z,w\nP,1,7,7,9\n", Layout::Rows, "P=[1 7 7 9]"),
        ("Die,1,2,3\nP,1,7,7\n", Layout::Rows, "P=[1 7 7]"),
    ];
    each(files.map(|(file, layout, dice)| (file, laid_out(file, Some(layout)), dice)), str::eq);
    let files = [
        ("3 1 2 6\n3 3 3\n", Layout::CountFirst, "line 2: this row lacks its length"),
        ("1,-1,2\n", Layout::Counts, "line 1: these count faces, and -1"),
        ("name,1,2\nA,1,1\n", Layout::Counts, "give the first as --min-face"),
        ("name,n0,n2\nA,1,1\n", Layout::Counts, "one value after another"),
        ("1,1\n5,0.5\n", Layout::ValueCount, "line 2: these count faces, and 1/2"),
        ("1,1\n,2\n", Layout::ValueCount, "line 2: a row needs"),
        ("1,3\n,3\n2,3\n", Layout::Columns, "line 3: die 1 has an empty cell above"),
        ("1 3\n2 3\n  4\n", Layout::Columns, "line 3: spaces do not show"),
    ];
    each(
        files.map(|(file, layout, cause)| (file, laid_out(file, Some(layout)), cause)),
        is_refused,
    );
}

#[test]
fn a_file_that_cannot_be_read_is_refused_with_its_line_and_the_cause() {
    let files = [
        ("name,f1,f2,f3\n\n\nA,1,,3\n", "line 4: face 2: it is empty"),
        ("name,f1,f2,f3\r\n\r\nA,1,2,3\rB,1,x,3\r\n", "line 4: face 2: `x`"),
        ("1\t\t3\n1\t2\t3\n", "line 1: face 2: it is empty"),
        ("1,2,3\nl,2,3\n", "line 2: `l` is a name or a mistyped face"),
        ("l 2 3\n1 2 3\n", "line 2: `l` is a name or a mistyped face"),
        ("1,2,3\n\u{feff}1,2,3\n", "line 2: `<U+FEFF>1`"),
        ("A;1.000;2\n", "line 1: face 1: `1.000` may be thousands"),
        ("A 1,2,3,4\nB 2,2,3,3\n", "line 1: `A 1` may be a name, or a name and a face"),
        ("Die 1,5,5\nDie 3,3,4\n", "line 2: `Die 3` may be a name"),
        ("1) 1,2,3\n", "line 1: `1) 1` may be a name"),
        ("1. 1 2 3\n2. 2 2 2\n", "may number the line"),
        ("A: 1 2 3\nthe end\n", "line 2: face 1"),
        ("A: 1 two 3\nB: 1 2 3\n", "line 1: this may be a title or a mistyped die"),
        ("A: 1 2 3 B: 2 2 2\n", "line 1: `A: 1 2 3 B` may count or add"),
        ("1,2,3; 2,2,2\n", "brackets around each die"),
        ("1,5 2 3\n2,5 3 4\n", "line 1: the first number may be a name or a face"),
        ("1,1 5 5\n7,3 3 4\n", "line 2: the first number may be a name or a face"),
        ("A: 1,2 3 4\n", "line 1: the first number may be a name or a face"),
        ("A: 1;[2 3 4]\n", "line 1: the first number may be a name or a face"),
        ("3\n1 2 3\n2 2 2\n", "line 1: that is one face"),
        ("name,f1,f2\nA,1,2,3\n", "line 2: this row does not fit"),
        ("name die max_face advantage\nA [1 2] 2\n", "line 2: this row does not fit"),
        ("die1 die2\n1 3\n2 3\n  4\n", "line 4: this row does not fit"),
        ("die,note\n[1 2],\"oh\n[3 4],x\n", "never closed"),
        ("[[1, 2],\n [3, ]]", "die 2: that is one face"),
        ("[[1, 2],\n [3, 4]\n", "line 1: a bracket is not closed"),
        ("{\"P\": [1, 2], \"Q\": [3, 4", "line 1: a bracket is not closed"),
        ("[1, 2, [3, 4]]", "one face"),
        ("(1 200, 1 500)", "mixes separators"),
        (&format!("{}1,2{}", "[".repeat(99), "]".repeat(99)), "nested too deeply"),
        ("[[1, 2], [3, null]]", "die 2: face 2"),
        (r#"{"A": [1, 2], "min_face": 1}"#, "die 2: that is one face"),
        ("name,die\n", "holds no die"),
    ];
    each(files.map(|(file, cause)| (file, saved(file), cause)), is_refused);
    for numbered in ["1,1 5 5\n2,3 3 4\n", "1,\"5 1 5\"\n2,[4 3 3]\n"] {
        assert_eq!(saved(numbered), saved("1: 5 1 5\n2: 3 3 4\n"));
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let faces = "1,".repeat(MAX_ROW_BYTES / 2);
    for (file, complaint) in [
        (format!("1,2\n{faces}1\n"), "line 2: a row or a die takes at most 4 MiB"),
        (format!("[[{faces}1]]"), "die 1: a row or a die takes at most 4 MiB"),
        (format!("{}: 1,2", "x".repeat(10_001)), "a name has at most 10,000"),
        (format!("die1,die2\n{}", "1,2\n".repeat(10_001)), "line 10002: a die has at most"),
    ] {
        let read = saved(file);
        assert!(read.contains(complaint), "{complaint}: {read}");
    }
}

const FAMOUS: [&[&[i64]]; 4] = [
    &[&[0, 0, 4, 4, 4, 4], &[1, 1, 1, 5, 5, 5], &[2, 2, 2, 2, 6, 6], &[3, 3, 3, 3, 3, 3]],
    &[&[1, 2, 5, 6, 7, 9], &[1, 3, 4, 5, 8, 9], &[2, 3, 4, 6, 7, 8]],
    &[
        &[0, 5, 5, 5, 5, 5],
        &[1, 1, 6, 6, 6, 6],
        &[2, 2, 2, 7, 7, 7],
        &[3, 3, 3, 3, 8, 8],
        &[4, 4, 4, 4, 4, 9],
    ],
    &[
        &[1, 12, 20],
        &[2, 14, 17],
        &[3, 9, 21],
        &[4, 11, 18],
        &[5, 13, 15],
        &[6, 8, 19],
        &[7, 10, 16],
    ],
];

/// The dice of Efron, Miwin, Grime and van Deventer.
#[test]
fn the_famous_sets_are_read_in_any_order() {
    for dice in
        FAMOUS.iter().flat_map(|set| set.iter().map(|die| die.to_vec()).permutations(set.len()))
    {
        for (name, is_reversed) in [("", false), ("", true), ("N ", false), ("N: ", false)] {
            let line = |(letter, die): (char, &Vec<i64>)| {
                let faces =
                    if is_reversed { die.iter().rev().join(" ") } else { die.iter().join(" ") };
                name.replace('N', &letter.to_string()) + &faces
            };
            let file = ('A'..).zip(&dice).map(line).join("\n");
            assert_eq!(without_names(&saved(&file)), sorted(&dice), "{file}");
        }
    }
}

const LAYOUTS: [Layout; 5] =
    [Layout::Rows, Layout::Columns, Layout::Counts, Layout::CountFirst, Layout::ValueCount];
const TITLES: [&str; 6] =
    ["", "# A note, and 1 2 3", "Dice of 1975", "3 dice of 6 faces:", "Efron (1970)", "Dice"];
const NAMES: [&str; 5] = ["Red", "Grün", "B", "Old blue", "Z9"];
const FRAGMENTS: &str = "1~2~0~-3~007~2.5~1e9~1/0~9223372036854775807~,~,~;~\t~|~ ~ ~\n~\n~\r~\"~'~\
    (~)~[~]~{~}~<~>~⟨~:~=~<-~c(~#~---~sep=~die~die1~Die 2~face1~f2~a~b~name~min_face~sum~\
    \"die\":~null~\\~$~- ~dice~count~Total~é~\u{feff}";

/// How a table is saved, whatever it holds.
#[derive(Clone, Debug)]
struct Style {
    separator: &'static str,
    line_end: &'static str,
    title: &'static str,
    encoding: usize,
}

fn style() -> impl Strategy<Value = Style> {
    let separators = select(&[",", ", ", ";", "\t", " | ", " ", "   "][..]);
    let line_ends = select(&["\n", "\r\n", "\r", "\n\n", "\r\n \r\n"][..]);
    (separators, line_ends, select(&TITLES[..]), 0..4_usize).prop_map(
        |(separator, line_end, title, encoding)| Style { separator, line_end, title, encoding },
    )
}

impl Style {
    fn text(&self, rows: &[Vec<String>]) -> String {
        [self.title.into()]
            .into_iter()
            .chain(rows.iter().map(|row| row.join(self.separator)))
            .join(self.line_end)
    }

    fn read(&self, rows: &[Vec<String>], layout: Option<Layout>) -> String {
        let (text, marked) = (self.text(rows), format!("\u{feff}{}", self.text(rows)));
        let bytes = match self.encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(),
        };
        laid_out(bytes, layout)
    }
}

/// Dice that have equally many faces, in any order.
fn dice() -> impl Strategy<Value = Vec<Vec<i64>>> {
    let die = |faces| prop::collection::vec(0..40_i64, faces);
    (3..7_usize).prop_flat_map(move |faces| prop::collection::vec(die(faces), 2..=NAMES.len()))
}

fn cells(numbers: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    numbers.into_iter().map(|number| number.to_string()).collect()
}

fn transposed(dice: &[Vec<i64>]) -> Vec<Vec<String>> {
    (0..dice[0].len()).map(|face| cells(dice.iter().map(|die| die[face]))).collect()
}

fn sorted(dice: &[Vec<i64>]) -> Vec<String> {
    dice.iter().map(|die| bracketed(&die.iter().sorted().collect_vec())).collect()
}

fn without_names(dice: &str) -> Vec<&str> {
    dice.split("; ").filter_map(|die| die.rsplit('=').next()).collect()
}

#[test]
fn no_text_makes_the_reader_panic() {
    let cases = (
        prop::collection::vec(select(FRAGMENTS.split('~').collect_vec()), 0..24),
        prop::collection::vec(any::<u8>(), 0..40),
        prop::option::of(select(&LAYOUTS[..])),
    );
    for_all(1000, cases, |(fragments, bytes, layout)| {
        for read in
            [laid_out(fragments.concat(), layout), saved(bytes), typed(&[&fragments.concat()])]
        {
            prop_assert!(read.starts_with("error: ") || read.ends_with(']'), "{read}");
        }
        Ok(())
    });
}

#[test]
fn a_file_gives_its_own_dice_under_its_layout() {
    for_all(1000, (dice(), style(), select(&LAYOUTS[..])), |(dice, style, layout)| {
        let count = |die: &Vec<i64>, value| die.iter().filter(|&&it| it == value).count();
        let row = |die: &Vec<i64>| match layout {
            Layout::Counts => cells((0..40).map(|value| count(die, value))),
            Layout::CountFirst => [cells([die.len()]), cells(die)].concat(),
            _ => cells(die),
        };
        let counts =
            |value| [cells([value]), cells(dice.iter().map(|die| count(die, value)))].concat();
        let rows = match layout {
            Layout::Columns => transposed(&dice),
            Layout::ValueCount => (0..40).map(counts).collect(),
            _ => dice.iter().map(row).collect(),
        };
        let read = style.read(&rows, Some(layout));
        prop_assert!(without_names(&read) == sorted(&dice), "{:?}: {read}", style.text(&rows));
        Ok(())
    });
}

#[test]
fn a_table_gives_its_own_dice_or_an_error_and_an_ordinary_one_its_dice() {
    let cases = (
        dice(),
        style(),
        select(&["face", "FACE_", "Side ", "die", "Die ", "Seite", "V", ""][..]),
        prop::option::of(select(&["name", "NAME", "Würfel"][..])),
        prop::option::of(select(
            &[("Sum", "31"), ("year", "1975"), ("Note", "ok"), ("weight", "2")][..],
        )),
        prop::option::of(select(&["Total", "MEAN", "Yhteensä"][..])),
    );
    for_all(1000, cases, |(dice, style, stem, corner, extra, total)| {
        let has_columns = stem.to_lowercase().starts_with("die");
        let mut rows =
            if has_columns { transposed(&dice) } else { dice.iter().map(cells).collect() };
        let sums = cells(
            (0..rows[0].len())
                .map(|at| rows.iter().map(|row| row[at].parse::<i64>().unwrap()).sum::<i64>()),
        );
        rows.insert(0, cells((1..=rows[0].len()).map(|column| format!("{stem}{column}"))));
        // Numbers alone, or after an unknown word, are a die for all one can see.
        prop_assume!(!stem.is_empty() || corner.is_some_and(|it| it != "Würfel"));
        for (at, row) in rows.iter_mut().enumerate() {
            row.splice(
                ..0,
                corner.map(|it| if at == 0 { it } else { NAMES[at % NAMES.len()] }.into()),
            );
            row.extend(extra.map(|(heading, cell)| if at == 0 { heading } else { cell }.into()));
        }
        rows.extend(
            total
                .filter(|_| corner.is_some())
                .map(|label| [cells([label]), sums, cells(extra.map(|it| it.1))].concat()),
        );
        let read = style.read(&rows, None);

        let is_ordinary = !["Seite", "V", ""].contains(&stem)
            && total != Some("Yhteensä")
            && extra.is_none_or(|it| it.0 != "weight" && (it.0 != "year" || !has_columns));
        let is_right = without_names(&read) == sorted(&dice);
        prop_assert!(
            is_right || read.starts_with("error") && !is_ordinary,
            "{:?}: {read}",
            style.text(&rows)
        );
        Ok(())
    });
}

#[test]
fn a_set_gives_its_dice_and_several_sets_are_refused() {
    let cases = (
        prop::collection::vec(dice(), 1..3),
        style(),
        select(&[("(", ")"), ("[", "]"), ("\\{", "\\}"), ("c(", ")")][..]),
        select(&[",", ", ", " ", "; "][..]),
        any::<bool>(),
        any::<bool>(),
    );
    for_all(1000, cases, |(sets, style, (open, close), comma, is_wrapped, is_enclosed)| {
        let between = if is_wrapped { format!("{comma}{}", style.line_end) } else { comma.into() };
        let list =
            |members: Vec<String>, comma: &str| format!("{open}{}{close}", members.join(comma));
        let set = |dice: &Vec<Vec<i64>>| {
            list(cells(dice.iter().map(|it| list(cells(it), comma))), &between)
        };
        let lines = cells(sets.iter().map(set));
        let text = if is_enclosed { list(lines, &between) } else { lines.join(style.line_end) };
        for read in [style.read(&[vec![text.clone()]], None), typed(&[&text])] {
            let is_right = if sets.len() > 1 {
                is_refused(&read, "several sets")
            } else {
                without_names(&read) == sorted(&sets[0])
            };
            prop_assert!(is_right, "{text:?}: {read}");
        }
        Ok(())
    });
}

#[test]
fn a_title_is_passed_over_and_a_mistyped_die_is_not() {
    let cases = (
        dice(),
        style(),
        prop::option::of(select(&["1x1 5x2", "one five", "d6", "1..6", "l55"][..])),
    );
    for_all(1000, cases, |(dice, style, mistyped)| {
        let row =
            |(name, die): (&str, &Vec<i64>)| vec![format!("{name}: ({})", die.iter().join(" "))];
        let first = mistyped.map(|faces| vec![format!("P: {faces}")]);
        let rows = first.into_iter().chain(NAMES.into_iter().zip(&dice).map(row)).collect_vec();
        let read = style.read(&rows, None);
        let is_right = if mistyped.is_some() {
            read.starts_with("error")
        } else {
            without_names(&read) == sorted(&dice)
        };
        prop_assert!(is_right, "{:?}: {read}", style.text(&rows));
        Ok(())
    });
}
