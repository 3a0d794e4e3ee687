//! Shares the line among the columns of a table.

use super::phrase::{Phrase, Width, widest, width};

/// The width below which a cell is hard to read. A number is rather not broken at all.
const NARROW_TEXT: Width = 70;
const NARROW_NUMBER: Width = 140;
/// The indent of the further lines of a broken text.
pub(super) const INDENT: Width = 5;
/// The room for two more digits in the later rows of a streamed table.
const GROWTH: Width = 10;

/// A size of type, with the widths of the line and of the gap between columns in that type. The
/// line is that of `article` at 10, 11 or 12 points, whichever holds least.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub commands: &'static str,
    pub line: Width,
    gap: Width,
}

const NORMAL: Size = Size { commands: "", line: 328, gap: 12 };
const SMALL: Size = Size { commands: "\\footnotesize\\tabcolsep=3pt", line: 388, gap: 7 };
const SMALLEST: Size = Size { commands: "\\scriptsize\\tabcolsep=2.5pt", line: 423, gap: 6 };

impl Size {
    /// The width of a table with such columns.
    pub fn span(self, widths: impl Iterator<Item = Width>) -> Width {
        widths.reduce(|span, width| span + self.gap + width).unwrap_or(0)
    }
}

/// A column that is set, but not yet broken into lines.
pub(super) struct Strip {
    pub heading: Phrase,
    pub cells: Vec<Phrase>,
    pub is_numeric: bool,
    /// The width with which all is broken wherever it can be.
    least: Width,
    /// The width with which only the heading is broken.
    natural: Width,
}

impl Strip {
    pub fn new(heading: Phrase, cells: Vec<Phrase>, is_numeric: bool) -> Self {
        let least = cells
            .iter()
            .chain([&heading])
            .map(|it| least_width(it, is_numeric))
            .fold(0, Width::max);
        let natural = cells.iter().map(|cell| width(cell)).fold(least, Width::max);
        Self { heading, cells, is_numeric, least, natural }
    }

    fn readable(&self) -> Width {
        let narrow = if self.is_numeric { NARROW_NUMBER } else { NARROW_TEXT };
        narrow.clamp(self.least, self.natural)
    }
}

pub(super) fn least_width(phrase: &Phrase, is_numeric: bool) -> Width {
    width(phrase).min(widest(phrase) + if is_numeric { 0 } else { INDENT })
}

/// Whether the columns fit side by side in the type of the text, with no cell broken.
pub(super) fn is_narrow<'a>(strips: impl Iterator<Item = &'a Strip>) -> bool {
    NORMAL.span(strips.map(|strip| strip.natural)) <= NORMAL.line
}

/// The size of type, and the width at which each column is broken. They may still not fit.
pub(super) fn share_line(strips: &[&Strip], is_streamed: bool) -> (Size, Vec<Width>) {
    let size = if !is_streamed && is_narrow(strips.iter().copied()) {
        NORMAL
    } else if SMALL.span(strips.iter().map(|strip| strip.readable())) <= SMALL.line {
        SMALL
    } else {
        SMALLEST
    };
    let mut widths: Vec<_> = strips.iter().map(|strip| strip.least).collect();
    // Each point that is left goes to the narrowest column that wants it.
    let mut widen = |wanted: fn(&Strip) -> Width| {
        while size.span(widths.iter().copied()) < size.line {
            let wanting = widths.iter_mut().zip(strips).filter(|(it, strip)| **it < wanted(strip));
            let Some(narrowest) = wanting.map(|(width, _)| width).min() else { break };
            *narrowest += 1;
        }
    };
    widen(Strip::readable);
    if is_streamed {
        widen(|strip| strip.natural + GROWTH);
        widen(|_| Width::MAX);
    } else {
        widen(|strip| strip.natural);
        widen(|strip| width(&strip.heading));
    }
    (size, widths)
}

/// Splits the columns among tables that fit, each of which starts with the first `keys` of them.
pub(super) fn split(strips: &[Strip], keys: usize) -> Vec<Vec<&Strip>> {
    let mut tables = Vec::new();
    let mut table = Vec::from_iter(&strips[..keys]);
    for strip in &strips[keys..] {
        let span = SMALLEST.span(table.iter().chain([&strip]).map(|strip| strip.readable()));
        if table.len() > keys && span > SMALLEST.line {
            tables.push(table.clone());
            table.truncate(keys);
        }
        table.push(strip);
    }
    tables.push(table);
    tables
}
