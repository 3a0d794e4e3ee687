use std::collections::HashSet;

use crate::harness::Sandbox;

#[test]
fn a_report_puts_the_verdicts_first_and_needs_no_other_file() {
    let dir = Sandbox::new();
    dir.write("mine.toml", "[[claim]]\nid = '=<script>_1'\nover = 'dice'\nholds = 'advantage<3'");
    dir.exits(1, "sweep -n 2..5 --min-face 0..1 --ilp 100 --claims mine.toml --out run", &[]);
    std::fs::remove_file(dir.path("run/dice.csv")).unwrap();
    dir.ok("report run");

    let page = dir.read("run/report/report.html");
    let solved = format!("<dd>{} (0 undecided", dir.json("run/manifest.json")["ilp"]["solved"]);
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
        dir.read("run/report/claims.tex")
            .contains("=\\textless{}script\\textgreater{}\\_1 & refuted")
    );

    let files = dir.digests("run/report");
    for name in [
        "map-from-0.svg",
        "map-from-1.tikz",
        "advantages.tikz",
        "collectives.tex",
        "unbeatable.tex",
    ] {
        assert!(files.contains_key(name), "{name}");
    }
    dir.ok("report run");
    assert_eq!(dir.digests("run/report"), files);
}

#[test]
fn every_kind_and_size_of_run_gets_a_report_of_bounded_size() {
    for (run, words) in [
        ("sweep -n 6 -s 21", "agrees in 1"),
        ("sweep -n 2 -s 0", "agrees in 1"),
        ("sweep -n 3..5 --max-face n", "does not cover"),
        ("sweep -n 2..200 -s 0..1 --min-face 0 --ilp 0", "4 of 398 collectives"),
        ("sweep -n 2 -s 0 --min-face -40..0 --ilp 0", "lower bound −40 to 0"),
        ("sweep -n 2 -s 10^17..10^17+3 --min-face 5*10^16", "100,000,000,000,000,003"),
        ("classify -n 3..30", "found by search"),
        ("classify -n 7 --rows none", "found by search"),
        ("prove", "proved for every number of faces"),
    ] {
        let dir = Sandbox::new();
        dir.ok(&format!("{run} --out run"));
        dir.ok("report run --out paper");
        let page = dir.read("paper/report.html");
        assert!(page.contains(words) && page.len() < 1_000_000, "{run}");
    }
}

#[test]
fn a_report_trusts_no_damaged_table_and_overwrites_no_other_file() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 3 --out run");
    dir.write("thesis/paper.tex", "mine");
    dir.exits(2, "report run --out thesis", &["paper.tex"]);
    assert_eq!(dir.digests("thesis").len(), 1);
    dir.ok("sweep -n 3 --shard 0/2 --out shard");
    dir.exits(2, "report shard", &["merge"]);
    dir.write("run/advantages.csv", "");
    dir.exits(4, "report run", &["advantages.csv"]);
}

#[test]
fn a_report_keeps_what_the_user_wrote_and_drops_its_own_stale_files() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 3..4 --min-face 0..1 --ilp 0 --out two");
    dir.ok("sweep -n 3..4 --ilp 0 --out one");
    assert_eq!(dir.ok("report two --out paper").err, "");
    let fresh = dir.read("paper/paper.tex");
    for (edit, kept) in [("first", "paper.kept-1.tex"), ("second", "paper.kept-2.tex")] {
        dir.write("paper/paper.tex", edit);
        let ran = dir.exits(0, "report two --out paper --quiet", &["warning: ", kept]);
        assert_eq!(ran.err.lines().count(), 1);
        assert_eq!(dir.read(&format!("paper/{kept}")), edit);
        assert_eq!(dir.read("paper/paper.tex"), fresh);
    }

    for name in ["map.svg", "map-from-1.tikz", "notes.tex"] {
        dir.write(&format!("paper/{name}"), "mine");
    }
    dir.exits(0, "report one --out paper", &["map-from-1.tikz is not part of this report"]);
    for name in ["map.kept-1.svg", "map-from-1.tikz", "notes.tex"] {
        assert_eq!(dir.read(&format!("paper/{name}")), "mine");
    }
    assert!(!dir.path("paper/map-from-0.tikz").exists());
    assert!(!dir.path("paper/collectives.kept-1.tex").exists());
}

#[test]
fn a_report_without_a_record_of_its_files_loses_none_that_differ() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 3 --ilp 0 --out run");
    dir.ok("report run --out paper");
    std::fs::remove_file(dir.path("paper/.report.sha256")).unwrap();
    dir.write("paper/claims.tex", "older");
    assert_eq!(dir.ok("report run --out paper").err.lines().count(), 1);
    assert_eq!(dir.read("paper/claims.kept-1.tex"), "older");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_the_last_report_whole_and_does_not_stop_the_next() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 3 --ilp 0 --out three");
    dir.ok("sweep -n 4 --ilp 0 --out four");
    // Version 0.1 left this behind on a full disk.
    dir.write("paper/report.html", "");
    assert_eq!(dir.ok("report three --out paper").err, "");
    let before = dir.digests("paper");
    std::os::unix::fs::symlink("/dev/full", dir.path("paper/.claims.tex.partial")).unwrap();
    dir.exits(2, "report four --out paper", &["claims.tex", "No space left"]);
    assert_eq!(dir.digests("paper"), before);
    assert!(!dir.ok("report four --out paper").err.contains("kept"));
    assert_ne!(dir.digests("paper"), before);
}

#[test]
fn characters_that_xml_forbids_are_spelled_out() {
    let dir = Sandbox::new();
    dir.write("dice.csv", "name,die\na\u{FFFE}\u{1},[1 2]\nb\u{FFFF}\u{1FFFE},[0 3]\n");
    dir.ok("tournament --file dice.csv --graph g.svg");
    dir.ok("tournament --file dice.csv --graph g.dot");
    let claim = r#"claim = [{ id = "a\uFFFE", over = "dice", holds = "true # \u0001\uFFFF" }]"#;
    dir.write("mine.toml", claim);
    dir.ok("sweep -n 2 --claims mine.toml --out run");
    dir.ok("report run");
    for file in ["g.svg", "g.dot", "run/report/report.html"] {
        let text = dir.read(file);
        assert!(text.contains("\\u{fffe}"), "{file}");
        assert!(!text.contains(['\u{1}', '\u{FFFE}', '\u{FFFF}', '\u{1FFFE}']), "{file}");
    }
}

#[test]
fn a_long_label_is_shortened_for_graphviz() {
    let dir = Sandbox::new();
    dir.write("dice.txt", format!("{}\n{}: 1,2\n", "10,".repeat(4999) + "11", "&".repeat(5000)));
    dir.ok("tournament --file dice.txt --graph g.dot");
    let graph = dir.read("g.dot");
    assert!(graph.len() < 2000 && graph.contains(" 1...\"") && graph.contains("&amp;...\""));
}

#[test]
fn a_table_is_whole_or_says_that_it_is_not() {
    let dir = Sandbox::new();
    dir.ok("sweep -n 2..11 -s 0..30 --rows unbeatable --ilp 0 --out whole");
    assert_eq!(dir.ok("report whole").err, "");
    let rows = dir.read("whole/report/collectives.tex");
    assert_eq!(
        rows.lines()
            .filter(|it| it.contains('.') && it.contains(" & ") && it.ends_with('\\'))
            .count(),
        310
    );

    dir.ok("sweep -n 2 -s 6000 --ilp 0 --out long");
    dir.exits(0, "report long", &["warning: unbeatable.tex has only the first 2,500 of the 3,001"]);
    for file in ["unbeatable.tex", "report.html"] {
        assert!(dir.read(&format!("long/report/{file}")).contains("only the first 2,500"));
    }
}

fn report_on(sweep: &str) -> Sandbox {
    let dir = Sandbox::new();
    dir.ok(&format!("sweep {sweep} --rows unbeatable --ilp 0 --out run"));
    dir.ok("report run --out paper");
    dir
}

#[test]
fn a_single_collective_has_no_map_and_a_bar_of_one_colour_for_every_advantage() {
    let dir = report_on("-n 13 -s natural");
    assert!(!dir.path("paper/map.svg").exists());
    let bars = dir.read("paper/advantages.svg").matches(r#"fill="rgb(66,136,190)""#).count();
    assert_eq!(bars, 2 * (dir.read("run/advantages.csv").lines().count() - 1));
}

#[test]
fn one_sum_for_each_n_is_plotted_with_every_point() {
    let dir = report_on("-n 2..12 -s natural --min-face 0..1");
    assert!(dir.read("paper/map-from-0.tikz").contains("{least advantage}"));
    // Each mean is a disc, as is its symbol in the legend.
    assert_eq!(dir.read("paper/map-from-0.svg").matches("<circle").count(), 12);
    let panels = dir.read("paper/advantages.svg");
    assert!(panels.contains("4 of 22 collectives") && panels.contains("[12,78]"));
}

#[test]
fn a_map_marks_just_the_collectives_that_have_a_die_of_a_family() {
    let dir = report_on("-n 4..5 -s 0..130");
    let dice = dir.ok("table run unbeatable --columns faces,sum,family --format csv").out;
    let places = dice.lines().filter(|row| row.ends_with("alternating")).collect::<HashSet<_>>();
    // The dots are the alternating dice, and one is in the legend.
    assert_eq!(dir.read("paper/map.tikz").matches(" circle ").count(), places.len() + 1);
    assert!(dir.read("paper/paper.tex").contains("left in \\texttt{collectives.tex}"));
}

#[test]
fn each_cell_of_a_map_is_one_collective_whatever_varies() {
    for sweep in ["-n 8 -s 0..64 --max-face 2..12", "-n 3..5 -s 0..20 --max-face 4..6"] {
        let dir = report_on(sweep);
        let map = dir.read("paper/map.svg");
        let rows = dir.ok("table run collectives --columns least_advantage --format csv").out;
        // The legend has one more block of each shade.
        let shaded_as_unbeatable = map.matches(r#"fill="rgb(255,232,170)""#).count() - 1;
        assert_eq!(shaded_as_unbeatable, rows.lines().filter(|&least| least == "0").count());
        let shades = rows.lines().skip(1).collect::<HashSet<_>>().len();
        assert_eq!(map.matches(r#"z" fill="rgb"#).count() - shades, rows.lines().count() - 1);
    }
}
