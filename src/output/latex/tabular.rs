//! The text of one `tabular` or `longtable`. A row whose cells are broken takes several lines of
//! it, so even a die that is longer than a page can be set.

use itertools::Itertools;

use super::layout::{Demand, Layout};
use super::phrase::{Line, Phrase, Width};

/// With more lines a table may not fit on a page, and becomes a `longtable`.
const LINES_PER_PAGE: usize = 44;
/// The page is not broken within a row of up to this many lines.
const LINES_KEPT_TOGETHER: usize = 8;
/// Notes may widen a narrow table, so that they take about two lines.
pub(super) const NARROWEST_NOTE: Width = 1500;
const WIDEST_NOTE: Width = 2800;

pub(super) struct Tabular {
    layout: Layout,
    is_numeric: Vec<bool>,
}

impl Tabular {
    pub fn new<'a>(layout: Layout, demands: impl Iterator<Item = &'a Demand>) -> Self {
        Self { layout, is_numeric: demands.map(|demand| demand.is_numeric).collect() }
    }

    /// Returns the text up to the end of the `rows`, and the text that closes the table.
    pub fn open(
        &self,
        headings: &[Phrase],
        rows: &[Vec<Phrase>],
        notes: &[Phrase],
    ) -> (String, String) {
        let head = self.head(headings);
        let body: String = rows.iter().map(|row| self.row(row)).collect();
        let notes = self.notes(notes);
        let lines: usize = [&head, &body, &notes].iter().map(|text| text.lines().count()).sum();
        let is_long = lines > LINES_PER_PAGE;
        let name = if is_long { "longtable" } else { "tabular" };
        let sample = if is_long { self.widest_row(rows) } else { String::new() };
        let repeat = if is_long { "\\endhead\n" } else { "" };
        let columns: String =
            self.is_numeric.iter().map(|&is| if is { 'r' } else { 'l' }).collect();
        let (group, end_group) = match self.layout.size.commands {
            "" => (String::new(), ""),
            commands => (format!("{{{commands}%\n"), "}"),
        };
        (
            format!(
                "{group}\\begin{{{name}}}{{@{{}}{columns}@{{}}}}\n{sample}\\toprule\n{head}{repeat}{body}"
            ),
            format!("\\bottomrule\n{notes}\\end{{{name}}}{end_group}\n"),
        )
    }

    /// A row that is measured but not shown. Without it, a `longtable` has its headings out of
    /// place until it is compiled a second time.
    fn widest_row(&self, rows: &[Vec<Phrase>]) -> String {
        let widest = |(column, &width): (usize, &Width)| {
            let lines = rows.iter().flat_map(|row| row[column].indented_lines(width));
            lines.max_by_key(|line| line.width).unwrap_or_default().code
        };
        guarded(self.layout.widths.iter().enumerate().map(widest).join(" & ")) + " \\kill\n"
    }

    /// Headings of fewer lines stand at the bottom.
    fn head(&self, headings: &[Phrase]) -> String {
        if headings.iter().all(|heading| heading.width() == 0) {
            return String::new();
        }
        let widths = headings.iter().zip(&self.layout.widths);
        let mut cells = widths.map(|(heading, &width)| heading.lines(width)).collect_vec();
        let height = cells.iter().map(Vec::len).max().unwrap_or(0);
        for lines in &mut cells {
            lines.splice(..0, vec![Line::default(); height - lines.len()]);
        }
        side_by_side(&cells) + "\\midrule\n"
    }

    pub fn row(&self, cells: &[Phrase]) -> String {
        let widths = cells.iter().zip(&self.layout.widths);
        side_by_side(&widths.map(|(cell, &width)| cell.indented_lines(width)).collect_vec())
    }

    /// Whether the row stays within the line, whatever the other rows hold.
    pub fn holds(&self, cells: &[Phrase]) -> bool {
        let mut widths = cells.iter().zip(&self.layout.widths);
        self.layout.fits() && widths.all(|(cell, &width)| cell.least_width() <= width)
    }

    fn notes(&self, notes: &[Phrase]) -> String {
        let columns = self.is_numeric.len();
        let longest = notes.iter().map(Phrase::width).max().unwrap_or(0);
        let width = self.layout.width().max((longest / 2).clamp(NARROWEST_NOTE, WIDEST_NOTE));
        let mut text = String::new();
        for line in notes.iter().flat_map(|note| note.lines(width)) {
            text += &format!("\\multicolumn{{{columns}}}{{@{{}}l@{{}}}}{{{}}} \\\\\n", line.code);
        }
        if text.is_empty() { text } else { format!("\\addlinespace\n{text}") }
    }
}

/// Joins the first lines of all cells, then their second lines, and so on.
fn side_by_side(cells: &[Vec<Line>]) -> String {
    let height = cells.iter().map(Vec::len).max().unwrap_or(0);
    let mut text = String::new();
    for number in 0..height {
        let line =
            cells.iter().map(|lines| lines.get(number).map_or("", |line| &line.code)).join(" & ");

        let keep = if number + 1 < height && height <= LINES_KEPT_TOGETHER { "*" } else { "" };
        text += &format!("{} \\\\{keep}\n", guarded(line));
    }
    text
}

/// A bracket or a star would be read as part of the command before the line.
fn guarded(line: String) -> String {
    if line.trim_start().starts_with(['[', '*']) { format!("{{}}{line}") } else { line }
}
