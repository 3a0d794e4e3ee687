//! The text of one `tabular` or `longtable`. A cell that is too wide becomes a paragraph, whose
//! width is a part of `\linewidth`.

use itertools::{Itertools, izip};

use super::layout::{self, INDENT, Size, Strip};
use super::phrase::{Phrase, Piece, Width, breakable, unbroken, width};

/// The lines of a page. A longer table becomes a `longtable`.
const LINES_PER_PAGE: usize = 44;
/// The lines of one paragraph. A page cannot end within it, so a longer cell goes on in a new row.
const LINES_PER_BOX: usize = 12;
/// The width to which its notes may stretch a narrow table.
const NARROWEST_NOTE: Width = 190;
/// The indent of a paragraph in `article`.
const PARINDENT: Width = 15;

pub(super) struct Tabular {
    size: Size,
    widths: Vec<Width>,
    is_numeric: Vec<bool>,
}

impl Tabular {
    pub fn new(strips: &[&Strip], is_streamed: bool) -> Self {
        let (size, widths) = layout::share_line(strips, is_streamed);
        Self { size, widths, is_numeric: strips.iter().map(|strip| strip.is_numeric).collect() }
    }

    pub fn fits(&self) -> bool {
        self.size.span(self.widths.iter().copied()) <= self.size.line
    }

    /// Whether a further row stays within the columns.
    pub fn holds(&self, cells: &[Phrase]) -> bool {
        izip!(cells, &self.widths, &self.is_numeric)
            .all(|(cell, &room, &is_numeric)| layout::least_width(cell, is_numeric) <= room)
    }

    /// Returns the text up to the end of the rows, and the text that closes the table.
    pub fn open(&self, strips: &[&Strip], notes: &[Phrase]) -> (String, String) {
        let mut head = self.line(strips.iter().map(|strip| &strip.heading[..]), 'b');
        let mut body = String::new();
        let mut lines = 2 + notes.iter().map(|it| lines_of(it, self.note_width())).sum::<usize>();
        for row in 0..strips[0].cells.len() {
            let cells = strips.iter().map(|strip| &strip.cells[row]).collect_vec();
            let heights = cells.iter().zip(&self.widths).map(|(cell, &room)| lines_of(cell, room));
            lines += heights.fold(1, usize::max);
            body += &self.row(cells);
        }
        let is_headed = strips.iter().any(|strip| !strip.heading.is_empty());
        head = if is_headed {
            format!("\\toprule\n{head} \\\\\n\\midrule\n")
        } else {
            "\\toprule\n".into()
        };
        let name = if lines > LINES_PER_PAGE { "longtable" } else { "tabular" };
        if lines > LINES_PER_PAGE {
            head = format!("{} \\kill\n{head}\\endhead\n", self.widest_line(strips));
        }
        let columns = self.is_numeric.iter().map(|&is| if is { 'r' } else { 'l' }).join("");
        let has_room = self.size.span(self.widths.iter().copied()) + PARINDENT <= self.size.line;
        let (group, end_group) = match self.size.commands {
            "" => (if has_room { "" } else { "\\noindent\n" }.into(), ""),
            // The penalty keeps a minus sign on the line of its number.
            size => (format!("{{{size}\\exhyphenpenalty=10000 \\noindent\n"), "}"),
        };
        (
            format!("{group}\\begin{{{name}}}{{@{{}}{columns}@{{}}}}\n{head}{body}"),
            format!("\\bottomrule\n{}\\end{{{name}}}{end_group}\n", self.notes(notes)),
        )
    }

    pub fn row<'a>(&self, cells: impl IntoIterator<Item = &'a Phrase>) -> String {
        let cells =
            cells.into_iter().zip(&self.widths).map(|(it, &room)| boxes(it, room)).collect_vec();
        let nth = |n: usize| cells.iter().map(move |it| it.get(n).copied().unwrap_or_default());
        let height = cells.iter().map(Vec::len).fold(1, usize::max);
        (0..height).map(|n| self.line(nth(n), 't') + " \\\\\n").collect()
    }

    /// A line to be measured and not shown. Without it, a `longtable` has its headings out of place
    /// until it is compiled a second time.
    fn widest_line(&self, strips: &[&Strip]) -> String {
        let widest = strips.iter().zip(&self.widths).map(|(strip, &room)| {
            let all = strip.cells.iter().flat_map(|cell| boxes(cell, room));
            all.max_by_key(|pieces| width(pieces)).unwrap_or_default()
        });
        self.line(widest, 't')
    }

    /// Paragraphs are aligned at their `edge`, which is `t` for the top or `b` for the bottom.
    fn line<'a>(&self, cells: impl Iterator<Item = &'a [Piece]>, edge: char) -> String {
        let columns = izip!(cells, &self.widths, &self.is_numeric);
        let line = columns.map(|(it, &room, &is)| self.cell(it, room, is, edge)).join(" & ");
        // A bracket or a star would be read as part of the command before the line.
        if line.trim_start().starts_with(['[', '*']) { format!("{{}}{line}") } else { line }
    }

    fn cell(&self, pieces: &[Piece], room: Width, is_numeric: bool, edge: char) -> String {
        if width(pieces) <= room {
            return unbroken(pieces);
        }
        let share = 1000 * room.min(self.size.line - 1) / self.size.line;
        let shape =
            if is_numeric { "left".into() } else { format!("right\\hangindent={INDENT}pt") };
        let text = breakable(pieces);
        format!(
            "\\parbox[{edge}]{{0.{share:03}\\linewidth}}{{\\ragged{shape}\\strut {text}\\strut}}"
        )
    }

    fn notes(&self, notes: &[Phrase]) -> String {
        let (columns, room) = (self.widths.len(), self.note_width());
        let mut text = String::from(if notes.is_empty() { "" } else { "\\addlinespace\n" });
        for pieces in notes.iter().flat_map(|note| boxes(note, room)) {
            let note = self.cell(pieces, room, false, 't');
            text += &format!("\\multicolumn{{{columns}}}{{@{{}}l@{{}}}}{{{note}}} \\\\\n");
        }
        text
    }

    /// A table is narrower than its estimate, and a wider note would stretch its last column.
    fn note_width(&self) -> Width {
        (self.size.span(self.widths.iter().copied()) * 3 / 4).clamp(NARROWEST_NOTE, self.size.line)
    }
}

fn lines_of(pieces: &[Piece], room: Width) -> usize {
    width(pieces).div_ceil(room.max(1))
}

/// Cuts a cell into paragraphs of equally many pieces. Nearly every cell is one.
fn boxes(pieces: &[Piece], room: Width) -> Vec<&[Piece]> {
    let count = lines_of(pieces, room).div_ceil(LINES_PER_BOX).max(1);
    pieces.chunks(pieces.len().div_ceil(count).max(1)).collect()
}
