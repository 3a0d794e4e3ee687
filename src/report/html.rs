//! The report as one page that needs no other file.

use itertools::Itertools;

use super::contents::Contents;
use super::excerpt::Excerpt;
use super::markup::escape;
use crate::base::grouped;
use crate::output::Cell;
use crate::store::ClaimRow;

pub(super) const PAGE: &str = "report.html";

/// The tag that marks a folder as a report, which a later report may replace.
pub(super) const GENERATOR: &str = r#"<meta name="generator" content="counterdice">"#;

const STYLE: &str = "
body { font: 16px/1.45 system-ui, sans-serif; color: #191919; background: #fff; \
    max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
h1 { font: 600 1.1rem ui-monospace, monospace; overflow-wrap: anywhere }
h2 { font-size: 1.1rem; margin-top: 2.2rem }
table { border-collapse: collapse; border-block: 2px solid; font-size: .9rem }
thead { border-bottom: 1px solid }
th, td { padding: .25rem .6rem; text-align: left; vertical-align: top }
td:first-child { white-space: nowrap }
.number { text-align: right; font-variant-numeric: tabular-nums }
.refuted { background: #f3f0e4 }
.surprising { background: #fbdcd7; font-weight: 600 }
.rows { max-height: 32rem; overflow: auto }
dl { display: grid; grid-template-columns: max-content auto; gap: .2rem 1.5rem }
dt { color: #555 }
dd { margin: 0 }
figure { margin: 2.5rem auto; max-width: 720px }
figcaption { margin-top: .5rem }
svg { display: block; max-width: 100%; height: auto }
";

pub(super) fn page(contents: &Contents) -> String {
    let title = escape(&contents.title);
    let mut sections =
        vec![format!("<h1>{title}</h1>"), verdicts(&contents.claims), facts(&contents.facts)];
    for figure in &contents.figures {
        let (svg, caption) = (&figure.svg, escape(&figure.caption));
        sections.push(format!("<figure>\n{svg}<figcaption>{caption}</figcaption>\n</figure>"));
    }
    // The first table holds the claims, which the verdicts already show.
    for excerpt in &contents.tables[1..] {
        sections.push(table(excerpt));
    }
    let body = sections.join("\n");
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
{GENERATOR}
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>{STYLE}</style>
</head>
<body>
{body}
</body>
</html>
"#
    )
}

fn facts(facts: &[(&str, String)]) -> String {
    let items =
        facts.iter().map(|(label, text)| format!("<dt>{label}</dt><dd>{}</dd>", escape(text)));
    format!("<h2>The run</h2>\n<dl>{}</dl>", items.format("\n"))
}

fn verdicts(claims: &[ClaimRow]) -> String {
    let Some(first) = claims.first() else {
        return "<h2>Verdicts</h2>\n<p>No claim speaks of these collectives.</p>".into();
    };
    let surprises = claims.iter().filter(|row| row.is_surprising()).count();
    let headline = if surprises == 0 {
        "Every verdict is as expected".into()
    } else {
        format!("<b>Not as expected: {surprises}</b>")
    };
    let range = escape(&first.range);
    let rows = claims.iter().map(verdict_row).join("\n");
    format!(
        "<h2>Verdicts</h2>\n<p>{headline}. Range: {range}.</p>\n<table>\n\
         <thead><tr><th>claim<th>verdict<th class=\"number\">cases<th>statement</thead>\n\
         {rows}\n</table>"
    )
}

fn verdict_row(row: &ClaimRow) -> String {
    let (class, note) = if row.is_surprising() {
        ("surprising", ", not as expected")
    } else if row.verdict == "refuted" {
        ("refuted", ", as expected")
    } else if row.expected == "refuted" {
        ("", " on this range only")
    } else {
        ("", "")
    };
    let claim = escape(&row.claim);
    let verdict = escape(&row.verdict);
    let cases = grouped(row.cases);
    let mut statement = escape(&row.statement);
    if !row.counterexample.is_empty() {
        statement += &format!("<br><b>Counterexample:</b> {}", escape(&row.counterexample));
    }
    format!(
        "<tr class=\"{class}\"><td>{claim}<td>{verdict}{note}\
         <td class=\"number\">{cases}<td>{statement}"
    )
}

fn table(excerpt: &Excerpt) -> String {
    let caption = escape(excerpt.caption);
    let notes = excerpt.notes.iter().map(|note| format!("<p>{}</p>\n", escape(note))).join("");
    let mut head = String::new();
    if let Some(first_row) = excerpt.rows.first() {
        for (name, cell) in excerpt.columns.iter().zip(first_row) {
            head += &format!("<th{}>{name}", class_attribute(cell));
        }
    }
    let rows = excerpt.rows.iter().map(|row| table_row(row)).join("\n");
    format!(
        "<h2>{caption}</h2>\n{notes}<div class=\"rows\"><table>\n\
         <thead><tr>{head}</thead>\n{rows}\n</table></div>"
    )
}

fn table_row(cells: &[Cell]) -> String {
    let mut row = String::from("<tr>");
    for cell in cells {
        row += &format!("<td{}>{}", class_attribute(cell), escape(&cell.to_string()));
    }
    row
}

fn class_attribute(cell: &Cell) -> &'static str {
    if cell.is_number() { " class=\"number\"" } else { "" }
}
