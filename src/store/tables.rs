//! The stored tables by name: their columns, and their rows for printing or for a condition.

use std::path::PathBuf;

use num_bigint::BigUint;

use super::Reader;
use super::rows::*;
use crate::base::Result;
use crate::cells::{Cell, Column, Record, columns};
use crate::dice::{Histogram, Moments};

/// The decimals of a mean or a spread.
const PLACES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum TableName {
    Dice,
    Collectives,
    Advantages,
    Unbeatable,
    Faces,
    Claims,
}

pub type Records = Box<dyn Iterator<Item = Result<Box<dyn Record>>>>;

impl TableName {
    pub fn word(self) -> &'static str {
        self.files()[0].trim_end_matches(".csv")
    }

    /// Names the table's own file, and then any that its derived columns come from.
    pub fn files(self) -> &'static [&'static str] {
        match self {
            Self::Dice => &[DiceRow::FILE],
            Self::Collectives => &[CollectiveRow::FILE, AdvantageRow::FILE],
            Self::Advantages => &[AdvantageRow::FILE],
            Self::Unbeatable => &[UnbeatableRow::FILE],
            Self::Faces => &[FacesRow::FILE],
            Self::Claims => &[ClaimRow::FILE],
        }
    }

    /// The stored columns, and then the derived ones.
    pub fn columns(self) -> Vec<Column> {
        let stored = match self {
            Self::Dice => DiceRow::COLUMNS,
            Self::Collectives => CollectiveRow::COLUMNS,
            Self::Advantages => AdvantageRow::COLUMNS,
            Self::Unbeatable => UnbeatableRow::COLUMNS,
            Self::Faces => FacesRow::COLUMNS,
            Self::Claims => ClaimRow::COLUMNS,
        };
        [stored, self.derived_columns()].concat()
    }

    pub fn derived_columns(self) -> &'static [Column] {
        if self == Self::Collectives { Statistics::COLUMNS } else { &[] }
    }

    /// Reads the rows one by one, from the files that `path_of` finds by name.
    pub fn rows(self, path_of: impl Fn(&str) -> PathBuf) -> Result<Records> {
        let path = path_of(self.files()[0]);
        Ok(match self {
            Self::Dice => boxed(Reader::<DiceRow>::open(&path)?),
            Self::Advantages => boxed(Reader::<AdvantageRow>::open(&path)?),
            Self::Unbeatable => boxed(Reader::<UnbeatableRow>::open(&path)?),
            Self::Faces => boxed(Reader::<FacesRow>::open(&path)?),
            Self::Claims => boxed(ClaimRow::read(&path)?.into_iter().map(|(_, row)| Ok(row))),
            Self::Collectives => {
                let mut advantages = Reader::open(&path_of(AdvantageRow::FILE))?;
                boxed(Reader::open(&path)?.map(move |row| Statistics::read(row?, &mut advantages)))
            }
        })
    }
}

fn boxed(rows: impl Iterator<Item = Result<impl Record + 'static>> + 'static) -> Records {
    Box::new(rows.map(|row| Ok(Box::new(row?) as Box<dyn Record>)))
}

/// A row of `collectives.csv`, with the columns that follow from its histogram.
struct Statistics {
    row: CollectiveRow,
    histogram: Histogram,
}

impl Statistics {
    const COLUMNS: &[Column] = columns![
        total_advantage,
        safest_dice,
        mean_advantage,
        advantage_sd: Inexact,
        median_advantage,
        commonest_advantage,
    ];

    fn read(row: CollectiveRow, advantages: &mut Reader<AdvantageRow>) -> Result<Self> {
        let histogram = advantages.whole_histogram(row.collective, row.dice)?;
        let reason = || format!("these are not the counts of {}", row.collective);
        let least = histogram.keys().next();
        ensure!(least == Some(&row.least_advantage), advantages.damaged(reason()));
        Ok(Self { row, histogram })
    }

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

impl Record for Statistics {
    fn cell(&self, column: &str) -> Cell {
        let Self { row, histogram } = self;
        let pairs = || BigUint::from(row.dice).pow(2);
        let commonest = || histogram.iter().rev().max_by_key(|(_, dice)| *dice);
        match column {
            "total_advantage" => self.moments().total.into(),
            "safest_dice" => histogram.values().next().copied().into(),
            "mean_advantage" => Cell::rounded(self.moments().total, row.dice, PLACES),
            "advantage_sd" => Cell::rounded_root(self.moments().scatter(), pairs(), PLACES),
            "median_advantage" => self.median().into(),
            "commonest_advantage" => commonest().map(|(&advantage, _)| advantage).into(),
            _ => row.cell(column),
        }
    }

    fn name(&self) -> String {
        self.row.name()
    }
}
