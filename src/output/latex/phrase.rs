//! LaTeX as a list of pieces, between which a line may end.

use itertools::Itertools;

/// A rough width, in points of ten-point type. It only chooses a layout; TeX breaks the lines.
pub(super) type Width = usize;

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

/// A character, a word, a face or a group of digits.
#[derive(Clone)]
pub(super) struct Piece {
    pub mode: Mode,
    pub code: String,
    pub width: Width,
}

pub(super) type Phrase = Vec<Piece>;

impl Piece {
    /// A piece that takes about as much room as the plain text `look`.
    pub fn new(mode: Mode, code: impl Into<String>, look: &str) -> Self {
        let width = |c: char| match c {
            ',' | '.' | 'i' | 'l' => 3,
            ' ' | '-' | '(' | ')' | 'f' | 'r' | 's' | 't' => 4,
            '0'..='9' | 'a' | 'c' | 'e' | 'o' => 5,
            'm' | 'w' => 8,
            'M' | 'W' => 10,
            'a'..='z' => 6,
            _ if c.is_ascii() || c.is_lowercase() => 8,
            _ => 14,
        };
        Self { mode, code: code.into(), width: look.chars().map(width).sum() }
    }
}

pub(super) fn width(pieces: &[Piece]) -> Width {
    pieces.iter().map(|piece| piece.width).sum()
}

pub(super) fn widest(pieces: &[Piece]) -> Width {
    pieces.iter().map(|piece| piece.width).max().unwrap_or(0)
}

/// The code for one line.
pub(super) fn unbroken(pieces: &[Piece]) -> String {
    joined(pieces, "")
}

/// The code for a paragraph.
pub(super) fn breakable(pieces: &[Piece]) -> String {
    joined(pieces, "\\allowbreak{}").replace(" \\allowbreak{}", " ")
}

fn joined(pieces: &[Piece], joint: &str) -> String {
    let group = |pieces: &[Piece]| {
        let code = pieces.iter().map(|piece| &piece.code).join(joint);
        match pieces[0].mode {
            Mode::Text => code,
            Mode::Math => format!("${}$", code.trim_end()),
            Mode::Superscript => format!("$^{{{code}}}$"),
            Mode::Subscript => format!("$_{{{code}}}$"),
            Mode::Font(font) => format!("{{\\font\\1={font} at1em\\1{code}}}"),
        }
    };
    pieces.chunk_by(|one, next| one.mode == next.mode).map(group).collect()
}
