//! Figures and pages, from a run's tables alone.

mod charts;
mod contents;
mod figure;
mod graph;
mod html;
mod map;
mod tikz;

use std::fs;
use std::path::{Path, PathBuf};

use self::contents::Contents;
pub(crate) use self::graph::{Graph, GraphFormat};
use crate::base::{At, Error, Progress, Result};
use crate::output::{Format, Table, escape_latex};

const PAGE: &str = "report.html";

/// Writes the report on the run in `folder`, and returns its files.
pub(crate) fn write(folder: &Path, out: &Path, progress: &dyn Progress) -> Result<Vec<PathBuf>> {
    let contents = Contents::read(folder, progress)?;
    let files = render(&contents)?;
    let paths: Vec<PathBuf> = files.iter().map(|(name, _)| out.join(name)).collect();
    let is_a_report =
        fs::read_to_string(out.join(PAGE)).is_ok_and(|page| page.contains(html::GENERATOR));
    if !is_a_report && let Some(taken) = paths.iter().find(|path| path.exists()) {
        return Err(Error::Input(format!(
            "{} is not from a report; choose another folder with --out",
            taken.display()
        )));
    }
    fs::create_dir_all(out).at(out)?;
    for (path, (_, bytes)) in paths.iter().zip(files) {
        fs::write(path, bytes).at(path)?;
    }
    Ok(paths)
}

/// The name and the bytes of each file of the report.
fn render(contents: &Contents) -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = vec![
        (PAGE.to_owned(), html::page(contents).into_bytes()),
        ("paper.tex".into(), sample_paper(contents).into()),
    ];
    for figure in &contents.figures {
        files.push((format!("{}.svg", figure.name), figure.svg.clone().into()));
        files.push((format!("{}.tikz", figure.name), figure.tikz.clone().into()));
    }
    for table in &contents.tables {
        let mut latex = Vec::new();
        Table::new(&mut latex, Format::Latex, &table.columns).of(table.rows.iter().cloned())?;
        files.push((format!("{}.tex", table.name), latex));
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
