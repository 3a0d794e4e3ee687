//! Dice as they are typed: `1,2,3`, `[1][2][3]`, `Die A: 1 2 3`, `p <- c(1, 2, 3)`, `<0,1,1,1>`,
//! and sets such as `((1, 2, 3), (2, 2, 2))`.

use itertools::Itertools;

use super::draft::{Draft, Form};
use super::{number, quoted};

const OPENING: [char; 6] = ['(', '[', '{', '<', '⟨', '〈'];
const CLOSING: [char; 6] = [')', ']', '}', '>', '⟩', '〉'];
/// In both lists, the angle brackets start at this index.
const FIRST_ANGLE_BRACKET: usize = 3;
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// Reads one die, or a set of them.
pub(super) fn dice(text: &str) -> Result<Vec<Draft>, String> {
    let Some(members) = members(text) else { return Ok(vec![die(text)?]) };
    let read = |(place, text)| die(text).map_err(|cause| format!("die {place}: {cause}"));
    (1_usize..).zip(members).map(read).collect()
}

pub(super) fn die(text: &str) -> Result<Draft, String> {
    let (name, body) = split_name(unquoted(text));
    let name = name.map(require_name).transpose()?;
    let (body, form) = match unbracketed(unquoted(body))? {
        Some(inside) => inside,
        None if name.is_some() => (unquoted(body).into(), Form::Labelled),
        None => (unquoted(body).into(), Form::Unnamed),
    };
    let separator = [';', ','].into_iter().find(|&separator| body.contains(separator));
    let pieces = match separator {
        // The paper itself ends some lists with a comma.
        Some(separator) => body.split_terminator(separator).map(str::trim).collect_vec(),
        None => body.split_whitespace().collect(),
    };
    if pieces.len() > 1 && pieces[0].ends_with('.') && !pieces[1].ends_with('.') {
        let first = quoted(pieces[0]);
        return Err(format!("{first} may number the line or be a face; put a colon after a name"));
    }
    if separator == Some(',') {
        number::refuse_thousands(&pieces)?;
    }
    Ok(Draft { name: name.map(String::from), form, ..Draft::of(&pieces, number::parse)? })
}

/// Whether the text reads as a die of several faces.
pub(super) fn is_a_die(text: &str) -> bool {
    die(text).is_ok_and(|draft| draft.numbers.len() > 1)
}

/// Splits a set into its dice. Each has brackets of its own, and the whole may have a further pair.
pub(super) fn members(text: &str) -> Option<Vec<&str>> {
    let is_separator = |c: char| c.is_whitespace() || ",;|".contains(c);
    let text = unquoted(text).trim_end_matches(is_separator);
    let kind = CLOSING.iter().position(|&closing| text.ends_with(closing))?;
    let unclosed = text.strip_suffix(CLOSING[kind])?.trim_end_matches(is_separator);
    let is_enclosed = unclosed.ends_with(CLOSING);
    let mut list = text;
    if is_enclosed {
        let (start, inside) = unclosed.split_once(OPENING[kind])?;
        if start.contains(CLOSING) || !["", "list"].contains(&split_label(start).1.trim()) {
            return None;
        }
        list = inside;
    }
    let members = list.split_inclusive(CLOSING).map(|die| die.trim_start_matches(is_separator));
    let members = members.collect_vec();
    (is_enclosed || members.len() > 1 && is_a_die(members[0])).then_some(members)
}

/// The words and numbers of a text, whatever stands between them.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_between = |c: char| {
        let marks = [OPENING, CLOSING, QUOTES];
        c.is_whitespace() || ",;|:=".contains(c) || marks.as_flattened().contains(&c)
    };
    text.split(is_between).filter(|word| !word.is_empty())
}

/// Whether the text has several numbers, as a die has even if it is mistyped.
pub(super) fn holds_faces(text: &str) -> bool {
    words(text).filter(|word| number::looks_numeric(word)).nth(1).is_some()
}

/// Refuses a name with two numbers in a row, as they are rather the faces of another die.
pub(super) fn require_name(name: &str) -> Result<&str, String> {
    if words(name).map(number::looks_numeric).tuple_windows().any(|(one, next)| one && next) {
        return Err(format!(
            "{} stands where a name would, but holds faces; \
             give each die a line or brackets of its own",
            quoted(name)
        ));
    }
    Ok(name)
}

/// Splits `A: 1 2 3`, `A = 1 2 3` or `A <- 1 2 3` into its label and the rest.
pub(super) fn split_label(text: &str) -> (Option<&str>, &str) {
    let arrow = || text.rsplit_once("<-").filter(|(name, _)| !name.is_empty());
    let signs = [":=", ":", "="];
    let Some((name, body)) = signs.iter().find_map(|sign| text.rsplit_once(sign)).or_else(arrow)
    else {
        return (None, text);
    };
    // In `1:2:3` nothing is a label.
    if name.contains(':') && name.split(':').all(number::looks_numeric) {
        return (None, text);
    }
    (Some(unquoted(name)), body.trim())
}

/// Splits off a label, or else a name that a space parts from the brackets: `A (1, 2, 3)`.
fn split_name(text: &str) -> (Option<&str>, &str) {
    if let labelled @ (Some(_), _) = split_label(text) {
        return labelled;
    }
    match text.find(OPENING).map(|at| text.split_at(at)) {
        Some((name, list)) if name.ends_with(char::is_whitespace) && !list.starts_with('<') => {
            (Some(unquoted(name)), list)
        }
        _ => (None, text),
    }
}

/// If the text opens a list of numbers and does not close it, returns the marks that would.
pub(super) fn awaited_marks(text: &str) -> Option<&'static [char]> {
    let body = without_vector_prefix(split_name(text).1);
    let opens_with = |marks: &[char]| {
        body.strip_prefix(marks)
            .is_some_and(|rest| number::looks_numeric(rest.trim().trim_start_matches(OPENING)))
    };
    if opens_with(&OPENING) {
        Some(&CLOSING)
    } else if opens_with(&['"']) {
        Some(&['"'])
    } else {
        None
    }
}

/// Whether the word is the start of a die's faces.
pub(super) fn starts_faces(word: &str) -> bool {
    let word = without_vector_prefix(word);
    word.starts_with(OPENING) || number::looks_numeric(word) || awaited_marks(word).is_some()
}

pub(super) fn unquoted(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES)).map_or(text, str::trim)
}

/// R writes a list as `c(1, 2, 3)`. The arguments of any other function need not be faces.
fn without_vector_prefix(text: &str) -> &str {
    text.strip_prefix('c').filter(|rest| rest.starts_with('(')).unwrap_or(text)
}

/// Returns what is inside the brackets, if there are any.
fn unbracketed(text: &str) -> Result<Option<(String, Form)>, String> {
    let text = without_vector_prefix(text);
    let Some(kind) = OPENING.iter().position(|&opening| text.starts_with(opening)) else {
        return Ok(None);
    };
    let (opening, closing) = (OPENING[kind], CLOSING[kind]);
    let inside = text[opening.len_utf8()..].trim_end_matches([',', ';']).strip_suffix(closing);
    let inside = inside.ok_or_else(|| format!("the `{opening}` is not closed at the end"))?.trim();
    if !inside.contains(closing) {
        let form = if kind < FIRST_ANGLE_BRACKET { Form::Marked } else { Form::Sequence };
        return Ok(Some((inside.into(), form)));
    }
    let faces = inside
        .split(closing)
        .map(|face| face.trim_start().trim_start_matches(opening).trim())
        .collect_vec();
    if faces.iter().any(|face| face.contains([',', ';']) || face.contains(char::is_whitespace)) {
        return Err("this looks like several dice, where one is expected".into());
    }
    Ok(Some((faces.join(","), Form::Marked)))
}
