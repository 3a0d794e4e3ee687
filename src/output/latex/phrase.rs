//! LaTeX whose width is known, so that it can be broken into lines before TeX sees it.

use itertools::Itertools;

/// A width in hundredths of an em of Computer Modern. Estimates err on the wide side.
pub(super) type Width = usize;

pub(super) const DIGIT: Width = 50;
const SPACE: Width = 34;

/// A line that goes on from the one above begins with this.
const INDENT: (&str, Width) = ("\\enspace ", 50);

/// What must surround some code for it to be set.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Text,
    Math,
    Superscript,
    Subscript,
    /// A font of the AMS, which every TeX has, and which is loaded without a package.
    Font(&'static str),
}

/// A character, or a few that always stay together.
#[derive(Clone)]
pub(super) struct Glyph {
    pub mode: Mode,
    pub code: String,
    pub width: Width,
}

impl Glyph {
    pub fn new(mode: Mode, code: impl Into<String>, width: Width) -> Self {
        Self { mode, code: code.into(), width }
    }

    pub fn space() -> Self {
        Self::new(Mode::Text, " ", SPACE)
    }

    pub fn is_space(&self) -> bool {
        self.code == " "
    }
}

/// Writes glyphs, with those of the same mode in one group.
pub(super) fn code<'a>(glyphs: impl IntoIterator<Item = &'a Glyph>) -> String {
    let mut code = String::new();
    for (mode, glyphs) in &glyphs.into_iter().chunk_by(|glyph| glyph.mode) {
        let run: String = glyphs.map(|glyph| glyph.code.as_str()).collect();
        code += &match mode {
            Mode::Text => run,
            Mode::Math => format!("${}$", run.trim_end()),
            Mode::Superscript => format!("$^{{{run}}}$"),
            Mode::Subscript => format!("$_{{{run}}}$"),
            Mode::Font(font) => format!("{{\\font\\1={font} at1em\\1{run}}}"),
        };
    }
    code
}

/// Pieces of a line. It may be broken between any two, and a space is a piece of its own.
#[derive(Clone, Default)]
pub(super) struct Phrase(Vec<Vec<Glyph>>);

pub(super) fn width_of(piece: &[Glyph]) -> Width {
    piece.iter().map(|glyph| glyph.width).sum()
}

impl Phrase {
    pub fn push(&mut self, piece: Vec<Glyph>) {
        if !piece.is_empty() {
            self.0.push(piece);
        }
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Adds a mark of punctuation, which must not start a line.
    pub fn end_with(&mut self, mark: Glyph) {
        match self.0.last_mut() {
            Some(last) => last.push(mark),
            None => self.push(vec![mark]),
        }
    }

    pub fn unbroken(self) -> Self {
        Self(vec![self.0.concat()])
    }

    pub fn width(&self) -> Width {
        self.0.iter().map(|piece| width_of(piece)).sum()
    }

    pub fn widest_piece(&self) -> Width {
        self.0.iter().map(|piece| width_of(piece)).max().unwrap_or(0)
    }

    /// The least width in which [`Self::indented_lines`] can set this phrase.
    pub fn least_width(&self) -> Width {
        self.width().min(self.widest_piece() + INDENT.1)
    }

    /// Code that TeX may break between the pieces.
    pub fn breakable(&self) -> String {
        self.0.iter().map(code).join("\\allowbreak{}")
    }

    pub fn lines(&self, width: Width) -> Vec<Line> {
        self.broken(width, ("", 0))
    }

    pub fn indented_lines(&self, width: Width) -> Vec<Line> {
        self.broken(width, INDENT)
    }

    fn broken(&self, width: Width, (indent, indent_width): (&str, Width)) -> Vec<Line> {
        let finished = |is_first: bool, glyphs: Vec<&Glyph>, width: Width| {
            let start = if is_first { "" } else { indent };
            let space = if glyphs.last().is_some_and(|last| last.is_space()) { SPACE } else { 0 };
            Line { code: format!("{start}{}", code(glyphs).trim_end()), width: width - space }
        };
        let mut lines = Vec::new();
        let mut line: Vec<&Glyph> = Vec::new();
        let mut used = 0;
        for piece in &self.0 {
            if !line.is_empty() && !piece[0].is_space() && used + width_of(piece) > width {
                lines.push(finished(lines.is_empty(), std::mem::take(&mut line), used));
                used = indent_width;
            }
            line.extend(piece);
            used += width_of(piece);
        }
        lines.push(finished(lines.is_empty(), line, used));
        lines
    }
}

#[derive(Clone, Default)]
pub(super) struct Line {
    pub code: String,
    pub width: Width,
}
