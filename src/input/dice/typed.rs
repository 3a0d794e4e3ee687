//! One die on one line: `1,2,3`, `(1, 2, 3)`, `[1][2][3]`, `Die A: 1 2 3`, `<0,1,1,1>`.

use itertools::Itertools;

use super::{Draft, abridged, number};

pub(super) const OPENING: [char; 6] = ['(', '[', '{', '<', '⟨', '〈'];
pub(super) const CLOSING: [char; 6] = [')', ']', '}', '>', '⟩', '〉'];
/// In both lists, the angle brackets start at this index.
const FIRST_ANGLE_BRACKET: usize = 3;
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

pub(super) fn parse(text: &str) -> Result<Draft, String> {
    let (name, body) = split_label(unquoted(text));
    let (body, is_sequence) = unbracketed(unquoted(body))?;
    let separator = [';', ','].into_iter().find(|&separator| body.contains(separator));
    let pieces = match separator {
        // The paper itself ends some lists with a comma.
        Some(separator) => body
            .strip_suffix(separator)
            .unwrap_or(&body)
            .split(separator)
            .map(str::trim)
            .collect_vec(),
        None => body.split_whitespace().collect(),
    };
    if pieces.len() > 1 && pieces[0].ends_with('.') && !pieces[1].ends_with('.') {
        return Err(format!(
            "`{}` may number the line or be a face; put a colon after a name",
            abridged(pieces[0])
        ));
    }
    let mut numbers = Vec::new();
    for (place, piece) in (1_usize..).zip(pieces) {
        let number = match piece {
            "" => Err("it is empty".into()),
            _ if separator == Some(',') && place > 1 && looks_like_thousands(piece) => {
                Err(no_thousands(piece))
            }
            _ if piece.contains([',', ' ']) && number::looks_numeric(piece) => {
                Err(format!("`{piece}` mixes separators; use one kind, and a point for decimals"))
            }
            _ => number::parse(piece),
        };
        numbers.push(number.map_err(|cause| format!("face {place}: {cause}"))?);
    }
    Ok(Draft { name: name.map(String::from), numbers, is_sequence, ..Draft::default() })
}

/// Whether the text reads as a die of several faces.
pub(super) fn is_a_die(text: &str) -> bool {
    parse(text).is_ok_and(|draft| draft.numbers.len() > 1)
}

/// Whether `piece` is like the `000` of `1,000`.
pub(super) fn looks_like_thousands(piece: &str) -> bool {
    piece.len() == 3 && piece.starts_with('0') && piece.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn no_thousands(piece: &str) -> String {
    format!("`{piece}` looks like thousands; write numbers without separators")
}

/// Splits `A: 1 2 3` or `A = 1 2 3` into its label and the rest.
pub(super) fn split_label(text: &str) -> (Option<&str>, &str) {
    let Some((name, body)) = text.rsplit_once(':').or_else(|| text.rsplit_once('=')) else {
        return (None, text);
    };
    // In `1:2:3` nothing is a label.
    if name.contains(':') && name.split(':').all(number::looks_numeric) {
        return (None, text);
    }
    (Some(unquoted(name)), body.trim())
}

fn unquoted(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES)).map_or(text, str::trim)
}

/// Returns what is inside the brackets, and whether they are angle brackets.
fn unbracketed(text: &str) -> Result<(String, bool), String> {
    let Some(kind) = OPENING.iter().position(|&opening| text.starts_with(opening)) else {
        return Ok((text.into(), false));
    };
    let inside =
        text[OPENING[kind].len_utf8()..].trim_end_matches([',', ';']).strip_suffix(CLOSING[kind]);
    let inside =
        inside.ok_or_else(|| format!("the `{}` is not closed at the end", OPENING[kind]))?.trim();
    if !inside.contains(CLOSING[kind]) {
        return Ok((inside.into(), kind >= FIRST_ANGLE_BRACKET));
    }
    let faces = inside
        .split(CLOSING[kind])
        .map(|face| face.trim_start().trim_start_matches(OPENING[kind]).trim())
        .collect_vec();
    if faces.iter().any(|face| face.contains([',', ';', ' '])) {
        return Err("this looks like several dice; give each its own argument or line".into());
    }
    Ok((faces.join(","), false))
}
