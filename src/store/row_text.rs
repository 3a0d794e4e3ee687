//! The line of each kind of row. These hold no user's text, so no cell needs quotes.

use std::fmt::{self, Display, Formatter};

use super::{AdvantageRow, CollectiveRow, DiceRow, FacesRow, UnbeatableRow};
use crate::dice::{Collective, Outcome};

/// Displays as the cells `faces,sum,min_face,max_face`.
#[derive(PartialEq)]
pub(super) struct Key(pub Collective);

/// Displays as a value, or as an empty cell.
struct Optional<T>(Option<T>);

impl Display for Key {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (faces, sum, bounds) = (self.0.faces(), self.0.sum(), self.0.bounds());
        // Every row starts with a key, and `write!` would take longer than a small die's solving.
        let mut digits = itoa::Buffer::new();
        for number in [faces as i64, sum, bounds.min_face] {
            out.write_str(digits.format(number))?;
            out.write_str(",")?;
        }
        Optional(bounds.max_face).fmt(out)
    }
}

impl<T: Display> Display for Optional<T> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(out),
            None => Ok(()),
        }
    }
}

impl Display for DiceRow {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { collective, die, advantage, counter, outcome } = self;
        let Outcome { wins, ties, losses } = outcome;
        write!(out, "{},{die},{advantage},{counter},{wins},{ties},{losses}", Key(*collective))
    }
}

impl Display for AdvantageRow {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{},{},{}", Key(self.collective), self.advantage, self.dice)
    }
}

impl Display for UnbeatableRow {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (key, family) = (Key(self.collective), Optional(self.family.as_ref()));
        write!(out, "{key},{},{},{family}", self.die, self.sequence_cell())
    }
}

impl Display for CollectiveRow {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let predicted = Optional(self.prediction.map(|prediction| prediction.dice));
        write!(out, "{},{},{},{predicted},", Key(self.collective), self.dice, self.unbeatable)?;
        write!(out, "{},{},{}", self.least_advantage, self.greatest_advantage, self.verdict())
    }
}

impl Display for FacesRow {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { faces, unbeatable, prediction } = self;
        write!(out, "{faces},{unbeatable},{},{}", prediction.dice, prediction.verdict())
    }
}
