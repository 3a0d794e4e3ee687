//! Dice in JSON: a list of dice, or an object with a die under each name. A die is a list of faces,
//! a text as it would be typed, or an object such as `--format json` prints.
//!
//! Values stay unparsed text until they are needed. So numbers are exact, and no tree is built.

use std::fmt;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::collector::Collector;
use super::draft::Draft;
use super::heading::{Heading, plain, unread_numbers};
use super::{DiceFile, MAX_ROW_BYTES, fault, number, quoted, too_long, typed};
use crate::base::{Error, Result};

/// Whether the text is meant as JSON. A line such as `[[1 2] [3 4]]` is a typed set instead.
pub(super) fn is_json(text: &str) -> bool {
    let mut start = text.chars().filter(|c| !c.is_whitespace());
    let is_valid = || serde_json::from_str::<&RawValue>(text).is_ok();
    match (start.next(), start.next()) {
        (Some('[' | '{'), Some('"')) => true,
        (Some('['), Some('[' | '{')) => text.trim().contains(['\n', '\r', '"']) || is_valid(),
        (Some('['), _) => is_valid(),
        _ => false,
    }
}

pub(super) fn read(file: &DiceFile, collector: &mut Collector) -> Result<()> {
    let mut unread = None;
    let mut count = 0_usize;
    let mut read_die = |name: Option<String>, value: &RawValue| {
        count += 1;
        let place = format!("{}, die {count}", file.name);
        if value.get().len() > MAX_ROW_BYTES {
            return Err(too_long(&place));
        }
        let die = die(value, &mut unread).map_err(|cause| fault(&place, &cause))?;
        collector.push(Draft { name: die.name.or(name), ..die }, place)
    };
    for value in serde_json::Deserializer::from_str(&file.text).into_iter::<&RawValue>() {
        let invalid = |error| Error::Input(format!("{} is not valid JSON: {error}", file.name));
        let value = unwrapped(value.map_err(invalid)?).map_err(|error| error.within(&file.name))?;
        if is_one_die(value).map_err(|error| error.within(&file.name))? {
            read_die(None, value)?;
        } else {
            for_each_member(value, &mut read_die)?;
        }
    }
    if let Some(keys) = unread {
        collector.warn(&unread_numbers(&keys));
    }
    Ok(())
}

/// The inside of `{"dice": …}`, or else the value itself.
fn unwrapped(value: &RawValue) -> Result<&RawValue> {
    let (mut members, mut inside) = (0_usize, None);
    if value.get().starts_with('{') {
        for_each_member(value, |key, member| {
            members += 1;
            inside = key.filter(|key| plain(key) == "dice").map(|_| member);
            Ok(())
        })?;
    }
    Ok(inside.filter(|_| members == 1).unwrap_or(value))
}

/// Whether the value is anything but a list of dice or an object of named dice.
fn is_one_die(value: &RawValue) -> Result<bool> {
    if !value.get().starts_with(['[', '{']) {
        return Ok(true);
    }
    let (mut is_first, mut is_die) = (true, false);
    for_each_member(value, |key, member| {
        is_die |= match key {
            Some(key) => ["die", "faces"].contains(&plain(&key).as_str()),
            None => is_first && is_number(member),
        };
        is_first = false;
        Ok(())
    })?;
    Ok(is_die)
}

/// Reads one die. The first that has numbers under unknown keys leaves those keys in `unread`.
fn die(value: &RawValue, unread: &mut Option<Vec<String>>) -> Result<Draft, String> {
    if !value.get().starts_with('{') {
        return faces(value);
    }
    let mut fields = members(value)?;
    fields.retain(|(_, value)| value.get() != "null");
    let mut take = |name: &str| {
        let at = fields.iter().position(|(key, _)| plain(key) == name)?;
        Some(fields.remove(at).1)
    };
    let list = take("die").or_else(|| take("faces"));
    let die = faces(list.ok_or("an object needs its faces under \"die\"")?)?;
    let bound = |value| number::parse(&text(value));
    let draft = Draft {
        name: take("name").map(text).or(die.name),
        min_face: take("minface").map(bound).transpose()?,
        max_face: take("maxface").map(bound).transpose()?,
        ..die
    };
    fields.retain(|(key, value)| {
        !matches!(
            Heading::of(key),
            Heading::Corner | Heading::Name | Heading::Faces | Heading::Description
        ) && (is_number(value) || typed::is_a_die(&text(value)))
    });
    if unread.is_none() && !fields.is_empty() {
        *unread = Some(fields.into_iter().map(|(key, _)| key).collect());
    }
    Ok(draft)
}

fn faces(value: &RawValue) -> Result<Draft, String> {
    if value.get().starts_with('"') {
        return Ok(typed::die(&text(value))?.marked());
    }
    if !value.get().starts_with('[') {
        return Err(format!("{} is no list of faces", quoted(value.get())));
    }
    let texts: Vec<_> = members(value)?.into_iter().map(|(_, face)| text(face)).collect();
    Draft::of(&texts.iter().map(String::as_str).collect::<Vec<_>>(), number::parse)
}

fn is_number(value: &RawValue) -> bool {
    value.get().len() <= MAX_ROW_BYTES && number::parse(&text(value)).is_ok()
}

/// The text of a string, or the JSON of any other value.
fn text(value: &RawValue) -> String {
    let json = value.get();
    let string = if json.starts_with('"') { serde_json::from_str(json).ok() } else { None };
    string.unwrap_or_else(|| json.into())
}

/// The members of a small object or list. Those of a list have an empty key.
fn members(value: &RawValue) -> Result<Vec<(String, &RawValue)>, String> {
    let mut members = Vec::new();
    let keep = |key: Option<String>, member| {
        members.push((key.unwrap_or_default(), member));
        Ok(())
    };
    for_each_member(value, keep).map_err(|error| error.to_string())?;
    Ok(members)
}

/// Passes each member of a list to `each`, or each member of an object with its key.
fn for_each_member<'a>(
    value: &'a RawValue,
    mut each: impl FnMut(Option<String>, &'a RawValue) -> Result<()>,
) -> Result<()> {
    let mut outcome = Ok(());
    let visitor = Members(|key, member| {
        outcome = each(key, member);
        outcome.is_ok()
    });
    let visited = serde_json::Deserializer::from_str(value.get()).deserialize_any(visitor);
    outcome.and(visited.map_err(|error| Error::Input(format!("this is not valid JSON: {error}"))))
}

/// Visits members for as long as its function returns true.
struct Members<F>(F);

impl<'a, F: FnMut(Option<String>, &'a RawValue) -> bool> Visitor<'a> for Members<F> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut list: A) -> Result<(), A::Error> {
        while let Some(member) = list.next_element()? {
            if !self.0(None, member) {
                return Err(de::Error::custom("stopped"));
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut object: A) -> Result<(), A::Error> {
        while let Some((key, member)) = object.next_entry()? {
            if !self.0(Some(key), member) {
                return Err(de::Error::custom("stopped"));
            }
        }
        Ok(())
    }
}
