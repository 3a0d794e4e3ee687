//! No files of `src/` import each other in a circle. An import counts for the file that defines the
//! item, however it is re-exported.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use itertools::Itertools;

use crate::harness::project;
use crate::imports::sources;

/// A module's or an item's path from the root of the crate.
type ItemPath = Vec<String>;

/// The paths that each module's code names, tests and comments aside.
struct Imports(BTreeMap<ItemPath, Vec<ItemPath>>);

impl Imports {
    fn of(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let read = |(name, source): (String, String)| {
            let parts = name.trim_end_matches(".rs").split(['/', '\\']);
            let module = parts.filter(|&part| part != "mod" && part != "lib").map(String::from);
            let module = module.collect_vec();
            (module.clone(), paths_in(&module, &source))
        };
        Self(files.into_iter().map(read).collect())
    }

    /// The module whose file defines the item.
    fn home(&self, path: &[String]) -> ItemPath {
        let depth = (0..=path.len()).rev().find(|&it| self.0.contains_key(&path[..it])).unwrap();
        let is_its_source =
            |other: &&ItemPath| other.last() == path.get(depth) && other[..] != path[..=depth];
        match self.0[&path[..depth]].iter().filter(|_| depth < path.len()).find(is_its_source) {
            Some(source) if self.is_item(source) => self.home(source),
            _ => path[..depth].to_vec(),
        }
    }

    /// Whether the path ends just below a module, and so names no method or variant.
    fn is_item(&self, path: &[String]) -> bool {
        self.0.contains_key(path) || self.0.contains_key(&path[..path.len() - 1])
    }

    /// The imports that are part of a circle.
    fn circles(&self) -> Vec<String> {
        let mut edges = BTreeSet::new();
        for (module, paths) in &self.0 {
            edges.extend(paths.iter().map(|path| (module.clone(), self.home(path))));
        }
        let leads_back = |(from, to): &&(ItemPath, ItemPath)| {
            let (mut seen, mut open) = (BTreeSet::from([to]), vec![to]);
            while let Some(module) = open.pop() {
                let next = edges.iter().filter(|edge| edge.0 == *module).map(|edge| &edge.1);
                open.extend(next.filter(|&next| seen.insert(next)));
            }
            from != to && seen.contains(from)
        };
        let name = |(from, to): &(ItemPath, ItemPath)| [from, to].map(|it| it.join("::"));
        edges.iter().filter(leads_back).map(|edge| name(edge).join(" -> ")).collect()
    }
}

fn paths_in(module: &[String], source: &str) -> Vec<ItemPath> {
    let lines = source.split("mod tests {").next().unwrap().lines();
    let code = lines.filter(|line| !line.trim_start().starts_with("//")).join(" ");
    let children = code.split("mod ").skip(1).filter_map(|rest| rest.split_once(';'));
    let children = children.map(|(name, _)| name).collect_vec();
    let spaced = [",", "{", "}", "::"]
        .iter()
        .fold(code.clone(), |text, sign| text.replace(sign, &format!(" {sign} ")));
    let is_kept = |c: char| c.is_alphanumeric() || "_,{}:".contains(c);
    let words = spaced.split(|c| !is_kept(c)).filter(|word| !word.is_empty()).collect_vec();

    let (mut paths, mut rest) = (Vec::new(), &words[..]);
    while let [first, second, ..] = rest {
        let is_own = ["crate", "super", "self"].contains(first) || children.contains(first);
        rest = if is_own && *second == "::" {
            tree(module.to_vec(), rest, &mut paths)
        } else {
            &rest[1..]
        };
    }
    paths
}

/// Reads a path or a tree of paths, such as `a::{b, c::d}`, and gives the words after it.
fn tree<'a>(mut path: ItemPath, words: &'a [&str], paths: &mut Vec<ItemPath>) -> &'a [&'a str] {
    let (&word, mut rest) = words.split_first().unwrap();
    match word {
        "{" => {
            while rest[0] != "}" {
                rest = match rest[0] {
                    "," => &rest[1..],
                    "as" => &rest[2..],
                    _ => tree(path.clone(), rest, paths),
                };
            }
            return &rest[1..];
        }
        "crate" => path.clear(),
        "super" => _ = path.pop(),
        "self" => {}
        _ => path.push(word.into()),
    }
    if rest.first() == Some(&"::") {
        return tree(path, &rest[1..], paths);
    }
    paths.push(path);
    rest
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let root = project("src");
    let read = |path: std::path::PathBuf| {
        let name = path.strip_prefix(&root).unwrap().display().to_string();
        (name, fs::read_to_string(&path).unwrap())
    };
    let circles = Imports::of(sources(&root).into_iter().map(read)).circles();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_planted_circle_is_noticed_behind_a_re_export() {
    let with = |last: &str| {
        let files = [
            ("lib.rs", "mod run;"),
            ("run/mod.rs", "mod plan; mod sweep; pub use self::{plan::Plan, sweep::Sweep};"),
            ("run/sweep.rs", "use super::Plan; pub struct Sweep;"),
            ("run/plan.rs", last),
        ];
        Imports::of(files.map(|(name, source)| (name.into(), source.into()))).circles()
    };
    assert!(with("pub struct Plan;").is_empty());
    let expected = ["run::plan -> run::sweep", "run::sweep -> run::plan"];
    assert_eq!(with("pub struct Plan(crate::run::Sweep);"), expected);
}
