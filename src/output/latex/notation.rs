//! Headings, numbers and dice as a paper writes them.

use itertools::Itertools;
use num_rational::Rational64;

use super::characters::{glyphs, words};
use super::phrase::{DIGIT, Glyph, Mode, Phrase, Width, width_of};
use crate::base::grouped;
use crate::output::Cell;

/// These are the widths of a bracket, of a comma with the thin space after it, and of a minus sign.
const BRACKET: Width = 39;
const COMMA: Width = 45;
const MINUS: Width = 78;

type Brackets = [&'static str; 2];
const DIE: Brackets = ["(", ")"];
const SEQUENCE: Brackets = ["\\langle ", "\\rangle "];

/// These columns hold sentences of our own, with dice in them.
const SENTENCES: [&str; 3] = ["counterexample", "first", "second"];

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
    let whole = |number: i64| fraction(number.into());
    match cell {
        Cell::Int(_) | Cell::Big(_) | Cell::Decimal(_) => number(&cell.to_string()),
        Cell::Fraction(number) => alone(fraction(*number)),
        Cell::Word(sign @ ("+" | "-")) => alone(Glyph::new(Mode::Math, *sign, MINUS)),
        Cell::Bool(truth) => words(if *truth { "yes" } else { "no" }),
        Cell::Die(die) => list(DIE, die.faces().iter().copied().map(whole)),
        Cell::RealDie(faces) => list(DIE, faces.iter().copied().map(fraction)),
        Cell::Sequence(sequence) => list(SEQUENCE, sequence.counts().map(whole)),
        Cell::Empty | Cell::Word(_) | Cell::Text(_) => {
            let text = cell.to_string();
            match (name, text.as_str()) {
                ("family", "a_1_a_plus_1") => {
                    alone(Glyph::new(Mode::Math, "\\langle A,1,A+1\\rangle", 550))
                }
                ("family", _) => words(&text.replace('_', "-")),
                ("verdict", _) => words(&text.replace('_', " ")),
                _ if SENTENCES.contains(&name) => sentence(&text),
                _ => words(&text),
            }
        }
    }
}

fn alone(glyph: Glyph) -> Phrase {
    let mut phrase = Phrase::default();
    phrase.push(vec![glyph]);
    phrase
}

/// The digits are grouped, and a line may end after any comma.
fn number(text: &str) -> Phrase {
    let digits = text.trim_start_matches('-');
    let (whole, decimals) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let mut piece = Vec::new();
    if text.starts_with('-') {
        piece.push(Glyph::new(Mode::Math, "-", MINUS));
    }
    let mut phrase = Phrase::default();
    for group in (grouped(whole) + decimals).split_inclusive(',') {
        if text.starts_with('-') {
            let width = width_of(&glyphs(group));
            piece.push(Glyph::new(Mode::Math, group.replace(',', "{,}"), width));
        } else {
            piece.extend(glyphs(group));
        }
        phrase.push(std::mem::take(&mut piece));
    }
    phrase
}

fn fraction(number: Rational64) -> Glyph {
    let (sign, sign_width) = if *number.numer() < 0 { ("-", MINUS) } else { ("", 0) };
    let [above, below] = [number.numer(), number.denom()].map(|it| it.unsigned_abs().to_string());
    let (code, digits) = if number.is_integer() {
        (format!("{sign}{above}"), above.len())
    } else {
        (format!("{sign}\\frac{{{above}}}{{{below}}}"), above.len().max(below.len()) + 1)
    };
    Glyph::new(Mode::Math, code, sign_width + digits * DIGIT)
}

/// A die or a sequence. A line may end after any comma.
fn list([open, close]: Brackets, entries: impl Iterator<Item = Glyph>) -> Phrase {
    let mut phrase = Phrase::default();
    let mut piece = vec![Glyph::new(Mode::Math, open, BRACKET)];
    for (place, entry) in entries.enumerate() {
        if place > 0 {
            piece.push(Glyph::new(Mode::Math, ",", COMMA));
            phrase.push(std::mem::take(&mut piece));
        }
        piece.push(entry);
    }
    piece.push(Glyph::new(Mode::Math, close, BRACKET));
    phrase.push(piece);
    phrase
}

/// A sentence whose dice `[1 2 3]`, sequences and collectives are set as they are in cells.
fn sentence(text: &str) -> Phrase {
    let text = text.replace("with min_face", "with lower bound");
    let mut phrase = Phrase::default();
    let mut unset = 0;
    for (start, _) in text.match_indices(['[', '<']) {
        if start >= unset
            && let Some((list, length)) = leading_list(&text[start..])
        {
            phrase.append(words(&text[unset..start]));
            phrase.append(list);
            unset = start + length;
            if let Some(mark) = text[unset..].chars().next().filter(|c| ",.:;".contains(*c)) {
                phrase.end_with(glyphs(&mark.to_string()).remove(0));
                unset += 1;
            }
        }
    }
    phrase.append(words(&text[unset..]));
    phrase
}

/// The list of numbers that `text` starts with, and its length there.
fn leading_list(text: &str) -> Option<(Phrase, usize)> {
    let is_sequence = text.starts_with('<');
    let (inside, _) = text[1..].split_once(if is_sequence { '>' } else { ']' })?;
    let entries: Vec<Rational64> = inside.split([' ', ',']).map(str::parse).try_collect().ok()?;
    let entries = entries.into_iter().map(fraction);
    let phrase = if is_sequence {
        list(SEQUENCE, entries)
    } else if inside.contains(',') {
        list(["[", "]"], entries).unbroken()
    } else {
        list(DIE, entries)
    };
    Some((phrase, inside.len() + 2))
}
