//! The words that mean something as a heading, a key of JSON, or the label of a row.

use itertools::Itertools;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    /// No heading, or one above the numbers of the rows.
    Corner,
    Name,
    /// A whole die, or else its name.
    Die,
    /// A whole die, or else a value or the number of faces.
    Faces,
    MinFace,
    MaxFace,
    /// The set to which a die belongs.
    Set,
    /// Something about the die, as in the program's own tables.
    Description,
    Unknown,
}

const DESCRIPTIONS: &str = "advantage leastadvantage safestdice unbeatable objective counter \
    counterwins counterties counterlosses sequence family beats ties beatenby totalscore numerator \
    denominator againstsum note notes comment comments remark remarks";
const TOTALS: &str = "total totals subtotal sum sums mean means average averages avg summe gesamt \
    mittelwert durchschnitt somme moyenne suma promedio totale σ ∑";
const STATISTICS: &str = "min max minimum maximum median variance std stdev sd var count all μ";
const BOUNDS: &str = "lb ub lo hi low lower lowest upper highest least floor ceiling cap";
const WEIGHTS: &str = "count counts quantity frequency freq copies multiplicity times";

impl Heading {
    pub fn of(text: &str) -> Self {
        match plain(text).as_str() {
            "" | "index" | "no" | "nr" | "row" | "roll" => Self::Corner,
            word if is_among(word, "name names label id player colour color diename") => Self::Name,
            "die" | "dice" => Self::Die,
            "faces" | "sides" | "values" | "face" | "side" | "value" => Self::Faces,
            "minface" => Self::MinFace,
            "maxface" => Self::MaxFace,
            "set" | "group" | "pool" => Self::Set,
            word if is_among(word, DESCRIPTIONS) || is_total(text) => Self::Description,
            _ => Self::Unknown,
        }
    }
}

/// Reduces a heading to its letters and digits, in lower case.
pub fn plain(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric() && c != '∑', "")
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').contains(word)
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split([' ', '_', '-', '.']).map(plain).filter(|word| !word.is_empty())
}

/// Whether a label says that its row or column is a total or a mean, and nothing else.
pub fn is_total(label: &str) -> bool {
    let mut words = words(label).filter(|it| !is_among(it, "grand column row of the faces"));
    words.next().is_some_and(|word| is_among(&word, TOTALS)) && words.next().is_none()
}

/// Whether a label may be that of such a row, or the name of a die.
pub fn may_be_total(label: &str) -> bool {
    is_among(&plain(label), STATISTICS) || words(label).any(|word| is_among(&word, TOTALS))
}

/// Whether a column with this heading may bound the faces or weigh the dice.
pub fn may_matter(heading: &str) -> bool {
    let text = plain(heading);
    words(heading).any(|word| is_among(&word, BOUNDS) || is_among(&word, WEIGHTS))
        || ["bound", "limit", "weight"].iter().any(|part| text.contains(part))
        || ["min", "max", "prob", "chance"].iter().any(|start| text.starts_with(start))
}

/// What each column of a series holds, going by the word that its headings share.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Unknown,
    Counts,
    Faces,
    Dice,
}

impl Topic {
    pub fn of(stem: &str) -> Self {
        match plain(stem).as_str() {
            "face" | "side" | "field" | "value" | "f" | "s" => Self::Faces,
            "die" | "dice" => Self::Dice,
            word if is_among(word, WEIGHTS) || ["n", "num"].contains(&word) => Self::Counts,
            _ => Self::Unknown,
        }
    }
}

/// Finds headings that differ only in a last number or letter: `Side 1, Side 2` or `a, b, c`. Of
/// several series, this prefers one of a known topic, then a longer, then an earlier one.
pub fn series(headings: &[String]) -> Option<(Topic, Vec<usize>)> {
    let split = |(at, text): (usize, &String)| stem_and_letter(text).map(|it| (it.0, it.1, at));
    let members = headings.iter().enumerate().filter_map(split).sorted().collect_vec();
    // Letters must rise from left to right, so `x, y, z, w` is no series.
    let follows = |one: Option<u8>, next| one.map(|letter| letter + 1) == next;
    let groups = members.chunk_by(|a, b| a.0 == b.0 && follows(a.1, b.1) && a.2 < b.2);
    let places = |it: &[(_, _, usize)]| it.iter().map(|it| it.2).sorted().collect_vec();
    let all = groups.filter(|it| it.len() > 1).map(|it| (Topic::of(&it[0].0), places(it)));
    all.max_by_key(|(topic, places)| (*topic, places.len(), std::cmp::Reverse(places[0])))
}

/// Splits a heading that may belong to a series. A numbered one has no letter.
pub fn stem_and_letter(heading: &str) -> Option<(String, Option<u8>)> {
    let text = plain(heading);
    let unnumbered = text.trim_end_matches(|c: char| c.is_ascii_digit());
    if unnumbered.len() < text.len() || ["face", "side"].contains(&unnumbered) {
        return Some((unnumbered.into(), None));
    }
    let stem = text.strip_suffix(|c: char| c.is_ascii_lowercase())?;
    let stands_apart = words(heading).last()?.len() == 1 || Topic::of(stem) != Topic::Unknown;
    stands_apart.then(|| (stem.into(), text.bytes().last()))
}
