use itertools::Itertools;

use crate::harness::{Desk, project};

fn shards(desk: &Desk, sweep: &str, of: usize) -> String {
    (0..of)
        .for_each(|index| drop(desk.ok(&format!("{sweep} --shard {index}/{of} --out s{index}"))));
    (0..of).rev().map(|index| format!("s{index}")).join(" ")
}

#[test]
fn seven_merged_shards_equal_one_plain_run() {
    for flags in [
        "-n 2..7 --min-face 0..1 --ilp 300 --claims claims.toml",
        "-n 9 -s 45 --ilp 0 --compress",
        "-n 4..8 -s natural --rows unbeatable --ilp 9 --claims claims.toml",
        "-n 3 -s 3",
        "-n 2..8 -s 0..30 --rows unbeatable --method boxes --ilp 90",
        "-n 10..13 -s natural --min-face 0..1 --rows unbeatable --ilp 90",
    ] {
        let desk = Desk::new();
        std::fs::copy(project("examples/claims.toml"), desk.path("claims.toml")).unwrap();
        let status = desk.run(&format!("sweep {flags} --out plain")).status.unwrap();
        let all = shards(&desk, &format!("sweep {flags}"), 7);
        let before = desk.digests("s3");
        assert!(!before.contains_key("claims.csv"));
        desk.ok("check s3 --recompute");

        for _resubmitted in [false, true] {
            desk.exits(status, &format!("merge {all} --out merged"), &[]);
            assert_eq!(desk.tables("merged"), desk.tables("plain"), "{flags}");
        }
        assert_eq!(
            desk.json("merged/manifest.json")["ilp"],
            desk.json("plain/manifest.json")["ilp"]
        );
        assert_eq!(desk.digests("s3"), before);
        desk.exits(status, "check merged --recompute", &[]);
    }
}

#[test]
fn merge_names_each_shard_that_is_amiss() {
    let desk = Desk::new();
    shards(&desk, "sweep -n 5 --ilp 0", 3);
    desk.ok("sweep -n 4 --ilp 0 --shard 2/3 --out other");
    desk.ok("sweep -n 5 --ilp 0 --out whole");
    desk.copy("s2", "unfinished");
    desk.write(
        "unfinished/manifest.json",
        desk.read("s2/manifest.json").replace("\"complete\": true", "\"complete\": false"),
    );
    desk.copy("s1", "damaged");
    desk.write("damaged/dice.csv", desk.read("s1/dice.csv").replacen("[0", "[1", 1));
    desk.copy("s1", "claiming");
    desk.write("claiming/claims.toml", "[[claim]]\nid = 'x'\nover = 'dice'\nholds = 'true'");
    desk.forge(
        "s1",
        "dice.csv",
        desk.read("s1/dice.csv").lines().dropping_back(1).map(|row| format!("{row}\n")).join(""),
    );

    for (status, inputs, words) in [
        (2, "s0", &["shard 1/3 is missing", "shard 2/3 is missing"][..]),
        (2, "s0 s1 s1 s2", &["shard 1/3 is repeated"]),
        (2, "s0 s1 other", &["other is from another question"]),
        (2, "s0 claiming s2", &["claiming has other claims"]),
        (2, "whole nowhere", &["whole is not a shard", "nowhere holds no run"]),
        (3, "s0 s1 unfinished", &["shard 2/3 in unfinished is unfinished"]),
        (4, "s0 damaged s2", &["damaged", "checksum"]),
        (4, "s0 damaged unfinished", &["checksum", "is unfinished"]),
    ] {
        desk.exits(status, &format!("merge {inputs} --out merged"), words);
        assert!(!desk.path("merged").exists());
    }
    desk.exits(2, "merge s0 s1 s2 --out s0/inside", &["outside"]);
    desk.exits(4, "merge s0 forged s2 --out merged", &["forged", "ends here"]);
    desk.exits(3, "check merged", &["unfinished"]);
}

#[test]
fn a_merge_costs_no_work_that_its_folder_holds() {
    let desk = Desk::new();
    desk.write(
        "faulty.toml",
        "[[claim]]\nid = 'x'\nover = 'collectives'\nholds = '9 / (dice - 7) < 99'",
    );
    desk.ok("sweep -n 3 --ilp 0 --out whole");
    let faulty = shards(&desk, "sweep -n 3 --ilp 0 --claims faulty.toml", 2);
    desk.exits(2, &format!("merge {faulty} --out whole"), &["zero"]);
    desk.ok("check whole");

    desk.ok("sweep -n 4 -s 10 --ilp 0 --shard 0/1 --out only");
    desk.copy(project("tests/formats/1/unjudged"), "unfinished");
    desk.exits(2, "merge only --out unfinished", &["unfinished sweep"]);
}
