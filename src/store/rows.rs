//! The tables of a run: their names, their columns, and their rows as values. A table's header, its
//! lines and what a condition sees all follow from its schema.

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::reader::{Cells, PlainRow, Reader};
use crate::base::{Error, Result, unguarded};
use crate::cells::{Cell, Column, Record, columns};
use crate::claims::{Census, Classification};
use crate::dice::{Collective, Die, Histogram, Outcome, Sequence};

pub trait Row: Record {
    const FILE: &str;
    const HEADER: &str;
    const COLUMNS: &[Column];
}

/// Gives a row its file and its name in messages, and lists each column with its kind and its value. `KEY` stands
/// for the four columns of the row's `collective`. The `dice` are fields that conditions borrow.
macro_rules! schema {
    ($type:ty, $file:literal, |$row:ident| $title:expr, dice: $dice:tt, { KEY, $($rest:tt)* }) => {
        schema!($type, $file, |$row| $title, dice: $dice, {
            faces = $row.collective.faces(),
            sum = $row.collective.sum(),
            min_face = $row.collective.bounds().min_face,
            max_face = $row.collective.bounds().max_face,
            $($rest)*
        });
    };
    ($type:ty, $file:literal, |$row:ident| $title:expr, dice: [$($die:ident),*], {
        $($name:ident $(: $kind:ident $(($words:expr))?)? = $value:expr,)*
    }) => {
        impl Row for $type {
            const FILE: &str = $file;
            const HEADER: &str = concat!($(",", stringify!($name)),*).split_at(1).1;
            const COLUMNS: &[Column] = columns![$($name $(: $kind $(($words))?)?),*];
        }

        impl Record for $type {
            #[inline]
            fn cell(&self, column: &str) -> Cell {
                let $row = self;
                match column {
                    $(stringify!($name) => $value.into(),)*
                    _ => unreachable!("the unknown column {column} has been refused"),
                }
            }

            fn name(&self) -> String {
                let $row = self;
                $title
            }

            #[inline]
            fn faces(&self, column: &str) -> Option<&[i64]> {
                match column {
                    $(stringify!($die) => Some(self.$die.faces()),)*
                    _ => None,
                }
            }
        }
    };
}

/// The cells that start a row about a collective.
pub struct Key(pub Collective);

impl Display for Key {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (faces, sum, bounds) = (self.0.faces(), self.0.sum(), self.0.bounds());
        write!(out, "{faces},{sum},{},{}", bounds.min_face, Cell::from(bounds.max_face))
    }
}

/// The words of the column `family`: the published families, and one for a die in none.
const FAMILIES: &[&str] = &["two_faced", "sporadic", "a_1_a_plus_1", "alternating", "unlisted"];

#[derive(Clone, PartialEq)]
pub struct DiceRow {
    pub collective: Collective,
    pub die: Die,
    pub advantage: i64,
    pub counter: Die,
    pub outcome: Outcome,
}

impl DiceRow {
    pub fn new(collective: Collective, die: Die, counter: Die) -> Self {
        let outcome = counter.against(&die);
        Self { collective, die, advantage: outcome.score(), counter, outcome }
    }
}

schema!(DiceRow, "dice.csv", |row| format!("{} in {}", row.die, row.collective), dice: [die, counter], {
    KEY,
    die: Die = &row.die,
    advantage = row.advantage,
    counter: Die = &row.counter,
    counter_wins = row.outcome.wins,
    counter_ties = row.outcome.ties,
    counter_losses = row.outcome.losses,
});

impl PlainRow for DiceRow {
    fn take(cells: &mut Cells) -> Result<Self, String> {
        let (collective, die) = (cells.collective()?, cells.die()?);
        let (advantage, counter) = (cells.value()?, cells.die()?);
        let (wins, ties, losses) = (cells.value()?, cells.value()?, cells.value()?);
        Ok(Self { collective, die, advantage, counter, outcome: Outcome { wins, ties, losses } })
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct AdvantageRow {
    pub collective: Collective,
    pub advantage: u32,
    pub dice: u128,
}

schema!(AdvantageRow, "advantages.csv", |row| format!("advantage {} in {}", row.advantage, row.collective), dice: [], {
    KEY,
    advantage = row.advantage,
    dice = row.dice,
});

impl PlainRow for AdvantageRow {
    fn take(cells: &mut Cells) -> Result<Self, String> {
        let (collective, advantage, dice) = (cells.collective()?, cells.value()?, cells.value()?);
        Ok(Self { collective, advantage, dice })
    }
}

impl Reader<AdvantageRow> {
    /// Takes the rows of one collective.
    pub fn histogram(&mut self, collective: Collective) -> Result<Histogram> {
        let mut histogram = Histogram::new();
        while let Some(row) = self.row_of(collective)? {
            if row.dice == 0 || histogram.keys().last() >= Some(&row.advantage) {
                return Err(self.damaged("this row is repeated, out of order or counts no die"));
            }
            histogram.insert(row.advantage, row.dice);
        }
        Ok(histogram)
    }

    /// Takes those rows, which must count so many `dice` in all.
    pub fn whole_histogram(&mut self, collective: Collective, dice: u128) -> Result<Histogram> {
        let histogram = self.histogram(collective)?;
        let given = histogram.values().fold(0, |sum: u128, &dice| sum.saturating_add(dice));
        let reason = || format!("up to here {collective} is given {given} dice, but it has {dice}");
        if given == dice { Ok(histogram) } else { Err(self.damaged(reason())) }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct UnbeatableRow {
    pub collective: Collective,
    pub die: Die,
    /// `None` under a `max_face`.
    pub family: Option<String>,
}

impl UnbeatableRow {
    pub fn new(collective: Collective, die: Die, classification: Classification) -> Self {
        Self { collective, family: classification.column(&die, collective.bounds()), die }
    }

    pub fn sequence(&self) -> Sequence {
        Sequence::of(&self.die, self.collective.bounds().min_face)
    }
}

schema!(UnbeatableRow, "unbeatable.csv", |row| format!("{} in {}", row.die, row.collective), dice: [die], {
    KEY,
    die: Die = &row.die,
    sequence: Sequence = row.sequence(),
    family: Word(FAMILIES) = row.family.clone(),
});

impl PlainRow for UnbeatableRow {
    fn take(cells: &mut Cells) -> Result<Self, String> {
        let (collective, die) = (cells.collective()?, cells.die()?);
        ensure!(collective.contains(&die), format!("{die} is not in {collective}"));
        let sequence = cells.read(Some)?;
        let row = Self { collective, die, family: cells.optional()? };
        let expected = row.cell("sequence").to_string();
        ensure!(sequence == expected, format!("the sequence should read `{expected}`"));
        Ok(row)
    }
}

impl Reader<UnbeatableRow> {
    /// Takes the rows of one collective, each when it is asked for.
    pub fn sequences(&mut self, collective: Collective) -> impl Iterator<Item = Result<Sequence>> {
        let next = move || self.row_of(collective).transpose();
        std::iter::from_fn(next).map(|row| Ok(row?.sequence()))
    }
}

/// What the classification says of some dice.
#[derive(Clone, Copy, PartialEq)]
pub struct Prediction {
    /// How many of them it lists.
    pub dice: u64,
    /// Whether those are the unbeatable ones.
    pub agrees: bool,
}

impl Prediction {
    pub fn verdict(self) -> &'static str {
        if self.agrees { "agrees" } else { "disagrees" }
    }
}

#[derive(Clone, PartialEq)]
pub struct CollectiveRow {
    pub collective: Collective,
    pub dice: u128,
    pub unbeatable: u128,
    /// `None` under a `max_face`.
    pub prediction: Option<Prediction>,
    pub least_advantage: u32,
    pub greatest_advantage: u32,
}

impl CollectiveRow {
    /// The `histogram` must count some die. The prediction is that of the paper, which has no cap.
    pub fn new(census: &Census, histogram: &Histogram) -> Self {
        let prediction = Prediction { dice: census.predicted, agrees: census.agrees() };
        Self {
            collective: census.collective,
            dice: histogram.values().sum(),
            unbeatable: census.unbeatable.into(),
            prediction: census.collective.bounds().max_face.is_none().then_some(prediction),
            least_advantage: *histogram.keys().next().expect("a collective is never empty"),
            greatest_advantage: *histogram.keys().last().expect("a collective is never empty"),
        }
    }

    pub fn verdict(&self) -> &'static str {
        self.prediction.map_or("not_covered", Prediction::verdict)
    }
}

schema!(CollectiveRow, "collectives.csv", |row| row.collective.to_string(), dice: [], {
    KEY,
    dice = row.dice,
    unbeatable = row.unbeatable,
    predicted = row.prediction.map(|prediction| prediction.dice),
    least_advantage = row.least_advantage,
    greatest_advantage = row.greatest_advantage,
    verdict: Word(&["agrees", "disagrees", "not_covered"]) = row.verdict().to_owned(),
});

impl PlainRow for CollectiveRow {
    fn take(cells: &mut Cells) -> Result<Self, String> {
        let (collective, dice, unbeatable) = (cells.collective()?, cells.value()?, cells.value()?);
        let predicted = cells.optional()?;
        let (least_advantage, greatest_advantage) = (cells.value()?, cells.value()?);
        let prediction = cells.read(|verdict| match predicted {
            Some(dice) => prediction(dice, verdict).map(Some),
            None => (verdict == "not_covered").then_some(None),
        })?;
        Ok(Self { collective, dice, unbeatable, prediction, least_advantage, greatest_advantage })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct FacesRow {
    pub faces: usize,
    pub unbeatable: u64,
    pub prediction: Prediction,
}

schema!(FacesRow, "faces.csv", |row| format!("{} faces", row.faces), dice: [], {
    faces = row.faces,
    unbeatable = row.unbeatable,
    predicted = row.prediction.dice,
    verdict: Word(&["agrees", "disagrees"]) = row.prediction.verdict().to_owned(),
});

impl PlainRow for FacesRow {
    fn take(cells: &mut Cells) -> Result<Self, String> {
        let (faces, unbeatable, dice) = (cells.value()?, cells.value()?, cells.value()?);
        Ok(Self { faces, unbeatable, prediction: cells.read(|verdict| prediction(dice, verdict))? })
    }
}

fn prediction(dice: u64, verdict: &str) -> Option<Prediction> {
    let prediction = Prediction { dice, agrees: verdict == "agrees" };
    (prediction.verdict() == verdict).then_some(prediction)
}

/// Writes the cells with no quotes, so they must hold no text of the user's.
macro_rules! display_as_lines {
    ($($row:ty),*) => {$(
        impl Display for $row {
            fn fmt(&self, out: &mut Formatter) -> fmt::Result {
                self.cell(&Self::COLUMNS[0].name).fmt(out)?;
                for column in &Self::COLUMNS[1..] {
                    out.write_str(",")?;
                    self.cell(&column.name).fmt(out)?;
                }
                Ok(())
            }
        }
    )*};
}

display_as_lines!(DiceRow, AdvantageRow, UnbeatableRow, CollectiveRow, FacesRow);

/// A row with its texts as the file has them, with the apostrophe that guards a formula.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClaimRow {
    pub claim: String,
    pub expected: String,
    pub verdict: String,
    pub cases: u64,
    pub counterexample: String,
    pub range: String,
    pub source: String,
    pub statement: String,
}

schema!(ClaimRow, "claims.csv", |row| format!("claim `{}`", unguarded(&row.claim).escape_debug()), dice: [], {
    claim: Text = unguarded(&row.claim),
    expected: Word(&["holds", "refuted"]) = unguarded(&row.expected),
    verdict: Word(&["holds", "refuted", "untested", "unjudged"]) = unguarded(&row.verdict),
    cases = row.cases,
    counterexample: Text = (!row.counterexample.is_empty()).then(|| unguarded(&row.counterexample)),
    range: Text = unguarded(&row.range),
    source: Text = unguarded(&row.source),
    statement: Text = unguarded(&row.statement),
});

impl ClaimRow {
    pub fn is_surprising(&self) -> bool {
        self.verdict != self.expected && (self.verdict != "holds" || self.source == "user")
    }

    /// Reads the whole table. Each row comes with the number of its first line.
    pub fn read(path: &Path) -> Result<Vec<(u64, Self)>> {
        let damaged = |it: csv::Error| Error::damaged(path, it.position().map(|at| at.line()), it);
        let mut reader = csv::Reader::from_path(path).map_err(damaged)?;
        if !reader.headers().map_err(damaged)?.iter().eq(Self::HEADER.split(',')) {
            let reason = format!("the header should read `{}`", Self::HEADER);
            return Err(Error::damaged(path, Some(1), reason));
        }
        let mut rows = Vec::new();
        for record in reader.records() {
            let record = record.map_err(damaged)?;
            let line = record.position().map_or(0, csv::Position::line);
            rows.push((line, record.deserialize(None).map_err(damaged)?));
        }
        Ok(rows)
    }
}
