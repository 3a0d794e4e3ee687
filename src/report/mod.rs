//! Figures and pages, from a run's tables alone.

mod blocks;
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
mod shades;
mod summary;
mod tikz;
mod trend;

use std::path::{Path, PathBuf};

use self::contents::Contents;
use self::folder::Document;
pub(crate) use self::graph::{Graph, GraphFormat};
use crate::base::{Progress, Result};
use crate::output::latex;

/// The report's folder within the run, unless the user names another.
const USUAL_FOLDER: &str = "report";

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

fn render(contents: &Contents, progress: &dyn Progress) -> Vec<Document> {
    let mut files = vec![
        Document { name: html::PAGE.into(), text: html::page(contents) },
        Document { name: "paper.tex".into(), text: paper::document(contents) },
    ];
    for figure in &contents.figures {
        files.push(Document { name: format!("{}.svg", figure.name), text: figure.svg.clone() });
        files.push(Document { name: format!("{}.tikz", figure.name), text: figure.tikz.clone() });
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
        files.push(Document { name, text: fragment.text });
    }
    files
}
