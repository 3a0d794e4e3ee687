//! The tokens of typed dice, of JSON and of cells. A list is one token, whose inside is split only
//! when it is needed. So no tree is built, and a long file takes no more memory than its text.

use super::number::looks_numeric;

pub(super) const OPENING: [char; 6] = ['(', '[', '{', '<', '⟨', '〈'];
pub(super) const CLOSING: [char; 6] = [')', ']', '}', '>', '⟩', '〉'];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
const SEPARATORS: [char; 3] = [',', ';', '|'];
const SIGNS: [&str; 4] = [":=", ":", "=", "<-"];
/// LaTeX's marks that count as a space.
const MARKUP: [&str; 6] = ["\\left", "\\right", "\\,", "\\;", "\\", "$"];
/// The functions that make a list. The arguments of any other need not be faces.
const LIST_MAKERS: [&str; 4] = ["c", "list", "array", "np.array"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A number, rightly written or not.
    Number,
    Word,
    Quoted,
    /// Brackets with all that they hold.
    List,
    /// A bracket that is never closed, with the rest of the text.
    Unclosed,
    /// The end of a name.
    Sign,
    Separator,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Token<'a> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_list(&self) -> bool {
        self.kind == Kind::List
    }

    /// What a list's brackets hold.
    pub fn inside(&self) -> &'a str {
        let opened = self.text.split_once(OPENING).map_or("", |(_, rest)| rest);
        opened.strip_suffix(CLOSING).unwrap_or(opened)
    }
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        while let Some(after) = MARKUP.iter().find_map(|mark| rest.strip_prefix(mark)) {
            rest = after.trim_start();
        }
        let (kind, length) = (!rest.is_empty()).then(|| first_token(rest))?;
        let token = Token { kind, text: &rest[..length], start: text.len() - rest.len() };
        rest = &rest[length..];
        Some(token)
    })
}

fn first_token(text: &str) -> (Kind, usize) {
    if text.starts_with(SEPARATORS) {
        return (Kind::Separator, 1);
    } else if let Some(sign) = SIGNS.iter().find(|&sign| text.starts_with(sign)) {
        return (Kind::Sign, sign.len());
    } else if let Some(length) = quote_length(text) {
        return (Kind::Quoted, length);
    }
    let ends_word = |&(at, c): &(usize, char)| match c {
        '<' => at == 0 || text[at..].starts_with("<-"),
        ':' | '=' | '\\' | '$' => true,
        _ => c.is_whitespace() || SEPARATORS.contains(&c) || OPENING.contains(&c),
    };
    let (word, rest) =
        text.split_at(text.char_indices().find(ends_word).map_or(text.len(), |it| it.0));
    if !rest.starts_with(OPENING) || rest.starts_with("<-") {
        return (if looks_numeric(word) { Kind::Number } else { Kind::Word }, word.len());
    }
    let kind = if word.is_empty() || LIST_MAKERS.contains(&word) { Kind::List } else { Kind::Word };
    list_length(rest).map_or((Kind::Unclosed, text.len()), |length| (kind, word.len() + length))
}

/// The length of the quotation that starts the text. Double quotes have JSON's escapes.
fn quote_length(text: &str) -> Option<usize> {
    let mut chars = text.char_indices();
    let (_, opening) = chars.next().filter(|(_, c)| QUOTES.contains(c))?;
    while let Some((at, c)) = chars.next() {
        if c == '\\' && opening == '"' {
            chars.next();
        } else if QUOTES.contains(&c) && (c == '"') == (opening == '"') {
            return Some(at + c.len_utf8());
        }
    }
    None
}

/// The length of the list whose bracket starts the text, if that is closed.
pub(super) fn list_length(text: &str) -> Option<usize> {
    let (opening, closing) = OPENING.into_iter().zip(CLOSING).find(|it| text.starts_with(it.0))?;
    let (mut depth, mut at) = (0_usize, 0);
    loop {
        at += text[at..].find([opening, closing, '"'])?;
        let c = text[at..].chars().next()?;
        at += if c == '"' { quote_length(&text[at..])? } else { c.len_utf8() };
        depth = depth + usize::from(c == opening) - usize::from(c == closing);
        if depth == 0 {
            return Some(at);
        }
    }
}

/// The text without the quotes that enclose it.
pub(super) fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let is_quoted = quote_length(text) == Some(text.len());
    let inside = text.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES));
    inside.filter(|_| is_quoted).map_or(text, str::trim)
}

/// The words and numbers of a text, however they are bracketed or quoted.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let marks = [OPENING, CLOSING, QUOTES, [',', ';', '|', ':', '=', '\\']];
    let is_between = move |c: char| c.is_whitespace() || marks.as_flattened().contains(&c);
    text.split(is_between).filter(|word| !word.is_empty())
}
