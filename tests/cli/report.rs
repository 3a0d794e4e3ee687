use crate::harness::Desk;

#[test]
fn a_report_puts_the_verdicts_first_and_needs_no_other_file() {
    let desk = Desk::new();
    desk.write("mine.toml", "[[claim]]\nid = '=<script>_1'\nover = 'dice'\nholds = 'advantage<3'");
    desk.exits(1, "sweep -n 2..5 --min-face 0..1 --ilp 100 --claims mine.toml --out run", &[]);
    std::fs::remove_file(desk.path("run/dice.csv")).unwrap();
    desk.ok("report run");

    let page = desk.read("run/report/report.html");
    let solved = format!("<dd>{} (0 undecided", desk.json("run/manifest.json")["ilp"]["solved"]);
    let in_order = [
        "<td>=&lt;script&gt;_1<",
        "[0 0 3] in [3,3]",
        "classification-complete",
        &solved,
        "<svg",
        "sporadic",
        "<table",
    ];
    in_order.iter().fold(0, |from, words| {
        from + page[from..].find(words).unwrap_or_else(|| panic!("{words}"))
    });
    assert!(!page.contains("<script") && !page.contains("src=") && !page.contains("href="));
    assert!(
        desk.read("run/report/claims.tex")
            .contains("=\\textless{}script\\textgreater{}\\_1 & refuted")
    );

    let files = desk.digests("run/report");
    for name in [
        "map-from-0.svg",
        "map-from-1.tikz",
        "advantages.tikz",
        "collectives.tex",
        "unbeatable.tex",
    ] {
        assert!(files.contains_key(name), "{name}");
    }
    desk.ok("report run");
    assert_eq!(desk.digests("run/report"), files);
}

#[test]
fn every_kind_and_size_of_run_gets_a_report_of_bounded_size() {
    for (run, words) in [
        ("sweep -n 6 -s 21", "agrees in 1"),
        ("sweep -n 2 -s 0", "agrees in 1"),
        ("sweep -n 3..5 --max-face n", "does not cover"),
        ("sweep -n 2..200 -s 0..1 --min-face 0 --ilp 0", "a cell stands for"),
        ("sweep -n 2 -s 0 --min-face -40..0 --ilp 0", "every min_face"),
        ("sweep -n 2 -s 10^17..10^17+3 --min-face 5*10^16", "100000000000000001"),
        ("classify -n 3..30", "found by search"),
        ("classify -n 7 --rows none", "found by search"),
        ("prove", "proved for every number of faces"),
    ] {
        let desk = Desk::new();
        desk.ok(&format!("{run} --out run"));
        desk.ok("report run --out paper");
        let page = desk.read("paper/report.html");
        assert!(page.contains(words) && page.len() < 1_000_000, "{run}");
    }
}

#[test]
fn a_report_trusts_no_damaged_table_and_overwrites_no_other_file() {
    let desk = Desk::new();
    desk.ok("sweep -n 3 --out run");
    desk.write("thesis/paper.tex", "mine");
    desk.exits(2, "report run --out thesis", &["paper.tex"]);
    assert_eq!(desk.digests("thesis").len(), 1);
    desk.ok("sweep -n 3 --shard 0/2 --out shard");
    desk.exits(2, "report shard", &["merge"]);
    desk.write("run/advantages.csv", "");
    desk.exits(4, "report run", &["advantages.csv"]);
}
