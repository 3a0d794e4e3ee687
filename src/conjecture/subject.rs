//! The rows of the tables, as a condition sees them.

use num_bigint::BigUint;

use crate::base::unguarded;
use crate::cells::Cell;
use crate::dice::{Histogram, Moments};
use crate::store::{
    AdvantageRow, ClaimRow, CollectiveRow, Columns, DiceRow, FacesRow, UnbeatableRow,
};

/// The decimals of a mean or a spread.
const PLACES: usize = 3;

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

/// A row of `collectives.csv`, with its histogram, which counts all its dice.
pub(super) struct Summed {
    pub row: CollectiveRow,
    pub histogram: Histogram,
}

impl Summed {
    pub const COLUMNS: &[&str] = &[
        "total_advantage",
        "safest_dice",
        "mean_advantage",
        "advantage_sd",
        "median_advantage",
        "commonest_advantage",
    ];

    fn moments(&self) -> Moments {
        let mut moments = Moments::default();
        self.histogram.iter().for_each(|(&advantage, &dice)| moments.count(advantage, dice));
        moments
    }

    /// The least advantage that half of the dice do not exceed.
    fn median(&self) -> Option<u32> {
        let mut so_far = 0;
        self.histogram.iter().find_map(|(&advantage, dice)| {
            so_far += dice;
            (so_far >= self.row.dice.div_ceil(2)).then_some(advantage)
        })
    }
}

impl Subject for Summed {
    fn value(&self, variable: &str) -> Cell {
        let Self { row, histogram } = self;
        match variable {
            "total_advantage" => match u128::try_from(self.moments().total) {
                Ok(total) => total.into(),
                Err(large) => large.into_original().into(),
            },
            "safest_dice" => histogram.values().next().copied().into(),
            "mean_advantage" => Cell::rounded(self.moments().total, row.dice, PLACES),
            "advantage_sd" => {
                Cell::rounded_root(self.moments().scatter(), BigUint::from(row.dice).pow(2), PLACES)
            }
            "median_advantage" => self.median().into(),
            "commonest_advantage" => {
                histogram.iter().rev().max_by_key(|(_, dice)| *dice).map(|(&it, _)| it).into()
            }
            _ => value_of(row, variable),
        }
    }

    fn name(&self) -> String {
        self.row.collective.to_string()
    }
}
