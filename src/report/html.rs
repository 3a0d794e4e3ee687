//! The report as one page that needs no other file.

use itertools::Itertools;

use super::contents::{ClaimRow, Contents, Excerpt};
use crate::base::grouped;
use crate::output::Cell;

pub(super) const GENERATOR: &str = r#"<meta name="generator" content="counterdice">"#;

const STYLE: &str = "
body { font: 16px/1.45 system-ui, sans-serif; color: #191919; background: #fff; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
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
svg { max-width: 100%; height: auto }
";

pub(super) fn page(contents: &Contents) -> String {
    let title = escape(&contents.title);
    let facts = contents
        .facts
        .iter()
        .map(|(label, text)| format!("<dt>{label}</dt><dd>{}</dd>", escape(text)));
    let figures = contents
        .figures
        .iter()
        .map(|figure| format!("<h2>{}</h2>\n{}", escape(&figure.caption), figure.svg));
    let sections = [
        format!("<h1>{title}</h1>"),
        verdicts(&contents.claims),
        format!("<h2>The run</h2>\n<dl>{}</dl>", facts.format("\n")),
    ];
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n{GENERATOR}\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n<style>{STYLE}</style>\n\
         </head>\n<body>\n{}\n</body>\n</html>\n",
        sections
            .into_iter()
            .chain(figures)
            .chain(contents.tables[1..].iter().map(table))
            .format("\n")
    )
}

fn verdicts(claims: &[ClaimRow]) -> String {
    let Some(first) = claims.first() else {
        return "<h2>Verdicts</h2>\n<p>No claim speaks of these collectives.</p>".into();
    };
    let line = |row: &ClaimRow| {
        let (class, note) = match (row.is_surprising(), row.verdict.as_str(), row.expected.as_str())
        {
            (true, ..) => ("surprising", ", not as expected"),
            (_, "refuted", _) => ("refuted", ", as expected"),
            (_, _, "refuted") => ("", " on this range only"),
            _ => ("", ""),
        };
        let [claim, verdict, statement, counterexample] =
            [&row.claim, &row.verdict, &row.statement, &row.counterexample].map(|it| escape(it));
        let counterexample = if counterexample.is_empty() {
            counterexample
        } else {
            format!("<br><b>Counterexample:</b> {counterexample}")
        };
        let cases = grouped(row.cases);
        format!(
            "<tr class=\"{class}\"><td>{claim}<td>{verdict}{note}<td class=\"number\">{cases}<td>{statement}{counterexample}"
        )
    };
    let surprises = claims.iter().filter(|row| row.is_surprising()).count();
    let headline = if surprises == 0 {
        "Every verdict is as expected".into()
    } else {
        format!("<b>Not as expected: {surprises}</b>")
    };
    format!(
        "<h2>Verdicts</h2>\n<p>{headline}. Range: {}.</p>\n<table>\n\
         <thead><tr><th>claim<th>verdict<th class=\"number\">cases<th>statement</thead>\n{}\n</table>",
        escape(&first.range),
        claims.iter().map(line).format("\n")
    )
}

fn table(Excerpt { caption, columns, rows, .. }: &Excerpt) -> String {
    let class = |cell: &Cell| if cell.is_number() { " class=\"number\"" } else { "" };
    let head = columns
        .iter()
        .zip(rows.first().into_iter().flatten())
        .map(|(name, cell)| format!("<th{}>{name}", class(cell)))
        .join("");
    let line = |row: &Vec<Cell>| {
        format!(
            "<tr>{}",
            row.iter()
                .map(|cell| format!("<td{}>{}", class(cell), escape(&cell.to_string())))
                .format("")
        )
    };
    format!(
        "<h2>{}</h2>\n<div class=\"rows\"><table>\n<thead><tr>{head}</thead>\n{}\n</table></div>",
        escape(caption),
        rows.iter().map(line).format("\n")
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
