//! The price of one listed die, one box and one integer linear program, in rough nanoseconds.

use crate::dice::Collective;
use crate::run::plan::{Plan, rows_in_a_block};
use crate::solve::tuned::{Tuned, Want};
use crate::store::Rows;

/// A block takes about this long.
const BLOCK: f64 = 4e6;
/// Judging the user's claims on a die takes about this long.
const CLAIMS: f64 = 200.0;
/// A block leaves at most about this many sampled dice for the integer linear program.
const SAMPLES_IN_A_BLOCK: f64 = 500.0;

/// The price of writing a die's row, or else of the claims that need it.
pub(super) fn of_a_row(plan: &Plan, collective: &Collective) -> f64 {
    match plan.question.rows {
        Rows::All => 15.0 * collective.faces() as f64,
        _ if plan.needs_rows => CLAIMS,
        _ => 0.0,
    }
}

pub(super) fn of_a_listed_die(plan: &Plan, collective: &Collective) -> f64 {
    let want = if plan.needs_rows { Want::Counters } else { Want::Advantages };
    2.0 * Tuned::cost(collective.frame(), want) as f64 + of_a_row(plan, collective)
}

/// A box's knapsack grows with the square of the mean.
pub(super) fn of_a_box(collective: &Collective) -> f64 {
    let mean = collective.frame().sum as f64 / collective.faces() as f64;
    100.0 * collective.faces().min(50) as f64 + mean * mean / 10.0
}

pub(super) fn of_an_ilp(collective: &Collective) -> f64 {
    1000.0 * collective.faces().min(50).pow(2) as f64
}

/// How many dice of a collective fill a block.
pub(crate) fn block_capacity(plan: &Plan, collective: &Collective) -> u64 {
    if plan.question.rows == Rows::All {
        return rows_in_a_block(collective);
    }
    let spacing = plan.dice.total() as f64 / plan.dice.sample_size as f64;
    (BLOCK / of_a_listed_die(plan, collective)).min(SAMPLES_IN_A_BLOCK * spacing) as u64
}
