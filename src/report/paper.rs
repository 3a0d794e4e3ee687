//! A document that shows how to include each part of a report.

use super::contents::Contents;
use crate::output::latex::{escape, escape_breakable};

/// A table of more rows than this, which is two pages, is only named.
const MAX_ROWS: usize = 90;

pub(super) fn document(contents: &Contents) -> String {
    let question = escape_breakable(&contents.title);
    let mut parts = String::new();
    for figure in &contents.figures {
        parts += &format!(
            "\\begin{{figure}}[!htbp]\n\\centering\n\\input{{{}.tikz}}\n\\caption{{{}}}\n\\end{{figure}}\n\n",
            figure.name,
            with_mathematics(&figure.caption)
        );
    }
    if !contents.figures.is_empty() {
        parts += "\\clearpage\n\n";
    }
    // A long table cannot float.
    for table in &contents.tables {
        parts += &format!("\\section*{{{}}}\n", escape(table.caption));
        let input = format!("\\begin{{center}}\\input{{{}.tex}}\\end{{center}}", table.name);
        parts += &if table.rows.len() <= MAX_ROWS {
            format!("{input}\n\n")
        } else {
            format!(
                "This table is long, so it is left in \\texttt{{{}.tex}}.\n% {input}\n\n",
                table.name
            )
        };
    }
    format!(
        "\\documentclass{{amsart}}\n\
         \\usepackage{{booktabs,longtable,tikz}}\n\
         \\setlength{{\\emergencystretch}}{{6em}}\n\
         \\raggedbottom\n\
         \\begin{{document}}\n\
         \\begin{{flushleft}}\n\\texttt{{{question}}}\n\\end{{flushleft}}\n\n\
         {parts}\\end{{document}}\n"
    )
}

/// Sets the number of faces in a caption as the variable that it is.
fn with_mathematics(caption: &str) -> String {
    let is_letter = |text: Option<char>| text.is_some_and(char::is_alphabetic);
    let mut marked = String::new();
    for (at, c) in caption.char_indices() {
        let is_variable = c == 'n'
            && !is_letter(caption[..at].chars().last())
            && !is_letter(caption[at + 1..].chars().next());
        marked.push(if is_variable { '𝑛' } else { c });
    }
    escape(&marked)
}
