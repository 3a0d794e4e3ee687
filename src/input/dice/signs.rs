//! The few signs that bare numbers may not all be faces. Each makes an error that `--layout` settles.

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::collector::Layout::{Columns, CountFirst, Counts, Rows};
use super::collector::{Draft, Form, Layout, Read};
use super::headings::{Topic, series};
use crate::base::quoted;

/// The first rows stand for all, up to so many numbers.
const SAMPLE_NUMBERS: usize = 200_000;

const DIGITS: &str = "each number may be a die; separate its digits, or put the faces in ( )";
const TOTALS: &str = "this row is the sum of the others; remove it if it is no die";
const SUMS: &str = "each line has the sum or the mean of its faces at one end; remove that";
const NUMBERED: &str = "the lines may be numbered; put a colon after each number, as in `1: 1 7 7`";
const LENGTHS: &str = "each line starts with its length; put each die in ( )";
const HEADER: &str = "this line may number the columns or count the dice; if so, remove it";
const UNEVEN: &str = "the sizes differ, so a word may be a face; put a colon after each name";
const AS_FACES: &str = "the rows are named as faces; rename them if they are dice";

/// A row for the signs. Floating point will do, as it only decides on a refusal.
struct Row {
    line: Option<usize>,
    name: Option<String>,
    form: Form,
    numbers: Vec<f64>,
}

#[derive(Default)]
pub struct Signs {
    /// The first rows, and the last one.
    rows: Vec<Row>,
    numbers: usize,
    /// The sum of each column.
    totals: Vec<f64>,
    has_unnamed: bool,
    /// The first name that has no colon.
    loose_name: Option<String>,
}

impl Signs {
    /// Takes note of a row. It is an error if a name may be a mistyped face, as in `l,2,3`.
    pub fn note(&mut self, Draft { name, numbers, form, .. }: &Draft, line: Option<usize>) -> Read {
        self.has_unnamed |= *form == Form::Bare && name.is_none();
        self.loose_name = self.loose_name.take().or(name.clone().filter(|_| *form < Form::Bare));
        if let Some(name) = self.loose_name.as_deref().filter(|_| self.has_unnamed).map(quoted) {
            return Err(format!("{name} is a name or a mistyped face; end a name with `:`").into());
        }
        let numbers = numbers.iter().filter_map(ToPrimitive::to_f64).collect_vec();
        self.totals.resize(self.totals.len().max(numbers.len()), 0.0);
        self.totals.iter_mut().zip(&numbers).for_each(|(total, number)| *total += number);
        self.rows.pop_if(|_| self.numbers > SAMPLE_NUMBERS);
        self.numbers += numbers.len();
        self.rows.push(Row { line, name: name.clone(), form: *form, numbers });
        Ok(())
    }

    /// Finds a sign, with its line and its remedies, unless the `given` layout settles it.
    pub fn doubt(&self, given: Option<Layout>, layout: Option<Layout>) -> Option<Doubt> {
        let (rows, line) = (&self.rows[..], self.rows[0].line);
        let all = |test: fn(&[f64]) -> bool| rows.iter().all(|row| test(&row.numbers));
        let is_bare = rows.iter().all(|row| row.form <= Form::Bare);
        // Dice of one sum are what this program is about, and no accident.
        let has_one_sum = rows.iter().map(|row| sum(&row.numbers)).all_equal();
        let names = rows.iter().filter_map(|row| row.name.clone()).filter(|name| name.len() > 3);
        let are_faces = series(&names.collect_vec()).is_some_and(|it| it.0 == Topic::Faces);
        let halves = self.totals.iter().map(|total| total / 2.0).collect_vec();
        let total = rows.iter().rfind(|row| row.form <= Form::Headed && row.numbers == halves);
        let has_total = total.is_some() && rows.len() > 2 && sum(&halves) != 0.0;

        let sense: &[Layout] = if layout.is_some() { &[Columns] } else { &[Rows] };
        let starts_with_sum = |it: &[f64]| it.len() > 3 && it[0] == sum(&it[1..]);
        let is_short = |row: &Row| row.numbers.len() < self.totals.len();
        let has_words = rows.iter().any(|row| row.form == Form::NameInWords);
        Some(match given {
            Some(Counts) if is_bare && numbers_the_columns(rows) => (line, HEADER, &[]),
            None if is_bare && all(are_digit_strings) => (line, DIGITS, &[Rows]),
            _ if given.is_some() || line.is_none() || rows.len() == 1 => return None,
            _ if has_total => (total?.line, TOTALS, sense),
            _ if are_faces && layout.is_none() => (line, AS_FACES, &[Rows, Columns]),
            _ if !is_bare => return None,
            _ if all(starts_with_length) => (line, LENGTHS, &[Rows, CountFirst]),
            _ if all(ends_with_summary) || all(starts_with_sum) => (line, SUMS, &[Rows]),
            _ if has_words && rows.iter().any(is_short) => (line, UNEVEN, &[Rows]),
            _ if (has_words || !has_one_sum) && are_numbered(rows) => (line, NUMBERED, &[Rows]),
            _ if !has_one_sum && numbers_the_columns(rows) => (line, HEADER, &[Rows]),
            _ if counts_the_rest(rows) => (line, HEADER, &[Rows]),
            _ => return None,
        })
    }
}

type Doubt = (Option<usize>, &'static str, &'static [Layout]);

fn sum(numbers: &[f64]) -> f64 {
    numbers.iter().sum()
}

/// Whether the numbers are 0, 1, … or 1, 2, …, and at least two.
pub fn counts_up(numbers: &[impl ToPrimitive]) -> bool {
    let counts = |from| (from..).zip(numbers).all(|(at, it)| it.to_f64() == Some(f64::from(at)));
    numbers.len() > 1 && (counts(0) || counts(1))
}

pub fn starts_with_length(numbers: &[impl ToPrimitive]) -> bool {
    numbers.len() > 2 && numbers[0].to_f64() == Some(numbers.len() as f64 - 1.0)
}

/// Whether the numbers are like `155 334 226`.
fn are_digit_strings(numbers: &[f64]) -> bool {
    numbers.iter().all(|it| *it > 100.0 && it.to_string().bytes().is_sorted())
        && numbers.iter().map(|it| it.to_string().len()).all_equal()
}

/// A mean may be rounded.
fn ends_with_summary(numbers: &[f64]) -> bool {
    let [faces @ .., last] = numbers else { return false };
    let slack = if last.fract() == 0.0 { 0.0 } else { 0.05 };
    let is_mean = (sum(faces) / faces.len() as f64 - last).abs() <= slack;
    faces.len() > 2 && (*last == sum(faces) || is_mean && !faces.iter().all_equal())
}

/// Whether the first numbers count the lines. So do the lowest faces of many real sets, such as
/// Efron's and Grime's. So some first number must also be out of place, or they start at 1 and the
/// rest have one sum.
fn are_numbered(rows: &[Row]) -> bool {
    let firsts = rows.iter().map(|row| row.numbers[0]).collect_vec();
    let rests = rows.iter().map(|row| &row.numbers[1..]).collect_vec();
    let is_odd = |(first, rest): (&f64, &&[f64])| {
        let is_a_stranger = rows.len() > 2 && !rest.contains(first);
        rest.iter().any(|face| face < first) && (rest.is_sorted() || is_a_stranger)
    };
    let is_even = rows.len() > 2 && rests.iter().all(|it| it.len() > 2 && sum(it) == sum(rests[0]));
    let is_no_chance = is_even && firsts[0] == 1.0 || firsts.iter().zip(&rests).any(is_odd);
    let name = rows.iter().map(|row| &row.name).all_equal_value();
    counts_up(&firsts) && name.is_ok_and(|name| name.is_some() || is_no_chance)
}

/// Whether the first row is like `0,1,2` or `Cube,1,2,3`. As a die, `1,2,3` or `A,1,2,3` is too usual.
fn numbers_the_columns(rows: &[Row]) -> bool {
    let [Row { name, numbers, form, .. }, _, ..] = rows else { return false };
    let is_a_word = |it: &str| *form < Form::Bare && it.len() > 2 && !it.contains(char::is_numeric);
    numbers.len() > 2 && counts_up(numbers) && name.as_deref().map_or(numbers[0] == 0.0, is_a_word)
}

/// Whether the first row gives the number of the other rows and their length, in either order.
fn counts_the_rest(rows: &[Row]) -> bool {
    let (dice, faces) = ((rows.len() - 1) as f64, rows[1].numbers.len() as f64);
    faces > 2.0 && (rows[0].numbers == [dice, faces] || rows[0].numbers == [faces, dice])
}
