use itertools::Itertools;

use crate::harness::{Sandbox, project};

fn shards(dir: &Sandbox, sweep: &str, of: usize) -> String {
    (0..of).for_each(|index| drop(dir.ok(&format!("{sweep} --shard {index}/{of} --out s{index}"))));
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
        let dir = Sandbox::new();
        std::fs::copy(project("examples/claims.toml"), dir.path("claims.toml")).unwrap();
        let status = dir.run(&format!("sweep {flags} --out plain")).status.unwrap();
        let all = shards(&dir, &format!("sweep {flags}"), 7);
        let before = dir.digests("s3");
        assert!(!before.contains_key("claims.csv"));
        dir.ok("check s3 --recompute");

        for _resubmitted in [false, true] {
            dir.exits(status, &format!("merge {all} --out merged"), &[]);
            assert_eq!(dir.tables("merged"), dir.tables("plain"), "{flags}");
        }
        assert_eq!(dir.json("merged/manifest.json")["ilp"], dir.json("plain/manifest.json")["ilp"]);
        assert_eq!(dir.digests("s3"), before);
        dir.exits(status, "check merged --recompute", &[]);
    }
}

#[test]
fn merge_names_each_shard_that_is_amiss() {
    let dir = Sandbox::new();
    shards(&dir, "sweep -n 5 --ilp 0", 3);
    dir.ok("sweep -n 4 --ilp 0 --shard 2/3 --out other");
    dir.ok("sweep -n 5 --ilp 0 --out whole");
    dir.copy("s2", "unfinished");
    dir.write(
        "unfinished/manifest.json",
        dir.read("s2/manifest.json").replace("\"complete\": true", "\"complete\": false"),
    );
    dir.copy("s1", "damaged");
    dir.write("damaged/dice.csv", dir.read("s1/dice.csv").replacen("[0", "[1", 1));
    dir.copy("s1", "claiming");
    dir.write("claiming/claims.toml", "[[claim]]\nid = 'x'\nover = 'dice'\nholds = 'true'");
    dir.forge(
        "s1",
        "dice.csv",
        dir.read("s1/dice.csv").lines().dropping_back(1).map(|row| format!("{row}\n")).join(""),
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
        dir.exits(status, &format!("merge {inputs} --out merged"), words);
        assert!(!dir.path("merged").exists());
    }
    dir.exits(2, "merge s0 s1 s2 --out s0/inside", &["outside"]);
    dir.exits(4, "merge s0 forged s2 --out merged", &["forged", "ends here"]);
    dir.exits(3, "check merged", &["unfinished"]);
}

#[test]
fn a_merge_costs_no_work_that_its_folder_holds() {
    let dir = Sandbox::new();
    dir.write(
        "faulty.toml",
        "[[claim]]\nid = 'x'\nover = 'collectives'\nholds = '9 / (dice - 7) < 99'",
    );
    dir.ok("sweep -n 3 --ilp 0 --out whole");
    let faulty = shards(&dir, "sweep -n 3 --ilp 0 --claims faulty.toml", 2);
    dir.exits(2, &format!("merge {faulty} --out whole"), &["zero"]);
    dir.ok("check whole");

    dir.ok("sweep -n 4 -s 10 --ilp 0 --shard 0/1 --out only");
    dir.copy(project("tests/formats/1/unjudged"), "unfinished");
    dir.exits(2, "merge only --out unfinished", &["unfinished sweep"]);
}
