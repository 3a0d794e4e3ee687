//! The rows of the tables, as a condition sees them.

use crate::base::unguarded;
use crate::cells::Cell;
use crate::store::{
    AdvantageRow, ClaimRow, CollectiveRow, Columns, DiceRow, FacesRow, UnbeatableRow,
};

const PLACES_OF_THE_MEAN: usize = 3;

/// A row for a condition to look at.
pub(crate) trait Subject {
    /// Gives the value of one of its table's variables.
    fn value(&self, variable: &str) -> Cell;

    /// Says what to call the row in a counterexample.
    fn name(&self) -> String;
}

fn value_of(row: &impl Columns, variable: &str) -> Cell {
    match variable {
        "capped" => (row.cell("max_face") != Cell::Empty).into(),
        column => row.cell(column),
    }
}

/// Lists each stored row with its name.
macro_rules! subjects {
    ($($type:ty: |$row:ident| $name:expr;)*) => {$(
        impl Subject for $type {
            fn value(&self, variable: &str) -> Cell {
                value_of(self, variable)
            }

            fn name(&self) -> String {
                let $row = self;
                $name
            }
        }
    )*};
}

subjects! {
    DiceRow: |row| format!("{} in {}", row.die, row.collective);
    UnbeatableRow: |row| format!("{} in {}", row.die, row.collective);
    AdvantageRow: |row| format!("advantage {} in {}", row.advantage, row.collective);
    FacesRow: |row| format!("{} faces", row.faces);
    ClaimRow: |row| format!("claim `{}`", unguarded(&row.claim).escape_debug());
}

/// A row of `collectives.csv`, with what its histogram adds.
pub(super) struct Summed {
    pub row: CollectiveRow,
    pub total_advantage: u128,
    pub safest_dice: u128,
}

impl Subject for Summed {
    fn value(&self, variable: &str) -> Cell {
        let Self { row, total_advantage, safest_dice } = self;
        match variable {
            "total_advantage" => (*total_advantage).into(),
            "safest_dice" => (*safest_dice).into(),
            "mean_advantage" => Cell::rounded(*total_advantage, row.dice, PLACES_OF_THE_MEAN),
            _ => value_of(row, variable),
        }
    }

    fn name(&self) -> String {
        self.row.collective.to_string()
    }
}
