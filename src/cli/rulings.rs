//! Verdicts on claims, for people or as a table.

use super::{Console, counted};
use crate::base::Result;
use crate::base::printable;
use crate::claims::{self, Correction, Ruling, Verdict};
use crate::output::{Cell, row};
use crate::store::ClaimRow;

/// A longer id does not push the other verdicts further to the right.
const WIDEST_ID: usize = 60;

/// Prints how a run ends: labelled lines, and then its claims.
pub(super) fn print_summary(
    console: &Console,
    lines: &[(&str, String)],
    rulings: &[Ruling],
) -> Result<()> {
    for (label, text) in lines {
        console.explain(format!("{label:16}{text}"))?;
    }
    if console.is_text() && !rulings.is_empty() {
        console.say("\nclaims")?;
    }
    print(console, rulings)
}

/// Prints a line for each claim, with more where it is refuted.
pub(super) fn print(console: &Console, rulings: &[Ruling]) -> Result<()> {
    print_with(console, rulings, |_| String::new())
}

/// Works as [`print`] does, and adds a `remark` to each claim that holds as expected.
pub(super) fn print_with(
    console: &Console,
    rulings: &[Ruling],
    remark: fn(&Ruling) -> String,
) -> Result<()> {
    if !console.is_text() {
        return console.table(&ClaimRow::COLUMNS)?.of(rulings.iter().map(cells));
    }
    let width = rulings.iter().map(|ruling| ruling.id.chars().count()).max().unwrap_or(0);
    let width = width.min(WIDEST_ID);
    for ruling in rulings {
        let (id, verdict) = (printable(&ruling.id), ruling.verdict());
        let note = match (verdict, ruling.expected) {
            (Verdict::Untested, _) => String::new(),
            (_, expected) if ruling.is_unexpected() => {
                format!("; NOT AS EXPECTED ({})", expected.word())
            }
            (Verdict::Refuted, _) => "; as expected".into(),
            (_, Verdict::Refuted) => "; its counterexample lies outside this range".into(),
            _ => remark(ruling),
        };
        console.say(format!(
            "  {id:width$}  {:8}  {}{note}",
            verdict.word(),
            counted(ruling.finding.cases, "case")
        ))?;
        let Some(counterexample) = &ruling.finding.counterexample else { continue };
        console.say(format!("      statement:      {}", printable(&ruling.statement)))?;
        console.say(format!("      counterexample: {}", printable(counterexample)))?;
        match ruling.correction {
            Some(Correction::Claim(id)) => {
                let statement = claims::find(id).map_or("", |claim| claim.statement);
                console.say(format!("      correction:     {statement} ({id})"))?;
            }
            Some(Correction::Remark(remark)) => {
                console.say(format!("      correction:     {remark}"))?
            }
            None => {}
        }
    }
    Ok(())
}

fn cells(ruling: &Ruling) -> Vec<Cell> {
    let (expected, verdict) = (ruling.expected.word(), ruling.verdict().word());
    let Ruling { id, finding, range, source, statement, .. } = ruling.clone();
    row![id, expected, verdict, finding.cases, finding.counterexample, range, source, statement]
}
