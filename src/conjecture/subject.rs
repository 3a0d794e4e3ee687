//! The rows of the tables, as a condition sees them.

use super::TableName;
use super::language::Value;
use crate::base::unguarded;
use crate::dice::{Collective, Die, Sequence, counting};
use crate::store::{
    AdvantageRow, ClaimRow, CollectiveRow, DiceRow, FacesRow, Prediction, UnbeatableRow,
};

/// A row for a condition to look at.
pub(crate) trait Subject {
    /// Gives the value of one of its table's variables.
    fn value(&self, variable: &str) -> Value;

    /// Says what to call the row in a counterexample.
    fn name(&self) -> String;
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
        _ => unreachable!("a condition with the variable {variable} does not compile"),
    }
}

impl Subject for DiceRow {
    fn value(&self, variable: &str) -> Value {
        match variable {
            "die" => Value::Die(self.die.clone()),
            "advantage" => Value::Int(self.advantage),
            "counter" => Value::Die(self.counter.clone()),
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
            "die" => Value::Die(self.die.clone()),
            "sequence" => match self.sequence() {
                sequence if sequence.is_printable() => Value::Sequence(sequence),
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

/// A row of `collectives.csv`, with what its histogram adds.
pub(super) struct Summed {
    pub row: CollectiveRow,
    pub total_advantage: u128,
    pub safest_dice: u128,
}

impl Subject for Summed {
    fn value(&self, variable: &str) -> Value {
        let row = &self.row;
        match variable {
            "dice" => Value::Count(row.dice),
            "unbeatable" => Value::Count(row.unbeatable),
            "predicted" => row.prediction.map_or(Value::Empty, |it| Value::Count(it.dice.into())),
            "least_advantage" => Value::Int(row.least_advantage.into()),
            "greatest_advantage" => Value::Int(row.greatest_advantage.into()),
            "verdict" => Value::Text(row.verdict().into()),
            "total_advantage" => Value::Count(self.total_advantage),
            "safest_dice" => Value::Count(self.safest_dice),
            _ => of_key(row.collective, variable),
        }
    }

    fn name(&self) -> String {
        self.row.collective.to_string()
    }
}

impl Subject for AdvantageRow {
    fn value(&self, variable: &str) -> Value {
        match variable {
            "advantage" => Value::Int(self.advantage.into()),
            "dice" => Value::Count(self.dice),
            _ => of_key(self.collective, variable),
        }
    }

    fn name(&self) -> String {
        format!("advantage {} in {}", self.advantage, self.collective)
    }
}

impl Subject for FacesRow {
    fn value(&self, variable: &str) -> Value {
        match variable {
            "faces" => Value::Int(self.faces as i64),
            "unbeatable" => Value::Count(self.unbeatable.into()),
            "predicted" => Value::Count(self.prediction.dice.into()),
            "verdict" => Value::Text(self.prediction.verdict().into()),
            _ => unreachable!("a condition with the variable {variable} does not compile"),
        }
    }

    fn name(&self) -> String {
        format!("{} faces", self.faces)
    }
}

impl Subject for ClaimRow {
    fn value(&self, variable: &str) -> Value {
        let text = match variable {
            "cases" => return Value::Count(self.cases.into()),
            "counterexample" if self.counterexample.is_empty() => return Value::Empty,
            "counterexample" => &self.counterexample,
            "claim" => &self.claim,
            "expected" => &self.expected,
            "verdict" => &self.verdict,
            "range" => &self.range,
            "source" => &self.source,
            "statement" => &self.statement,
            _ => unreachable!("a condition with the variable {variable} does not compile"),
        };
        Value::Text(unguarded(text))
    }

    fn name(&self) -> String {
        format!("claim `{}`", unguarded(&self.claim).escape_debug())
    }
}

/// A made-up row of a collective, whose values have the right types.
pub(super) struct Trial(Box<dyn Subject>);

impl Trial {
    pub fn new(over: TableName, collective: Collective) -> Self {
        let die = collective.dice().next().expect("a collective is never empty");
        let uncapped = collective.bounds().max_face.is_none();
        Self(match over {
            TableName::Dice => Box::new(DiceRow::new(collective, die.clone(), die)),
            TableName::Advantages => Box::new(AdvantageRow { collective, advantage: 0, dice: 1 }),
            TableName::Unbeatable => {
                let family = uncapped.then(|| "alternating".into());
                Box::new(UnbeatableRow { collective, die, family })
            }
            TableName::Collectives => {
                let row = CollectiveRow {
                    collective,
                    // A count too large for the language shows now, and not after a night's work.
                    dice: counting::wide(collective.frame()).unwrap_or(u128::MAX),
                    unbeatable: 1,
                    prediction: uncapped.then_some(Prediction { dice: 1, agrees: true }),
                    least_advantage: 0,
                    greatest_advantage: 0,
                };
                Box::new(Summed { row, total_advantage: 0, safest_dice: 1 })
            }
            TableName::Faces | TableName::Claims => unreachable!("no claim is over these"),
        })
    }
}

impl Subject for Trial {
    fn value(&self, variable: &str) -> Value {
        match (variable, self.0.value(variable)) {
            // The first die has the longest sequence; a real row's may be short enough to print.
            ("sequence", Value::Empty) => {
                let flat = Die::new([0, 0]).expect("this is a die");
                Value::Sequence(Sequence::of(&flat, 0))
            }
            (_, value) => value,
        }
    }

    fn name(&self) -> String {
        self.0.name()
    }
}
