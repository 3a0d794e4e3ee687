//! Headings, numbers and dice as a paper writes them.

use itertools::{Itertools, Position};
use num_rational::Rational64;

use super::characters::words;
use super::phrase::{Mode, Phrase, Piece, Width};
use crate::base::grouped;
use crate::output::Cell;

type Brackets = [&'static str; 2];
const DIE: Brackets = ["(", ")"];
const SEQUENCE: Brackets = ["\\langle ", "\\rangle "];
const COLLECTIVE: Brackets = ["[", "]"];

/// A fraction of more characters than this is written with a slash.
const LONGEST_FRACTION: usize = 30;

/// A column's name in words. The table shows the `earlier` columns to its left.
pub(super) fn name_in_words(name: &str, earlier: &[&str]) -> String {
    let name = match name {
        "min_face" => "lower bound",
        "max_face" => "cap",
        "counter_wins" | "counter_ties" | "counter_losses" if earlier.contains(&"counter") => {
            name.trim_start_matches("counter_")
        }
        _ => name,
    };
    let name = name.replace('_', " ");
    if let Some(owner) = name.strip_suffix(" name") {
        format!("name of {owner}")
    } else if let Some(part) = name.strip_suffix(" share") {
        format!("share {part}")
    } else {
        name
    }
}

/// The columns of a grid are headed by faces, and all others by words.
pub(super) fn heading(name: &str, earlier: &[&str]) -> Phrase {
    if let Ok(face) = name.parse::<Rational64>() {
        return cell(name, &face.into());
    }
    let mut heading = name_in_words(name, earlier);
    if let Some(initial) = heading.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    words(&heading)
}

/// A cell of the column with this `name`.
pub(super) fn cell(name: &str, cell: &Cell) -> Phrase {
    let text = cell.to_string();
    match (cell, name) {
        (Cell::Int(_) | Cell::Big(_) | Cell::Decimal(..), _) => number(&text),
        // A line may end within a long numerator or denominator.
        (Cell::Fraction(_), _) if text.len() > LONGEST_FRACTION => text
            .split('/')
            .map(number)
            .reduce(|above, below| [above, words("/"), below].concat())
            .unwrap_or_default(),
        (Cell::Fraction(number), _) => vec![fraction(number)],
        (Cell::Word("+" | "-"), _) => vec![Piece::new(Mode::Math, text, "+")],
        (Cell::Bool(truth), _) => words(if *truth { "yes" } else { "no" }),
        (Cell::Die(die), _) => list(DIE, die.faces().iter().copied()),
        (Cell::RealDie(faces), _) => list(DIE, faces.iter().copied()),
        (Cell::Sequence(sequence), _) => list(SEQUENCE, sequence.counts()),
        (_, "family") if text == "a_1_a_plus_1" => {
            vec![Piece::new(Mode::Math, "\\langle A,1,A+1\\rangle", "(A, 1, A + 1)")]
        }
        (_, "family") => words(&text.replace('_', "-")),
        (_, "verdict") => words(&text.replace('_', " ")),
        (_, "counterexample" | "first" | "second") => sentence(&text),
        _ => words(&text),
    }
}

/// The digits are grouped, and a line may end after any comma.
fn number(text: &str) -> Phrase {
    let digits = text.trim_start_matches('-');
    let (whole, decimals) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let (sign, mode, comma) =
        if text == digits { ("", Mode::Text, ",") } else { ("-", Mode::Math, "{,}") };
    let piece = |it: &str| Piece::new(mode, it.replace(',', comma), &it.replace('-', "+"));
    format!("{sign}{}{decimals}", grouped(whole)).split_inclusive(',').map(piece).collect()
}

fn fraction(number: impl ToString) -> Piece {
    let text = number.to_string();
    let look = text.replace('-', "+");
    let Some((above, below)) = text.trim_start_matches('-').split_once('/') else {
        return Piece::new(Mode::Math, text, &look);
    };
    let sign = if text.starts_with('-') { "-" } else { "" };
    Piece::new(Mode::Math, format!("{sign}\\frac{{{above}}}{{{below}}}"), &look)
}

/// A die or a sequence. A line may end after any comma.
fn list([open, close]: Brackets, entries: impl Iterator<Item = impl ToString>) -> Phrase {
    /// The width of a bracket, or of a comma with the thin space after it.
    const MARK: Width = 5;
    let piece = |(position, entry): (Position, Piece)| {
        let (before, after, marks) = match position {
            Position::First => (open, ",", 2),
            Position::Middle => ("", ",", 1),
            Position::Last => ("", close, 1),
            Position::Only => (open, close, 2),
        };
        let code = format!("{before}{}{after}", entry.code);
        Piece { code, width: entry.width + marks * MARK, ..entry }
    };
    entries.map(fraction).with_position().map(piece).collect()
}

/// A sentence whose dice `[1 2 3]`, sequences and collectives are set as they are in cells.
fn sentence(text: &str) -> Phrase {
    let text = text.replace("with min_face", "with lower bound");
    let mut phrase = Phrase::new();
    let mut unset = 0;
    for (start, _) in text.match_indices(['[', '<']) {
        if let Some((list, length)) = leading_list(&text[start..]) {
            phrase.extend(words(&text[unset..start]));
            phrase.extend(list);
            unset = start + length;
        }
    }
    phrase.extend(words(&text[unset..]));
    phrase
}

/// The list of numbers that `text` starts with, and its length there.
fn leading_list(text: &str) -> Option<(Phrase, usize)> {
    let is_sequence = text.starts_with('<');
    let (inside, _) = text[1..].split_once(if is_sequence { '>' } else { ']' })?;
    let entries: Vec<Rational64> = inside.split([' ', ',']).map(str::parse).try_collect().ok()?;
    let other = if inside.contains(',') { COLLECTIVE } else { DIE };
    Some((list(if is_sequence { SEQUENCE } else { other }, entries.into_iter()), inside.len() + 2))
}
