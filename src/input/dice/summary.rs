//! Rows that are made from the other rows. Floating point will do, as it only decides on a warning.

use itertools::Itertools;
use num_rational::Rational64;
use num_traits::ToPrimitive;

/// Words that mark a summary anywhere in a label, and those that do so when they stand alone.
const WORDS: &str = "total totals subtotal sum sums mean means average averages avg median variance \
    stdev stddev deviation summe gesamt mittelwert durchschnitt somme moyenne suma promedio totale";
const WHOLE_LABELS: &str = "min max minimum maximum std sd var count all σ ∑ μ";

pub(super) fn is_label(label: &str) -> bool {
    let label = label.to_lowercase();
    let is_a_word = |word: &str| word.len() > 2 && WORDS.split(' ').contains(&word);
    WHOLE_LABELS.split(' ').contains(&label.trim_end_matches([':', '.']))
        || label.split(|c: char| !c.is_alphanumeric()).any(is_a_word)
}

/// The rows that are the sum or the mean of the rows above, of those below, or of both together.
/// Rows that only repeat each other are none, and neither are so few numbers as 1, 2 and 3.
pub(super) fn summaries(rows: &[&[Rational64]]) -> Vec<usize> {
    let real = |number: &Rational64| number.to_f64().unwrap_or(f64::NAN);
    let add = |totals: &mut Vec<f64>, row: &[Rational64]| {
        totals.iter_mut().zip(row).for_each(|(total, number)| *total += real(number));
    };
    let mut all = vec![0.0; rows.iter().map(|row| row.len()).max().unwrap_or(0)];
    let mut above = all.clone();
    rows.iter().for_each(|row| add(&mut all, row));
    let repeats = rows.iter().take_while(|row| **row == rows[0]).count();
    let repeats_at_end = rows.iter().rev().take_while(|row| Some(*row) == rows.last()).count();
    let is_summary = |&at: &usize| {
        let (row, below) = (rows[at], rows.len() - at - 1);
        let is_made_of = |count: usize, total: &dyn Fn(usize) -> f64| {
            let fits = |divisor: usize| {
                let is_near = |(column, number): (usize, &Rational64)| {
                    (real(number) - total(column) / divisor as f64).abs() <= rounding(number)
                };
                row.iter().enumerate().all(is_near)
            };
            count > 1 && count * row.len() > 2 && row.len() == all.len() && (fits(1) || fits(count))
        };
        let others = |column: usize| all[column] - real(&row[column]);
        let is_summary = at >= repeats && is_made_of(at, &|column| above[column])
            || below >= repeats_at_end && is_made_of(below, &|it| others(it) - above[it])
            || repeats < rows.len() && is_made_of(rows.len() - 1, &others);
        add(&mut above, row);
        is_summary
    };
    (0..rows.len()).filter(is_summary).collect()
}

/// Half a unit in the last decimal place, if the number has one.
fn rounding(number: &Rational64) -> f64 {
    let has_places =
        |&places: &u32| !number.is_integer() && 10_i64.pow(places) % number.denom() == 0;
    (1..9).find(has_places).map_or(1e-8, |places| 0.501 / 10_f64.powi(places as i32))
}
