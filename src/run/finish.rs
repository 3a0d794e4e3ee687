//! The end of a run: from the tables of facts to the verdicts, and the final names.

use std::path::PathBuf;
use std::time::Instant;

use itertools::Itertools;

use super::open_run::Facts;
use super::plan::Plan;
use crate::base::{Error, Result, guarded};
use crate::claims::{Classification, Judge, Ruling, with_users};
use crate::store::{AdvantageRow, ClaimRow, CollectiveRow, Reader, Row, UnbeatableRow};
use crate::store::{Folder, Manifest, Part, Tallier, Tally, UserClaims};
use crate::verify::textbook;

pub struct Finished {
    pub folder: PathBuf,
    pub plan: Plan,
    pub manifest: Manifest,
    /// Whether the folder held the finished run already, so that no die was solved.
    pub was_stored: bool,
    /// A shard has no summary.
    pub summary: Option<Summary>,
    /// A shard has only those on the claims that cannot be judged.
    pub rulings: Vec<Ruling>,
}

#[derive(Default)]
pub struct Summary {
    pub unbeatable: u128,
    /// The number of collectives whose unbeatable dice are not the ones listed.
    pub disagreeing: u64,
}

/// Makes the closing pass. It keeps no checkpoint, and starts again if it is stopped.
pub fn finish(
    plan: Plan,
    claims: &UserClaims,
    classification: Classification,
    mut facts: Facts,
    folder: &Folder,
) -> Result<Finished> {
    let (began, progress) = (Instant::now(), folder.progress);
    if let Some(name) = plan.question.dice_file() {
        let new = Tallier(claims.untallied(&facts.manifest.tallies).collect());
        let own_from = |rank| plan.dice.first_own(rank..plan.dice.total());
        let ranks = std::iter::successors(own_from(0), |last| own_from(last.end)).flatten();
        let path = facts.path(folder, name);
        let tallies = new.judge_table(&path, ranks, plan.dice.share(), progress)?;
        facts.manifest.tallies.extend(tallies);
    }
    let (summary, rulings) = match plan.question.shard {
        Some(_) => (None, claims.unjudged(&plan.question.selection.to_string())),
        None => give_verdicts(&plan, claims, classification, &mut facts, folder)?,
    };
    let Facts { mut manifest, parts, published } = facts;
    let was_stored = !published.is_empty();
    if !was_stored {
        manifest.timings.seconds += began.elapsed().as_secs_f64();
    }
    folder.keep_claims(claims, &mut manifest)?;
    folder.publish(&mut manifest, parts, published)?;
    Ok(Finished { folder: folder.path.clone(), plan, manifest, was_stored, summary, rulings })
}

/// Adds `collectives.csv` and `claims.csv` to the tables.
fn give_verdicts(
    plan: &Plan,
    claims: &UserClaims,
    classification: Classification,
    facts: &mut Facts,
    folder: &Folder,
) -> Result<(Option<Summary>, Vec<Ruling>)> {
    let mut advantages = Reader::open(&facts.path(folder, AdvantageRow::FILE))?;
    let mut unbeatable = Reader::open(&facts.path(folder, UnbeatableRow::FILE))?;
    let mut table = folder.create_table::<CollectiveRow>()?;
    let mut judge = Judge::new(classification);
    let (mut summary, progress) = (Summary::default(), folder.progress);
    progress.stage("collectives", 0, plan.strategies.len() as u64);
    for index in 0..plan.strategies.len() {
        progress.keep_going()?;
        let (collective, dice) = (plan.collective(index), plan.dice.size(index));
        let histogram = advantages.whole_histogram(collective, dice)?;
        let found = unbeatable.sequences(collective).map(|it| progress.keep_going().and(it));
        let census = found.process_results(|it| judge.collective(collective, Some(dice), it))?;
        let blame = |error| blame(error, &facts.manifest, plan.dice.ranks(index).start);
        textbook::confirm_disputed(&census).map_err(blame)?;
        let row = CollectiveRow::new(&census, &histogram);
        let reason = || format!("the rows of {collective} are not its dice of advantage 0");
        ensure!(row.unbeatable == *histogram.get(&0).unwrap_or(&0), unbeatable.damaged(reason()));
        judge.extremes(collective, row.least_advantage, row.greatest_advantage);
        summary.unbeatable += row.unbeatable;
        summary.disagreeing += u64::from(!census.agrees());
        table.push(row)?;
        progress.advance(1);
    }
    advantages.require_end()?;
    unbeatable.require_end()?;
    table.flush()?;
    facts.parts.push(table);

    let range = plan.question.selection.to_string();
    let path_of = |name: &str| facts.path(folder, name);
    let users = claims.rulings(&range, path_of, &facts.manifest.tallies, progress)?;
    let rulings = with_users(judge.rulings(&range), users);
    facts.parts.push(write_verdicts(folder, &mut facts.manifest, &rulings)?);
    Ok((Some(summary), rulings))
}

/// A wrong answer about the die of this rank is no solver's, if the die was reused.
fn blame(error: Error, manifest: &Manifest, rank: u128) -> Error {
    match (error, manifest.reused.iter().find(|reused| reused.contains(rank))) {
        (Error::WrongAnswer(cause), Some(run)) => Error::damaged(run.from.as_ref(), None, cause),
        (error, _) => error,
    }
}

/// Writes `claims.csv`, and lists its ids in the manifest.
pub fn write_verdicts(folder: &Folder, run: &mut Manifest, rulings: &[Ruling]) -> Result<Part> {
    const IN_MEMORY: &str = "writing to memory cannot fail";
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    table.write_record(ClaimRow::HEADER.split(',')).expect(IN_MEMORY);
    for ruling in rulings {
        let row = ClaimRow {
            claim: guarded(&ruling.id),
            expected: ruling.expected.word().into(),
            verdict: ruling.verdict().word().into(),
            cases: ruling.finding.cases,
            counterexample: guarded(ruling.finding.counterexample.as_deref().unwrap_or_default()),
            range: guarded(&ruling.range),
            source: guarded(&ruling.source),
            statement: guarded(&ruling.statement),
        };
        table.serialize(row).expect(IN_MEMORY);
    }
    let mut part = folder.create(ClaimRow::FILE)?;
    part.append(&table.into_inner().expect(IN_MEMORY))?;
    run.claims = rulings.iter().map(|ruling| ruling.id.clone()).collect();
    Ok(part)
}

/// Refuses claims about dice that have none of these tallies, unless there are rows to tally them on.
pub fn require_tallies(plan: &Plan, claims: &UserClaims, tallies: &[Tally]) -> Result<()> {
    let Some(claim) = claims.untallied(tallies).next() else { return Ok(()) };
    let cause = "is about dice that this run has solved without keeping their rows";
    let remedy = "use `sweep --fresh`, or `check --recompute --claims`";
    ensure!(plan.question.dice_file().is_some(), "claim `{}` {cause}; {remedy}", claim.written.id);
    Ok(())
}
