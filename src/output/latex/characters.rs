//! Any text as LaTeX that `pdflatex` sets with no package, in any font encoding.

use std::collections::BTreeSet;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::alphabets::{self, ACCENTS};
use super::phrase::{DIGIT, Glyph, Mode, Phrase, Width, code, width_of};
use crate::base::printable;

/// A wider word may be broken.
const WIDEST_WORD: Width = 900;
const STAND_IN: Width = 480;
/// These are the widths of Computer Modern's letters.
const SMALL_LETTERS: [Width; 26] = [
    50, 58, 45, 56, 45, 31, 50, 56, 28, 31, 53, 28, 84, 56, 52, 58, 53, 40, 40, 39, 56, 53, 73, 53,
    53, 45,
];
const CAPITALS: [Width; 26] = [
    75, 71, 73, 77, 69, 66, 79, 75, 37, 52, 78, 63, 92, 75, 78, 69, 78, 74, 56, 73, 75, 75, 103,
    75, 75, 62,
];
/// A warning names this many characters.
const MAX_NAMED: usize = 8;

/// Returns LaTeX that prints `text`.
pub(crate) fn escape(text: &str) -> String {
    code(&glyphs(text))
}

/// Works as [`escape`] does, and lets TeX break the line even within a long word.
pub(crate) fn escape_breakable(text: &str) -> String {
    words(text).breakable()
}

/// Text that may be broken at a space, or after a hyphen that joins words.
pub(super) fn words(text: &str) -> Phrase {
    let glyphs = glyphs(text);
    let mut phrase = Phrase::default();
    for word in glyphs.chunk_by(|one, next| !one.is_space() && !next.is_space()) {
        let mut start = 0;
        for (place, (one, next)) in word.iter().tuple_windows().enumerate().skip(1) {
            if one.code == "-" && !next.code.starts_with(|c: char| c.is_ascii_digit()) {
                push_word(&mut phrase, &word[start..=place]);
                start = place + 1;
            }
        }
        push_word(&mut phrase, &word[start..]);
    }
    phrase
}

/// A word that is too wide may be broken after its commas, and failing that anywhere.
fn push_word(phrase: &mut Phrase, word: &[Glyph]) {
    if width_of(word) <= WIDEST_WORD {
        return phrase.push(word.to_vec());
    }
    for part in word.split_inclusive(|glyph| glyph.code == ",") {
        for piece in part.chunks(if width_of(part) > WIDEST_WORD { 1 } else { part.len() }) {
            phrase.push(piece.to_vec());
        }
    }
}

/// The characters of some texts that could not be set.
#[derive(Default)]
pub(crate) struct StandIns(BTreeSet<char>);

impl StandIns {
    pub fn note(&mut self, text: &str) {
        if !text.is_ascii() {
            set(text, &mut self.0);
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

pub(super) fn glyphs(text: &str) -> Vec<Glyph> {
    set(text, &mut BTreeSet::new())
}

/// Each character that gets a stand-in is added to the `unknown`.
fn set(text: &str, unknown: &mut BTreeSet<char>) -> Vec<Glyph> {
    let mut glyphs: Vec<Glyph> = Vec::new();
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
            let stand_in = format!("\\texttt{{[U+{:04X}]}}", u32::from(c));
            glyphs.push(Glyph::new(Mode::Text, stand_in, STAND_IN));
        }
    }
    glyphs
}

fn plain(c: char) -> Option<Glyph> {
    if c.is_ascii() { Some(ascii(c)) } else { alphabets::find(c) }
}

/// A letter or sign with marks on it, such as `é`, `ά` or `≰`.
fn composed(c: char) -> Option<Glyph> {
    let mut parts = c.nfd();
    let base = plain(parts.next()?)?;
    parts.try_fold(base, |glyph, mark| with_mark(&glyph, mark))
}

fn with_mark(glyph: &Glyph, mark: char) -> Option<Glyph> {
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
        (Mode::Math, in_math, format!("\\mbox{{{}}}", code([glyph])))
    };
    if template.is_empty() {
        return None;
    }
    Some(Glyph::new(mode, template.replace('#', &base), glyph.width.max(DIGIT)))
}

/// This is Unicode's class of the marks that stand above a letter.
const ABOVE: u8 = 230;

fn ascii(c: char) -> Glyph {
    let code = match c {
        ' ' => return Glyph::space(),
        // The dollar of the text fonts is a bitmap in a small installation.
        '$' => return Glyph::new(Mode::Math, "\\$", DIGIT),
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
    let width = match c {
        'a'..='z' => SMALL_LETTERS[c as usize - 'a' as usize],
        'A'..='Z' => CAPITALS[c as usize - 'A' as usize],
        '0'..='9' => DIGIT,
        ',' | '[' | ']' | '|' | '\'' => 28,
        // A mark of punctuation includes the wider space that may follow it.
        '-' | ';' => 34,
        '(' | ')' | '.' | ':' | '!' => 40,
        '/' | '*' | '"' | '_' => 53,
        _ => 84,
    };
    Glyph::new(Mode::Text, code, width)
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
