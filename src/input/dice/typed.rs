//! One die as it is typed: `1,2,3`, `[1][2][3]`, `Die A: 1 2 3`, `p <- c(1, 2, 3)`, `<0,1,1,1>`,
//! or with a count for each value, `{1: 2, 5: 1}`.

use itertools::Itertools;

use super::draft::{DraftDie, Form, MAX_ROW_BYTES, TOO_LONG};
use super::message::quoted;
use super::number::{self, counts_up, looks_numeric};
use super::token::{Kind, Token, tokens, unquoted, words};

pub(super) const UNCLOSED: &str = "a bracket is not closed";
const SEVERAL: &str = "this looks like several dice, where one is expected";
const LINES: &str = "the lines in one pair of brackets were read as one die; \
    if each is a die, give it brackets of its own";
const KEYS: &str = "each key was read as a value with its count, \
    but if the keys only number the faces, write those as a list";

pub(super) fn die(text: &str) -> Result<DraftDie, String> {
    if text.len() > MAX_ROW_BYTES {
        return Err(TOO_LONG.into());
    }
    let (label, body) = split_name(unquoted(text));
    let mut parts = tokens(body).collect_vec();
    while parts.pop_if(|token| token.kind == Kind::Separator).is_some() {}
    let is_a_face = |part: &Token| part.is_list() && tokens(part.inside()).count() == 1;
    let mut die = match parts[..] {
        [Token { kind: Kind::Quoted, text, .. }] => die(text)?,
        [Token { kind: Kind::Unclosed, .. }] => return Err(UNCLOSED.into()),
        [list] if list.is_list() => bracketed(list)?,
        [_, _, ..] if parts.iter().all(is_a_face) => {
            DraftDie::of(&parts.iter().map(Token::inside).collect_vec(), number::parse)?
        }
        [first, ..] if first.is_list() => return Err(SEVERAL.into()),
        _ => faces(body)?.marked(if label.is_some() { Form::Labelled } else { Form::Unnamed }),
    };
    die.name = die.name.or(label.map(name).transpose()?);
    Ok(die)
}

/// Whether the text reads as a die of several faces.
pub(super) fn is_a_die(text: &str) -> bool {
    die(text).is_ok_and(|draft| draft.numbers.len() > 1)
}

fn bracketed(list: Token) -> Result<DraftDie, String> {
    let inside = list.inside();
    if list.text.starts_with('{') && inside.contains(':') {
        return counted(inside);
    }
    let mut die = faces(inside)?;
    if list.text.starts_with(['<', '⟨', '〈']) {
        die.form = Form::Sequence;
    }
    let lines = inside.split(['\n', '\r']).filter(|line| words(line).count() > 1);
    die.doubt = (!inside.contains([',', ';']) && lines.count() > 1).then_some(LINES);
    Ok(die)
}

/// Reads numbers between semicolons, or else between commas, or else between spaces.
fn faces(text: &str) -> Result<DraftDie, String> {
    let parts = tokens(text).collect_vec();
    let span = |piece: &[Token]| match piece {
        [] => "",
        [first, ..] => unquoted(&text[first.start..piece[piece.len() - 1].end()]),
    };
    let separator = [";", ","].into_iter().find(|&it| parts.iter().any(|token| token.text == it));
    let mut pieces = match separator {
        Some(separator) => parts.split(|token| token.text == separator).map(span).collect_vec(),
        None => parts.chunks(1).map(span).collect(),
    };
    // The paper itself ends some lists with a comma.
    pieces.pop_if(|last| last.is_empty());
    if pieces.len() > 1 && pieces[0].ends_with('.') && !pieces[1].ends_with('.') {
        let first = quoted(pieces[0]);
        return Err(format!("{first} may number the line or be a face; put a colon after a name"));
    }
    if separator == Some(",") {
        number::refuse_thousands(&pieces)?;
    }
    DraftDie::of(&pieces, number::parse)
}

/// Reads `1: 2, 5: 1`.
fn counted(text: &str) -> Result<DraftDie, String> {
    let (mut die, mut values) = (DraftDie { form: Form::Whole, ..DraftDie::default() }, Vec::new());
    for pair in text.trim_end().split_terminator(',') {
        let (value, count) = pair.split_once(':').ok_or("a value has no count")?;
        let value = number::parse(unquoted(value))?;
        die.add(value, number::parse(unquoted(count))?)?;
        values.push(value);
    }
    Ok(DraftDie { doubt: counts_up(&values).then_some(KEYS), ..die })
}

/// Splits `A: 1 2 3`, `A = 1 2 3` or `A <- 1 2 3` into its label and the rest.
pub(super) fn split_label(text: &str) -> (Option<&str>, &str) {
    match tokens(text).filter(|token| token.kind == Kind::Sign).last() {
        Some(sign) => (Some(text[..sign.start].trim()), text[sign.end()..].trim()),
        None => (None, text),
    }
}

/// Splits off a label, or else a name that stands before the brackets: `A (1, 2, 3)`.
pub(super) fn split_name(text: &str) -> (Option<&str>, &str) {
    let is_a_formula = text.matches('$').count() == 2 && text.ends_with('$');
    let text = if is_a_formula { text.trim_start_matches('$') } else { text };
    if let labelled @ (Some(_), _) = split_label(text) {
        return labelled;
    }
    match tokens(text).take_while(|token| !token.is_list()).last() {
        Some(last) if tokens(&text[last.end()..]).next().is_some() => {
            (Some(&text[..last.end()]), &text[last.end()..])
        }
        _ => (None, text),
    }
}

/// Reads a name. Unless it is quoted it may not have two numbers in a row, which are rather faces.
pub(super) fn name(text: &str) -> Result<String, String> {
    if unquoted(text) == text && has_adjacent_numbers(text) {
        let remedy = "give each die a line or brackets of its own";
        return Err(format!(
            "{} stands where a name would, but holds faces; {remedy}",
            quoted(text)
        ));
    }
    Ok(serde_json::from_str(text).unwrap_or_else(|_| unquoted(text).into()))
}

pub(super) fn has_adjacent_numbers(text: &str) -> bool {
    words(text).map(looks_numeric).tuple_windows().any(|(one, next)| one && next)
}
