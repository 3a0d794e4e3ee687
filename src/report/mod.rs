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

use itertools::Itertools;

use self::contents::Contents;
pub(crate) use self::graph::{Graph, GraphFormat};
use crate::base::{At, Error, Progress, Result};
use crate::output::{Format, Table, escape_latex};

const PAGE: &str = "report.html";

/// Writes the report on the run in `folder`, and returns its files.
pub(crate) fn write(folder: &Path, out: &Path, progress: &dyn Progress) -> Result<Vec<PathBuf>> {
    let contents = Contents::read(folder, progress)?;
    let mut files = vec![
        (PAGE.to_owned(), html::page(&contents).into_bytes()),
        ("paper.tex".into(), sample_paper(&contents).into()),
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

    let paths = files.iter().map(|(name, _)| out.join(name)).collect_vec();
    let is_a_report =
        fs::read_to_string(out.join(PAGE)).is_ok_and(|page| page.contains(html::GENERATOR));
    if let Some(taken) = paths.iter().find(|path| !is_a_report && path.exists()) {
        return Err(Error::Input(format!(
            "{} is not from a report; choose another folder with --out",
            taken.display()
        )));
    }
    fs::create_dir_all(out).at(out)?;
    paths.iter().zip(files).try_for_each(|(path, (_, bytes))| fs::write(path, bytes).at(path))?;
    Ok(paths)
}

/// A document that shows how to include each part.
fn sample_paper(contents: &Contents) -> String {
    let part = |caption: &str, file: String| {
        format!("\\subsection*{{{}}}\n\\noindent\\input{{{file}}}\n\n", escape_latex(caption))
    };
    let tables =
        contents.tables.iter().map(|table| part(&table.caption, format!("{}.tex", table.name)));
    let figures = contents
        .figures
        .iter()
        .map(|figure| part(&figure.caption, format!("{}.tikz", figure.name)));
    format!(
        "\\documentclass{{article}}\n\\usepackage[margin=2cm]{{geometry}}\n\\usepackage{{booktabs,longtable,tikz}}\n\
         \\begin{{document}}\n\\raggedright\n\\texttt{{{}}}\n\n{}\\end{{document}}\n",
        escape_latex(&contents.title),
        figures.chain(tables).format("")
    )
}
