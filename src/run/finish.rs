//! The end of a run: from the tables of facts to the verdicts, and the final names.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Instant;

use itertools::Itertools;

use super::open_run::Facts;
use super::plan::Plan;
use crate::base::{Error, Progress, Result, guarded};
use crate::claims::{Classification, Judge, Ruling, with_users};
use crate::store::{
    AdvantageRow, ClaimRow, CollectiveRow, Columns, DiceRow, Folder, Manifest, Part, Prediction,
    Reader, Row, Tallier, Tally, UnbeatableRow, UserClaims,
};
use crate::verify::textbook;

pub(crate) struct Finished {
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

pub(crate) struct Summary {
    pub unbeatable: u128,
    /// The number of collectives whose unbeatable dice are not the ones listed.
    pub disagreeing: u64,
}

/// Makes the closing pass. It keeps no checkpoint, and starts again if it is stopped.
pub(crate) fn finish(
    plan: Plan,
    claims: &UserClaims,
    classification: Classification,
    mut facts: Facts,
    folder: &Folder,
    progress: &dyn Progress,
) -> Result<Finished> {
    let began = Instant::now();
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
        None => give_verdicts(&plan, claims, classification, &mut facts, folder, progress)?,
    };
    let Facts { mut manifest, parts, published } = facts;
    let was_stored = !published.is_empty();
    if !was_stored {
        manifest.timings.seconds += began.elapsed().as_secs_f64();
    }
    folder.keep_claims(claims, &mut manifest, progress)?;
    folder.publish(&mut manifest, parts, published, progress)?;
    Ok(Finished { folder: folder.path().to_owned(), plan, manifest, was_stored, summary, rulings })
}

/// Adds `collectives.csv` and `claims.csv` to the tables.
fn give_verdicts(
    plan: &Plan,
    claims: &UserClaims,
    classification: Classification,
    facts: &mut Facts,
    folder: &Folder,
    progress: &dyn Progress,
) -> Result<(Option<Summary>, Vec<Ruling>)> {
    let mut summariser = Summariser {
        advantages: Reader::open(&facts.path(folder, AdvantageRow::FILE))?,
        unbeatable: Reader::open(&facts.path(folder, UnbeatableRow::FILE))?,
        judge: Judge::new(classification),
        disagreeing: 0,
    };
    let mut table = folder.create_table::<CollectiveRow>()?;
    let mut unbeatable = 0;
    progress.stage("collectives", 0, plan.ways.len() as u64);
    for index in 0..plan.ways.len() {
        let row = summariser.next_row(plan, index, progress);
        let row =
            row.map_err(|error| blame(error, &facts.manifest, plan.dice.ranks(index).start))?;
        unbeatable += row.unbeatable;
        table.push(row)?;
        progress.advance(1);
    }
    summariser.advantages.require_end()?;
    summariser.unbeatable.require_end()?;
    table.flush()?;
    facts.parts.push(table);

    let range = plan.question.selection.to_string();
    let path_of = |name: &str| facts.path(folder, name);
    let users = claims.rulings(&range, path_of, &facts.manifest.tallies, progress)?;
    let rulings = with_users(summariser.judge.rulings(&range), users);
    facts.parts.push(write_verdicts(folder, &mut facts.manifest, &rulings)?);
    Ok((Some(Summary { unbeatable, disagreeing: summariser.disagreeing }), rulings))
}

/// A wrong answer about the die of this rank is no solver's, if the die was reused.
fn blame(error: Error, manifest: &Manifest, rank: u128) -> Error {
    match (error, manifest.reused.iter().find(|reused| reused.contains(rank))) {
        (Error::WrongAnswer(cause), Some(source)) => {
            Error::damaged(source.from.as_ref(), None, cause)
        }
        (error, _) => error,
    }
}

/// Reads the two tables of facts, and judges the built-in claims a collective at a time.
struct Summariser {
    advantages: Reader<AdvantageRow>,
    unbeatable: Reader<UnbeatableRow>,
    judge: Judge,
    disagreeing: u64,
}

impl Summariser {
    fn next_row(
        &mut self,
        plan: &Plan,
        index: usize,
        progress: &dyn Progress,
    ) -> Result<CollectiveRow> {
        progress.keep_going()?;
        let (collective, dice) = (plan.collective(index), plan.dice.size(index));
        let histogram = self.advantages.histogram(collective)?;
        if histogram.values().sum::<u128>() != dice {
            return Err(self.advantages.damaged(format!("{collective} should have {dice} dice")));
        }
        let found = self.unbeatable.sequences(collective);
        let found = found.map(|sequence| progress.keep_going().and(sequence));
        let census =
            found.process_results(|found| self.judge.collective(collective, Some(dice), found))?;
        textbook::confirm_disputed(&census)?;
        self.disagreeing += u64::from(!census.agrees());
        let prediction = Prediction { dice: census.predicted, agrees: census.agrees() };
        let row = CollectiveRow {
            collective,
            dice,
            unbeatable: census.unbeatable.into(),
            prediction: collective.bounds().max_face.is_none().then_some(prediction),
            least_advantage: *histogram.keys().next().expect("a collective is never empty"),
            greatest_advantage: *histogram.keys().last().expect("a collective is never empty"),
        };
        if row.unbeatable != histogram.get(&0).copied().unwrap_or(0) {
            let reason = format!("the rows of {collective} are not its dice of advantage 0");
            return Err(self.unbeatable.damaged(reason));
        }
        self.judge.least_advantage(collective, row.least_advantage);
        Ok(row)
    }
}

/// Writes `claims.csv`, and lists its ids in the manifest.
pub(crate) fn write_verdicts(
    folder: &Folder,
    manifest: &mut Manifest,
    rulings: &[Ruling],
) -> Result<Part> {
    const IN_MEMORY: &str = "writing to memory cannot fail";
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    table.write_record(ClaimRow::NAMES_WITH_COMMAS.split(',')).expect(IN_MEMORY);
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
    manifest.claims = rulings.iter().map(|ruling| ruling.id.clone()).collect();
    Ok(part)
}

/// Refuses claims about dice that have none of these tallies, unless there are rows to tally them on.
pub(crate) fn require_tallies(plan: &Plan, claims: &UserClaims, tallies: &[Tally]) -> Result<()> {
    match claims.untallied(tallies).next() {
        Some(claim) if plan.question.dice_file().is_none() => Err(Error::Input(format!(
            "claim `{}` is about dice that this run has solved without keeping their rows; use \
             `sweep --fresh`, or `check --recompute --claims`",
            claim.written.id
        ))),
        _ => Ok(()),
    }
}

/// Tallies claims on the dice of these ranks, by solving each again.
pub(crate) fn tally_ranks(
    plan: &Plan,
    tallier: &Tallier,
    ranks: &[Range<u64>],
    progress: &dyn Progress,
) -> Result<Vec<Tally>> {
    let mut tallies = tallier.blank();
    for rank in ranks.iter().cloned().flatten() {
        progress.keep_going()?;
        let (collective, die) = plan.dice.die(rank.into());
        let counter = textbook::solve(&collective, &die).1;
        tallier.judge(rank, &DiceRow::new(collective, die, counter), &mut tallies)?;
    }
    Ok(tallies)
}
