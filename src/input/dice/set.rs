//! Several dice in one text: `P=(1,5,5), Q=(3,3,4)`, `[[1 5 5] [3 3 4]]`, `(1 5 5, 3 3 4)`, and
//! so also JSON, whose objects may describe a die as `--format json` prints it.

use itertools::Itertools;

use super::collector::Collector;
use super::draft::{DraftDie, Form};
use super::heading::{COUNTERS_UNREAD, Heading, plain};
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

    /// The keys and values, if this is an object.
    fn fields(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let is_object = self.is_bracketed && self.members.trim_start().starts_with(['"', '\'']);
        let fields = members(if is_object { self.members } else { "" }).map(split_label);
        fields.map_while(|(key, value)| Some((unquoted(key?), value))).filter(|it| it.1 != "null")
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

    fn push(&mut self, die: Result<DraftDie, String>, depth: usize) -> Result<()> {
        let number = self.collector.seen.rows - self.first + 1;
        let within = if depth == 0 { String::new() } else { format!(", die {number}") };
        self.collector.push(die, &format!("{}{within}", self.place))
    }

    fn read_set(&mut self, set: &Set, depth: usize) -> Result<()> {
        let rank = |key: &str| ["die", "dice", "faces"].iter().position(|&it| it == plain(key));
        let keys = set.fields().filter(|it| !looks_numeric(it.1) && has_numbers(it.1));
        if let Some((_, main)) = keys.filter_map(|it| Some((rank(it.0)?, it))).min() {
            return self.read_object(set, main, depth);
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

    /// Reads an object whose `main` field is a die or a set, which the other fields describe.
    fn read_object(&mut self, set: &Set, main: (&str, &str), depth: usize) -> Result<()> {
        let holds_a_set = !is_a_die(main.1) && is_a_set(main.1);
        let (mut name, mut bounds, mut unread) = (None, [None, None], Vec::new());
        for (key, value) in set.fields().filter(|field| field.0 != main.0) {
            let is_list = value.ends_with(CLOSING) && (holds_a_set || has_numbers(value));
            let is_data = is_list || looks_numeric(unquoted(value)) || is_a_die(value);
            match Heading::of(key) {
                _ if holds_a_set && is_data => unread.push(key),
                Heading::Name if plain(key) == "name" => name = Some(value),
                Heading::Name if !is_data => name = name.or(Some(value)),
                Heading::MinFace => bounds[0] = Some(value),
                Heading::MaxFace => bounds[1] = Some(value),
                Heading::Group => self.collector.drop_name(unquoted(value)),
                Heading::Unknown | Heading::Die if is_data => unread.push(key),
                _ if key == "counter" => self.collector.remark(COUNTERS_UNREAD),
                _ => {}
            }
        }
        self.collector.warn_of_unread(&unread, true);
        match (set.name, name) {
            (Some(title), _) | (_, Some(title)) if holds_a_set => {
                self.collector.remark(&format!("passing over a title, {}", quoted(title)));
            }
            (Some(key), Some(name)) if key != name => self.collector.drop_name(unquoted(key)),
            _ => {}
        }
        if holds_a_set {
            return self.read(main.1, depth + 1);
        }
        let [min_face, max_face] = bounds.map(|it| it.map(unquoted).map(number::parse).transpose());
        let die = typed::die(main.1).and_then(|die| {
            let name = name.or(set.name).map(typed::name).transpose()?.or(die.name);
            Ok(DraftDie { name, min_face: min_face?, max_face: max_face?, ..die }
                .marked(Form::Whole))
        });
        self.push(die, depth)
    }
}

fn has_numbers(text: &str) -> bool {
    words(text).any(looks_numeric)
}
