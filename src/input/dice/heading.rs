//! What the headings of columns, and the keys of JSON, say by themselves.

use std::cmp::Reverse;

use itertools::Itertools;

pub(super) const COUNTERS_UNREAD: &str = "the dice are those under `die`, and not those under \
    `counter`; for the counters, print that column alone with --columns counter";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    /// No heading, or one above the numbers of the rows.
    Corner,
    Name,
    /// A whole die, or else its name.
    Die,
    /// A whole die, or else its number of faces.
    Faces,
    MinFace,
    MaxFace,
    /// Something about the die, as in the program's own tables.
    Description,
    /// The set to which a die belongs.
    Group,
    Unknown,
}

impl Heading {
    pub fn of(text: &str) -> Self {
        match plain(text).as_str() {
            "" | "index" | "no" => Self::Corner,
            "name" | "names" | "label" | "id" | "player" | "diename" | "dicename" | "colour"
            | "color" => Self::Name,
            "die" | "dice" => Self::Die,
            "faces" | "sides" | "values" | "face" | "side" | "value" => Self::Faces,
            "set" | "group" | "pool" => Self::Group,
            "minface" => Self::MinFace,
            "maxface" => Self::MaxFace,
            "sum" | "total" | "mean" | "average" | "advantage" | "unbeatable" | "objective"
            | "counter" | "counterwins" | "counterties" | "counterlosses" | "sequence"
            | "family" | "beats" | "ties" | "beatenby" | "totalscore" | "numerator"
            | "denominator" | "note" | "notes" | "comment" | "comments" | "remark" | "remarks" => {
                Self::Description
            }
            _ => Self::Unknown,
        }
    }
}

/// Reduces a heading to its letters and digits, in lower case.
pub(super) fn plain(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// What each column of a series holds, going by the word that its headings share.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    Unknown,
    Counts,
    Faces,
    Dice,
}

impl Topic {
    pub fn of(stem: &str) -> Self {
        match plain(stem).as_str() {
            "count" | "counts" | "quantity" | "frequency" | "freq" | "n" | "num" => Self::Counts,
            "face" | "side" | "field" | "value" | "f" | "s" => Self::Faces,
            "die" | "dice" => Self::Dice,
            _ => Self::Unknown,
        }
    }
}

/// Headings that differ only in a last number or letter: `Side 1, Side 2` or `a, b, c`.
pub(super) struct Series {
    pub stem: String,
    pub subject: Topic,
    pub columns: Vec<usize>,
}

impl Series {
    /// Of several series, this prefers one of a known subject, then a longer, then an earlier one.
    pub fn among(headings: &[String]) -> Option<Self> {
        let split = |(at, text): (usize, &String)| stem_and_letter(text).map(|it| (it.0, it.1, at));
        let members = headings.iter().enumerate().filter_map(split).sorted().collect_vec();
        let groups = members.chunk_by(|(stem, letter, at), (next_stem, next_letter, next_at)| {
            // In `x,y,z,w`, the last column need not belong to the others.
            let is_in_place = !stem.is_empty() || letter.is_none() || at < next_at;
            stem == next_stem && letter.map(|letter| letter + 1) == *next_letter && is_in_place
        });
        groups
            .filter(|series| series.len() > 1)
            .map(|series| Self {
                stem: series[0].0.clone(),
                subject: Topic::of(&series[0].0),
                columns: series.iter().map(|&(_, _, column)| column).sorted().collect(),
            })
            .max_by_key(|series| (series.subject, series.columns.len(), Reverse(series.columns[0])))
    }
}

/// Splits a heading that may belong to a series. A numbered one has no letter.
fn stem_and_letter(heading: &str) -> Option<(String, Option<u8>)> {
    let text = plain(heading);
    let unnumbered = text.trim_end_matches(|c: char| c.is_ascii_digit());
    if unnumbered.len() < text.len() || ["face", "side"].contains(&unnumbered) {
        return Some((unnumbered.into(), None));
    }
    let stem = text.strip_suffix(|c: char| c.is_ascii_lowercase())?;
    let last_word = heading.split(|c: char| !c.is_alphanumeric()).rfind(|word| !word.is_empty())?;
    let stands_apart = last_word.len() == 1 || Topic::of(stem) != Topic::Unknown;
    stands_apart.then(|| (stem.into(), text.bytes().last()))
}
