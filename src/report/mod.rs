//! Figures and pages, from a run's tables alone.

mod charts;
mod contents;
mod figure;
mod folder;
mod graph;
mod html;
mod map;
mod markup;
mod tikz;

use std::path::{Path, PathBuf};

use self::contents::Contents;
pub(crate) use self::graph::{Graph, GraphFormat};
use crate::base::{Progress, Result};
use crate::output::{Format, Table, escape_latex};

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
    warn: &dyn Fn(String),
) -> Result<Vec<PathBuf>> {
    let contents = Contents::read(run, progress)?;
    let files = render(&contents)?;
    let usual = run.join(USUAL_FOLDER);
    let out = out.unwrap_or(&usual);
    if out != usual {
        folder::require_free_or_a_report(out, &files)?;
    }
    folder::replace(out, &files, warn)?;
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

fn render(contents: &Contents) -> Result<Vec<File>> {
    let mut files = vec![
        File { name: PAGE.into(), text: html::page(contents) },
        File { name: "paper.tex".into(), text: sample_paper(contents) },
    ];
    for figure in &contents.figures {
        files.push(File { name: format!("{}.svg", figure.name), text: figure.svg.clone() });
        files.push(File { name: format!("{}.tikz", figure.name), text: figure.tikz.clone() });
    }
    for table in &contents.tables {
        let mut latex = Vec::new();
        Table::new(&mut latex, Format::Latex, &table.columns).of(table.rows.iter().cloned())?;
        let text = String::from_utf8(latex).expect("a table is UTF-8");
        files.push(File { name: format!("{}.tex", table.name), text });
    }
    Ok(files)
}

/// A document that shows how to include each part.
fn sample_paper(contents: &Contents) -> String {
    let title = escape_latex(&contents.title);
    let mut sections = String::new();
    for figure in &contents.figures {
        sections += &sample_section(&figure.caption, &format!("{}.tikz", figure.name));
    }
    for table in &contents.tables {
        sections += &sample_section(&table.caption, &format!("{}.tex", table.name));
    }
    format!(
        "\\documentclass{{article}}\n\
         \\usepackage[margin=2cm]{{geometry}}\n\
         \\usepackage{{booktabs,longtable,tikz}}\n\
         \\begin{{document}}\n\
         \\raggedright\n\
         \\texttt{{{title}}}\n\n\
         {sections}\\end{{document}}\n"
    )
}

fn sample_section(caption: &str, file: &str) -> String {
    format!("\\subsection*{{{}}}\n\\noindent\\input{{{file}}}\n\n", escape_latex(caption))
}
