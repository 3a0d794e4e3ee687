use itertools::Itertools;
use serde_json::{Value, json};

use crate::harness::{Sandbox, reference};

#[test]
fn classify_gives_the_reference_counts_and_is_checked() {
    let dir = Sandbox::new();
    dir.exits(0, "classify -n 2..160 --rows none --out run", &["two-faced die is unbeatable"]);
    let table = dir.read("run/faces.csv");
    for (faces, dice) in
        reference("unbeatable-by-faces.csv").lines().skip(1).filter_map(|row| row.split_once(','))
    {
        assert!(table.contains(&format!("\n{faces},{dice},{dice},agrees\n")));
    }
    assert!(!dir.path("run/unbeatable.csv").exists());
    dir.ok("check run");
    dir.forge("run", "faces.csv", table.replace("\n20,63,63,", "\n20,64,64,"));
    dir.exits(4, "check forged", &["faces.csv, line 19"]);
}

#[test]
fn classify_finds_the_unbeatable_dice_of_a_plain_sweep() {
    let dir = Sandbox::new();
    for (min_face, most) in [(0, "n*n+5"), (1, "n*n+n+5"), (-2, "n*n-n")] {
        let (listed, searched) = (format!("listed{min_face}"), format!("searched{min_face}"));
        dir.ok(&format!("sweep -n 3..7 -s -2*n..{most} --min-face {min_face} --rows unbeatable --ilp 0 --out {listed}"));
        dir.ok(&format!("classify -n 3..7 --min-face {min_face} --out {searched}"));
        let table = dir.read(&format!("{searched}/unbeatable.csv"));
        assert_eq!(table, dir.read(&format!("{listed}/unbeatable.csv")));
        dir.ok(&format!("check {searched}"));
        dir.forge(
            &searched,
            "unbeatable.csv",
            table
                .lines()
                .filter(|row| !row.contains("<1 0 2>"))
                .map(|row| format!("{row}\n"))
                .join(""),
        );
        dir.exits(4, "check forged", &["unbeatable.csv, line", "<1 0 2>"]);
    }
    assert!(dir.read("searched1/claims.csv").contains("[3,48] with min_face 1 is listed"));
    dir.write("mine.toml", "[[claim]]\nid = 'mine'\nover = 'unbeatable'\nholds = 'die[0] == 0'");
    dir.exits(1, "check searched0 --claims mine.toml", &["[1 1 1] in [3,3]"]);
}

/// JSON pointers to every value stored under `key`, in the order of the cases.
fn pointers(value: &Value, key: &str, at: &str) -> Vec<String> {
    let children = match value {
        Value::Object(fields) => fields.iter().map(|(name, child)| (name.clone(), child)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, child)| (index.to_string(), child)).collect()
        }
        _ => Vec::new(),
    };
    let below = |(name, child): (String, _)| {
        let at = format!("{at}/{name}");
        (name == key).then(|| at.clone()).into_iter().chain(pointers(child, key, &at))
    };
    children.into_iter().flat_map(below).collect()
}

#[test]
fn a_forged_certificate_is_rejected_at_its_start_middle_and_end() {
    let dir = Sandbox::new();
    dir.ok("prove --out run");
    dir.exits(0, "check run", &["closes all"]);
    let certificate = dir.json("run/certificate.json");
    let assert_rejected = |places: &[String], change: &dyn Fn(&mut Value), words: &str| {
        for place in [0, places.len() / 2, places.len() - 1].map(|index| &places[index]) {
            let mut forged = certificate.clone();
            change(forged.pointer_mut(place).unwrap());
            dir.forge("run", "certificate.json", forged.to_string());
            dir.exits(4, "check forged", &["certificate.json", words]);
        }
    };
    let all = |key| pointers(&certificate, key, "");
    let remove = |list: &mut Value, index: usize| drop(list.as_array_mut().unwrap().remove(index));
    let cases = certificate["proofs"].as_array().unwrap().len();
    for index in [0, cases / 2, cases - 1] {
        assert_rejected(&all("proofs"), &|proofs| remove(proofs, index), "is missing");
    }
    let longer_than = |least: usize, key| {
        let is_long =
            |place: &String| certificate.pointer(place).unwrap().as_array().unwrap().len() > least;
        all(key).into_iter().filter(is_long).collect_vec()
    };
    assert_rejected(&longer_than(0, "branches"), &|branches| remove(branches, 0), "branches");

    // A lone condition that is false stays so under any positive multiplier.
    let sums = longer_than(1, "multipliers");
    assert_rejected(
        &sums,
        &|sum| sum[0][1] = json!(sum[0][1].as_i64().unwrap() + 1),
        "no contradiction",
    );
    assert_rejected(&all("multipliers"), &|sum| sum[0][1] = json!(-1), "not positive");
    assert_rejected(&all("multipliers"), &|sum| *sum = json!([]), "no contradiction");

    let moves = all("move");
    assert_rejected(
        &moves,
        &|shifts| shifts[0][1] = json!(shifts[0][1].as_u64().unwrap() + 1),
        "changes the sum",
    );
    let each_shift = |change: fn(u64, u64) -> Value| {
        move |shifts: &mut Value| {
            shifts
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .for_each(|it| *it = change(it[0].as_u64().unwrap(), it[1].as_u64().unwrap()));
        }
    };
    assert_rejected(&moves, &each_shift(|from, to| json!([from + 9, to + 9])), "in the case"); // No faces are there.
    assert_rejected(&moves, &each_shift(|from, _| json!([from, from])), "in the case"); // Nothing is gained.
    assert_rejected(&all("family"), &|family| *family = json!(99), "family");
    assert_rejected(&all("per_count"), &|price| price[0] = json!(2), "in the case");
    assert_rejected(&all("per_count"), &|price| price[0] = json!(i64::MIN), "price");

    dir.forge(
        "run",
        "certificate.smt2",
        dir.read("run/certificate.smt2").replacen("(check-sat)", "(assert false)(check-sat)", 1),
    );
    dir.exits(4, "check forged", &["certificate.smt2"]);
}
