//! Any text as LaTeX that `pdflatex` sets with no package, in any font encoding.

use std::collections::BTreeSet;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::alphabets::{self, ACCENTS};
use super::phrase::{Mode, Phrase, Piece, Width, breakable, unbroken, width};
use crate::base::printable;

/// The widest word that is never broken.
const WIDEST_WORD: Width = 90;
/// The most characters that a warning names.
const MAX_NAMED: usize = 8;
/// Unicode's class of the marks that stand above a letter.
const ABOVE: u8 = 230;

/// Returns LaTeX that prints `text`.
pub(crate) fn escape(text: &str) -> String {
    unbroken(&glyphs(text, &mut BTreeSet::new()))
}

/// Works as [`escape`] does, and lets TeX break the line even within a long word.
pub(crate) fn escape_breakable(text: &str) -> String {
    breakable(&words(text))
}

/// Text that may be broken after a space or a hyphen, and anywhere in a word that is too wide.
pub(super) fn words(text: &str) -> Phrase {
    let is_joined = |one: &Piece, next: &Piece| {
        one.code != " " && (one.code != "-" || next.code.starts_with(|c: char| c.is_ascii_digit()))
    };
    let glyphs = glyphs(text, &mut BTreeSet::new());
    let pieces = glyphs
        .chunk_by(is_joined)
        .flat_map(|word| word.chunks(if width(word) > WIDEST_WORD { 1 } else { word.len() }));
    pieces.map(|it| Piece { mode: Mode::Text, code: unbroken(it), width: width(it) }).collect()
}

/// The characters of some texts that could not be set.
#[derive(Default)]
pub(crate) struct StandIns(BTreeSet<char>);

impl StandIns {
    pub fn note(&mut self, text: &str) {
        if !text.is_ascii() {
            glyphs(text, &mut self.0);
        }
    }

    pub fn warning(&self) -> Option<String> {
        let example = u32::from(*self.0.first()?);
        let mut named = self.0.iter().take(MAX_NAMED).map(|c| c.escape_debug()).join(" ");
        if self.0.len() > MAX_NAMED {
            named += &format!(" and {} more", self.0.len() - MAX_NAMED);
        }
        Some(format!(
            "pdflatex cannot set {named}; the LaTeX has stand-ins such as [U+{example:04X}]"
        ))
    }
}

/// A piece for each character. Each that gets a stand-in is added to the `unknown`.
fn glyphs(text: &str, unknown: &mut BTreeSet<char>) -> Phrase {
    let mut glyphs: Phrase = Vec::new();
    for c in printable(text).nfc() {
        // TeX would join two of these into a dash or a quotation mark.
        if let Some(last) = glyphs.last_mut()
            && matches!(
                (last.code.as_str(), c),
                ("-" | "--" | "---", '-' | '–' | '—') | ("'", '\'')
            )
        {
            last.code += "{}";
        }
        if let Some(glyph) = plain(c).or_else(|| composed(c)) {
            glyphs.push(glyph);
        } else if let Some(marked) = glyphs.last().and_then(|last| with_mark(last, c)) {
            glyphs.pop();
            glyphs.push(marked);
        } else {
            unknown.insert(c);
            let number = format!("[U+{:04X}]", u32::from(c));
            glyphs.push(Piece::new(Mode::Text, format!("\\texttt{{{number}}}"), &number));
        }
    }
    glyphs
}

fn plain(c: char) -> Option<Piece> {
    let c = if c.is_whitespace() { ' ' } else { c };
    let (mode, code) = if c.is_ascii() { ascii(c) } else { alphabets::find(c)? };
    Some(Piece::new(mode, code, &c.to_string()))
}

/// A letter or sign with marks on it, such as `é`, `ά` or `≰`.
fn composed(c: char) -> Option<Piece> {
    let mut parts = c.nfd();
    let base = plain(parts.next()?)?;
    parts.try_fold(base, |glyph, mark| with_mark(&glyph, mark))
}

fn with_mark(glyph: &Piece, mark: char) -> Option<Piece> {
    let &(_, in_text, in_math) = ACCENTS.iter().find(|accent| accent.0 == mark)?;
    let is_letter = glyph.mode == Mode::Text && glyph.code.chars().all(char::is_alphabetic);
    let (mode, template, base) = if is_letter && !in_text.is_empty() {
        let is_above = unicode_normalization::char::canonical_combining_class(mark) == ABOVE;
        let is_dotted = ["i", "j"].contains(&glyph.code.as_str());
        let backslash = if is_above && is_dotted { "\\" } else { "" };
        (Mode::Text, in_text, format!("{backslash}{}", glyph.code))
    } else if glyph.mode == Mode::Math {
        (Mode::Math, in_math, glyph.code.clone())
    } else {
        (Mode::Math, in_math, format!("\\mbox{{{}}}", unbroken(std::slice::from_ref(glyph))))
    };
    (!template.is_empty()).then(|| Piece { mode, code: template.replace('#', &base), ..*glyph })
}

fn ascii(c: char) -> (Mode, String) {
    let code = match c {
        // The dollar of the text fonts is a bitmap in a small installation.
        '$' => return (Mode::Math, "\\$".into()),
        '#' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '`' => "\\textasciigrave{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        '"' => "\\texttt{\\char34}".into(),
        _ => c.into(),
    };
    (Mode::Text, code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_and_signs_are_set_and_the_rest_is_named() {
        for (text, latex) in [
            ("α-bound", r"$\alpha$-bound"),
            ("n²≤x₁₀", r"n$^{2}$$\leq$x$_{10}$"),
            ("Erdős, naïve, e\u{301}", r#"Erd\H{o}s, na\"{\i}ve, \'{e}"#),
            ("ά≰", r"$\acute{\alpha }\not\leq$"),
            ("Да", r"{\font\1=wncyr10 at1em\1{\char68}{\char97}}"),
            ("a--b", "a-{}-b"),
            ("骰", r"\texttt{[U+9AB0]}"),
        ] {
            assert_eq!(escape(text), latex);
            let mut stand_ins = StandIns::default();
            stand_ins.note(text);
            assert_eq!(stand_ins.warning().is_some(), latex.contains("U+"), "{text}");
        }
    }

    #[test]
    fn every_character_becomes_ascii() {
        assert!(
            ('\0'..'\u{3100}')
                .chain('\u{1D400}'..'\u{1D800}')
                .all(|c| escape(&format!("a{c}")).is_ascii())
        );
    }
}
