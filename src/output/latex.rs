//! Tables as booktabs fragments for `\input`.

use itertools::Itertools;
use num_rational::Rational64;

use super::Cell;
use super::column::Column;
use crate::base::printable;

/// With more rows a table may not fit on a page, and becomes a `longtable`.
const PAGE: usize = 40;

/// A column of text wider than this is set as a paragraph.
const WIDE: usize = 32;

pub(super) fn head_and_foot(columns: &[Column], rows: usize) -> (String, &'static str) {
    let wraps = |column: &Column| column.prose && column.width > WIDE;
    let paragraphs = columns.iter().filter(|column| wraps(column)).count();
    let alignment = columns.iter().map(|column| match column {
        _ if wraps(column) => format!("p{{0.{:02}\\linewidth}}", 45 / paragraphs),
        Column { numeric: true, .. } => "r".into(),
        _ => "l".into(),
    });
    let names = columns.iter().map(|column| escape(&column.name)).join(" & ");
    let head = format!("{{{}}}\n\\toprule\n{names} \\\\\n\\midrule\n", alignment.format(""));
    if rows * (1 + 2 * paragraphs) > PAGE {
        (format!("\\begin{{longtable}}{head}\\endhead\n"), "\\bottomrule\n\\end{longtable}\n")
    } else {
        (format!("\\begin{{tabular}}{head}"), "\\bottomrule\n\\end{tabular}\n")
    }
}

pub(super) fn cell(cell: &Cell) -> String {
    let text = cell.to_string();
    match cell {
        Cell::Fraction(number) => format!("${}$", fraction(number)),
        Cell::Int(_) | Cell::Big(_) if text.starts_with('-') => format!("${text}$"),
        Cell::Word("+" | "-") => format!("${text}$"),
        Cell::Bool(truth) => if *truth { "yes" } else { "no" }.into(),
        Cell::Die(die) => format!("$({})$", die.faces().iter().join(",")),
        Cell::RealDie(faces) => format!("$({})$", faces.iter().map(fraction).join(",")),
        Cell::Sequence(sequence) => format!("$\\langle {}\\rangle$", sequence.counts().join(",")),
        _ => escape(&text),
    }
}

fn fraction(number: &Rational64) -> String {
    let sign = if *number.numer() < 0 { "-" } else { "" };
    match (number.numer().unsigned_abs(), number.denom()) {
        (whole, 1) => format!("{sign}{whole}"),
        (above, below) => format!("{sign}\\frac{{{above}}}{{{below}}}"),
    }
}

/// `text` as LaTeX that prints it, with no package and in any font encoding.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', c]),
            // At the start of a row, these would be read as part of the `\\` before them.
            '[' | '*' if escaped.trim().is_empty() => escaped.extend(['{', c, '}']),
            '-' if escaped.ends_with('-') => escaped.push_str("{}-"),
            '\\' => escaped.push_str("\\textbackslash{}"),
            '^' => escaped.push_str("\\textasciicircum{}"),
            '~' => escaped.push_str("\\textasciitilde{}"),
            '`' => escaped.push_str("\\textasciigrave{}"),
            '<' => escaped.push_str("\\textless{}"),
            '>' => escaped.push_str("\\textgreater{}"),
            '|' => escaped.push_str("\\textbar{}"),
            '"' => escaped.push_str("\\texttt{\\char34}"),
            _ => escaped.push(c),
        }
    }
    escaped
}
