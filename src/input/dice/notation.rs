//! Dice as they are typed: `1,2,3`, `p <- c(1, 2, 3)`, `<0,1,1,1>`, `{1: 2, 5: 1}`, and sets such as
//! `P=(1,5,5), Q=(3,3,4)`. JSON is a part of this grammar, as are Python's lists and dictionaries.

use itertools::Itertools;

use super::collector::{Collector, Draft, Form, MAX_ROW_BYTES, Read, TOO_LONG, require};
use super::headings::{Heading, may_matter, plain};

use super::tokens::*;
use crate::base::quoted;
use crate::input::number::{self, looks_numeric};

/// The deepest nesting of sets. Each level reads its text again.
const MAX_DEPTH: usize = 16;
const ANGLES: [char; 3] = ['<', '⟨', '〈'];
const LINES: &str = "these lines may be one die or several; put commas between faces";
const UNREAD: &str = "may hold dice, a bound or a weight; remove it, or give each die its min_face";
const NO_NAME: &str = "may count or add dice; write each die by itself, or put this name in quotes";
const NUMBERED: &str = "the first number may number the line or be a face; put a colon after it";

/// What a cell of a table holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Empty,
    /// One number, rightly written or not.
    Number,
    Dice,
    Words,
}

pub fn content(cell: &str) -> Content {
    let is_single = !cell.contains([';', ' ', '\t', '\n']) && cell.matches(',').count() < 2;
    match looks_numeric(cell.trim_start_matches('\'')) {
        _ if cell.is_empty() => Content::Empty,
        true if is_single => Content::Number,
        _ if cell.contains(char::is_numeric) && holds_dice(cell) => Content::Dice,
        true => Content::Number,
        false => Content::Words,
    }
}

/// Reads a die or a set of dice, which lies within so many sets.
pub fn read(text: &str, depth: usize, into: &mut Collector) -> Read {
    let (line, start) = (into.line, text.as_ptr().addr());
    into.is_in_set = depth > 0;
    let (members, is_bracketed) = match (die(text), depth) {
        (Ok(die), 0) => return into.push(die),
        (Ok(die), _) => return into.push(die.at_least(Form::Bracketed)),
        (Err(_), MAX_DEPTH) => return Err("the brackets are nested too deeply".into()),
        (Err(cause), _) => set(text).ok_or(cause)?,
    };
    let key = split_name(text).0.filter(|_| is_bracketed).map(name).transpose()?;
    let is_object = members.trim_start().starts_with(['"', '\'']);
    let fields = split(if is_object { members } else { "" }).map(split_label);
    let fields = fields.map_while(|(key, value)| Some((unquoted(key?), value)));
    let field = |key: &str| fields.clone().find(|it| plain(it.0) == key && holds_dice(it.1));
    let main = ["die", "dice", "faces"].into_iter().find_map(field).map(|it| it.1);
    let mut draft = main.and_then(|main| die(main).ok());
    let mut others = fields.filter(|it| main.is_some_and(|main| it.1 != main) && it.1 != "null");
    others.try_for_each(|(key, value)| describe(&mut draft, key, value))?;
    if let Some(draft) = draft {
        return into.push(Draft { name: draft.name.or(key), ..draft }.at_least(Form::Whole));
    }
    let (before, mut passed, mut lines) = (into.rows, 0, 0);
    for member in split(main.unwrap_or(members)) {
        let offset = member.as_ptr().addr() - start;
        lines += text[std::mem::replace(&mut passed, offset)..offset].matches('\n').count();
        into.line = line.map(|line| line + lines);
        read(member, depth + 1, into)?;
    }
    if is_bracketed || !into.is_wrapped { into.note_set(before) } else { Ok(()) }
}

/// Takes a further field of an object that holds a `die`, or else a set.
fn describe(die: &mut Option<Draft>, key: &str, value: &str) -> Read {
    let (heading, kind) = (Heading::of(key), content(unquoted(value)));
    let is_unread = heading == Heading::Unknown || die.is_none() && heading != Heading::Name;
    let matters = kind == Content::Dice || kind == Content::Number && may_matter(key);
    ensure!(!(is_unread && matters), format!("{} {UNREAD}", quoted(key)).into());
    let Some(die) = die else { return Ok(()) };
    let is_a_name = heading == Heading::Name && kind == Content::Words;
    if plain(key) == "name" || is_a_name && die.name.is_none() {
        die.name = Some(name(value)?);
    }
    die.describe(heading, unquoted(value))
}

pub fn holds_dice(text: &str) -> bool {
    is_a_die(text) || set(text).is_some()
}

fn is_a_die(text: &str) -> bool {
    die(text).is_ok_and(|draft| draft.numbers.len() > 1)
}

pub fn die(text: &str) -> Read<Draft> {
    require(text.len() <= MAX_ROW_BYTES, TOO_LONG)?;
    let (label, body) = split_name(unquoted(text));
    let mut parts = tokens(body).collect_vec();
    while parts.pop_if(|token| token.kind == Kind::Separator).is_some() {}
    let lists = parts.iter().take_while(|it| it.kind == Kind::List).map(|it| inside(it.text));
    let lists: Vec<_> = lists.try_collect()?;
    let are_faces = lists.len() == parts.len() && lists.iter().all(|it| words(it).count() == 1);
    let draft = match (&lists[..], &parts[..]) {
        ([], [only]) if unquoted(only.text) != only.text => die(only.text)?,
        ([], _) => faces(body, Form::Bare)?,
        ([list], [only]) if only.text.starts_with('{') && list.contains(':') => counted(list)?,
        ([list], [only]) if only.text.starts_with(ANGLES) => faces(list, Form::Sequence)?,
        ([list], [_]) => faces(list, Form::Bracketed)?,
        _ if are_faces => Draft::of(&lists, ' ', Form::Bracketed)?,
        _ => return Err("more follows the die; put a comma between dice, and nothing else".into()),
    };
    Ok(Draft { name: draft.name.or(label.map(name).transpose()?), ..draft })
}

/// Reads `1: 2, 5: 1`.
fn counted(text: &str) -> Read<Draft> {
    let (mut draft, mut values) = (Draft::default(), Vec::new());
    for pair in text.trim_end().split_terminator(',') {
        let (value, count) = pair.split_once(':').ok_or("a value has no count")?;
        values.push(number::parse(unquoted(value))?);
        draft.add(values[values.len() - 1], number::parse(unquoted(count))?)?;
    }
    Ok(draft.at_least(if super::signs::counts_up(&values) { Form::Keyed } else { Form::Whole }))
}

/// Here a comma is never a decimal mark, as `1,5; 2,5` may be two dice.
fn faces(text: &str, form: Form) -> Read<Draft> {
    let spaced = MARKUP.iter().fold(text.replace('\t', " "), |it, mark| it.replace(mark, " "));
    let (separator, cells) = cells(&spaced);
    let lines = text.lines().filter(|line| separator == ' ' && has_adjacent_numbers(line));
    require(lines.count() < 2, LINES)?;
    require(!cells[0].ends_with('.') || cells[cells.len() - 1].ends_with('.'), NUMBERED)?;
    cells.iter().find(|cell| cell.contains(',')).map(|cell| number::parse(cell)).transpose()?;
    number::refuse_thousands(text)?;
    Draft::of(&cells, if separator == ',' { ',' } else { ' ' }, form)
}

/// Gives the text of a set's members, and whether it stands in brackets.
fn set(text: &str) -> Option<(&str, bool)> {
    let text = unquoted(text);
    let (members, is_bracketed) = match split(text).take(2).collect_vec()[..] {
        [only] => {
            let list = tokens(split_name(only).1).exactly_one().ok()?;
            (inside(list.text).ok().filter(|_| list.kind == Kind::List)?, true)
        }
        [first, _] if has_adjacent_numbers(split_name(first).1) => (text, false),
        _ => return None,
    };
    let is_list = |it: &str| it.ends_with(CLOSING) && words(it).any(looks_numeric);
    let is_marked = |it: &str| is_list(it) || it.ends_with(['"', '\'']) && is_a_die(it);
    // `1 200` and `1 1/2` may each be one number.
    let is_part = |word: &str| word.len() == 3 || word.contains('/');
    let is_spaced = |it: &str| is_a_die(it) && !words(split_label(it).1).skip(1).all(is_part);
    let are_spaced = split(members).next().is_some() && split(members).all(is_spaced);
    (are_spaced || split(members).any(is_marked)).then_some((members, is_bracketed))
}

/// Splits a text at its separators, and after each list that is no part of a name.
fn split(text: &str) -> impl Iterator<Item = &str> + Clone {
    let (mut tokens, mut start) = (tokens(text).peekable(), 0);
    std::iter::from_fn(move || {
        while let Some(separator) = tokens.next_if(|token| token.kind == Kind::Separator) {
            start = separator.end;
        }
        let mut last = tokens.next()?;
        let joins = |a, b| b == Kind::Sign || b != Kind::Separator && a != Kind::List;
        while let Some(next) = tokens.next_if(|next| joins(last.kind, next.kind)) {
            last = next;
        }
        Some(text[std::mem::replace(&mut start, last.end)..last.end].trim())
    })
}

/// Splits `A: 1 2 3`, `A = 1 2 3` or `A <- 1 2 3` into its label and the rest.
pub fn split_label(text: &str) -> (Option<&str>, &str) {
    let sign = tokens(text).filter(|token| token.kind == Kind::Sign).last();
    sign.map_or((None, text), |sign| (Some(text[..sign.start].trim()), text[sign.end..].trim()))
}

/// Splits off a label, or else a name that stands before the brackets: `A (1, 2, 3)`.
fn split_name(text: &str) -> (Option<&str>, &str) {
    let is_a_formula = text.ends_with('$') && text.matches('$').count() == 2;
    let text = if is_a_formula { text.trim_start_matches('$') } else { text };
    let list = tokens(text).position(|token| token.kind == Kind::List);
    match (split_label(text), list.and_then(|at| tokens(text).take(at).last())) {
        ((None, _), Some(last)) => (Some(&text[..last.end]), &text[last.end..]),
        (labelled, _) => labelled,
    }
}

/// Reads a name. Unless it is quoted, it holds no faces, and nothing that would make a sum of dice.
pub fn name(text: &str) -> Read<String> {
    let factor = text.trim_end_matches(char::is_numeric).strip_suffix(['d', 'D', 'x', '×', '*']);
    let is_a_sum = text.starts_with(['+', '*', '×']) || factor.is_some_and(looks_numeric);
    let is_unclear = unquoted(text) == text && (is_a_sum || has_adjacent_numbers(text));
    ensure!(!is_unclear, format!("{} {NO_NAME}", quoted(text)).into());
    Ok(serde_json::from_slice(text.as_ref()).unwrap_or_else(|_| unquoted(text).into()))
}
