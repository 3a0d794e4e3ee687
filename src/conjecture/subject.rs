//! The rows of the tables, as a claim sees them.

use super::Over;
use super::language::Value;
use crate::dice::{Collective, Die, counting};
use crate::store::{CollectiveRow, DiceRow, Prediction, Row, UnbeatableRow};

/// A row for a claim to look at.
pub(super) trait Subject {
    /// Gives the value of one of the table's [`variables`].
    fn value(&self, variable: &str) -> Value;

    /// Says what to call the row in a counterexample.
    fn name(&self) -> String;
}

/// A claim can use its table's columns, and `capped`.
pub(super) fn variables(over: Over) -> Vec<&'static str> {
    let header = match over {
        Over::Collectives => CollectiveRow::HEADER,
        Over::Dice => DiceRow::HEADER,
        Over::Unbeatable => UnbeatableRow::HEADER,
    };
    header.split(',').chain(["capped"]).collect()
}

/// Gives the value of a variable that every table has.
fn of_key(collective: Collective, variable: &str) -> Value {
    let bounds = collective.bounds();
    match variable {
        "faces" => Value::Int(collective.faces() as i64),
        "sum" => Value::Int(collective.sum()),
        "min_face" => Value::Int(bounds.min_face),
        "max_face" => bounds.max_face.map_or(Value::Empty, Value::Int),
        "capped" => Value::Bool(bounds.max_face.is_some()),
        _ => unreachable!("a claim with the variable {variable} does not compile"),
    }
}

fn faces(die: &Die) -> Value {
    Value::List(die.faces().to_vec())
}

fn count(dice: u128) -> Value {
    dice.try_into().map_or(Value::TooLarge(dice), Value::Int)
}

impl Subject for DiceRow {
    fn value(&self, variable: &str) -> Value {
        match variable {
            "die" => faces(&self.die),
            "advantage" => Value::Int(self.advantage),
            "counter" => faces(&self.counter),
            "counter_wins" => Value::Int(self.outcome.wins),
            "counter_ties" => Value::Int(self.outcome.ties),
            "counter_losses" => Value::Int(self.outcome.losses),
            _ => of_key(self.collective, variable),
        }
    }

    fn name(&self) -> String {
        format!("{} in {}", self.die, self.collective)
    }
}

impl Subject for UnbeatableRow {
    fn value(&self, variable: &str) -> Value {
        match variable {
            "die" => faces(&self.die),
            "sequence" => match self.sequence() {
                sequence if sequence.is_printable() => Value::List(sequence.counts().collect()),
                _ => Value::Empty,
            },
            "family" => self.family.clone().map_or(Value::Empty, Value::Text),
            _ => of_key(self.collective, variable),
        }
    }

    fn name(&self) -> String {
        format!("{} in {}", self.die, self.collective)
    }
}

impl Subject for CollectiveRow {
    fn value(&self, variable: &str) -> Value {
        match variable {
            "dice" => count(self.dice),
            "unbeatable" => count(self.unbeatable),
            "predicted" => self.prediction.map_or(Value::Empty, |listed| count(listed.dice.into())),
            "least_advantage" => Value::Int(self.least_advantage.into()),
            "greatest_advantage" => Value::Int(self.greatest_advantage.into()),
            "verdict" => Value::Text(self.verdict().into()),
            _ => of_key(self.collective, variable),
        }
    }

    fn name(&self) -> String {
        self.collective.to_string()
    }
}

/// A made-up row of a collective, whose values have the right types.
pub(super) struct Trial {
    row: Box<dyn Subject>,
    faces: i64,
}

impl Trial {
    pub fn new(over: Over, collective: Collective) -> Self {
        let die = collective.dice().next().expect("a collective is never empty");
        let uncapped = collective.bounds().max_face.is_none();
        let row: Box<dyn Subject> = match over {
            Over::Dice => Box::new(DiceRow::new(collective, die.clone(), die)),
            Over::Unbeatable => {
                let family = uncapped.then(|| "alternating".into());
                Box::new(UnbeatableRow { collective, die, family })
            }
            Over::Collectives => Box::new(CollectiveRow {
                collective,
                // A count too large for the language shows now, and not after a night's work.
                dice: counting::wide(collective.frame()).unwrap_or(u128::MAX),
                unbeatable: 1,
                prediction: uncapped.then_some(Prediction { dice: 1, agrees: true }),
                least_advantage: 0,
                greatest_advantage: 0,
            }),
        };
        Self { row, faces: collective.faces() as i64 }
    }
}

impl Subject for Trial {
    fn value(&self, variable: &str) -> Value {
        match variable {
            // The first die has the longest sequence; a real row's may be short enough to print.
            "sequence" => Value::List(vec![self.faces]),
            _ => self.row.value(variable),
        }
    }

    fn name(&self) -> String {
        self.row.name()
    }
}
