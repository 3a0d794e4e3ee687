use std::sync::Mutex;

use itertools::Itertools;

use super::*;

#[derive(Default)]
struct Remarks(Mutex<Vec<String>>);

impl Progress for Remarks {
    fn remark(&self, text: &str) {
        self.0.lock().unwrap().push(text.into());
    }
}

/// The dice as `A=[1 2 3]; [4 5]`, or the error; and the remarks.
fn reading(read: impl FnOnce(&Reader) -> Result<Vec<Entry>>) -> (String, String) {
    let remarks = Remarks::default();
    let show = |entry: &Entry| {
        format!(
            "{}{}",
            entry.name.iter().map(|name| format!("{name}=")).join(""),
            bracketed(&entry.faces)
        )
    };
    let read = read(&Reader { min_face: 0.into(), progress: &remarks });
    let shown = read.map_or_else(
        |error| format!("error: {error}"),
        |entries| entries.iter().map(show).join("; "),
    );
    (shown, remarks.0.into_inner().unwrap().join("\n"))
}

fn typed(arguments: &[&str]) -> String {
    reading(|reader| reader.arguments(&arguments.iter().map(|&text| text.into()).collect_vec())).0
}

fn saved(bytes: impl AsRef<[u8]>) -> (String, String) {
    reading(|reader| reader.text(&decode::decode(bytes.as_ref()).unwrap(), "f"))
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
        ("-4,3,4", "[-4 3 4]"),
        ("−4,3,4", "[-4 3 4]"),
        ("<0,1,1,1>", "[1 2 3]"),
        ("⟨0,1,1,1⟩", "[1 2 3]"),
        ("1,2.5,3", "[1 5/2 3]"),
        ("1,5/2,3", "[1 5/2 3]"),
    ];
    for (text, die) in plain.map(|text| (text, "[1 2 3]")).into_iter().chain(others) {
        assert_eq!((typed(&[text]).as_str(), saved(text).0.as_str()), (die, die), "{text}");
    }
    assert_eq!(typed(&["1", "2", "3"]), "[1 2 3]");
    assert_eq!(typed(&["(1,", "2,", "3)"]), "[1 2 3]");
    assert_eq!(typed(&["1,2", "3 4"]), "[1 2]; [3 4]");
    assert!(saved("<0,1,1,1>").1.contains("read as a sequence"));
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
        ("(1,2)(3,4)", "several dice"),
        ("1,1/0", "zero"),
        ("1,99999999999999999999", "too many digits"),
        ("1,1.23457E+11", "rounded"),
        ("<1,-1,2>", "no count"),
        ("<99999999999,1>", "at most 10,000 faces"),
    ] {
        let (argument, line) = (typed(&[text]), saved(text).0);
        assert!(argument.contains(complaint), "{text}: {argument}");
        assert!(line.contains(complaint) && line.contains("line 1"), "{text}: {line}");
    }
    assert!(typed(&["1,2,3", "4"]).contains("one face"));
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let utf_16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    let files: [Vec<u8>; 16] = [
        "name,face1,face2,face3\nA,1,2,6\nB,3,3,3\n".into(),
        "Name,Die\nA,\"(1, 2, 6)\"\nB,[3 3 3]".into(),
        "name,faces\nA,1,2,6\nB,(3,3,3)\n".into(),
        "\u{feff}Dice of 1975;;;\r\n;;;\r\nNAME;Face 1;Face 2;Face 3\r\nA;6;2;1\r\nB;3,0;3,0;3,0\r\n;;;\r\n".into(),
        utf_16("\u{feff}Die\tSide 1\tSide 2\tSide 3\r\nA\t1\t2\t6\r\n\r\nB\t3\t3\t3\r\n"),
        utf_16("A: 1 2 6\rB: 3 3 3\r"),
        "sep=;\nA;1;2;6\nB;3;3;3\n".into(),
        "My dice\n\nA,1,2,6\n# a note\nB,3,3,3\n".into(),
        "A: 1, 2, 6\nB: (3; 3; 3)\n".into(),
        ",,\n,name,1,2,3\n,A,1,2,6\n,B,3,3,3\n".into(),
        "face1,face2,face3,Sum,name\n1,2,6,9,A\n3,3,3,9,B\n".into(),
        ",name,die\n0,A,[1 2 6]\n1,B,[3 3 3]\n".into(),
        "name,die\nA,[1 2 6]\nname,die\nB,[3 3 3]\n".into(),
        "name, die\nA, \"1,2,6\"\nB, \"3,3,3\"\n".into(),
        r#"[{"name": "A", "die": [1, 2, 6]}, {"Name": "B", "faces": [3, 3.0, "3"]}]"#.into(),
        "{\"name\": \"A\", \"die\": [1, 2, 6]}\n{\"name\": \"B\", \"die\": \"3 3 3\"}\n".into(),
    ];
    for file in files {
        assert_eq!(saved(&file).0, "A=[1 2 6]; B=[3 3 3]", "{}", String::from_utf8_lossy(&file));
    }
    for file in
        ["[[1, 2, 6],\n [3, 3]]", "[1,2,6]\n[3,3]\n", "f1,f2,f3\n1,2,6\n3,3,\n", "1\t2\t6\n3\t3\n"]
    {
        assert_eq!(saved(file).0, "[1 2 6]; [3 3]", "{file}");
    }
    assert_eq!(saved(b"W\xfcrfel;1;2\n").0, "Würfel=[1 2]");
}

#[test]
fn an_ambiguous_file_names_its_line_and_nothing_is_dropped_in_silence() {
    for (file, complaint) in [
        ("name,f1,f2,f3\n\n\nA,1,,3\n", "line 4: face 2: it is empty"),
        ("1\t\t3\n1\t2\t3\n", "line 1: face 2: it is empty"),
        ("1,2,3\nl,2,3\n", "line 2: `l` is a name or a mistyped face"),
        ("A,B,C\n1,1,2\n2,3,3\n", "line 1: this header does not say"),
        ("A;1.000;2\n", "line 1: face 1: `1.000` may be thousands"),
        ("A 1,2,3,4\nB 2,2,3,3\n", "line 1: `A 1` may be a name, or a name and a face"),
        ("1) 1,2,3\n", "line 1: `1) 1` may be a name"),
        ("1. 1 2 3\n2. 2 2 2\n", "line 1: `1.` may number the line"),
        ("name,f1,f2\nA,1,2\nB,3,4\nTotal,4,6\n", "line 4: this looks like a row of totals"),
        ("A: 1 2 3\nthe end\n", "line 2: face 1"),
        ("A: 1 two 3\nB: 1 2 3\n", "line 1: face 2"),
        ("name,f1,f2\nA,1,2,3\n", "line 2: the row has 4 cells"),
        ("die,note\n[1 2],\"oh\n[3 4],x\n", "line 2: a quote is opened"),
        ("[[1, 2], [3, ]]", "not valid JSON"),
        ("[[1, 2], [3, null]]", "die 2: face 2"),
        ("name,die\n", "holds no die"),
    ] {
        let (read, _) = saved(file);
        assert!(read.starts_with("error") && read.contains(complaint), "{file}: {read}");
    }
    assert!(saved("My dice\n1,2,3\n").1.contains("line 1: passing over a title"));
    assert!(saved("f1,f2,weight\n1,2,3\n").1.contains("`weight`"));
    assert!(saved("f1,f2,f3\n1,2,\n").1.contains("`f3` is empty"));
    assert!(saved("f1,f2,note\n1,2\n,,hello\n").1.contains("line 3: passing over a row"));
}
