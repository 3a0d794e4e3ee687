//! Tables as booktabs fragments for `\input`.

use itertools::Itertools;
use num_rational::Rational64;

use super::Cell;
use super::column::Column;
use crate::base::printable;

/// With more lines a table may not fit on a page, and becomes a `longtable`.
const LINES_PER_PAGE: usize = 40;

/// A column of text wider than this is set as a paragraph.
const MAX_UNWRAPPED_WIDTH: usize = 32;

/// The columns that are set as paragraphs share this much of the line's width.
const PARAGRAPHS_PERCENT: usize = 45;

/// Each such column is expected to add this many lines to a row.
const LINES_PER_PARAGRAPH: usize = 2;

/// The text that opens a table of `rows` rows, and the text that closes it.
pub(super) fn head_and_foot(columns: &[Column], rows: usize) -> (String, &'static str) {
    let paragraphs = columns.iter().filter(|column| is_paragraph(column)).count();
    let alignments = columns.iter().map(|column| alignment(column, paragraphs)).join("");
    let names = columns.iter().map(|column| escape(&column.name)).join(" & ");
    let head = format!("{{{alignments}}}\n\\toprule\n{names} \\\\\n\\midrule\n");
    if rows * (1 + LINES_PER_PARAGRAPH * paragraphs) > LINES_PER_PAGE {
        (format!("\\begin{{longtable}}{head}\\endhead\n"), "\\bottomrule\n\\end{longtable}\n")
    } else {
        (format!("\\begin{{tabular}}{head}"), "\\bottomrule\n\\end{tabular}\n")
    }
}

fn is_paragraph(column: &Column) -> bool {
    column.has_text && column.width > MAX_UNWRAPPED_WIDTH
}

fn alignment(column: &Column, paragraphs: usize) -> String {
    if is_paragraph(column) {
        format!("p{{0.{:02}\\linewidth}}", PARAGRAPHS_PERCENT / paragraphs)
    } else if column.has_numbers {
        "r".into()
    } else {
        "l".into()
    }
}

pub(super) fn row(cells: &[Cell]) -> String {
    format!("{} \\\\\n", cells.iter().map(cell).join(" & "))
}

fn cell(cell: &Cell) -> String {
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

/// Returns LaTeX that prints `text`, with no package and in any font encoding.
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
