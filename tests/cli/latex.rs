//! What `--format latex` writes. `tests/outside/latex.sh` compiles it.

use itertools::Itertools;

use crate::harness::Desk;

fn latex(question: &str) -> String {
    Desk::new().ok(&format!("{question} --format latex")).out
}

#[test]
fn empty_and_constant_columns_are_left_out_unless_asked_for() {
    let table = latex("count -n 11..12");
    assert!(
        table.contains("Faces & Sum & Dice \\\\") && table.contains("12 & 78 & 2,348,042 \\\\")
    );
    assert!(table.contains("lower bound = 0.") && !table.contains("Cap"), "{table}");
    let chosen = latex("count -n 11..12 --columns min_face,max_face,dice");
    assert!(chosen.contains("Lower bound & Cap & Dice") && !chosen.contains("every row"));
    assert!(latex("count -n 12").contains("12 & 78 & 0 & 2,348,042"));
    assert!(latex("compare 3,3 1,5 --grid").contains("Face & 1 & 5 \\\\"));
}

#[test]
fn a_streamed_table_keeps_a_column_that_varies_only_later() {
    let table = latex("count -n 2..3 -s 0..1000");
    assert!(table.contains("\n3 & 1,000 & 0 &  & 83,834 \\\\"), "{table}");
    assert!(!latex("count -n 2 -s 1..1000").contains("Faces"));
}

#[test]
fn a_die_that_is_longer_than_a_page_goes_on_in_further_rows_and_loses_no_face() {
    let faces = (1..=2000).join(",");
    let table = latex(&format!("compare {faces} 1,2 --columns first"));
    let shown = table.lines().filter(|line| !line.ends_with("\\kill"));
    let lines = shown.filter_map(|line| line.split('$').nth(1)).collect_vec();
    assert!(lines.len() > 5 && table.contains("longtable") && table.contains("\\linewidth"));
    assert_eq!(lines.concat().replace("\\allowbreak{}", ""), format!("({faces})"));
}

#[test]
fn too_many_columns_are_split_among_tables_that_repeat_the_first() {
    let table = latex(&format!("compare 1,2 {} --grid", (1..=90).join(",")));
    let heads = table.lines().filter_map(|line| line.strip_prefix("Face & ")).collect_vec();
    assert!(heads.len() > 1);
    assert_eq!(heads.join(" & ").replace(" \\\\", ""), (1..=90).join(" & "));
}

#[test]
fn dice_have_one_notation_in_cells_sentences_and_graphs() {
    let desk = Desk::new();
    let claims = desk.ok("sweep -n 2 --ilp 0 --format latex --columns counterexample").out;
    assert!(claims.contains("$(0,3)$ in $[2,3]$ is unbeatable"), "{claims}");
    desk.ok("tournament 'A: -1,4' 0,3 --graph g.tex");
    assert!(desk.read("g.tex").contains("{A ($-$1,4)}"));
}

#[test]
fn only_a_character_that_cannot_be_set_gets_a_stand_in_and_a_warning() {
    let desk = Desk::new();
    assert_eq!(desk.ok("counter 'α≤Я: 1,2' --format latex").err, "");
    let words = ["warning: pdflatex cannot set 骰;"];
    assert!(desk.exits(0, "counter '骰: 1,2' --format latex -q", &words).out.contains("[U+9AB0]"));
    desk.exits(0, "tournament '骰: 1,2' 0,3 --graph g.tex -q", &words);
    assert_eq!(desk.ok("tournament '骰: 1,2' 0,3 --graph g.svg").err, "");
}
