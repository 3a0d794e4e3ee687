//! Verdicts on claims, for people or as a table.

use itertools::Itertools;

use super::answer::Answer;
use super::summary::{WIDTH, say_wrapped};
use super::{Console, counted};
use crate::base::{Result, printable};
use crate::claims::{self, Correction, Ruling, USER, Verdict};
use crate::conjecture::TableName;
use crate::output::{Cell, row};
use crate::store::ClaimRow;

/// A longer id has a line to itself, and does not push the verdicts further to the right.
const WIDEST_ID: usize = 36;

const SLIPS: &str = "known slips of the paper; `counterdice claims ID` says more";

/// Begins the table of claims. A command does that before its work too, so that a wrong `--columns`
/// or `--where` costs no time.
pub(super) fn table(console: &Console) -> Result<Answer<'_>> {
    let table = Answer::unrehearsed(console, ClaimRow::COLUMNS, &[], Some(TableName::Claims));
    table.and_then(Answer::rehearsed).map_err(|error| error.within("the table of claims"))
}

/// Prints the user's claims, then the built-in ones, then the known slips, and last the outcome.
pub(super) fn print(console: &Console, rulings: &[Ruling]) -> Result<()> {
    if !console.is_text() {
        return table(console)?.of(rulings.iter().map(cells));
    }
    if rulings.is_empty() {
        return Ok(());
    }
    let heading_of = |ruling: &Ruling| match ruling {
        _ if ruling.source == USER => "your claims",
        Ruling { correction: Some(_), .. } => SLIPS,
        _ => "built-in claims",
    };
    let listing = Listing::new(console, rulings);
    console.say("")?;
    for heading in ["your claims", "built-in claims", SLIPS] {
        let group = rulings.iter().filter(|ruling| heading_of(ruling) == heading).collect_vec();
        if !group.is_empty() {
            console.say(heading)?;
        }
        for ruling in group {
            listing.verdict(ruling, "")?;
            if ruling.is_unexpected() || ruling.source == USER && is_refuted(ruling) {
                listing.details(ruling)?;
            }
        }
    }
    console.say(format!("\n{}", outcome(rulings)))
}

fn is_refuted(ruling: &Ruling) -> bool {
    ruling.verdict() == Verdict::Refuted
}

/// Says in one line whether all is well, and else names the claims that are not.
pub(super) fn outcome(rulings: &[Ruling]) -> String {
    let ids = |test: fn(&&Ruling) -> bool| {
        rulings.iter().filter(test).sorted_by_key(|it| it.source != USER).collect_vec()
    };
    let unexpected = ids(|ruling| ruling.is_unexpected());
    let untested = ids(|ruling| ruling.verdict() == Verdict::Untested);
    match rulings.len() {
        _ if !unexpected.is_empty() => naming("NOT AS EXPECTED:", &unexpected),
        _ if !untested.is_empty() => naming("UNTESTED, for want of a case:", &untested),
        1 => "The claim is as expected.".into(),
        2 => "Both claims are as expected.".into(),
        count => format!("All {count} claims are as expected."),
    }
}

/// Names as many claims as fit on the line, and at least one.
fn naming(label: &str, rulings: &[&Ruling]) -> String {
    let line = |named: usize| {
        let ids = rulings[..named].iter().map(|ruling| printable(&ruling.id)).join(", ");
        match rulings.len() - named {
            0 => format!("{label} {ids}"),
            more => format!("{label} {ids} and {more} more"),
        }
    };
    let longest_first = (1..=rulings.len().min(WIDTH)).rev().map(line);
    longest_first.into_iter().find(|line| line.chars().count() <= WIDTH).unwrap_or_else(|| line(1))
}

/// Prints claims with their verdicts in one column.
pub(super) struct Listing<'a> {
    console: &'a Console,
    id_width: usize,
}

impl<'a> Listing<'a> {
    pub fn new(console: &'a Console, rulings: &[Ruling]) -> Self {
        let widths = rulings.iter().map(|ruling| printable(&ruling.id).chars().count());
        Self { console, id_width: widths.filter(|&width| width <= WIDEST_ID).max().unwrap_or(0) }
    }

    /// Prints a claim's line. The `remark` is added if the claim is as expected.
    pub fn verdict(&self, ruling: &Ruling, remark: &str) -> Result<()> {
        let cases = counted(ruling.finding.cases, "case");
        let (mark, text) = match (ruling.verdict(), ruling.expected) {
            (Verdict::Untested, _) => ('?', format!("untested {cases}")),
            (Verdict::Refuted, Verdict::Holds) => {
                ('!', format!("REFUTED  {cases}, but it was expected to hold"))
            }
            _ if ruling.is_unexpected() => {
                ('!', format!("HOLDS    {cases}, but it was expected to be refuted"))
            }
            (Verdict::Refuted, _) => (' ', format!("refuted  {cases}, as expected{remark}")),
            (_, Verdict::Refuted) => (' ', format!("holds    {cases}, but fails elsewhere")),
            _ => (' ', format!("holds    {cases}{remark}")),
        };
        let (mut label, width) = (format!("{mark} {}", printable(&ruling.id)), self.id_width + 2);
        if label.chars().count() > width {
            self.console.say(std::mem::take(&mut label))?;
        }
        say_wrapped(self.console, &format!("{label:width$}  "), &text)
    }

    /// Prints what a claim states, and how it fails if it does.
    pub fn details(&self, ruling: &Ruling) -> Result<()> {
        let detail = |label: &str, text: &str| {
            say_wrapped(self.console, &format!("      {label:16}"), &printable(text))
        };
        detail("statement:", &ruling.statement)?;
        if ruling.source != USER {
            detail("source:", &ruling.source)?;
        }
        if let Some(counterexample) = &ruling.finding.counterexample {
            detail("counterexample:", counterexample)?;
        }
        match ruling.correction {
            Some(Correction::Claim(id)) => {
                let statement = claims::find(id).map_or("", |claim| claim.statement);
                detail("correction:", &format!("{statement} ({id})"))
            }
            Some(Correction::Remark(remark)) => detail("correction:", remark),
            None => Ok(()),
        }
    }
}

pub(super) fn cells(ruling: &Ruling) -> Vec<Cell> {
    let (expected, verdict) = (ruling.expected.word(), ruling.verdict().word());
    let Ruling { id, finding, range, source, statement, .. } = ruling.clone();
    row![id, expected, verdict, finding.cases, finding.counterexample, range, source, statement]
}
