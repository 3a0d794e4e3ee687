//! Holds a sweep's answers against the textbook solver's.

use crate::base::{Error, Result};
use crate::dice::{Collective, Die};
use crate::verify::textbook;

/// A die that is only a sample is repeated unless that takes more steps than this.
const SPOT_CHECK_STEPS: u64 = 2_000_000;

/// Works as [`confirm`] does, where that is cheap.
pub(super) fn spot_check(
    collective: &Collective,
    die: &Die,
    advantage: u32,
    counter: Option<Die>,
) -> Result<()> {
    if textbook::cost(collective) > SPOT_CHECK_STEPS {
        return Ok(());
    }
    confirm(collective, die, advantage, counter).map(drop)
}

/// Gives the first counter, if the textbook solver agrees.
pub(super) fn confirm(
    collective: &Collective,
    die: &Die,
    advantage: u32,
    counter: Option<Die>,
) -> Result<Die> {
    if !collective.contains(die) {
        return Err(Error::WrongAnswer(format!("the sweep finds {die} in {collective}")));
    }
    let (true_advantage, first) = textbook::solve(collective, die);
    let given = if true_advantage != i64::from(advantage) {
        format!("the advantage {advantage}")
    } else if let Some(counter) = counter.filter(|counter| *counter != first) {
        format!("the counter {counter}")
    } else {
        return Ok(first);
    };
    Err(Error::WrongAnswer(format!(
        "the sweep gives {die} in {collective} {given}, but its first counter is {first}, \
         with {true_advantage}"
    )))
}
