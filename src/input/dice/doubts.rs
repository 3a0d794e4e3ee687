//! Signs that rows do not mean what they were read as. No sign changes how a file is read.

use itertools::Itertools;
use num_rational::Rational64;
use num_traits::{CheckedAdd, Zero};

use super::draft::{Draft, Form};
use super::heading::{Series, Subject};
use super::{Layout, fault, quoted};
use crate::base::Result;
use crate::dice::MAX_FACES;

/// The signs are looked for in this many rows.
const SAMPLE_ROWS: usize = 100;
/// Fewer rows or numbers than these show a pattern too often by chance.
const FEWEST_FOR_A_PATTERN: usize = 3;

const LENGTHS: &str = "each line starts with its length, which was read as a face; \
    give --layout count-first or --layout rows";
const DIGIT_STRINGS: &str = "each number was read as one face; \
    if its digits are the faces of a die, separate them with commas";
const ROW_NUMBERS: &str = "the lines seem to be numbered, and each number was read as a face; \
    put a colon after it, or give --layout rows";
const COLUMN_NUMBERS: &str = "the first line was read as data, but may be a header that numbers \
    the columns; remove it, or give --layout rows if it is a die";
const SIZES: &str = "the first line was read as a die, but may count the dice and their faces; \
    remove it, or give --layout rows";
const TOTALS: &str = "the last row was read as data, but is the sum of the others; \
    remove it, or give --layout rows if it is a die";
const SUMS: &str = "each row ends with the sum of its other numbers, which was read as a face; \
    remove it, or give --layout rows";
const UNEVEN_WORDS: &str = "the dice differ in size, and no colon shows where a name ends; \
    put one after each name, or give --layout rows";
const NAMED_AS_FACES: &str = "each row was read as a die, but the rows are named as faces; \
    give --layout columns or --layout rows";

#[derive(Default)]
pub(super) struct Doubts {
    sample: Vec<Draft>,
    rows: usize,
    /// This is the place of the first row that starts with a number.
    unnamed: Option<String>,
    /// These are the place and the name of the first row that starts with a word and has no colon.
    loosely_named: Option<(String, String)>,
}

impl Doubts {
    /// Takes note of a row. It is an error if its name may be a mistyped face, as in `l,2,3`.
    pub fn note(&mut self, row: &Draft, place: &str) -> Result<()> {
        self.rows += 1;
        // A longer row is no die, and a sample of such rows could fill the memory.
        if self.sample.len() < SAMPLE_ROWS && row.numbers.len() <= MAX_FACES + 1 {
            self.sample.push(row.clone());
        }
        match (row.form, &row.name) {
            (Form::Unnamed, _) => _ = self.unnamed.get_or_insert_with(|| place.into()),
            (Form::NameInCell | Form::NameInWords, Some(name)) => {
                self.loosely_named.get_or_insert_with(|| (place.into(), quoted(name)));
            }
            _ => {}
        }
        if let (Some(unnamed), Some((place, name))) = (&self.unnamed, &self.loosely_named) {
            let cause = format!(
                "{name} is a name or a mistyped face, but {unnamed} starts with a number; \
                 put a colon after a name"
            );
            return Err(fault(place, &cause));
        }
        Ok(())
    }

    /// With a `layout` the user has said what a row is, and that settles most doubts.
    pub fn warnings(&self, layout: Option<Layout>) -> Vec<&'static str> {
        let rows = &self.sample[..];
        let is_bare = rows.iter().all(|row| !matches!(row.form, Form::Marked | Form::Sequence));
        let mut signs = Vec::new();
        if layout != Some(Layout::Rows) {
            signs.push((is_bare && starts_with_column_numbers(rows, layout), COLUMN_NUMBERS));
            signs.push((ends_with_totals(rows), TOTALS));
        }
        if layout.is_none() {
            signs.push((has_uneven_words(rows), UNEVEN_WORDS));
            signs.push((are_named_as_faces(rows), NAMED_AS_FACES));
        }
        if layout.is_none() && is_bare {
            signs.push((start_with_their_lengths(rows), LENGTHS));
            signs.push((end_with_their_sums(rows), SUMS));
            signs.push((are_digit_strings(rows), DIGIT_STRINGS));
            signs.push((are_numbered(rows), ROW_NUMBERS));
            signs.push((starts_with_sizes(rows, self.rows), SIZES));
        }
        signs.into_iter().filter(|&(is_seen, _)| is_seen).map(|(_, warning)| warning).collect()
    }
}

pub(super) fn about_argument(die: &Draft) -> Option<&'static str> {
    (die.form == Form::Unnamed && has_rising_digits(die)).then_some(DIGIT_STRINGS)
}

/// In `1 2`, the first number is no length, as a die has at least two faces.
fn start_with_their_lengths(rows: &[Draft]) -> bool {
    rows.len() > 1 && rows.iter().all(|row| row.numbers.len() > 2 && row.starts_with_its_length())
}

/// Whether the rows are like `155 334 226`. In a file's only row, the digits may be in any order.
fn are_digit_strings(rows: &[Draft]) -> bool {
    let is_round = |number: &Rational64| number.to_integer() % 10 == 0;
    match rows {
        [] => false,
        [only] => only.digits >= Some(FEWEST_FOR_A_PATTERN) && !only.numbers.iter().all(is_round),
        _ => rows.iter().all(has_rising_digits),
    }
}

fn has_rising_digits(row: &Draft) -> bool {
    row.digits >= Some(FEWEST_FOR_A_PATTERN)
        && row.numbers.iter().all(|number| number.to_string().bytes().is_sorted())
}

/// Whether the first numbers count the rows. So they do by chance in sorted dice such as (1,6,8),
/// (2,4,9) and (3,5,7). So they must reach beyond three or start from 0 in several rows, or else a
/// face must be out of order or a name be repeated.
fn are_numbered(rows: &[Draft]) -> bool {
    let firsts = rows.iter().filter_map(|row| row.numbers.first().copied()).collect_vec();
    let has_a_drop = |row: &Draft| matches!(row.numbers[..], [first, second, ..] if first > second);
    let share_a_name = matches!(rows.iter().map(|row| &row.name).all_equal_value(), Ok(Some(_)));
    let is_unnamed = |row: &Draft| row.form == Form::Unnamed;
    let is_long = rows.len() > FEWEST_FOR_A_PATTERN
        || rows.len() == FEWEST_FOR_A_PATTERN && firsts.contains(&0.into());
    let is_no_chance = is_long || rows.iter().any(has_a_drop);
    counts_up(&firsts) && (share_a_name || rows.iter().all(is_unnamed) && is_no_chance)
}

/// Whether the numbers are 0, 1, … or 1, 2, …, and at least two.
pub(super) fn counts_up(numbers: &[Rational64]) -> bool {
    let counts_from = |start: i64| (start..).zip(numbers).all(|(at, number)| *number == at.into());
    numbers.len() > 1 && (counts_from(0) || counts_from(1))
}

/// Whether the first row gives the number of the other rows and their length, in either order.
fn starts_with_sizes(rows: &[Draft], count: usize) -> bool {
    let [first, second, ..] = rows else { return false };
    let [dice, faces] = [count - 1, second.numbers.len()].map(|size| Rational64::from(size as i64));
    second.numbers.len() > 2 && (first.numbers == [dice, faces] || first.numbers == [faces, dice])
}

/// Whether the first row is like `0,1,2` or `Cube,1,2,3`. As a die, `1,2,3` or `A,1,2,3` is too
/// usual to be doubted.
fn starts_with_column_numbers(rows: &[Draft], layout: Option<Layout>) -> bool {
    let [first, _, ..] = rows else { return false };
    if first.numbers.len() < FEWEST_FOR_A_PATTERN || !counts_up(&first.numbers) {
        return false;
    }
    match &first.name {
        None => first.numbers[0].is_zero() || layout == Some(Layout::Counts),
        Some(_) if first.form == Form::Labelled => false,
        Some(name) => name.chars().count() > 1 && name.chars().all(char::is_alphabetic),
    }
}

fn ends_with_totals(rows: &[Draft]) -> bool {
    let Some((last, others)) = rows.split_last() else { return false };
    let total = |column: usize| sum(others.iter().filter_map(|row| row.numbers.get(column)));
    others.len() > 1
        && others.len().max(last.numbers.len()) >= FEWEST_FOR_A_PATTERN
        && last.numbers.iter().enumerate().all(|(column, &number)| total(column) == Some(number))
}

fn end_with_their_sums(rows: &[Draft]) -> bool {
    let ends_with_its_sum = |row: &Draft| match &row.numbers[..] {
        [others @ .., last] => others.len() >= FEWEST_FOR_A_PATTERN && sum(others) == Some(*last),
        [] => false,
    };
    rows.len() > 1 && rows.iter().all(ends_with_its_sum)
}

fn sum<'a>(numbers: impl IntoIterator<Item = &'a Rational64>) -> Option<Rational64> {
    numbers.into_iter().try_fold(Rational64::zero(), |sum, number| sum.checked_add(number))
}

fn has_uneven_words(rows: &[Draft]) -> bool {
    rows.iter().any(|row| row.form == Form::NameInWords)
        && !rows.iter().map(|row| row.numbers.len()).all_equal()
}

fn are_named_as_faces(rows: &[Draft]) -> bool {
    let names = rows.iter().filter_map(|row| row.name.clone()).collect_vec();
    Series::among(&names)
        .is_some_and(|series| series.subject == Subject::Faces && series.stem.len() > 1)
}
