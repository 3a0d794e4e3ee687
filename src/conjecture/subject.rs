//! The rows of the tables, as a condition sees them.

use super::TableName;
use crate::base::unguarded;
use crate::cells::Cell;
use crate::dice::{Collective, Die, Sequence, counting};
use crate::store::{
    AdvantageRow, ClaimRow, CollectiveRow, DiceRow, FacesRow, Prediction, UnbeatableRow,
};

const PLACES_OF_THE_MEAN: usize = 3;

/// A row for a condition to look at.
pub(crate) trait Subject {
    /// Gives the value of one of its table's variables.
    fn value(&self, variable: &str) -> Cell;

    /// Says what to call the row in a counterexample.
    fn name(&self) -> String;
}

/// Gives the value of a variable that every table has.
fn of_key(collective: Collective, variable: &str) -> Cell {
    let bounds = collective.bounds();
    match variable {
        "faces" => Cell::Int(collective.faces() as i64),
        "sum" => Cell::Int(collective.sum()),
        "min_face" => Cell::Int(bounds.min_face),
        "max_face" => bounds.max_face.into(),
        "capped" => Cell::Bool(bounds.max_face.is_some()),
        _ => unreachable!("a condition with the variable {variable} does not compile"),
    }
}

impl Subject for DiceRow {
    fn value(&self, variable: &str) -> Cell {
        match variable {
            "die" => Cell::Die(self.die.clone()),
            "advantage" => Cell::Int(self.advantage),
            "counter" => Cell::Die(self.counter.clone()),
            "counter_wins" => Cell::Int(self.outcome.wins),
            "counter_ties" => Cell::Int(self.outcome.ties),
            "counter_losses" => Cell::Int(self.outcome.losses),
            _ => of_key(self.collective, variable),
        }
    }

    fn name(&self) -> String {
        format!("{} in {}", self.die, self.collective)
    }
}

impl Subject for UnbeatableRow {
    fn value(&self, variable: &str) -> Cell {
        match variable {
            "die" => Cell::Die(self.die.clone()),
            "sequence" => self.sequence().into(),
            "family" => self.family.clone().into(),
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
    fn value(&self, variable: &str) -> Cell {
        let row = &self.row;
        match variable {
            "dice" => row.dice.into(),
            "unbeatable" => row.unbeatable.into(),
            "predicted" => row.prediction.map(|it| it.dice).into(),
            "least_advantage" => Cell::Int(row.least_advantage.into()),
            "greatest_advantage" => Cell::Int(row.greatest_advantage.into()),
            "verdict" => Cell::Text(row.verdict().into()),
            "total_advantage" => self.total_advantage.into(),
            "safest_dice" => self.safest_dice.into(),
            "mean_advantage" => Cell::rounded(self.total_advantage, row.dice, PLACES_OF_THE_MEAN),
            _ => of_key(row.collective, variable),
        }
    }

    fn name(&self) -> String {
        self.row.collective.to_string()
    }
}

impl Subject for AdvantageRow {
    fn value(&self, variable: &str) -> Cell {
        match variable {
            "advantage" => Cell::Int(self.advantage.into()),
            "dice" => self.dice.into(),
            _ => of_key(self.collective, variable),
        }
    }

    fn name(&self) -> String {
        format!("advantage {} in {}", self.advantage, self.collective)
    }
}

impl Subject for FacesRow {
    fn value(&self, variable: &str) -> Cell {
        match variable {
            "faces" => Cell::Int(self.faces as i64),
            "unbeatable" => self.unbeatable.into(),
            "predicted" => self.prediction.dice.into(),
            "verdict" => Cell::Text(self.prediction.verdict().into()),
            _ => unreachable!("a condition with the variable {variable} does not compile"),
        }
    }

    fn name(&self) -> String {
        format!("{} faces", self.faces)
    }
}

impl Subject for ClaimRow {
    fn value(&self, variable: &str) -> Cell {
        let text = match variable {
            "cases" => return self.cases.into(),
            "counterexample" if self.counterexample.is_empty() => return Cell::Empty,
            "counterexample" => &self.counterexample,
            "claim" => &self.claim,
            "expected" => &self.expected,
            "verdict" => &self.verdict,
            "range" => &self.range,
            "source" => &self.source,
            "statement" => &self.statement,
            _ => unreachable!("a condition with the variable {variable} does not compile"),
        };
        Cell::Text(unguarded(text))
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
    fn value(&self, variable: &str) -> Cell {
        match (variable, self.0.value(variable)) {
            // The first die has the longest sequence; a real row's may be short enough to print.
            ("sequence", Cell::Empty) => {
                let flat = Die::new([0, 0]).expect("this is a die");
                Cell::Sequence(Sequence::of(&flat, 0))
            }
            (_, value) => value,
        }
    }

    fn name(&self) -> String {
        self.0.name()
    }
}
