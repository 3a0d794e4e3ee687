//! Figures and pages, from a run's tables alone.

mod choice;
mod contents;
mod distributions;
mod excerpt;
mod figure;
mod folder;
mod graph;
mod growth;
mod html;
mod legend;
mod map;
mod markup;
mod paper;
mod scope;
mod summary;
mod tikz;
mod trend;

use std::path::{Path, PathBuf};

use self::contents::Contents;
pub(crate) use self::graph::{Graph, GraphFormat};
use crate::base::{Progress, Result};
use crate::output::latex;

const PAGE: &str = "report.html";

/// The report on a run goes to this folder within it, unless the user names another.
const USUAL_FOLDER: &str = "report";

struct File {
    name: String,
    text: String,
}

/// Writes the report on the `run`, and returns its files.
pub(crate) fn write(
    run: &Path,
    out: Option<&Path>,
    progress: &dyn Progress,
) -> Result<Vec<PathBuf>> {
    let contents = Contents::read(run, progress)?;
    let files = render(&contents, progress);
    let usual = run.join(USUAL_FOLDER);
    let out = out.unwrap_or(&usual);
    if out != usual {
        folder::require_free_or_a_report(out, &files)?;
    }
    folder::replace(out, &files, progress)?;
    Ok(files.iter().map(|file| out.join(&file.name)).collect())
}

/// Whether the report on some run could have a figure or a table of this name.
fn is_name_of_a_part(name: &str) -> bool {
    let is_variant = |word: &str| {
        ["from", "to", "minus", "plus"].contains(&word)
            || word.chars().all(|c| c.is_ascii_digit() || c == 'n')
    };
    match name.split_once('.') {
        Some((stem, "tex")) => ["claims", "collectives", "unbeatable", "faces"].contains(&stem),
        Some((stem, "svg" | "tikz")) => {
            let mut words = stem.split('-');
            matches!(words.next(), Some("map" | "advantages" | "growth")) && words.all(is_variant)
        }
        _ => false,
    }
}

fn render(contents: &Contents, progress: &dyn Progress) -> Vec<File> {
    let mut files = vec![
        File { name: PAGE.into(), text: html::page(contents) },
        File { name: "paper.tex".into(), text: paper::document(contents) },
    ];
    for figure in &contents.figures {
        files.push(File { name: format!("{}.svg", figure.name), text: figure.svg.clone() });
        files.push(File { name: format!("{}.tikz", figure.name), text: figure.tikz.clone() });
    }
    for table in &contents.tables {
        let name = format!("{}.tex", table.name);
        let fragment = latex::table(&table.columns, &table.rows, false, &table.notes);
        for warning in fragment.warnings {
            progress.warn(&format!("{name}: {warning}"));
        }
        if let Some(rows) = &table.shortfall {
            progress
                .warn(&format!("{name} has only {rows}; `table --format latex` prints them all"));
        }
        files.push(File { name, text: fragment.text });
    }
    files
}
