//! The tables of a run: their names, their columns, and their rows as values.

use std::io::{BufWriter, Write};
use std::path::Path;

use super::{Lines, Record};
use crate::base::Result;
use crate::dice::{Collective, Die, Outcome, Sequence};
use crate::output::csv_line;
use crate::output::{Cell, Format, Table, row};

pub(crate) struct Schema {
    pub file: &'static str,
    /// Its columns, as its first line has them.
    pub header: &'static str,
}

pub(crate) const DICE: Schema = Schema {
    file: "dice.csv",
    header: "faces,sum,min_face,max_face,die,advantage,counter,counter_wins,counter_ties,counter_losses",
};
pub(crate) const COLLECTIVES: Schema = Schema {
    file: "collectives.csv",
    header: "faces,sum,min_face,max_face,dice,unbeatable,predicted,least_advantage,greatest_advantage,verdict",
};
pub(crate) const ADVANTAGES: Schema =
    Schema { file: "advantages.csv", header: "faces,sum,min_face,max_face,advantage,dice" };
pub(crate) const UNBEATABLE: Schema =
    Schema { file: "unbeatable.csv", header: "faces,sum,min_face,max_face,die,sequence,family" };
pub(crate) const FACES: Schema =
    Schema { file: "faces.csv", header: "faces,unbeatable,predicted,verdict" };
pub(crate) const CLAIMS: Schema = Schema {
    file: "claims.csv",
    header: "claim,expected,verdict,cases,counterexample,range,source,statement",
};
pub(crate) const DICE_GZ: &str = "dice.csv.gz";
pub(crate) const CERTIFICATE: &str = "certificate.json";
pub(crate) const SMT: &str = "certificate.smt2";

impl Schema {
    pub fn columns(&self) -> Vec<&'static str> {
        self.header.split(',').collect()
    }

    pub fn first_line(&self) -> Vec<u8> {
        format!("{}\n", self.header).into()
    }

    pub fn table<W: Write>(&self, out: W) -> Table<BufWriter<W>> {
        Table::new(BufWriter::new(out), Format::Csv, &self.columns())
    }
}

/// The cells `faces,sum,min_face,max_face`, followed by `rest`.
pub(crate) fn keyed(collective: &Collective, rest: Vec<Cell>) -> Vec<Cell> {
    let bounds = collective.bounds();
    let mut cells = row![collective.faces(), collective.sum(), bounds.min_face, bounds.max_face];
    cells.extend(rest);
    cells
}

/// A row that can be written and read back.
pub(crate) trait Row: Sized {
    const SCHEMA: Schema;

    fn cells(&self) -> Vec<Cell>;

    /// The error names the cell that cannot be read.
    fn parse(record: &mut Record) -> Result<Self, String>;

    fn write(&self, out: &mut Vec<u8>) {
        out.extend(csv_line(&self.cells()).bytes());
    }

    /// Accepts only what [`Self::write`] would write.
    fn parse_line(line: &str) -> Result<Self, String> {
        let row = Self::parse(&mut Record::new(&Self::SCHEMA, line))?;
        match csv_line(&row.cells()).trim_end() {
            proper if proper == line => Ok(row),
            proper => Err(format!("the row should read `{proper}`")),
        }
    }

    /// The rows of a stored table, each with its line number.
    fn read(path: &Path) -> Result<impl Iterator<Item = Result<(u64, Self)>> + Send + use<Self>> {
        let mut lines = Lines::open(path, &Self::SCHEMA)?;
        Ok(std::iter::from_fn(move || lines.parse_next(Self::parse_line).transpose()))
    }
}

pub(crate) struct DiceRow {
    pub collective: Collective,
    pub die: Die,
    pub advantage: i64,
    pub counter: Die,
    pub outcome: Outcome,
}

impl DiceRow {
    pub fn new(collective: Collective, die: Die, (advantage, counter): (i64, Die)) -> Self {
        Self { collective, advantage, outcome: counter.against(&die), die, counter }
    }
}

impl Row for DiceRow {
    const SCHEMA: Schema = DICE;

    fn cells(&self) -> Vec<Cell> {
        let Outcome { wins, ties, losses } = self.outcome;
        keyed(&self.collective, row![&self.die, self.advantage, &self.counter, wins, ties, losses])
    }

    fn parse(record: &mut Record) -> Result<Self, String> {
        Ok(Self {
            collective: record.collective()?,
            die: record.die()?,
            advantage: record.number()?,
            counter: record.die()?,
            outcome: Outcome {
                wins: record.number()?,
                ties: record.number()?,
                losses: record.number()?,
            },
        })
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct AdvantageRow {
    pub collective: Collective,
    pub advantage: u32,
    pub dice: u64,
}

impl Row for AdvantageRow {
    const SCHEMA: Schema = ADVANTAGES;

    fn cells(&self) -> Vec<Cell> {
        keyed(&self.collective, row![i64::from(self.advantage), self.dice])
    }

    fn parse(record: &mut Record) -> Result<Self, String> {
        Ok(Self {
            collective: record.collective()?,
            advantage: record.number()?,
            dice: record.number()?,
        })
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct UnbeatableRow {
    pub collective: Collective,
    pub die: Die,
    /// None with a `max_face`.
    pub family: Option<String>,
}

impl UnbeatableRow {
    pub fn sequence(&self) -> Sequence {
        Sequence::of(&self.die, self.collective.bounds().min_face)
    }
}

impl Row for UnbeatableRow {
    const SCHEMA: Schema = UNBEATABLE;

    fn cells(&self) -> Vec<Cell> {
        keyed(&self.collective, row![&self.die, self.sequence(), self.family.clone()])
    }

    fn parse(record: &mut Record) -> Result<Self, String> {
        let (collective, die) = (record.collective()?, record.die()?);
        if !collective.contains(&die) {
            return Err(format!("{die} is not in {collective}"));
        }
        let (_sequence, family) = (record.text()?, record.text()?);
        Ok(Self { collective, die, family: (!family.is_empty()).then(|| family.into()) })
    }
}

#[derive(Clone)]
pub(crate) struct CollectiveRow {
    pub collective: Collective,
    pub dice: u64,
    pub unbeatable: u64,
    /// None with a `max_face`.
    pub prediction: Option<Prediction>,
    pub least_advantage: u32,
    pub greatest_advantage: u32,
}

/// What the classification says of some dice.
#[derive(Clone, Copy)]
pub(crate) struct Prediction {
    pub dice: u64,
    /// Whether those are the unbeatable ones.
    pub agrees: bool,
}

impl Prediction {
    pub fn verdict(self) -> &'static str {
        if self.agrees { "agrees" } else { "disagrees" }
    }
}

impl Row for CollectiveRow {
    const SCHEMA: Schema = COLLECTIVES;

    fn cells(&self) -> Vec<Cell> {
        let predicted = self.prediction.map(|prediction| prediction.dice);
        let [least, greatest] = [self.least_advantage, self.greatest_advantage].map(i64::from);
        let verdict = self.prediction.map_or("not_covered", Prediction::verdict);
        keyed(
            &self.collective,
            row![self.dice, self.unbeatable, predicted, least, greatest, verdict],
        )
    }

    fn parse(record: &mut Record) -> Result<Self, String> {
        let (collective, dice, unbeatable) =
            (record.collective()?, record.number()?, record.number()?);
        let predicted = record.optional_number()?;
        let (least_advantage, greatest_advantage) = (record.number()?, record.number()?);
        let agrees = record.text()? == "agrees";
        let prediction = predicted.map(|dice| Prediction { dice, agrees });
        Ok(Self { collective, dice, unbeatable, prediction, least_advantage, greatest_advantage })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct FacesRow {
    pub faces: usize,
    pub unbeatable: u64,
    pub prediction: Prediction,
}

impl Row for FacesRow {
    const SCHEMA: Schema = FACES;

    fn cells(&self) -> Vec<Cell> {
        row![self.faces, self.unbeatable, self.prediction.dice, self.prediction.verdict()]
    }

    fn parse(record: &mut Record) -> Result<Self, String> {
        let (faces, unbeatable, dice) = (record.number()?, record.number()?, record.number()?);
        Ok(Self {
            faces,
            unbeatable,
            prediction: Prediction { dice, agrees: record.text()? == "agrees" },
        })
    }
}
