//! Several dice in one text: `P=(1,5,5), Q=(3,3,4)`, `[[1 5 5] [3 3 4]]`, `(1 5 5, 3 3 4)`, and
//! so also JSON, whose objects may describe a die as `--format json` prints it.

use itertools::Itertools;

use super::collector::Collector;
use super::draft::{Draft, Form};
use super::heading::{COUNTERS_UNREAD, Heading, plain, unread_numbers};
use super::message::quoted;
use super::number::{self, looks_numeric};
use super::token::{CLOSING, Kind, tokens, unquoted, words};
use super::typed::{self, is_a_die, split_label, split_name};
use crate::base::Result;

/// The deepest nesting of sets. Each level reads its text again.
const MAX_DEPTH: usize = 16;
/// The number of members that show whether a list is a set.
const SAMPLE_MEMBERS: usize = 100;

/// Reads a die, or a set of dice or of sets.
pub(super) fn read(text: &str, place: &str, collector: &mut Collector) -> Result<()> {
    Walk { place, first: collector.seen.rows, collector }.read(text, 0)
}

pub(super) fn is_a_set(text: &str) -> bool {
    Set::of(text).is_some()
}

struct Set<'a> {
    name: Option<&'a str>,
    members: &'a str,
    is_bracketed: bool,
}

impl<'a> Set<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let text = unquoted(text);
        let set = match members(text).take(2).collect_vec()[..] {
            [only] => {
                let (name, body) = split_name(only);
                let list = tokens(body).exactly_one().ok().filter(|token| token.is_list())?;
                Self { name, members: list.inside(), is_bracketed: true }
            }
            [first, _] if typed::has_adjacent_numbers(split_name(first).1) => {
                Self { name: None, members: text, is_bracketed: false }
            }
            _ => return None,
        };
        let is_marked = |member: &str| {
            member.ends_with(CLOSING) && has_numbers(member)
                || member.ends_with(['"', '\'']) && is_a_die(member)
        };
        // `1 200` and `1 1/2` may each be one number.
        let is_spaced = |member: &str| {
            let is_part = |word: &str| word.len() == 3 || word.contains('/');
            is_a_die(member) && !words(split_label(member).1).skip(1).all(is_part)
        };
        let sample = members(set.members).take(SAMPLE_MEMBERS).collect_vec();
        let are_spaced = !sample.is_empty() && sample.iter().all(|member| is_spaced(member));
        (sample.into_iter().any(is_marked) || are_spaced).then_some(set)
    }

    /// The keys and values of an object.
    fn fields(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let is_object = self.is_bracketed && self.members.trim_start().starts_with(['"', '\'']);
        let fields = members(if is_object { self.members } else { "" }).map(split_label);
        fields.map_while(|(key, value)| Some((unquoted(key?), value))).filter(|it| it.1 != "null")
    }

    fn field(&self, key: &str) -> Option<&'a str> {
        self.fields().find(|field| plain(field.0) == key).map(|field| field.1)
    }

    /// The die that an object describes, whose `faces` are known.
    fn describe(&self, faces: &str) -> Result<Draft, String> {
        let bound = |key| self.field(key).map(|it| number::parse(unquoted(it))).transpose();
        let die = typed::die(faces)?.marked(Form::Whole);
        let is_a_name =
            |it: &(&str, &str)| Heading::of(it.0) == Heading::Name && !looks_numeric(it.1);
        let name = self.field("name").or(self.fields().find(is_a_name).map(|it| it.1));
        let name = name.or(self.name).map(typed::name).transpose()?.or(die.name);
        Ok(Draft { name, min_face: bound("minface")?, max_face: bound("maxface")?, ..die })
    }
}

/// Splits a text at its separators, and after each list that is no part of a name.
fn members(text: &str) -> impl Iterator<Item = &str> {
    let (mut tokens, mut start) = (tokens(text).peekable(), 0);
    std::iter::from_fn(move || {
        while let Some(separator) = tokens.next_if(|token| token.kind == Kind::Separator) {
            start = separator.end();
        }
        let mut last = tokens.next()?;
        while let Some(next) = tokens.next_if(|next| {
            next.kind == Kind::Sign || next.kind != Kind::Separator && !last.is_list()
        }) {
            last = next;
        }
        Some(text[std::mem::replace(&mut start, last.end())..last.end()].trim())
    })
}

struct Walk<'a, 'c> {
    place: &'a str,
    /// The number of dice before this text.
    first: usize,
    collector: &'a mut Collector<'c>,
}

impl Walk<'_, '_> {
    fn read(&mut self, text: &str, depth: usize) -> Result<()> {
        let die = match typed::die(text) {
            Ok(die) if depth == 0 => Ok(die),
            Ok(die) if die.numbers.len() > 1 || text.ends_with(CLOSING) => {
                Ok(die.marked(Form::Listed))
            }
            Ok(_) => Err(format!("{} is no list of faces", quoted(split_label(text).1))),
            Err(_) if depth == MAX_DEPTH => Err("the brackets are nested too deeply".into()),
            Err(cause) => match Set::of(text) {
                Some(set) => return self.read_set(&set, depth),
                None => Err(cause),
            },
        };
        self.push(die, depth)
    }

    fn push(&mut self, die: Result<Draft, String>, depth: usize) -> Result<()> {
        let number = self.collector.seen.rows - self.first + 1;
        let within = if depth == 0 { String::new() } else { format!(", die {number}") };
        self.collector.push(die, &format!("{}{within}", self.place))
    }

    fn read_set(&mut self, set: &Set, depth: usize) -> Result<()> {
        let mut values = ["die", "dice", "faces"].into_iter().filter_map(|key| set.field(key));
        if let Some(value) = values.find(|value| !looks_numeric(value) && has_numbers(value)) {
            return self.read_object(set, value, depth);
        }
        match set.name.map(typed::name) {
            Some(Ok(name)) if Heading::of(&name) != Heading::Die => self.collector.drop_name(&name),
            Some(Err(cause)) => return self.push(Err(cause), depth),
            _ => {}
        }
        let before = self.collector.seen.rows;
        members(set.members).try_for_each(|member| self.read(member, depth + 1))?;
        if set.is_bracketed || !self.collector.seen.is_wrapped {
            self.collector.note_set(before);
        }
        Ok(())
    }

    /// Reads an object whose `main` value is a die or a set, which the other values describe.
    fn read_object(&mut self, set: &Set, main: &str, depth: usize) -> Result<()> {
        let holds_a_set = !is_a_die(main) && is_a_set(main);
        let is_unread = |&(key, value): &(&str, &str)| {
            let is_known =
                !holds_a_set && !matches!(Heading::of(key), Heading::Unknown | Heading::Die);
            let is_data =
                looks_numeric(unquoted(value)) || value.ends_with(CLOSING) || is_a_die(value);
            !is_known
                && !std::ptr::eq(value, main)
                && is_data
                && (holds_a_set || has_numbers(value))
        };
        let unread = set.fields().filter(is_unread).map(|field| field.0).collect_vec();
        if !unread.is_empty() {
            self.collector.warn(&unread_numbers(&unread));
        }
        let groups = set.fields().filter(|it| Heading::of(it.0) == Heading::Group).map(|it| it.1);
        let replaced = set.name.filter(|&name| set.field("name").is_some_and(|it| it != name));
        groups.chain(replaced).for_each(|name| self.collector.drop_name(unquoted(name)));
        if !holds_a_set {
            set.field("counter").into_iter().for_each(|_| self.collector.remark(COUNTERS_UNREAD));
            return self.push(set.describe(main), depth);
        } else if let Some(name) = set.name.or(set.field("name")) {
            self.collector.remark(&format!("passing over a title, {}", quoted(unquoted(name))));
        }
        self.read(main, depth + 1)
    }
}

fn has_numbers(text: &str) -> bool {
    words(text).any(looks_numeric)
}
