//! The end of a run: from the tables of facts to the verdicts, and the final names.

use std::path::{Path, PathBuf};
use std::time::Instant;

use itertools::Itertools;

use crate::base::{Progress, Result, guarded};
use crate::claims::{Judge, Ruling, with_users};
use crate::conjecture::Tallier;
use crate::run::Plan;
use crate::run::Sweep;
use crate::run::disk::tallies;
use crate::store::checksums::Checksums;
use crate::store::{
    AdvantageRow, ClaimRow, CollectiveRow, Folder, Manifest, Part, Prediction, Question, Reader,
    Row, UnbeatableRow,
};
use crate::verify::textbook;

/// A run whose tables of facts are whole.
pub(in crate::run) struct Facts {
    pub manifest: Manifest,
    /// These tables are new, and still lack their final names.
    pub parts: Vec<Part>,
    /// These are the checksums of the tables that have their final names already.
    pub published: Checksums,
}

pub(crate) struct Finished {
    pub folder: PathBuf,
    pub plan: Plan,
    pub manifest: Manifest,
    /// Whether the folder held the finished run already, so that no die was solved.
    pub was_stored: bool,
    /// A shard has no summary.
    pub summary: Option<Summary>,
}

pub(crate) struct Summary {
    pub unbeatable: u128,
    /// In this many collectives the unbeatable dice are not the ones listed.
    pub disagreeing: u64,
    pub rulings: Vec<Ruling>,
}

impl Facts {
    fn path(&self, folder: &Folder, name: &str) -> PathBuf {
        match self.parts.iter().find(|part| part.name == name) {
            Some(part) => part.path.clone(),
            None => folder.path().join(name),
        }
    }
}

impl Sweep {
    /// Makes the closing pass. It keeps no checkpoint, and starts again if it is stopped.
    pub(in crate::run) fn finish(
        self,
        mut facts: Facts,
        folder: &Folder,
        progress: &dyn Progress,
    ) -> Result<Finished> {
        let began = Instant::now();
        if let Some(name) = self.plan.question.dice_file() {
            let new = Tallier(self.claims.untallied(&facts.manifest.tallies).collect());
            let tallies = tallies::of_rows(&self.plan, &new, &facts.path(folder, name), progress)?;
            facts.manifest.tallies.extend(tallies);
        }
        let summary = match self.plan.question.shard {
            Some(_) => None,
            None => Some(self.give_verdicts(&mut facts, folder, progress)?),
        };
        let Facts { mut manifest, parts, published } = facts;
        let was_stored = !published.is_empty();
        if !was_stored {
            manifest.timings.seconds += began.elapsed().as_secs_f64();
        }
        folder.keep_claims(self.claims.text.as_deref())?;
        folder.publish(&mut manifest, parts, published, progress)?;
        Ok(Finished {
            folder: folder.path().to_owned(),
            plan: self.plan,
            manifest,
            was_stored,
            summary,
        })
    }

    /// Adds `collectives.csv` and `claims.csv` to the tables.
    fn give_verdicts(
        &self,
        facts: &mut Facts,
        folder: &Folder,
        progress: &dyn Progress,
    ) -> Result<Summary> {
        let mut summariser = Summariser {
            advantages: Reader::open(&facts.path(folder, AdvantageRow::FILE))?,
            unbeatable: Reader::open(&facts.path(folder, UnbeatableRow::FILE))?,
            judge: Judge::new(self.methods.classification),
            disagreeing: 0,
        };
        let mut table = folder.create_table::<CollectiveRow>()?;
        let mut unbeatable = 0;
        progress.stage("collectives", 0, self.plan.collectives.len() as u64);
        for index in 0..self.plan.collectives.len() {
            let row = summariser.next_row(&self.plan, index, progress)?;
            unbeatable += row.unbeatable;
            table.push(row)?;
            progress.advance(1);
        }
        summariser.advantages.require_end()?;
        summariser.unbeatable.require_end()?;
        table.flush()?;
        facts.parts.push(table);

        let range = self.plan.question.selection.to_string();
        let path_of = |name: &str| facts.path(folder, name);
        let users = self.claims.rulings(&range, path_of, &facts.manifest.tallies, progress)?;
        let rulings = with_users(summariser.judge.rulings(&range), users);
        facts.parts.push(write_verdicts(folder, &mut facts.manifest, &rulings)?);
        Ok(Summary { unbeatable, disagreeing: summariser.disagreeing, rulings })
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
        let (collective, dice) = (plan.collectives[index], plan.size(index));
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
        Ok(row)
    }
}

/// Writes `claims.csv`, and lists its ids in the manifest.
fn write_verdicts(folder: &Folder, manifest: &mut Manifest, rulings: &[Ruling]) -> Result<Part> {
    const IN_MEMORY: &str = "writing to memory cannot fail";
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    table.write_record(ClaimRow::COLUMNS).expect(IN_MEMORY);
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

/// A run so short that it keeps no checkpoint, and is simply made again.
pub(in crate::run) struct ShortRun<'a> {
    pub folder: Folder,
    manifest: Manifest,
    began: Instant,
    progress: &'a dyn Progress,
}

impl<'a> ShortRun<'a> {
    pub fn open(path: &Path, question: Question, progress: &'a dyn Progress) -> Result<Self> {
        let manifest = Manifest::new(question);
        let folder = Folder::open_to_replace(path, &manifest, progress)?;
        Ok(Self { folder, manifest, began: Instant::now(), progress })
    }

    pub fn publish(mut self, mut parts: Vec<Part>, rulings: &[Ruling]) -> Result<()> {
        parts.push(write_verdicts(&self.folder, &mut self.manifest, rulings)?);
        self.manifest.timings.seconds = self.began.elapsed().as_secs_f64();
        self.folder.publish(&mut self.manifest, parts, Checksums::new(), self.progress)
    }
}
