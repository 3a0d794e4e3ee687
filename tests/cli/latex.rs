//! What `--format latex` writes. `tests/outside/latex.sh` compiles it.

use itertools::Itertools;

use crate::harness::Sandbox;

fn latex(question: &str) -> String {
    Sandbox::new().ok(&format!("{question} --format latex")).out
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
fn dice_have_one_notation_in_cells_sentences_and_graphs() {
    let dir = Sandbox::new();
    let claims = dir.ok("sweep -n 2 --ilp 0 --format latex --columns counterexample").out;
    assert!(claims.contains("$(0,3)$ in $[2,3]$ is unbeatable"), "{claims}");
    dir.ok("tournament 'A: -1,4' 0,3 --graph g.tex");
    assert!(dir.read("g.tex").contains("{A $(-1,4)$}"));
}

#[test]
fn a_long_die_wraps_in_its_column_and_loses_no_face() {
    let faces = (1..=200).join(",");
    let table = latex(&format!("compare {faces} 1,2 --columns first"));
    assert!(table.contains("p{0.") && table.contains("\\allowbreak{}"));
    assert!(table.replace("\\allowbreak{}", "").contains(&format!("$({faces})$")));
}

#[test]
fn a_name_is_escaped_or_passed_on_with_a_comment_on_what_sets_it() {
    let table = latex("counter 'α_%\\x: 1,2'");
    assert!(table.contains("α\\_\\%\\textbackslash{}x"), "{table}");
    assert!(table.starts_with("% Some characters here need lualatex"));
    assert!(!latex("counter 'Erdős: 1,2'").contains("lualatex"));
}
