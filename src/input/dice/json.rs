//! Dice in JSON: a list of lists of faces, or of objects such as `--format json` prints.

use num_rational::Rational64;
use serde_json::Value;

use super::{Draft, Entry, Reader, heading, number, typed};
use crate::base::{Error, Result};

/// A floating-point number keeps this many decimal digits exactly.
const EXACT_DIGITS: usize = 15;

/// Returns `None` if the text is not meant as JSON.
pub(super) fn read(reader: &Reader, text: &str, source: &str) -> Option<Result<Vec<Entry>>> {
    let mut start = text.chars().filter(|c| !c.is_whitespace());
    let is_nested = matches!((start.next()?, start.next()?), ('[', '[' | '{' | '"') | ('{', '"'));
    let values =
        serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<Value>, _>>();
    let dice = match values {
        Err(error) if is_nested => {
            return Some(Err(Error::Input(format!("{source} is not valid JSON: {error}"))));
        }
        Ok(values) if is_nested => values.into_iter().flat_map(list_of_dice).collect(),
        // One list of numbers may run over several lines.
        Ok(values) if matches!(values[..], [Value::Array(_)]) => values,
        _ => return None,
    };
    let entries = (1..)
        .zip(&dice)
        .map(|(place, die)| reader.entry(draft(die), format!("{source}, die {place}")));
    Some(entries.collect())
}

fn list_of_dice(value: Value) -> Vec<Value> {
    match value {
        Value::Array(items) if !items.iter().all(|item| face(item).is_ok()) => items,
        Value::Object(ref fields) if fields.len() == 1 && field(&value, "dice").is_some() => {
            field(&value, "dice").cloned().map(list_of_dice).unwrap_or_default()
        }
        die => vec![die],
    }
}

fn field<'a>(object: &'a Value, name: &str) -> Option<&'a Value> {
    let mut fields = object.as_object()?.iter();
    fields
        .find(|(key, value)| heading(key) == heading(name) && !value.is_null())
        .map(|(_, value)| value)
}

fn draft(die: &Value) -> Result<Draft, String> {
    match die {
        Value::String(text) => typed::parse(text),
        Value::Array(faces) => {
            let mut numbers = Vec::new();
            for (place, value) in (1_usize..).zip(faces) {
                numbers.push(face(value).map_err(|cause| format!("face {place}: {cause}"))?);
            }
            Ok(Draft { numbers, ..Draft::default() })
        }
        _ => {
            let faces = field(die, "die")
                .or_else(|| field(die, "faces"))
                .ok_or("a die is a list of faces, or an object with one under \"die\"")?;
            let inner = draft(faces)?;
            Ok(Draft {
                name: field(die, "name").map(unquoted).or(inner.name),
                min_face: field(die, "min_face").map(face).transpose()?,
                max_face: field(die, "max_face").map(face).transpose()?,
                ..inner
            })
        }
    }
}

fn face(value: &Value) -> Result<Rational64, String> {
    let text = unquoted(value);
    let digits = text.trim_end_matches(".0").bytes().filter(u8::is_ascii_digit).count();
    if value.is_f64() && digits > EXACT_DIGITS {
        return Err(format!("{text} has more digits than JSON keeps exactly; put it in quotes"));
    }
    number::parse(&text)
}

/// The text of a string, or the JSON of any other value.
fn unquoted(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        _ => value.to_string(),
    }
}
