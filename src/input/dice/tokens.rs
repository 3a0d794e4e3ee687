//! The tokens of typed dice and of JSON. A list is one token, whose inside is split only when it is
//! needed. So no tree is built, and a long file takes no more memory than its text.

use itertools::Itertools;

use crate::input::number::looks_numeric;

pub const OPENING: [char; 6] = ['(', '[', '{', '<', '⟨', '〈'];
pub const CLOSING: [char; 6] = [')', ']', '}', '>', '⟩', '〉'];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
/// LaTeX's marks that count as a space.
pub const MARKUP: [&str; 6] = ["\\left", "\\right", "\\,", "\\;", "\\", "$"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A word, a number, or a quotation.
    Word,
    /// Brackets with all that they hold, or the rest of the text if they are never closed.
    List,
    /// The end of a name.
    Sign,
    Separator,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
    pub end: usize,
}

pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    let mut rest = text.trim_start();
    std::iter::from_fn(move || {
        while let Some(after) = MARKUP.iter().find_map(|mark| rest.strip_prefix(mark)) {
            rest = after.trim_start();
        }
        let (kind, length) = (!rest.is_empty()).then(|| first_token(rest))?;
        let (start, end) = (text.len() - rest.len(), text.len() - rest.len() + length);
        rest = rest[length..].trim_start();
        Some(Token { kind, text: &text[start..end], start, end })
    })
}

fn first_token(text: &str) -> (Kind, usize) {
    if text.starts_with([',', ';', '|']) {
        return (Kind::Separator, 1);
    } else if let Some(sign) = [":=", ":", "=", "<-"].iter().find(|&sign| text.starts_with(sign)) {
        return (Kind::Sign, sign.len());
    } else if let Some(length) = quote_length(text) {
        return (Kind::Word, length);
    }
    let ends_word = |&(at, c): &(usize, char)| match c {
        '<' => at == 0 || text[at..].starts_with("<-"),
        _ => c.is_whitespace() || ",;|:=\\$".contains(c) || OPENING.contains(&c),
    };
    let length = text.char_indices().find(ends_word).map_or(text.len(), |it| it.0);
    let (word, rest) = text.split_at(length);
    if !rest.starts_with(OPENING) || rest.starts_with("<-") {
        return (Kind::Word, word.len());
    }
    // These functions make a list. The arguments of any other need not be faces.
    let is_list = ["", "c", "list", "array", "np.array"].contains(&word);
    (
        if is_list { Kind::List } else { Kind::Word },
        length + list_length(rest).unwrap_or(rest.len()),
    )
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
fn list_length(text: &str) -> Option<usize> {
    let (opening, closing) = OPENING.into_iter().zip(CLOSING).find(|it| text.starts_with(it.0))?;
    let (mut depth, mut at) = (0_usize, 0);
    while depth > 0 || at == 0 {
        at += text[at..].find([opening, closing, '"'])?;
        let c = text[at..].chars().next()?;
        at += if c == '"' { quote_length(&text[at..])? } else { c.len_utf8() };
        depth = depth + usize::from(c == opening) - usize::from(c == closing);
    }
    Some(at)
}

/// If the first `length` bytes of a text leave a list open, gives the end of the line that closes it.
/// A bracket before words only starts a remark.
pub fn open_list(text: &str, length: usize) -> Option<usize> {
    let start = text[..length].rfind('\n').map_or(0, |end| end + 1);
    let last = tokens(&text[start..length]).last().filter(|it| it.kind == Kind::List)?;
    let at = start + last.start + last.text.find(OPENING)?;
    let rest = text[at..length].trim_start_matches(OPENING);
    let is_list = !rest.starts_with(char::is_alphabetic) || rest.contains([':', '=', '(']);
    let closed = is_list.then(|| list_length(&text[at..]).map_or(text.len() - 1, |it| at + it))?;
    Some(closed + text[closed..].find('\n')?).filter(|&end| end > length)
}

/// The places and the bytes of what may separate cells: all that is outside words, quotes and lists.
fn marks(line: &str) -> impl Iterator<Item = (usize, u8)> {
    let spans = tokens(line).filter(|it| it.kind != Kind::Separator).map(|it| (it.start, it.end));
    let gaps = [(0, 0)].into_iter().chain(spans).chain([(line.len(), 0)]).tuple_windows();
    gaps.flat_map(|((_, from), (to, _))| (from..to).zip(line[from..to].bytes()))
}

/// Splits a line at the first of tab, `;`, `|` and `,` that it has, or else at spaces.
pub fn cells(line: &str) -> (char, Vec<&str>) {
    let rank = marks(line).filter_map(|mark| "\t;|,".find(char::from(mark.1))).min();
    let separator = rank.map_or(' ', |rank| b"\t;|,"[rank].into());
    (separator, cells_at(line, separator))
}

/// The empty cells at the end are left out, but there is at least one cell.
pub fn cells_at(line: &str, separator: char) -> Vec<&str> {
    let cuts = marks(line).filter(|it| char::from(it.1) == separator).map(|it| it.0 + 1);
    let cuts = [0].into_iter().chain(cuts).chain([line.len() + 1]).tuple_windows();
    let mut cells = match separator {
        ' ' => tokens(line).filter(|it| it.kind != Kind::Sign).map(|it| it.text).collect_vec(),
        _ => cuts.map(|(from, to)| line[from..to - 1].trim()).collect(),
    };
    cells.resize(cells.iter().rposition(|cell| !cell.is_empty()).unwrap_or(0) + 1, "");
    cells.into_iter().map(unquoted).collect()
}

/// What the brackets of a list hold.
pub fn inside(list: &str) -> Result<&str, String> {
    let list = &list[list.find(OPENING).unwrap_or(0)..];
    let inside = list_length(list).and_then(|_| list.strip_prefix(OPENING)?.strip_suffix(CLOSING));
    inside.ok_or_else(|| "a bracket is not closed".into())
}

/// The text without the quotes that enclose it.
pub fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let inside = text.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES));
    inside.filter(|_| quote_length(text) == Some(text.len())).map_or(text, str::trim)
}

/// The words and numbers of a text, however they are bracketed or quoted.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let marks = [OPENING, CLOSING, QUOTES, [',', ';', '|', ':', '=', '\\']];
    let is_between = move |c: char| c.is_whitespace() || marks.as_flattened().contains(&c);
    text.split(is_between).filter(|word| !word.is_empty())
}

pub fn has_adjacent_numbers(text: &str) -> bool {
    words(text).map(looks_numeric).tuple_windows().any(|(one, next)| one && next)
}
