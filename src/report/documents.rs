//! A report's files: a web page that needs no other file, and the parts of a paper.

use itertools::Itertools;

use super::contents::{Contents, Excerpt};
use super::drawing::xml;
use super::figures::Figure;
use crate::base::grouped;
use crate::cells::Cell;
use crate::output::latex::{Tabular, escape};
use crate::store::ClaimRow;

pub const PAGE: &str = "report.html";
/// The tag that marks a folder as a report, which a later report may replace.
pub const GENERATOR: &str = r#"<meta name="generator" content="counterdice">"#;
/// In `paper.tex`, a table of more rows than this, which is two pages, is only named.
const MAX_ROWS: usize = 90;

const PREAMBLE: &str = "\\documentclass{amsart}\n\\usepackage{booktabs,longtable,tikz}\n\\raggedbottom\n\\begin{document}\n";

/// The name and the text of a file.
pub type Document = (String, String);

pub fn render(contents: &Contents) -> Vec<Document> {
    let mut files = vec![(PAGE.into(), page(contents)), ("paper.tex".into(), paper(contents))];
    for figure in &contents.figures {
        files.push((format!("{}.svg", figure.name), figure.drawing.svg(&figure.caption)));
        files.push((format!("{}.tikz", figure.name), figure.drawing.tikz(&figure.caption)));
    }
    for Excerpt { name, columns, rows, note, .. } in &contents.tables {
        let notes = note.iter().map(|note| format!("These are {note}.")).collect_vec();
        let table = Tabular::new(columns, rows, false, &notes);
        let rows = rows.iter().map(|row| table.row(row)).join("");
        files.push((format!("{name}.tex"), format!("{}{rows}{}", table.head, table.foot)));
    }
    files
}

/// A document that shows how to include each part.
fn paper(Contents { title, figures, tables, .. }: &Contents) -> String {
    let (mut text, title) = (PREAMBLE.to_owned(), escape(title));
    text += &format!("\\begin{{flushleft}}\\texttt{{{title}}}\\end{{flushleft}}\n\n");
    for Figure { name, caption, .. } in figures {
        text += &format!("\\begin{{figure}}[!htbp]\n\\centering\n\\input{{{name}.tikz}}\n");
        text += &format!("\\caption{{{}}}\n\\end{{figure}}\n\\clearpage\n\n", escape(caption));
    }
    // A long table cannot float.
    for Excerpt { name, caption, rows, .. } in tables {
        text += &format!("\\section*{{{caption}}}\n");
        if rows.len() > MAX_ROWS {
            text += &format!("This table is long, so it is left in \\texttt{{{name}.tex}}.\n% ");
        }
        text += &format!("\\begin{{center}}\\input{{{name}.tex}}\\end{{center}}\n\n");
    }
    text + "\\end{document}\n"
}

fn page(Contents { title, facts, claims, figures, tables }: &Contents) -> String {
    let mut body = verdicts(claims) + "\n<h2>The run</h2>\n<dl>\n";
    body.extend(facts.iter().map(|(it, text)| format!("<dt>{it}</dt><dd>{}</dd>\n", xml(text))));
    body += "</dl>\n";
    for figure in figures {
        let (svg, caption) = (figure.drawing.svg(&figure.caption), xml(&figure.caption));
        body += &format!("<figure>\n{svg}<figcaption>{caption}</figcaption>\n</figure>\n");
    }
    // The first table holds the claims, which the verdicts already show.
    body.extend(tables[1..].iter().map(table));
    format!(include_str!("page.html"), generator = GENERATOR, title = xml(title), body = body)
}

fn verdicts(claims: &[ClaimRow]) -> String {
    let Some(first) = claims.first() else {
        return "<h2>Verdicts</h2>\n<p>No claim speaks of these collectives.</p>".into();
    };
    let headline = match claims.iter().filter(|row| row.is_surprising()).count() {
        0 => "Every verdict is as expected".into(),
        surprises => format!("<b>Not as expected: {surprises}</b>"),
    };
    let row = |row: &ClaimRow| {
        let (class, note) = match (&*row.verdict, &*row.expected) {
            _ if row.is_surprising() => ("surprising", ", not as expected"),
            ("refuted", _) => ("refuted", ", as expected"),
            (_, "refuted") => ("", " on this range only"),
            _ => ("", ""),
        };
        let [claim, verdict, statement, example] =
            [&row.claim, &row.verdict, &row.statement, &row.counterexample].map(|it| xml(it));
        let label = if example.is_empty() { "" } else { "<br><b>Counterexample:</b> " };
        let cases = grouped(row.cases);
        format!(
            "<tr class=\"{class}\"><td>{claim}<td>{verdict}{note}<td class=\"number\">{cases}<td>{statement}{label}{example}"
        )
    };
    let head = "<thead><tr><th>claim<th>verdict<th class=\"number\">cases<th>statement</thead>";
    let (range, rows) = (xml(&first.range), claims.iter().map(row).join("\n"));
    let table = format!("<table>\n{head}\n{rows}\n</table>");
    format!("<h2>Verdicts</h2>\n<p>{headline}. Range: {range}.</p>\n{table}")
}

/// Empty columns are left out.
fn table(Excerpt { caption, columns, rows, note, .. }: &Excerpt) -> String {
    let shown = (0..columns.len()).filter(|&at| rows.iter().any(|row| row[at] != Cell::Empty));
    let class = |at: usize| if rows[0][at].is_number() { " class=\"number\"" } else { "" };
    let shown = shown.map(|at| (at, class(at))).collect_vec();
    let cells = |tag: &str, text: &dyn Fn(usize) -> String| {
        shown.iter().map(|&(at, class)| format!("<{tag}{class}>{}", text(at))).join("")
    };
    let head = cells("th", &|at| columns[at].replace('_', " "));
    let row = |row: &Vec<Cell>| cells("td", &|at| xml(&row[at].to_string()));
    let note = note.iter().map(|note| format!("<p>These are {note}.</p>\n")).join("");
    let rows = rows.iter().map(row).join("\n<tr>");
    let table = format!("<table>\n<thead><tr>{head}</thead>\n<tr>{rows}\n</table>");
    format!("<h2>{caption}</h2>\n{note}<div class=\"rows\">{table}</div>\n")
}
