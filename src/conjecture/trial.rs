//! Made-up rows, on which a condition is tried before any real one exists.

use super::subject::Summed;
use super::{Subject, TableName};
use crate::cells::{Cell, row};
use crate::dice::{Collective, Die, Sequence, counting};
use crate::store::{AdvantageRow, CollectiveRow, DiceRow, Prediction, UnbeatableRow};

pub(super) const TRIAL_ROW: &str = "a trial row";

/// A value of each type that a column of this name may have.
pub(super) fn samples(column: &str) -> Vec<Cell> {
    let die = Die::above(0, &[1, 1]);
    match column {
        "die" | "counter" | "sequence" => row![die],
        "faces" | "min_face" | "max_face" | "advantage" | "dice" | "cases" => row![1_i64],
        "sum" => row![1_i64, "any"],
        "capped" => row![true],
        _ => row![1_i64, true, "text", die],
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
                Box::new(Summed { histogram: [(0, 1)].into(), row })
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
