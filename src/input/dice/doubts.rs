//! Signs that rows do not mean what they were read as. No sign changes how a file is read.

use itertools::Itertools;
use num_rational::Rational64;
use num_traits::Zero;

use super::draft::{DraftDie, Form};
use super::heading::{Series, Topic};
use super::layout::Layout;
use super::message::{fault, quoted};
use super::number::counts_up;
use super::summary::summaries;
use crate::base::Result;

/// The most rows, and about the most numbers, in which signs are looked for.
const SAMPLE_ROWS: usize = 20_000;
const SAMPLE_NUMBERS: usize = 1_000_000;
/// Fewer rows or numbers than these show a pattern too often by chance.
const FEWEST_FOR_A_PATTERN: usize = 3;

const LENGTHS: &str = "each line starts with its length, which was read as a face; \
    give --layout count-first or --layout rows";
const DIGIT_STRINGS: &str = "each number was read as one face; \
    if its digits are the faces of a die, separate them with commas";
const ROW_NUMBERS: &str = "the lines seem to be numbered, and each number was read as a face; \
    put a colon after it, as in `Die 1: 1 5 5`, or give --layout rows if it is a face";
const COLUMN_NUMBERS: &str = "the first line was read as data, but may be a header that numbers \
    the columns; remove it, or give --layout rows if it is a die";
const SIZES: &str = "the first line was read as a die, but may count the dice and their faces; \
    remove it, or give --layout rows";
const TOTALS: &str = "this row was read as data, but is the sum of the others or their mean; \
    remove it, or if it is a die, put it in brackets and give --layout rows";
const SUMS: &str = "each row holds the sum of its other numbers or their mean, which was read as \
    a face; remove it, or give --layout rows if each row is a die";
const PAIRS: &str = "each pair was read as a die of two faces, but may be a value and its count; \
    give --layout value-count or --layout rows";
const UNEVEN_WORDS: &str = "the dice differ in size, and no colon shows where a name ends; \
    put one after each name, or give --layout rows";
const NAMED_AS_FACES: &str = "each row was read as a die, but the rows are named as faces; \
    give --layout columns or --layout rows";

#[derive(Default)]
pub(super) struct Doubts {
    sample: Vec<DraftDie>,
    places: Vec<String>,
    numbers: usize,
    /// The place of the first row that starts with a number.
    unnamed: Option<String>,
    /// The place and the name of the first row that starts with a word and has no colon.
    loosely_named: Option<(String, String)>,
}

impl Doubts {
    /// Takes note of a row. It is an error if its name may be a mistyped face, as in `l,2,3`.
    pub fn note(&mut self, row: &DraftDie, place: &str) -> Result<()> {
        if self.sample.len() < SAMPLE_ROWS && self.numbers < SAMPLE_NUMBERS {
            self.numbers += row.numbers.len();
            self.sample.push(row.clone());
            self.places.push(place.into());
        }
        match (row.form, &row.name) {
            (Form::Unnamed, _) => _ = self.unnamed.get_or_insert_with(|| place.into()),
            (Form::NameInCell | Form::NameInWords, Some(name)) => {
                self.loosely_named.get_or_insert_with(|| (place.into(), quoted(name)));
            }
            _ => {}
        }
        if let (Some(unnamed), Some((place, name))) = (&self.unnamed, &self.loosely_named) {
            let cause =
                format!("{name} is a name or a mistyped face, but {unnamed} starts with a number");
            return Err(fault(place, &format!("{cause}; put a colon after a name")));
        }
        Ok(())
    }

    /// The warning about a row that is made from the others, unless it is marked as a die.
    pub fn summary(&self, layout: Option<Layout>) -> Option<String> {
        let rows = self.sample.iter().map(|row| &row.numbers[..]).collect_vec();
        let is_doubted = |&at: &usize| match self.sample[at].form {
            Form::Whole | Form::Sequence => false,
            Form::Listed if layout == Some(Layout::Rows) => false,
            // The evenly spaced values of one die have their mean in the middle.
            _ if rows[at].len() == 1 || layout == Some(Layout::ValueCount) => {
                at == 0 || at + 1 == rows.len()
            }
            _ => true,
        };
        let at = summaries(&rows).into_iter().rfind(is_doubted)?;
        Some(format!("{}: {TOTALS}", self.places[at]))
    }

    /// With a `layout` the user has said what a row is, and that settles most doubts.
    pub fn signs(&self, all_rows: usize, layout: Option<Layout>) -> Vec<&'static str> {
        let rows = &self.sample[..];
        let bare = [Form::Unnamed, Form::Labelled, Form::NameInCell, Form::NameInWords];
        let is_bare = rows.iter().all(|row| bare.contains(&row.form));
        let (is_open, is_in_columns) = (layout.is_none(), layout == Some(Layout::Columns));
        let signs = [
            (is_bare && starts_with_column_numbers(rows, layout), COLUMN_NUMBERS),
            ((is_in_columns || is_open && is_bare) && hold_their_sums(rows, is_in_columns), SUMS),
            (is_open && has_uneven_words(rows), UNEVEN_WORDS),
            (is_open && are_named_as_faces(rows), NAMED_AS_FACES),
            (is_open && are_pairs(rows), PAIRS),
            (is_open && is_bare && start_with_their_lengths(rows), LENGTHS),
            (is_open && is_bare && are_digit_strings(rows), DIGIT_STRINGS),
            (is_open && is_bare && are_numbered(rows), ROW_NUMBERS),
            (is_open && is_bare && starts_with_sizes(rows, all_rows), SIZES),
        ];
        signs.into_iter().filter(|&(is_seen, _)| is_seen).map(|(_, warning)| warning).collect()
    }
}

pub(super) fn about_argument(die: &DraftDie) -> Option<&'static str> {
    (die.form == Form::Unnamed && has_rising_digits(die)).then_some(DIGIT_STRINGS)
}

/// In `1 2`, the first number is no length, as a die has at least two faces.
fn start_with_their_lengths(rows: &[DraftDie]) -> bool {
    rows.len() > 1 && rows.iter().all(|row| row.numbers.len() > 2 && row.starts_with_its_length())
}

/// Whether the rows are like `155 334 226`. In a file's only row, the digits may be in any order.
fn are_digit_strings(rows: &[DraftDie]) -> bool {
    let is_round = |number: &Rational64| number.to_integer() % 10 == 0;
    match rows {
        [] => false,
        [only] => only.digits >= Some(FEWEST_FOR_A_PATTERN) && !only.numbers.iter().all(is_round),
        _ => rows.iter().all(has_rising_digits),
    }
}

fn has_rising_digits(row: &DraftDie) -> bool {
    row.digits >= Some(FEWEST_FOR_A_PATTERN)
        && row.numbers.iter().all(|number| number.to_string().bytes().is_sorted())
}

/// Whether the first numbers count the rows. So they do by chance in sorted dice such as (1,6,8),
/// (2,4,9) and (3,5,7). So they must reach beyond three or start from 0 in several rows, or else a
/// face must be out of order or a name be repeated.
fn are_numbered(rows: &[DraftDie]) -> bool {
    let firsts = rows.iter().filter_map(|row| row.numbers.first().copied()).collect_vec();
    let has_a_drop =
        |row: &DraftDie| matches!(row.numbers[..], [first, second, ..] if first > second);
    let share_a_name = matches!(rows.iter().map(|row| &row.name).all_equal_value(), Ok(Some(_)));
    let is_unnamed = |row: &DraftDie| row.form == Form::Unnamed;
    let is_long = rows.len() > FEWEST_FOR_A_PATTERN
        || rows.len() == FEWEST_FOR_A_PATTERN && firsts.contains(&0.into());
    let is_no_chance = is_long || rows.iter().any(has_a_drop);
    counts_up(&firsts) && (share_a_name || rows.iter().all(is_unnamed) && is_no_chance)
}

/// Whether the first row gives the number of the other rows and their length, in either order.
fn starts_with_sizes(rows: &[DraftDie], count: usize) -> bool {
    let [first, second, ..] = rows else { return false };
    let [dice, faces] = [count - 1, second.numbers.len()].map(|size| Rational64::from(size as i64));
    second.numbers.len() > 2 && (first.numbers == [dice, faces] || first.numbers == [faces, dice])
}

/// Whether the first row is like `0,1,2` or `Cube,1,2,3`. As a die, `1,2,3` or `A,1,2,3` is too
/// usual to be doubted.
fn starts_with_column_numbers(rows: &[DraftDie], layout: Option<Layout>) -> bool {
    let [first, _, ..] = rows else { return false };
    let is_short = first.numbers.len() < FEWEST_FOR_A_PATTERN;
    if layout == Some(Layout::Rows) || is_short || !counts_up(&first.numbers) {
        return false;
    }
    match &first.name {
        None => first.numbers[0].is_zero() || layout == Some(Layout::Counts),
        Some(_) if first.form == Form::Labelled => false,
        Some(name) => name.chars().count() > 1 && name.chars().all(char::is_alphabetic),
    }
}

/// Whether a column at the edge is made from the others. A middle face is often the mean.
fn hold_their_sums(rows: &[DraftDie], is_in_columns: bool) -> bool {
    let width = rows.iter().map(|row| row.numbers.len()).min().unwrap_or(0);
    let column = |at: usize| rows.iter().map(|row| row.numbers[at]).collect_vec();
    let columns = (0..width).map(column).collect_vec();
    let found = summaries(&columns.iter().map(Vec::as_slice).collect_vec());
    let fewest = FEWEST_FOR_A_PATTERN - usize::from(is_in_columns);
    let is_at_the_edge = |&at: &usize| at == 0 && width > fewest || at >= fewest && at + 2 >= width;
    rows.len() > 1 && found.iter().any(is_at_the_edge)
}

/// Whether the rows are like `1,1` and `5,2`: different values, each with a count.
fn are_pairs(rows: &[DraftDie]) -> bool {
    let is_bare =
        |row: &DraftDie| row.name.is_none() && matches!(row.form, Form::Unnamed | Form::Listed);
    let is_pair = |row: &DraftDie| matches!(row.numbers[..], [_, count] if count.is_integer());
    rows.len() > 1
        && rows.iter().all(|row| is_bare(row) && is_pair(row))
        && rows.iter().map(|row| row.numbers[0]).all_unique()
}

fn has_uneven_words(rows: &[DraftDie]) -> bool {
    rows.iter().any(|row| row.form == Form::NameInWords)
        && !rows.iter().map(|row| row.numbers.len()).all_equal()
}

fn are_named_as_faces(rows: &[DraftDie]) -> bool {
    let names = rows.iter().filter_map(|row| row.name.clone()).collect_vec();
    Series::among(&names)
        .is_some_and(|series| series.subject == Topic::Faces && series.stem.len() > 1)
}
