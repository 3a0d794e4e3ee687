//! A file of dice: its titles, and then a table under a header, or else a die or a set on each line.

use itertools::Itertools;

use super::collector::{Collector, Draft, Form, Layout, MAX_ROW_BYTES, Read, TOO_LONG, require};
use super::headings::Topic;
use super::notation::{self, Content, content, holds_dice, split_label};
use super::table::{self, is_comment};
use super::tokens::{CLOSING, Kind, cells, has_adjacent_numbers, open_list, tokens, words};
use crate::base::{quoted, unguarded};
use crate::input::number::{looks_numeric, refuse_thousands};

/// The titles, the header and the lines that show its width are among so many.
const TOP: usize = 200;
const BULLETS: [char; 4] = ['-', '*', '+', '•'];
const MISTYPED: &str = "this may be a title or a mistyped die; start a title with `# `";
const UNEVEN: &str = "spaces do not show which column has ended; put commas between the cells";
const MIXED: &str = "the first number may be a name or a face; use one separator, or `1: 5 2 3`";
const NUMBERED: &str = "may be a name, or a name and a face; put a colon after the name";

pub fn read(text: &str, into: &mut Collector) -> Read {
    into.line = Some(1);
    // One list, such as a JSON document, may be longer than a row.
    if text.trim_start().starts_with(['[', '{']) && tokens(text).nth(1).is_none() {
        return notation::read(text, 0, into).and_then(|()| into.finish());
    }
    let top = lines(text).take(TOP).take_while(|it| it.1.len() <= MAX_ROW_BYTES).collect_vec();
    let titles = top.iter().take_while(|(_, line)| is_title(line)).count();
    let header = table::find_header(&top, titles);
    let data = top.get(titles).filter(|_| header.is_none());
    for &(number, title) in &top[..header.as_ref().map_or(titles, |it| it.0)] {
        into.line = Some(number);
        require(data.is_none_or(|data| !resembles(title, data.1)), MISTYPED)?;
        into.remark("passing over a title", title);
    }
    if let Some((at, header)) = header {
        into.line = Some(top[at].0);
        return table::read(text, header, into).and_then(|()| into.finish());
    }
    // A single number above the dice may count them.
    let count = data.and_then(|it| it.1.trim_end_matches([',', ';']).parse().ok());
    let is_counted = count.is_some_and(|count: usize| titles + 1 + count == lines(text).count());
    let has_columns = matches!(into.layout, Some(Layout::Columns | Layout::ValueCount));
    let mut width = None;
    for (number, line) in lines(text).skip(titles + usize::from(is_counted && !has_columns)) {
        (into.line, into.is_in_set) = (Some(number), false);
        require(line.len() <= MAX_ROW_BYTES, TOO_LONG)?;
        let spaced = (has_columns && cells(line).0 == ' ').then(|| words(line).count());
        require(spaced.is_none_or(|cells| *width.get_or_insert(cells) == cells), UNEVEN)?;
        into.is_wrapped |= line.strip_suffix(',').is_some_and(|it| it.ends_with(CLOSING));
        read_line(line, into)?;
    }
    into.finish()
}

/// Numbers the lines, without comments, bullets, drawn lines and an empty margin. A list that one
/// line leaves open takes in the next ones.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let filled = text.lines().filter(|it| it.contains(char::is_numeric) && !is_comment(it));
    // Beside a line of bare numbers, `- 4` may be a negative face.
    let has_bullets = !filled.clone().take(TOP).any(|line| looks_numeric(line.trim()));
    // A single line cannot show that its first cell was meant to be empty.
    let empties = |line: &str| line.len() - line.trim_start_matches([',', ';', '\t']).len();
    let margin = filled.take(TOP).map(empties).tuple_windows().map(|(a, b)| a.min(b)).min();
    let (mut rest, mut next) = (text, 1);
    let all = std::iter::from_fn(move || {
        let mut length = rest.find('\n')?;
        while let Some(end) = open_list(rest, length).filter(|_| !is_comment(rest)) {
            length = end;
        }
        let (number, line) = (next, &rest[..length]);
        (rest, next) = (&rest[length + 1..], next + 1 + line.matches('\n').count());

        let line = line[margin.unwrap_or(0).min(empties(line))..].trim_matches(' ');
        let item = line.strip_prefix(BULLETS).filter(|it| has_bullets && it.starts_with(' '));
        Some((number, item.or(line.strip_prefix('|')).unwrap_or(line)))
    });
    all.filter(|(_, line)| !is_comment(line))
}

/// Whether a line is words, with a few numbers apart from each other: `3 dice of 1975`.
fn is_title(line: &str) -> bool {
    let body = Some(split_label(line).1).filter(|it| words(it).next().is_some()).unwrap_or(line);
    let (separator, cells) = cells(body);
    let has_a_number = separator != ' ' && cells.into_iter().any(looks_numeric);
    !(has_a_number || looks_numeric(body) || has_adjacent_numbers(body) || holds_dice(line))
}

/// Whether a title looks like the first line of `data`, so that it may be a mistyped one.
fn resembles(title: &str, data: &str) -> bool {
    let ((label, rest), is_labelled) = (split_label(title), split_label(data).0.is_some());
    let numerals = words(title).filter(|word| word.starts_with(char::is_numeric)).count();
    let is_named = !is_labelled && content(cells(data).1[0]) == Content::Words;
    let is_dense = 2 * numerals >= words(title).count() && (numerals > 1 || is_named);
    let is_spread = matches!(cells(title), (',' | ';' | '|', cells) if cells.len() > 2);
    words(rest).next().is_some() && (is_dense || is_spread || label.is_some() && is_labelled)
}

/// Reads a line as an argument is read, except that a name needs no colon.
fn read_line(line: &str, into: &mut Collector) -> Read {
    let (separator, cells) = cells(line);
    let (label, first) = split_label(cells[0]);
    let faces = cells.iter().position(|cell| looks_numeric(cell)).unwrap_or(0);
    let words = cells[..faces].join(" ");
    let is_plain = tokens(line).all(|it| it.kind == Kind::Word);
    let (name, faces, form) = match (label, content(first), &cells[1..]) {
        (.., []) if cells[0] != line && !cells[0].is_empty() => return read_line(cells[0], into),
        (_, Content::Words, _) if separator == ' ' && is_plain && faces > 0 => {
            (Some(&*words), cells[faces..].to_vec(), Form::NameInWords)
        }
        (.., []) | (_, Content::Dice, _) => return notation::read(line, 0, into),
        _ if separator == ' ' && !is_plain => return notation::read(line, 0, into),
        (_, kind, [list]) if kind == Content::Words || content(list) == Content::Dice => {
            let die = notation::die(list)?.at_least(Form::Bracketed);
            // In `1,5 2 3` the 1 may be a face. It is none if it numbers a line of ascending faces.
            let counts = [into.rows, into.rows + 1].map(Ok).contains(&first.parse());
            let is_apart = separator != ',' || !line.ends_with(char::is_numeric);
            let is_a_name = label.is_none() && (is_apart || counts && die.numbers.is_sorted());
            require(kind != Content::Number || is_a_name, MIXED)?;
            let name = Some(unguarded(&notation::name(label.unwrap_or(first))?));
            return into.push(Draft { name, ..die });
        }
        _ if separator == ' ' => return notation::read(line, 0, into),
        (Some(_), Content::Empty, rest) => (label, rest.to_vec(), Form::Bare),
        (None, Content::Words, rest) => (Some(cells[0]), rest.to_vec(), Form::NameInCell),
        (.., rest) => (label, [&[first], rest].concat(), Form::Bare),
    };
    // In `A 1,2,3` the 1 may be a face. It is none where it numbers a `Die`, or between columns.
    if let Some((stem, last)) = cells[0].rsplit_once(' ').filter(|_| form == Form::NameInCell) {
        let is_numbered = Topic::of(stem) == Topic::Dice && last.parse() == Ok(into.rows + 1);
        let is_clear = !looks_numeric(last) || is_numbered || "\t|".contains(separator);
        require(is_clear, &format!("{} {NUMBERED}", quoted(cells[0])))?;
    }
    refuse_thousands(line)?;
    let name = name.map(notation::name).transpose()?.map(|name| unguarded(&name));
    into.push(Draft { name, ..Draft::of(&faces, separator, form)? })
}
