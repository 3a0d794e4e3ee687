//! The manual's `console` blocks, and the examples in `--help`, run as written.

use std::fs;

use itertools::Itertools;

use crate::harness::{Sandbox, project};

/// A line `...` stands for any lines.
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

/// Each command shows its standard output, and then `(exit N)` unless that is 0. It may end with
/// `> FILE`.
#[test]
fn the_manual_shows_real_output() {
    let pages = fs::read_dir(project("docs"))
        .unwrap()
        .map(|page| page.unwrap().path())
        .chain([project("README.md")]);
    let mut commands = 0;
    for page in pages {
        let (dir, text) =
            (Sandbox::new(), fs::read_to_string(&page).unwrap().replace("\r\n", "\n"));
        dir.copy(project("examples"), "examples");
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ counterdice ").skip(1)) {
            let lines = example.trim_end().lines().collect_vec();
            let ran = match lines[0].rsplit_once(" > ") {
                Some((command, file)) if !file.contains(' ') => {
                    dir.write(file, dir.ok(command).out);
                    continue;
                }
                _ => dir.run(lines[0]),
            };
            let status =
                ran.status.filter(|&status| status != 0).map(|status| format!("(exit {status})"));
            let printed = ran.out.lines().chain(status.as_deref()).collect_vec();
            let shows_status = status.as_deref().is_none_or(|status| lines.last() == Some(&status));
            assert!(
                matches(&lines[1..], &printed) && shows_status,
                "{}: {}\n{}{}",
                page.display(),
                lines[0],
                ran.out,
                ran.err
            );
            commands += 1;
        }
    }
    assert!(commands > 20);
}

#[test]
fn the_manual_quotes_the_examples_as_they_are() {
    let read = |path: &str| fs::read_to_string(project(path)).unwrap().replace("\r\n", "\n");
    for (page, language, example) in [
        ("docs/to-a-paper.md", "toml", "examples/conjectures.toml"),
        ("docs/your-claims.md", "toml", "examples/claims.toml"),
    ] {
        let page = read(page);
        let (_, rest) = page.split_once(&format!("```{language}\n")).unwrap();
        assert!(read(example).contains(rest.split_once("```").unwrap().0), "{example}");
    }
}

#[test]
fn every_command_has_an_example_in_the_help_that_works() {
    let dir = Sandbox::new();
    for setup in [
        "sweep -n 6 -s 21 --out runs/six",
        "sweep -n 6 -s 21 --rows unbeatable --out runs/six-again",
        "sweep -n 4 --shard 0/2 --out shards/0",
        "sweep -n 4 --shard 1/2 --out shards/1",
    ] {
        dir.ok(setup);
    }
    let help = dir.ok("--help").out;
    let examples =
        help.lines().filter_map(|line| line.trim().strip_prefix("counterdice ")).collect_vec();
    assert_eq!(examples.iter().map(|example| example.split(' ').next()).unique().count(), 22);
    examples.iter().for_each(|example| assert_ne!(dir.ok(example).out, ""));
}
