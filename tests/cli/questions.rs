use itertools::Itertools;

use crate::harness::{Ran, Sandbox, reference, rows};

#[test]
fn counter_gives_the_known_answers() {
    let expected = ["[0 0 3 6 6 6]", "[0 0 4 5 6 6]", "[0 0 5 5 5 6]"]
        .map(|it| format!(",[1 2 3 4 5 6],0,,2,FALSE,margin,{it},17,4,15"));
    assert_eq!(rows("counter 1 2 3 4 5 6 --all"), expected);
    assert!(
        rows("counter 0,0,0,0,3,18 --objective odds")[0]
            .ends_with(",22,FALSE,odds,[3 3 3 4 4 4],27,3,6")
    );
    assert_eq!(rows("counter -4,3,4 --min-face -4 --max-face n+1").len(), 1);
    assert_eq!(
        rows("counter 0.5,1,3/2 --real --min-face 1/2"),
        [",[1/2 1 3/2],1/2,,1,FALSE,margin,[2/3 2/3 5/3],5,0,4"]
    );
    assert_eq!(rows("counter '<1,1,1>' --min-face 1"), [",[1 2 3],1,,0,TRUE,margin,[1 2 3],3,3,3"]);
    Sandbox::new().exits(0, "counter 0,2,2", &["<1 0 2>", "unbeatable", "sporadic"]);
}

#[test]
fn counter_takes_many_faces_or_huge_ones() {
    assert!(rows(&format!("counter {}", (1..=1000).join(",")))[0].contains(",499,FALSE,"));
    let huge = (1..=100_u64).map(|face| face.pow(3) * 2_654_435_761 % 10_u64.pow(12)).join(",");
    assert!(rows(&format!("counter {huge}"))[0].contains(",FALSE,"));
}

#[test]
fn our_own_tables_are_input_with_the_bounds_of_each_row() {
    let dir = Sandbox::new();
    for (flags, file) in [("--max-face n", "dice.csv"), ("--compress", "dice.csv.gz")] {
        dir.ok(&format!("sweep -n 3..4 --min-face -1..1 --ilp 0 {flags} --out {file}"));
        let answers = dir.ok(&format!("counter --file {file}/{file} --format csv")).out;
        let stored = std::fs::read(dir.path(&format!("{file}/{file}"))).unwrap();
        let stored = std::io::read_to_string(flate2::read::MultiGzDecoder::new(&stored[..]))
            .or(String::from_utf8(stored))
            .unwrap();
        let pick = |table: &str, columns: [usize; 3]| {
            table
                .lines()
                .skip(1)
                .map(|row| columns.map(|column| row.split(',').nth(column).unwrap().to_owned()))
                .collect_vec()
        };
        assert_eq!(pick(&answers, [1, 4, 7]), pick(&stored, [4, 5, 6]));
        assert!(
            !dir.ok(&format!("counter --file {file}/unbeatable.csv --format csv"))
                .out
                .contains("FALSE")
        );
    }
}

#[test]
fn records_and_champions_equal_the_reference() {
    for row in reference("record.csv").lines().skip(1) {
        let (die, min_face, counts) = row.splitn(3, ',').collect_tuple().unwrap();
        assert_eq!(
            rows(&format!("record '{die}' --min-face {min_face}")),
            [format!(",{die},{min_face},,{counts}")]
        );
    }
    for row in reference("champion.csv").lines().skip(1) {
        let (faces, sum, min_face, total) = row.split(',').collect_tuple().unwrap();
        assert!(
            rows(&format!("champion -n {faces} -s {sum} --min-face {min_face}"))[0]
                .ends_with(&format!("],{total}"))
        );
    }
    assert_eq!(rows("champion -n 6 -s 21"), ["6,21,0,,[3 3 3 4 4 4],2646"]);
}

#[test]
fn tournaments_and_famous_dice_have_their_published_values() {
    assert!(rows("tournament -n 6 -s 21")[0].starts_with("331,50045,4570,134070,"));
    assert_eq!(
        rows("tournament -n 7 -s 28 --min-face 1 --max-face 7"),
        ["94,3647,724,19929,62049"]
    );
    assert!(
        rows("tournament -n 6 -s 21 --standings")
            .iter()
            .any(|row| row.starts_with(",[1 2 3 4 5 6],260,48,23,"))
    );
    let miwin = "1,2,5,6,7,9 1,3,4,5,8,9 2,3,4,6,7,8";
    assert_eq!(rows(&format!("compare {miwin}"))[0], ",[1 2 5 6 7 9],,[1 3 4 5 8 9],17,3,16,1");
    assert_eq!(rows(&format!("tournament {miwin}")), ["3,3,0,1,0"]);
    assert_eq!(rows(&format!("tournament {miwin} --rule majority")), ["3,0,3,0,0"]);
    assert!(rows("compare 0,0,4,4,4,4 3,3,3,3,3,3")[0].ends_with(",24,0,12,12"));
    assert_eq!(rows("compare -1,2.5,2.5 5/2,0 --grid"), ["-1,-,-", "5/2,+,0", "5/2,+,0"]);
    assert_eq!(rows("count -n 20"), ["20,210,0,,646793104859"]);
    assert_eq!(
        rows("equilibrium -n 3 -s 6 --min-face 0..1"),
        ["3,6,0,,[0 2 4],1,1", "3,6,1,,[1 2 3],1,1"]
    );
    assert!(rows("equilibrium -n 20 -s 210").len() > 1);
}

#[test]
fn names_stay_text_in_every_format_and_picture() {
    let dir = Sandbox::new();
    dir.write("dice.csv", "name,die\n=1+1,[1 2]\n<b>,[0 3]\n\"a\"\"b\",[1 3]\n50%_x\\,[0 1]\n");
    let standings = |flags: &str| {
        let mut command = dir.command(&format!("tournament --file - --standings {flags}"));
        Ran::of(command.stdin(std::fs::File::open(dir.path("dice.csv")).unwrap())).out
    };
    let latex = [
        "=1+1",
        "\\textless{}b\\textgreater{}",
        "a\\texttt{\\char34}b",
        "50\\%\\_x\\textbackslash{}",
    ];
    let picture = |file: &str| (standings(&format!("--graph {file}")), dir.read(file)).1;
    for (written, names) in [
        (standings(""), ["=1+1", "<b>", "a\"b", "50%_x\\"]),
        (standings("--format csv"), ["\n'=1+1,", "\n<b>,", "\n\"a\"\"b\",", "\n50%_x\\,"]),
        (standings("--format json"), ["\"=1+1\"", "\"<b>\"", "\"a\\\"b\"", "\"50%_x\\\\\""]),
        (standings("--format markdown"), ["=1+1", "&lt;b&gt;", "a\"b", "50%\\_x\\\\"]),
        (standings("--format latex"), latex),
        (picture("g.tex"), latex),
        (picture("g.dot"), ["\"=1+1 [", "\"<b> [", "\"a\\\"b [", "\"50%_x\\\\ ["]),
        (picture("g.svg"), ["=1+1", "&lt;b&gt;", "a&quot;b", "50%_x\\"]),
    ] {
        assert!(names.iter().all(|name| written.contains(name)), "{written}");
    }
    assert!(
        dir.read("g.dot").contains("d0 -> d3;") && dir.read("g.dot").contains("d0 -> d1 [dir=none")
    );
    dir.write("again.csv", standings("--format csv"));
    assert_eq!(dir.ok("tournament --file again.csv --standings").out, standings(""));
    assert!(dir.ok("count -n 2..50 --format latex").out.starts_with("\\begin{longtable}"));
}

#[test]
fn bad_or_oversized_questions_are_refused_with_their_cause_and_no_table() {
    let dir = Sandbox::new();
    let spread = (0..500_u64).map(|face| face * 1_000_000_007).join(",");
    for (line, words) in [
        ("counter", "no die"),
        ("counter -4,3,4", "--min-face of at most -4"),
        ("counter 1,9 --max-face 6", "--max-face of at least 9"),
        ("counter 1,2 --min-face 1 --max-face 0", "--max-face 0 is below"),
        ("counter 1,2 --min-face 0..1", "one value"),
        ("counter 1,2,3 1,2.5,3", "--real"),
        ("counter 1,2 --real --all", "--all"),
        ("counter 1/999999937,1/999999929,1/999999893 --real", "10^18"),
        ("counter 1,2 3,4 --lp x.lp", "one die"),
        ("counter 1,99999999 --lp x.lp", "floating point"),
        ("counter --file absent.csv", "absent.csv"),
        (&format!("counter {spread}"), "many faces and large ones"),
        ("compare 1 2 3", "only one die"),
        ("compare 1,2 3,4 5,6 --grid", "two dice"),
        ("record 1,2,999999", "too large"),
        ("count", "--faces"),
        ("count -n 5000", "additions"),
        ("champion -n 2..500", "too large"),
        ("equilibrium -n 3 -s 1000", "too large"),
        ("tournament -n 12", "30,000 dice"),
        ("tournament -n 3..4 --graph g.dot", "one collective"),
        ("tournament -n 3 1,2 3,4", "either"),
        ("tournament -n 6 --graph g.svg", "a picture takes 50"),
        ("tournament -n 3 --graph g.png", ".dot, .svg, .tex or .tikz"),
        ("find -n 100 --cycle 3", "clauses"),
        ("find -n 3 -s 10^18 --cycle 3 --dimacs f.cnf", "clauses"),
        ("find -n 3 --cycle 2", "--cycle"),
        ("find -n 3 --pattern 'A>=B'", "--pattern"),
        ("classify -n 3..99999", "--faces"),
        ("dares --players 1", "--players"),
        ("dares --target 10^15", "--target"),
        ("candy --students 2 --candies 3", "--students"),
        ("candy --students 50 --candies 200", "starts"),
        ("candy --start 1,-2,3", "--start"),
    ] {
        assert_eq!(dir.exits(2, line, &[words]).out, "");
    }
    assert!(dir.digests("").is_empty());
}

#[test]
fn every_question_says_which_collective_it_chose() {
    let dir = Sandbox::new();
    let chosen = "-n 6 --min-face 1 --max-face 7 --format csv";
    for question in ["tournament", "tournament --standings", "find --cycle 3", "sample --dice 1"] {
        dir.exits(0, &format!("{question} {chosen}"), &["[6,21] with faces in 1..7; --sum"]);
        assert_eq!(dir.ok(&format!("{question} {chosen} --quiet")).err, "");
    }
    for question in ["count", "champion", "equilibrium", "safest"] {
        dir.exits(0, &format!("{question} {chosen}"), &["\n6,21,1,7,"]);
    }
}

#[test]
fn a_counter_by_another_objective_says_what_each_number_is() {
    let dir = Sandbox::new();
    let by_wins = [
        " in score\n",
        "wins 18, ties 0 and loses 18",
        "no die wins more than 18 pairs",
        "0: this counter's wins minus losses",
        "2: the greatest score of any die",
    ];
    dir.exits(0, "counter 1,2,3,4,5,6 --objective wins", &by_wins);
    let by_odds = ["better odds than 27 to 6", "21: this counter's", "22: the greatest score"];
    dir.exits(0, "counter 0,0,0,0,3,18 --objective odds", &by_odds);
}

#[test]
fn json_has_an_integer_that_a_reader_would_round_as_a_string() {
    let dir = Sandbox::new();
    dir.exits(0, "count -n 31 --format json", &["\"dice\": \"31646682874467111423\""]);
    dir.exits(
        0,
        "compare 9007199254740991,9007199254740993 1,2 --format json",
        &["[9007199254740991, \"9007199254740993\"]"],
    );
}

#[test]
fn a_value_that_starts_like_a_negative_die_is_taken_as_typed() {
    let dir = Sandbox::new();
    dir.ok("counter -1,2,3 --min-face -1 --lp -1.lp");
    assert!(dir.path("-1.lp").exists());
}

#[test]
fn each_side_of_a_game_names_the_other_sum() {
    let line = "equilibrium -n 4 -s 8..9 --against-sum 7 --columns sum,against_sum";
    let mut sums = rows(line);
    sums.dedup();
    assert_eq!(sums, ["8,7", "7,8", "9,7", "7,9"]);
    Sandbox::new().exits(2, "equilibrium -n 4 --against-sum 7,8", &["one integer is wanted"]);
    Sandbox::new().exits(2, "find -n 10000 -s any --max-face 1 --cycle 3", &["clauses"]);
}
