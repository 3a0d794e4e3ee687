//! `table`, `--where`, `--columns` and b-files.

use itertools::Itertools;

use crate::harness::{Sandbox, project};

#[test]
fn every_stored_table_prints_as_it_is_stored() {
    let dir = Sandbox::new();
    let claims = "[[claim]]\nid = '=mine, \"really\"'\nover = 'dice'\nholds = '-1 < advantage'";
    dir.write("claims.toml", claims);
    dir.ok("sweep -n 2..4 -s -2..9 --min-face -1..0 --claims claims.toml --ilp 0 --out plain");
    dir.ok("sweep -n 2..4 --max-face 3 --ilp 0 --out capped");
    dir.ok("classify -n 3..9 --out search");
    for (run, tables) in [
        ("plain", "dice collectives advantages unbeatable claims"),
        ("capped", "dice collectives advantages unbeatable claims"),
        ("search", "faces unbeatable claims"),
    ] {
        for table in tables.split(' ') {
            let printed = dir.ok(&format!("table {run} {table} --format csv")).out;
            assert_eq!(printed, dir.read(&format!("{run}/{table}.csv")));
        }
    }
    dir.ok("sweep -n 2..4 --max-face 3 --ilp 0 --compress --out packed");
    assert_eq!(dir.ok("table packed dice --format csv").out, dir.read("capped/dice.csv"));
    dir.exits(2, "table search dice", &["has no dice.csv", "faces.csv"]);
    dir.exits(0, "table search faces --where 'faces == 9' --format json", &["\"faces\": 9"]);
    dir.exits(0, "table plain claims --where 'source == \"user\"' --format json", &["\"=mine"]);
}

#[test]
fn a_table_that_is_not_whole_is_never_printed_as_if_it_were() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 4 --shard 0/2 --out shard");
    dir.exits(0, "table shard dice -q", &["warning: this is only shard 0/2"]);
    for line in ["advantages", "dice --holds true"] {
        assert_eq!(dir.exits(2, &format!("table shard {line}"), &["only shard 0/2"]).out, "");
    }
    dir.write("shard/dice.csv", dir.read("shard/dice.csv").replace("[0 0 0 0]", "[0 0 0 1]"));
    assert_eq!(dir.exits(4, "table shard dice", &["checksum"]).out, "");
    dir.copy(project("tests/formats/1/checkpoint"), "begun");
    dir.exits(3, "table begun advantages", &["unfinished", "--reuse"]);
}

#[test]
fn where_and_the_derived_columns_agree_with_the_rows() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 3..6 -s natural --ilp 0 --out run");
    let dice = dir.read("run/dice.csv");
    let cell = |line: &str, at: usize| line.split(',').nth(at).unwrap().parse::<u64>().unwrap();
    let kept = dir.ok("table run dice --where 'advantage <= 2' --format csv").out;
    assert!(kept.lines().skip(1).eq(dice.lines().skip(1).filter(|line| cell(line, 5) <= 2)));

    let columns = "faces,total_advantage,safest_dice,mean_advantage";
    let derived = dir.ok(&format!("table run collectives --columns {columns} --format csv")).out;
    let expected = (3..=6).map(|faces| {
        let rows = dice.lines().skip(1).filter(|line| cell(line, 0) == faces);
        let all = rows.map(|line| cell(line, 5)).collect_vec();
        let (total, safest) = (all.iter().sum::<u64>(), all.iter().min_set().len());
        format!("{faces},{total},{safest},{:.3}", total as f64 / all.len() as f64)
    });
    assert_eq!(derived.lines().skip(1).collect_vec(), expected.collect_vec());

    for (condition, cause) in [
        ("advantages > 1", "no column `advantages`"),
        ("advantage_sd > 1", "irrational"),
        ("max_face > 1", "on [3,6]"),
        ("faces", "not true or false"),
    ] {
        dir.exits(2, &format!("table run collectives --where '{condition}'"), &["--where", cause]);
    }
}

#[test]
fn claims_may_be_over_advantages_and_use_the_derived_columns() {
    let dir = Sandbox::new();
    let claims = "\
[[claim]]
id = 'few'
over = 'advantages'
when = 'advantage <= 2'
holds = 'dice < 3'
[[claim]]
id = 'mean'
over = 'collectives'
holds = 'total_advantage >= dice && safest_dice >= 1'
";
    dir.write("claims.toml", claims);
    let sweep = "sweep -n 3..5 -s natural --rows unbeatable --method boxes --claims claims.toml";
    let told = ["advantage 2 in [4,10]: dice = ", "NOT AS EXPECTED: few\n"];
    dir.exits(1, &format!("{sweep} --out run"), &told);
    dir.exits(1, "check run --recompute", &told);
    assert!(dir.read("run/claims.csv").contains("\nmean,holds,holds,3,"));
    dir.write("claims.toml", claims.replace("'advantages'", "'dice'"));
    dir.exits(2, sweep, &["claim `few`", "no column `dice`"]);
}

#[test]
fn columns_are_chosen_and_ordered_for_any_command() {
    let dir = Sandbox::new();
    for (line, printed) in [
        ("count -n 3..4 --columns dice,faces --format csv", "dice,faces\n7,3\n23,4\n"),
        ("counter 1,2,3,4,5,6 --columns advantage", "advantage\n        2\n"),
        ("claims six-21 --columns verdict --format json", "[\n  {\"verdict\": \"holds\"}\n]\n"),
        ("count -n 3..5 --columns faces,dice --format bfile", "3 7\n4 23\n5 84\n"),
    ] {
        assert_eq!(dir.ok(line).out, printed);
    }
    for (line, cause) in [
        ("count -n 3 --columns size", "faces, sum, min_face, max_face, dice"),
        ("count -n 3..5 --format bfile", "two columns"),
        ("count -n 3,5 --columns faces,dice --format bfile", "faces goes from 3 to 5"),
        ("count -n 3 --columns faces,max_face --format bfile", "an empty cell"),
        ("safest -n 4 --columns faces,die --format bfile", "only integers"),
        ("sweep --columns faces", "the table of claims"),
    ] {
        assert_eq!(dir.exits(2, line, &[cause]).out, "");
    }
    assert!(!dir.path("runs").exists());
}

#[test]
fn the_spread_the_median_and_the_commonest_advantage_are_those_of_the_rows() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 2..6 -s 0..14 --ilp 0 --out run");
    let table = |line: &str| dir.ok(&format!("table run {line} --format csv")).out;
    let dice = table("dice --columns faces,sum,advantage");
    let summary =
        table("collectives --columns faces,sum,advantage_sd,median_advantage,commonest_advantage");
    for row in summary.lines().skip(1) {
        let key: String = row.split_inclusive(',').take(2).collect();
        let mut own: Vec<i32> =
            dice.lines().flat_map(|it| it.strip_prefix(&key)?.parse().ok()).collect();
        own.sort();
        let mean =
            |power| own.iter().map(|it| f64::from(it.pow(power))).sum::<f64>() / own.len() as f64;
        let commonest = own.chunk_by(i32::eq).rev().max_by_key(|run| run.len()).unwrap()[0];
        let (spread, median) = ((mean(2) - mean(1).powi(2)).sqrt(), own[(own.len() - 1) / 2]);
        assert_eq!(row, format!("{key}{spread:.3},{median},{commonest}"));
    }
}
