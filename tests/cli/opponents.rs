//! Rivals from other collectives, whole fields, strong rings and several rolls.

use crate::harness::{Sandbox, rows};

#[test]
fn a_counter_may_come_from_another_collective() {
    let columns = "--columns advantage,unbeatable,counter";
    for (flags, row) in [
        ("--counter-sum 6", "1,FALSE,[0 3 3]"),
        ("--counter-sum 3", "-4,TRUE,[0 0 3]"),
        ("--counter-sum 'n*3' --max-face 3", "6,FALSE,[3 3 3]"),
        ("--counter-faces 2", "4,FALSE,[3 3]"),
        ("--counter-faces 4 --counter-sum -1 --min-face -2", "-6,TRUE,[-2 -2 -2 5]"),
    ] {
        assert_eq!(rows(&format!("counter 1,2,3 {flags} {columns}")), [row], "{flags}");
    }
    let dir = Sandbox::new();
    dir.exits(0, "counter 1,2,3 --counter-sum 3", &["opponents  [3,3]", "-4: none of these"]);
    dir.exits(2, "counter 1,2,3 --counter-sum 10 --max-face 3", &["holds no die"]);
    dir.exits(2, "counter 1,2,3 --counter-faces 1", &["--counter-faces", "two faces"]);
    dir.exits(2, "counter 1,2,3 --counter-sum 7 --real", &["--real"]);
}

#[test]
fn dice_together_count_as_often_as_they_are_given() {
    assert_eq!(rows("counter 1,2,3 --together"), ["[0 3 3],4,2,3,1"]);
    assert_eq!(rows("counter 1,2,3 1,2,3 1,2,3 --together"), ["[0 3 3],12,6,9,3"]);
    assert_eq!(rows("counter 0,0,6 1,1,1 --together --counter-sum 6 --all"), ["[2 2 2],15,0,3,12"]);
    let dir = Sandbox::new();
    dir.exits(2, "counter 1,2,3 1,2,4 --together", &["--counter-sum"]);
    dir.exits(2, "counter 1,2,3 2,4 --together --counter-faces 3", &["of one size"]);
}

#[test]
fn unequal_sums_have_an_exact_value_for_each_side() {
    let mut sides = rows("equilibrium -n 3 -s 7 --against-sum 4 --columns sum,value");
    sides.dedup();
    assert_eq!(sides, ["7,11/3", "4,-11/3"]);
    let own = rows("equilibrium -n 6 --columns die");
    assert_eq!(
        rows("equilibrium -n 6 --against-sum natural --columns die"),
        [own.clone(), own].concat()
    );
    Sandbox::new().exits(2, "equilibrium -n 3 --against-sum -1", &["--against-sum -1", "no die"]);
    Sandbox::new().exits(2, "equilibrium -n 3 --against-sum 1000", &["too large"]);
}

#[test]
fn the_strongest_rings_are_the_known_ones() {
    for (flags, wins) in [
        ("-n 6 --max-face 6 --cycle 4", "24"),
        ("-n 3 --min-face 1 --max-face 5 --cycle 3", "5"),
        ("-n 3 --min-face 1 --max-face 9 --cycle 3 --distinct-faces", "5"),
    ] {
        assert_eq!(rows(&format!("find {flags} --sum any --strongest --columns wins"))[0], wins);
    }
    let dir = Sandbox::new();
    let ring = "find -n 3 --sum any --max-face 5 --cycle 3";
    dir.ok(&format!("{ring} --strongest --dimacs strongest.cnf --proof strongest.drat"));
    dir.exits(1, &format!("{ring} --wins 6 --dimacs 6.cnf --proof 6.drat"), &["6 wins or more"]);
    for kind in ["cnf", "drat"] {
        assert!(dir.read(&format!("strongest.{kind}")) == dir.read(&format!("6.{kind}")));
    }
    dir.exits(1, &format!("{ring} --distinct-faces --strongest"), &["none", "distinct faces"]);
    dir.exits(2, "find -n 3 --pattern A=B --strongest", &["a winner"]);
}

#[test]
fn an_unfinished_search_gives_its_best_and_calls_it_no_more() {
    let dir = Sandbox::new();
    let line = "find -n 12 --sum any --max-face 60 --cycle 9 --strongest --time-limit 1 --proof p";
    let ran = dir.exits(3, line, &["--time-limit"]);
    assert_eq!(ran.err.contains("best so far"), ran.out.contains("wins"));
    assert!(!ran.err.contains("strongest") && !dir.path("p").exists());
}

#[test]
fn sums_of_several_rolls_play() {
    let columns = "--columns wins,ties,losses,score,win_chance,tie_chance,loss_chance";
    let pair = |flags: &str| rows(&format!("compare 1,5,5 3,3,4 {flags} {columns}"));
    assert_eq!(pair("--rolls 2"), ["36,16,29,7,4/9,16/81,29/81"]);
    assert_eq!(pair(""), ["6,0,3,3,2/3,0,1/3"]);
    assert_eq!(pair("--rolls 1"), pair(""));
    // Two sums of 100 coins tie in C(200,100) ways.
    let ties = "90548514656103281165404177077484163874504589675413336841320";
    assert_eq!(rows("compare 0,1 0,1 --rolls 100 --columns ties"), [ties]);

    let standings = "tournament 1,5,5 3,3,4 --rolls 2 --standings --columns beats,total_score";
    assert_eq!(rows(standings), ["1,7", "0,-7"]);
    assert_eq!(rows(&format!("{standings} --rule majority")), ["0,7", "0,-7"]);
    for (flags, words) in
        [("0", "--rolls"), ("1001", "--rolls"), ("2 --grid", "--grid"), ("900", "possible sums")]
    {
        Sandbox::new().exits(2, &format!("compare 1,2 0,1,999,77777 --rolls {flags}"), &[words]);
    }
}
