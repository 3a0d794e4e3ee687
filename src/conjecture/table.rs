//! The stored tables that a condition can be about: their columns, and their rows in order.

use std::path::PathBuf;

use itertools::Itertools;
use serde::Deserialize;

use super::subject::{Subject, Summed};
use crate::base::Result;
use crate::claims::{PUBLISHED, Verdict};
use crate::store::{
    AdvantageRow, ClaimRow, CollectiveRow, Columns, DiceRow, FacesRow, Reader, Row, UnbeatableRow,
};

/// A claim may be over any but the last two.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TableName {
    Dice,
    Collectives,
    Advantages,
    Unbeatable,
    #[serde(skip)]
    Faces,
    #[serde(skip)]
    Claims,
}

type Subjects = Box<dyn Iterator<Item = Result<Box<dyn Subject>>>>;

impl TableName {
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
    pub fn columns(self) -> Vec<&'static str> {
        let stored = match self {
            Self::Dice => DiceRow::NAMES,
            Self::Collectives => CollectiveRow::NAMES,
            Self::Advantages => AdvantageRow::NAMES,
            Self::Unbeatable => UnbeatableRow::NAMES,
            Self::Faces => FacesRow::NAMES,
            Self::Claims => ClaimRow::NAMES,
        };
        [stored, self.derived_columns()].concat()
    }

    pub fn derived_columns(self) -> &'static [&'static str] {
        match self {
            Self::Collectives => Summed::COLUMNS,
            _ => &[],
        }
    }

    /// Lists the words that a column may hold, if there are only a few.
    pub(super) fn words(self, column: &str) -> Option<Vec<&'static str>> {
        match (self, column) {
            (Self::Unbeatable, "family") => Some(
                PUBLISHED.0.iter().map(|family| family.name).dedup().chain(["unlisted"]).collect(),
            ),
            (Self::Claims, "verdict" | "expected") => Some(
                [Verdict::Holds, Verdict::Refuted, Verdict::Untested].map(Verdict::word).into(),
            ),
            (_, "verdict") => Some(vec!["agrees", "disagrees", "not_covered"]),
            _ => None,
        }
    }

    /// Reads the rows one by one, from the files that `path_of` finds by name.
    pub fn rows(self, path_of: impl Fn(&str) -> PathBuf) -> Result<Subjects> {
        let path = path_of(self.files()[0]);
        Ok(match self {
            Self::Dice => boxed(Reader::<DiceRow>::open(&path)?),
            Self::Advantages => boxed(Reader::<AdvantageRow>::open(&path)?),
            Self::Unbeatable => boxed(Reader::<UnbeatableRow>::open(&path)?),
            Self::Faces => boxed(Reader::<FacesRow>::open(&path)?),
            Self::Claims => boxed(ClaimRow::read(&path)?.into_iter().map(|(_, row)| Ok(row))),
            Self::Collectives => {
                let mut advantages = Reader::open(&path_of(AdvantageRow::FILE))?;
                boxed(Reader::open(&path)?.map(move |row| summed(row?, &mut advantages)))
            }
        })
    }
}

fn boxed(rows: impl Iterator<Item = Result<impl Subject + 'static>> + 'static) -> Subjects {
    Box::new(rows.map(|row| Ok(Box::new(row?) as Box<dyn Subject>)))
}

fn summed(row: CollectiveRow, advantages: &mut Reader<AdvantageRow>) -> Result<Summed> {
    let histogram = advantages.histogram(row.collective)?;
    let dice = histogram.values().try_fold(0_u128, |sum, &dice| sum.checked_add(dice));
    if dice != Some(row.dice) || histogram.keys().next() != Some(&row.least_advantage) {
        return Err(advantages.damaged(format!("these are not the counts of {}", row.collective)));
    }
    Ok(Summed { row, histogram })
}
