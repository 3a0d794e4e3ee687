use std::sync::Mutex;

use itertools::Itertools;

use super::draft::MAX_ROW_BYTES;
use super::message::fault;
use super::{DiceFile, DiceReader, Entry, Layout, decode};
use crate::base::{Progress, Result};
use crate::dice::bracketed;

/// What a reading gave: the dice as `A=[1 2 3]; [4 5]` or the error, and what was said beside them.
#[derive(Debug, Default)]
pub(super) struct Reading {
    pub dice: String,
    pub remarks: String,
    pub warnings: String,
}

impl Progress for Mutex<Reading> {
    fn remark(&self, text: &str) {
        self.lock().unwrap().remarks += text;
    }

    fn warn(&self, text: &str) {
        self.lock().unwrap().warnings += text;
    }
}

fn reading(read: impl FnOnce(&DiceReader) -> Result<Vec<Entry>>) -> Reading {
    let said = Mutex::<Reading>::default();
    let show = |entry: &Entry| match &entry.name {
        Some(name) => format!("{name}={}", bracketed(&entry.faces)),
        None => bracketed(&entry.faces),
    };
    let dice = match read(&DiceReader { min_face: 0.into(), progress: &said }) {
        Ok(entries) => entries.iter().map(show).join("; "),
        Err(error) => format!("error: {error}"),
    };
    Reading { dice, ..said.into_inner().unwrap() }
}

pub(super) fn typed(arguments: &[&str]) -> Reading {
    reading(|reader| reader.arguments(&arguments.iter().map(|&text| text.into()).collect_vec()))
}

pub(super) fn laid_out(bytes: impl AsRef<[u8]>, layout: Option<Layout>) -> Reading {
    reading(|reader| {
        let text = decode::decode(bytes.as_ref()).ok_or_else(|| fault("f", "no text"))?;
        let mut entries = Vec::new();
        reader.file(&DiceFile { name: "f".into(), text, layout }, |entry| {
            entries.push(entry);
            Ok(())
        })?;
        Ok(entries)
    })
}

fn saved(bytes: impl AsRef<[u8]>) -> Reading {
    laid_out(bytes, None)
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
    for (text, die) in plain.map(|text| (text, "[1 2 3]")).into_iter().chain(others) {
        assert_eq!((typed(&[text]).dice.as_str(), saved(text).dice.as_str()), (die, die), "{text}");
    }
    assert_eq!(typed(&["1", "2", "3"]).dice, "[1 2 3]");
    assert_eq!(typed(&["(1,", "2,", "3)"]).dice, "[1 2 3]");
    assert_eq!(typed(&["1,2", "3 4"]).dice, "[1 2]; [3 4]");
    assert!(saved("<0,1,1,1>").remarks.contains("read as a sequence"));
}

#[test]
fn a_mistyped_die_is_never_a_shorter_one() {
    for (text, complaint) in [
        ("144444", "one face"),
        ("2-3-3-4", "use commas"),
        ("1,,3", "face 2: it is empty"),
        (",1,3", "face 1: it is empty"),
        ("1,two,3", "face 2: `two` is not a number"),
        ("1,000,2,000", "thousands"),
        ("1 2,3", "`1 2`"),
        ("(1,2,3", "not closed"),
        ("[1][3 4]", "several dice"),
        ("((1,2),(3,x))", "die 2: face 2"),
        ("1 2 3 (4 5 6)", "holds faces"),
        ("p <- rep(3, 6)", "not a number"),
        ("1,1/0", "zero"),
        ("1,99999999999999999999", "too many digits"),
        ("1,1.23457E+11", "rounded"),
        ("<1,-1,2>", "no count"),
        ("<99999999999,1>", "at most 10,000 faces"),
    ] {
        let (argument, line) = (typed(&[text]).dice, saved(text).dice);
        assert!(argument.contains(complaint), "{text}: {argument}");
        assert!(line.contains(complaint) && line.contains("line 1"), "{text}: {line}");
    }
    assert!(typed(&["1,2,3", "4"]).dice.contains("one face"));
}

#[test]
fn an_argument_that_may_mean_other_faces_gets_a_warning() {
    assert!(typed(&["<9,0,0>"]).warnings.contains("does not end in zeros"));
    assert!(typed(&["155", "334"]).warnings.contains("its digits"));
    assert!(typed(&["(1,2),(3,4)", "(5,6),(7,8)"]).warnings.contains("several sets"));
    assert_eq!(typed(&["<0,0,9>", "100,200", "[155 334]"]).warnings, "");
}

#[test]
fn files_that_the_rules_decide_read_alike_and_without_a_warning() {
    for file in [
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
    ] {
        let read = saved(file);
        assert_eq!((&read.dice[..], &read.warnings[..]), ("A=[1 2 6]; B=[3 3 3]", ""), "{file}");
    }
    for (file, dice) in [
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
        ("Note,f2,f1\ngood,1,2\n", "[1 2]"),
        ("1 2\n1 3\n", "[1 2]; [1 3]"),
        ("Dice faces\n1 2 3\n2 2 2\n", "[1 2 3]; [2 2 2]"),
        ("Big red 1 2\nBlue 3 3\n", "Big red=[1 2]; Blue=[3 3]"),
        ("{\"Z\": [1, 2], \"A\": [3, 3]}", "Z=[1 2]; A=[3 3]"),
        ("  die1 die2\n1:   1    3\n2:   2    3\n", "die1=[1 2]; die2=[3 3]"),
        ("Die 1 Die 2\n1 3\n2 3\n", "Die 1=[1 2]; Die 2=[3 3]"),
        ("Die A;Die B\n1;3\n2;3\n;4\n", "Die A=[1 2]; Die B=[3 3 4]"),
    ] {
        let read = saved(file);
        assert_eq!((&read.dice[..], &read.warnings[..]), (dice, ""), "{file}");
    }
}

#[test]
fn the_usual_encodings_open() {
    let marked = "\u{feff}Würfel\t1\t2\r\n";
    let utf_16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect_vec();
    let files =
        [marked.into(), utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes), marked[3..].into()];
    for file in files {
        assert_eq!(saved(&file).dice, "Würfel=[1 2]", "{file:?}");
    }
    for name in ["Würfel", "dé", "Señor", "Å", "Grün – groß", "€", "Zoë’s", "½"] {
        let text = format!("{name};–1;2\n");
        let read = saved(encoding_rs::WINDOWS_1252.encode(&text).0);
        assert_eq!(read.dice, format!("{name}=[-1 2]"));
    }
    assert_eq!(decode::decode(&utf_16(u16::to_le_bytes)[2..]), None);
}

#[test]
fn a_reading_that_the_rules_leave_open_gets_a_warning() {
    for (file, dice, warning) in [
        ("Nom;Côté 1;Côté 2;Somme\nA;1;2;3\n", "A=[1 2]", "`Somme` were not read"),
        ("name,a,b,n\nA,1,2,\nB,3,3,7\n", "A=[1 2]; B=[3 3]", "`n` were not read"),
        (",x1,x2,sum\nA:,1,2,3\n", "A:=[1 2]", "`sum` were not read"),
        ("f1,f2,∑\n1,2,3\n", "[1 2]", "`∑` were not read"),
        ("f1,f2,f3\n1,2,\n", "[1 2]", "no row has a face under `f3`"),
        ("name,top,low\nA,2,1\n", "A=[1 2]", "`top`, `low` were taken as faces"),
        ("Name Top Low Sum\nA 2 1 3\n", "A=[1 2]", "`Sum` were not read"),
        (
            "die,floor\n1 2,1\n",
            "[1 2]",
            "`floor` were not read; a bound on the faces is headed min_",
        ),
        (r#"[{"die": [1, 2], "floor": 1}]"#, "[1 2]", "`floor` were not read"),
        (",0,1\nA,1,2\n", "A=[1 2]", "line 1 was taken as a header"),
        ("Dice\nName;1;2\nA;1;2\n", "A=[1 2]", "line 2 was taken as a header"),
        ("Cube,1,2,3\nA,1,1,4\n", "Cube=[1 2 3]; A=[1 1 4]", "may be a header"),
        ("0,1,2\n1,1,4\n", "[0 1 2]; [1 1 4]", "may be a header"),
        ("\"\",\"V1\",\"V2\"\n\"1\",1,3\n", "1=[1 3]", "--layout columns"),
        ("A,B\n1,3\n2,3\n", "[1 3]; [2 3]", "--layout columns"),
        (r#"{"face1": [1, 3], "face2": [2, 3]}"#, "face1=[1 3]; face2=[2 3]", "--layout columns"),
        ("f1,f2\n1,5,5\n2,3,3\n", "1=[5 5]; 2=[3 3]", "the first column has no heading"),
        ("3 1 2 6\n2 3 3\n", "[1 2 3 6]; [2 3 3]", "--layout count-first"),
        ("004444 333333\n", "[4444 333333]", "its digits"),
        ("Die 1 5 5\nDie 2 3 3\n", "Die=[1 5 5]; Die=[2 3 3]", "seem to be numbered"),
        ("2 3\n1 2 6\n3 3 3\n", "[2 3]; [1 2 6]; [3 3 3]", "may count the dice"),
        ("A 1 2 6\nB l 3 3\n", "A=[1 2 6]; B l=[3 3]", "no colon"),
        ("1,1\n1,2\n1,3\n3,6\n", "[1 1]; [1 2]; [1 3]; [3 6]", "the sum of the others"),
        ("1,5,5\n3,3,4\n4,8,9\n", "[1 5 5]; [3 3 4]; [4 8 9]", "the sum of the others"),
        ("0,1,5\n1,3,3\n2,2,4\n", "[0 1 5]; [1 3 3]; [2 2 4]", "seem to be numbered"),
        ("1,2,6,9\n3,3,4,10\n", "[1 2 6 9]; [3 3 4 10]", "the sum of its other numbers"),
        ("1,5,6,4\n2,2,5,3\n", "[1 4 5 6]; [2 2 3 5]", "or their mean"),
        ("die1,die2\n1,3\n5,3\n5,4\n3.7,3.3\n", "die1=[1 37/10 5 5]; die2=[3 3 33/10 4]", "line 5"),
        (r#"{"A": [1, 2], "Mean": [3, 3]}"#, "A=[1 2]; Mean=[3 3]", "may be a summary"),
        ("name,n1,n2\nA,0,2\n", "A=[0 2]", "--layout counts"),
        ("value,A,B\n1,2,0\n", "[0 2]", "--layout value-count"),
        (r#"{"A": {"0": 1, "1": 2}}"#, "A=[0 1 1]", "only number the faces"),
        ("[1 2\n 3 4]", "[1 2 3 4]", "read as one die"),
        ("A: ((0 1 1), (1 5 5))", "[0 1 1]; [1 5 5]", "the name `A` was dropped"),
        ("A:\n1 2 3\n", "[1 2 3]", "passing over a title, `A:`"),
        ("A 155\nB 3 3 4\n", "B=[3 3 4]", "a mistyped die"),
        ("A: d6\nB: 3 3 4\n", "B=[3 3 4]", "a mistyped die"),
        ("set,name,f1,f2\nx,A,1,2\n", "A=[1 2]", "the words under `set`"),
        ("f1,f2,who\n1,2,A\n", "[1 2]", "the words under `who`"),
        (r#"{"set": "x", "die": [1, 2]}"#, "[1 2]", "the name `x` was dropped"),
        (r#"{"dice": [[1, 2]], "names": ["A"]}"#, "[1 2]", "under `names`"),
        ("name,x,y,z,w\nA,1,2,6,7\n", "A=[1 2 6]", "under `w`"),
    ] {
        let read = saved(file);
        assert!(read.dice == dice && read.warnings.contains(warning), "{file}: {read:?}");
    }
    assert!(saved("My dice\n1,2,3\n").remarks.contains("line 1: passing over a title"));
    assert!(saved("f1,f2,note\n1,2\n,,hello\n").remarks.contains("line 3: passing over a row"));
}

#[test]
fn a_layout_settles_what_a_row_is() {
    for (file, layout, dice) in [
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
    ] {
        let read = laid_out(file, Some(layout));
        assert_eq!((&read.dice[..], &read.warnings[..]), (dice, ""), "{file}");
    }
    for (file, layout, complaint) in [
        ("3 1 2 6\n3 3 3\n", Layout::CountFirst, "line 2: with --layout count-first"),
        ("1,-1,2\n", Layout::Counts, "line 1: this is a sequence of counts, and -1"),
        ("name,1,2\nA,1,1\n", Layout::Counts, "the headings start at 1"),
        ("name,n0,n2\nA,1,1\n", Layout::Counts, "read one by one"),
        ("1,1\n5,0.5\n", Layout::ValueCount, "line 2: this is a sequence of counts, and 1/2"),
        ("count,value\n1,1\n2,5\n", Layout::ValueCount, "`count` was read as the values"),
        ("1,1\n,2\n", Layout::ValueCount, "line 2: a row needs"),
        ("1,1\n5,2\n6,3\n", Layout::ValueCount, "line 3: this row"),
        ("1,3,4\n5,3,8\n5,4,9\n", Layout::Columns, "the sum of its other numbers"),
        ("1,3\n,3\n2,3\n", Layout::Columns, "line 3: die 1 has an empty cell above"),
        ("1 3\n2 3\n  4\n", Layout::Columns, "line 3: the rows differ in length"),
        ("Roll,Red\n1,5\n2,5\n", Layout::Columns, "`Roll` was read as a die"),
    ] {
        let read = laid_out(file, Some(layout));
        assert!(read.dice.contains(complaint) || read.warnings.contains(complaint), "{file}");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_refused_with_its_line_and_the_cause() {
    for (file, complaint) in [
        ("name,f1,f2,f3\n\n\nA,1,,3\n", "line 4: face 2: it is empty"),
        ("name,f1,f2,f3\r\n\r\nA,1,2,3\rB,1,x,3\r\n", "line 4: face 2: `x`"),
        ("1\t\t3\n1\t2\t3\n", "line 1: face 2: it is empty"),
        ("1,2,3\nl,2,3\n", "line 2: `l` is a name or a mistyped face"),
        ("l 2 3\n1 2 3\n", "line 1: `l` is a name or a mistyped face"),
        ("1,2,3\n\u{feff}1,2,3\n", "line 2: `\\u{feff}1`"),
        ("A;1.000;2\n", "line 1: face 1: `1.000` may be thousands"),
        ("A 1,2,3,4\nB 2,2,3,3\n", "line 1: `A 1` may be a name, or a name and a face"),
        ("Die 1,5,5\nDie 3,3,4\n", "line 2: `Die 3` may be a name"),
        ("1) 1,2,3\n", "line 1: `1) 1` may be a name"),
        ("1. 1 2 3\n2. 2 2 2\n", "line 1: `1.` may number the line"),
        ("name,f1,f2\nA,1,2\nB,3,4\nTotal,4,6\n", "line 4: this looks like a row of totals"),
        ("A: 1 2 3\nthe end\n", "line 2: face 1"),
        ("A: 1 two 3\nB: 1 2 3\n", "line 1: face 2"),
        ("A: 1 2 3 B: 2 2 2\n", "line 1: `A: 1 2 3 B` stands where a name would"),
        ("1,2,3; 2,2,2\n", "brackets around each die"),
        ("3\n1 2 3\n2 2 2\n", "line 1: 3 is one face, and not the number of lines below it"),
        ("name,f1,f2\nA,1,2,3\n", "line 2: the header has 3 cells, but the row has 4"),
        ("name die max_face advantage\nA [1 2] 2\n", "line 2: the header has 4 cells"),
        ("die1 die2\n1 3\n2 3\n  4\n", "line 4: the header has 2 cells"),
        ("die,note\n[1 2],\"oh\n[3 4],x\n", "line 2: a quote is opened"),
        ("[[1, 2],\n [3, ]]", "die 2: that is one face"),
        ("[[1, 2],\n [3, 4]\n", "line 1: a bracket is not closed"),
        ("{\"P\": [1, 2], \"Q\": [3, 4", "line 1: a bracket is not closed"),
        ("[1, 2, [3, 4]]", "`1` is no list of faces"),
        ("(1 200, 1 500)", "mixes separators"),
        (&format!("{}1,2{}", "[".repeat(99), "]".repeat(99)), "nested too deeply"),
        ("[[1, 2], [3, null]]", "die 2: face 2"),
        (r#"{"A": [1, 2], "min_face": 1}"#, "die 2: `1` is no list of faces"),
        ("name,die\n", "holds no die"),
        ("Name;Face 1;Face 2\n", "holds no die"),
    ] {
        let read = saved(file).dice;
        assert!(read.starts_with("error") && read.contains(complaint), "{file}: {read}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let faces = "1,".repeat(MAX_ROW_BYTES);
    for (file, complaint) in [
        (format!("1,2\n{faces}1\n"), "line 2: a row or a die takes at most 4 MiB"),
        (format!("[[{faces}1]]"), "die 1: a row or a die takes at most 4 MiB"),
        (format!("{}: 1,2", "x".repeat(10_001)), "a name has at most 10,000"),
        (format!("die1,die2\n{}", "1,2\n".repeat(10_001)), "line 10002: a die has at most"),
    ] {
        let read = saved(file).dice;
        assert!(read.contains(complaint), "{complaint}: {read}");
    }
}
