//! Verdicts on claims, for people or as a table, and the command `claims`.

use std::path::Path;

use itertools::Itertools;

use super::answer::Answer;
use super::console::{WIDTH, ignore_closed_pipe, wrapped};
use super::{Console, Status, counted};
use crate::base::{Result, printable};
use crate::cells::{Cell, row};
use crate::claims::Verdict::{Holds, Refuted, Unjudged, Untested};
use crate::claims::{self, Correction, Ruling, USER, theorem};
use crate::output::Format;
use crate::run::{Ranges, judge_claims};
use crate::store::{ClaimRow, Row, UserClaims};

/// A longer id has a line to itself, and does not push the verdicts further to the right.
const WIDEST_ID: usize = 36;

const OWN_TABLE: &str = "the table of claims (`table` prints a run's other tables)";
const OWN: &str = "your claims";
const BUILT_IN: &str = "built-in claims";
const ABANDONED: &str = "stored claims that your file lacks; they decide nothing";
const UNJUDGED: &str = "an earlier version stored a claim that cannot be judged";
const SLIPS: &str = "known slips of the paper; `counterdice claims ID` says more";

/// Begins the table of claims. A command does that before its work too, so that a wrong `--columns`
/// or `--where` costs no time.
pub fn table(console: &Console) -> Result<Answer<'_>> {
    Answer::open(console, ClaimRow::COLUMNS).map_err(|error| error.within(OWN_TABLE))
}

/// Prints the user's claims, then the built-in ones, then the known slips, and last the outcome.
pub fn print(console: &Console, rulings: &[Ruling]) -> Result<()> {
    for why in rulings.iter().filter_map(|ruling| ruling.unjudged.as_ref()) {
        console.complain(format!("{UNJUDGED}: {why}"));
    }
    if !console.is_text() {
        return ignore_closed_pipe(table(console)?.of(rulings.iter().map(cells)));
    }
    if rulings.is_empty() {
        return Ok(());
    }
    let (users, built_in): (Vec<_>, Vec<_>) = rulings.iter().partition(|it| it.source == USER);
    let (abandoned, own): (Vec<_>, Vec<_>) = users.iter().partition(|it| it.is_abandoned);
    // Beside the user's claims, built-in ones that are as expected take one line.
    let is_quiet = |it: &&Ruling| !users.is_empty() && !it.is_unexpected() && it.finding.cases > 0;
    let (quiet, listed): (Vec<_>, Vec<_>) = built_in.into_iter().partition(is_quiet);
    let (slips, listed): (Vec<_>, _) = listed.into_iter().partition(|it| it.correction.is_some());
    let groups = [(OWN, own), (ABANDONED, abandoned), (BUILT_IN, listed), (SLIPS, slips)];
    let listing = Listing::new(console, groups.iter().flat_map(|group| group.1.clone()));
    console.say("")?;
    for (heading, group) in groups.iter().filter(|group| !group.1.is_empty()) {
        console.say(heading)?;
        group.iter().try_for_each(|ruling| listing.entry(ruling))?;
    }
    if !quiet.is_empty() {
        console.say(format!("{} as expected", counted(quiet.len() as u64, "built-in claim")))?;
    }
    console.say(format!("\n{}", outcome(rulings)))
}

/// Prints the verdicts of `--holds` and `--claims` on the rows of a command's table.
pub fn print_on_rows(console: &Console, rulings: &[Ruling]) -> Result<()> {
    if console.flags.format == Format::Text {
        let listing = Listing::new(console, rulings);
        rulings.iter().try_for_each(|ruling| listing.entry(ruling))?;
        return console.say(outcome(rulings));
    }
    let names = ClaimRow::HEADER.split(',').map(String::from).collect_vec();
    console.flags.format.require_writable(names.len(), &[])?;
    console.writer.open(console.flags.format, &names, false);
    rulings.iter().try_for_each(|ruling| console.writer.push(cells(ruling)))?;
    console.writer.finish()
}

/// Says which claims of the run in `folder` read differently today. This is for commands that show
/// stored verdicts and judge nothing.
pub fn tell_of_old_claims(folder: &Path, console: &Console) {
    let old = UserClaims::stored(folder).unwrap_or_default().changed_by_migration();
    for Ruling { id, statement, unjudged, .. } in &old {
        console.complain(match unjudged {
            Some(why) => format!("{UNJUDGED}: {why}"),
            None => format!("the stored claim `{}` means: {statement}", printable(id)),
        });
    }
}

/// Says in one line whether all is well, and else names the claims that are not.
pub fn outcome(rulings: &[Ruling]) -> String {
    let rulings = rulings.iter().filter(|ruling| !ruling.is_abandoned);
    let rulings = rulings.sorted_by_key(|ruling| ruling.source != USER).collect_vec();
    let ids = |test: fn(&&Ruling) -> bool| rulings.iter().copied().filter(test).collect_vec();
    let unexpected = ids(|ruling| ruling.is_unexpected());
    let untested = ids(|ruling| ruling.verdict() == Untested);
    let unjudged = ids(|ruling| ruling.verdict() == Unjudged);
    match rulings.len() {
        _ if !unexpected.is_empty() => naming("NOT AS EXPECTED:", &unexpected),
        _ if !unjudged.is_empty() => naming("NOT JUDGED:", &unjudged),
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
pub struct Listing<'a> {
    console: &'a Console,
    id_width: usize,
}

impl<'a> Listing<'a> {
    pub fn new<'r>(console: &'a Console, rulings: impl IntoIterator<Item = &'r Ruling>) -> Self {
        let widths = rulings.into_iter().map(|ruling| printable(&ruling.id).chars().count());
        Self { console, id_width: widths.filter(|&width| width <= WIDEST_ID).max().unwrap_or(0) }
    }

    /// Prints a claim's line, with its details if they are news.
    fn entry(&self, ruling: &Ruling) -> Result<()> {
        self.verdict(ruling, "")?;
        let is_own_refuted = ruling.source == USER && ruling.verdict() == Refuted;
        let is_news = ruling.is_unexpected() || is_own_refuted || ruling.is_migrated;
        if is_news { self.details(ruling) } else { Ok(()) }
    }

    /// Prints a claim's line. The `remark` is added if the claim is as expected.
    pub fn verdict(&self, ruling: &Ruling, remark: &str) -> Result<()> {
        let cases = counted(ruling.finding.cases, "case");
        let (mark, text) = match (ruling.verdict(), ruling.expected) {
            (Unjudged, _) => ('?', "unjudged, as it cannot be migrated".into()),
            (Untested, _) => ('?', format!("untested {cases}")),
            (Refuted, Holds) => ('!', format!("REFUTED  {cases}, but it was expected to hold")),
            (Holds, Refuted) if ruling.is_unexpected() => {
                ('!', format!("HOLDS    {cases}, but it was expected to be refuted"))
            }
            (Refuted, _) => (' ', format!("refuted  {cases}, as expected{remark}")),
            (_, Refuted) => (' ', format!("holds    {cases}, but fails elsewhere")),
            _ => (' ', format!("holds    {cases}{remark}")),
        };
        let (mut label, width) = (format!("{mark} {}", printable(&ruling.id)), self.id_width + 2);
        if label.chars().count() > width {
            self.console.say(std::mem::take(&mut label))?;
        }
        self.console.say(wrapped(&format!("{label:width$}  "), &text))
    }

    /// Prints what a claim states, and how it fails if it does.
    pub fn details(&self, ruling: &Ruling) -> Result<()> {
        let detail = |label: &str, text: &str| {
            self.console.say(wrapped(&format!("      {label:16}"), &printable(text)))
        };
        detail("statement:", &ruling.statement)?;
        if ruling.is_migrated {
            detail("migrated from:", &ruling.as_written)?;
        }
        if ruling.source != USER {
            detail("source:", &ruling.source)?;
        }
        ruling.finding.counterexample.iter().try_for_each(|it| detail("counterexample:", it))?;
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

pub fn cells(ruling: &Ruling) -> Vec<Cell> {
    let (expected, verdict) = (ruling.expected.word(), ruling.verdict().word());
    let Ruling { id, finding, range, source, statement, .. } = ruling.clone();
    row![id, expected, verdict, finding.cases, finding.counterexample, range, source, statement]
}

/// Test the published claims about dice, 21 Dares and candy passing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice claims natural-1 natural-1-corrected")]
pub struct ClaimsArguments {
    /// The claims to test and to explain [default: test all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Go as far as a few minutes allow
    #[arg(long)]
    deep: bool,
}

pub fn run_claims(arguments: ClaimsArguments, console: &Console) -> Result<Status> {
    let mut table = table(console)?;
    let ranges = if arguments.deep { &Ranges::DEEP } else { &Ranges::QUICK };
    let all = judge_claims(&arguments.ids, ranges, console, |ruling| {
        if console.is_text() { Ok(()) } else { ignore_closed_pipe(table.push(cells(ruling))) }
    })?;
    let explain = || explain_claims(&all, !arguments.ids.is_empty(), console);
    ignore_closed_pipe(if console.is_text() { explain() } else { table.finish() })?;
    Ok(Status::of_rulings(&all))
}

/// In text, the claims are grouped by the range that they were tested on.
fn explain_claims(all: &[Ruling], in_detail: bool, console: &Console) -> Result<()> {
    for range in all.iter().map(|ruling| &ruling.range).unique() {
        let own = all.iter().filter(|ruling| ruling.range == *range).cloned().collect_vec();
        let listing = Listing::new(console, &own);
        console.say(wrapped("on ", range))?;
        for ruling in &own {
            listing.verdict(ruling, &standing(ruling))?;
            if in_detail || ruling.is_unexpected() {
                listing.details(ruling)?;
            }
        }
        console.say("")?;
    }
    if !in_detail {
        console.say("`counterdice claims ID` states a claim, and corrects a known slip.")?;
    }
    console.say("A test on a finite range is evidence, not proof.")?;
    console.say(outcome(all))
}

fn standing(ruling: &Ruling) -> String {
    match theorem(&ruling.id) {
        _ if ruling.correction.is_some() => ": a known slip".into(),
        Some(name) => format!("; proved for all, as the theorem {name}"),
        None => "; tested on this range only".into(),
    }
}
