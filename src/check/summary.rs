//! From the tables of facts to `collectives.csv` and the verdicts, a collective at a time.

use std::io::Write;
use std::iter::Peekable;
use std::path::Path;

use itertools::Itertools;

use super::UserClaims;
use super::facts::unbeatable_row;
use super::user_claims::{Cells, finding_of, tally_of};
use crate::base::{Error, Progress, Result};
use crate::claims::user::Over;
use crate::claims::{Classification, Finding, Judge, Ruling};
use crate::dice::{Collective, Die};
use crate::table::run::{
    AdvantageRow, CLAIMS, COLLECTIVES, CollectiveRow, Plan, Prediction, Row, Tally, UnbeatableRow,
};
use crate::table::{Cell, row};
use crate::verify::textbook;

pub(crate) struct Summary {
    pub unbeatable: u64,
    /// Collectives whose unbeatable dice are not the ones listed.
    pub disagreeing: u64,
    /// On the built-in claims that met a case, and then on the user's in their order.
    pub rulings: Vec<Ruling>,
}

/// Reads the two tables of facts of a whole sweep, and writes `collectives.csv` to `out`.
pub(crate) fn summarise(
    plan: &Plan,
    [advantages, unbeatable]: [&Path; 2],
    classification: Classification,
    (claims, tallies): (&UserClaims, &[Tally]),
    out: impl Write,
    progress: &dyn Progress,
) -> Result<Summary> {
    let mut advantages =
        Stored { path: advantages, rows: AdvantageRow::read(advantages)?.peekable(), line: 1 };
    let mut unbeatable =
        Stored { path: unbeatable, rows: UnbeatableRow::read(unbeatable)?.peekable(), line: 1 };
    let mut table = COLLECTIVES.table(out);
    let mut judge = Judge::new(classification);
    let mut users = Users { claims, findings: vec![Finding::default(); claims.claims.len()] };
    let mut summary = Summary { unbeatable: 0, disagreeing: 0, rulings: Vec::new() };

    progress.stage("collectives", 0, plan.collectives.len() as u64);
    for (index, &collective) in plan.collectives.iter().enumerate() {
        progress.keep_going()?;
        let mut row = advantages.histogram(collective, plan.size(index))?;
        let mut previous = None;
        let mut next_die = || -> Result<_> {
            let Some(die) = unbeatable.next_die(classification, collective, &mut previous)? else {
                return Ok(None);
            };
            users.judge(Over::Unbeatable, collective, &die)?;
            Ok(Some(die.sequence()))
        };
        let (rows, census) =
            std::iter::from_fn(|| next_die().transpose()).process_results(|found| {
                if collective.bounds().max_face.is_some() {
                    return (found.count() as u64, None);
                }
                let census = judge.collective(collective, Some(row.dice), found);
                (census.unbeatable, Some(census))
            })?;
        if rows != row.unbeatable {
            let counted = row.unbeatable;
            return Err(unbeatable.damaged(
                1,
                format!("{collective} has {rows} rows here, but {counted} dice of advantage 0"),
            ));
        }
        if let Some(census) = census {
            census.disputed().try_for_each(|(die, found)| {
                textbook::require_unbeatable_is(found, &collective, &die)
            })?;
            row.prediction = Some(Prediction { dice: census.predicted, agrees: census.agrees() });
            summary.disagreeing += u64::from(!census.agrees());
        }
        summary.unbeatable += rows;
        users.judge(Over::Collectives, collective, &row)?;
        table.push(row.cells())?;
        progress.advance(1);
    }
    advantages.require_end()?;
    unbeatable.require_end()?;
    table.finish()?;

    let range = plan.question.selection.to_string();
    summary.rulings = judge.rulings(&range);
    for (claim, finding) in claims.claims.iter().zip(users.findings) {
        let tally = tally_of(claim, tallies).filter(|_| claim.written.over == Over::Dice);
        summary.rulings.push(claim.ruling(&range, tally.map_or(finding, finding_of)));
    }
    Ok(summary)
}

struct Users<'a> {
    claims: &'a UserClaims,
    findings: Vec<Finding>,
}

impl Users<'_> {
    fn judge(&mut self, over: Over, collective: Collective, row: &impl Row) -> Result<()> {
        for (claim, finding) in self.claims.claims.iter().zip(&mut self.findings) {
            if claim.written.over == over {
                finding.record(claim.judge(&Cells::of(collective, row))?);
            }
        }
        Ok(())
    }
}

struct Stored<'a, Rows: Iterator> {
    path: &'a Path,
    rows: Peekable<Rows>,
    /// Of the row taken last.
    line: u64,
}

impl<R, Rows: Iterator<Item = Result<(u64, R)>>> Stored<'_, Rows> {
    fn next_if(&mut self, belongs: impl Fn(&R) -> bool) -> Result<Option<R>> {
        let Some(next) =
            self.rows.next_if(|next| next.as_ref().map_or(true, |(_, row)| belongs(row)))
        else {
            return Ok(None);
        };
        let row;
        (self.line, row) = next?;
        Ok(Some(row))
    }

    /// Damage so many lines `ahead` of the row taken last.
    fn damaged(&self, ahead: u64, reason: impl Into<String>) -> Error {
        Error::damaged(self.path, Some(self.line + ahead), reason)
    }

    fn require_end(&mut self) -> Result<()> {
        self.next_if(|_| true)?.map_or(Ok(()), |_| {
            Err(self.damaged(0, "this row is out of order, or not of this sweep"))
        })
    }
}

impl<Rows: Iterator<Item = Result<(u64, AdvantageRow)>>> Stored<'_, Rows> {
    /// A collective's row, but for the prediction.
    fn histogram(&mut self, collective: Collective, size: u64) -> Result<CollectiveRow> {
        let mut histogram: Vec<AdvantageRow> = Vec::new();
        while let Some(row) = self.next_if(|row| row.collective == collective)? {
            if row.dice == 0 || histogram.last().is_some_and(|last| last.advantage >= row.advantage)
            {
                return Err(self.damaged(0, "this row is repeated, out of order or counts no die"));
            }
            histogram.push(row);
        }
        let dice: u128 = histogram.iter().map(|row| u128::from(row.dice)).sum();
        if dice != size.into() {
            return Err(self.damaged(
                0,
                format!("up to here {collective} is given {dice} dice, but it has {size}"),
            ));
        }
        let (least, greatest) = (&histogram[0], &histogram[histogram.len() - 1]);
        Ok(CollectiveRow {
            collective,
            dice: size,
            unbeatable: if least.advantage == 0 { least.dice } else { 0 },
            prediction: None,
            least_advantage: least.advantage,
            greatest_advantage: greatest.advantage,
        })
    }
}

impl<Rows: Iterator<Item = Result<(u64, UnbeatableRow)>>> Stored<'_, Rows> {
    fn next_die(
        &mut self,
        classification: Classification,
        collective: Collective,
        previous: &mut Option<Die>,
    ) -> Result<Option<UnbeatableRow>> {
        let Some(row) = self.next_if(|row| row.collective == collective)? else { return Ok(None) };
        if previous.replace(row.die.clone()).is_some_and(|previous| previous >= row.die) {
            return Err(self.damaged(0, "this row is repeated or out of order"));
        }
        let proper = unbeatable_row(classification, collective, row.die);
        if proper.family != row.family {
            return Err(self.damaged(
                0,
                format!("the family should read `{}`", proper.family.unwrap_or_default()),
            ));
        }
        Ok(Some(proper))
    }
}

pub(crate) fn ruling_cells(ruling: &Ruling) -> Vec<Cell> {
    let (expected, verdict) = (ruling.expected.word(), ruling.verdict().word());
    let Ruling { id, finding, range, source, statement, .. } = ruling.clone();
    row![id, expected, verdict, finding.cases, finding.counterexample, range, source, statement]
}

/// Sorts the rulings, and writes them as `claims.csv`.
pub(crate) fn write_claims(rulings: &mut [Ruling], out: impl Write) -> Result<()> {
    rulings.sort_by(|one, other| one.id.cmp(&other.id));
    CLAIMS.table(out).of(rulings.iter().map(ruling_cells))
}
