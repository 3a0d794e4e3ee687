//! What a report says, gathered from the tables.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;

use super::choice::Choice;
use super::excerpt::Excerpt;
use super::figure::Figure;
use super::growth::Growth;
use super::summary::{Kind, Overview, Summaries};
use crate::base::{Error, Progress, Result, grouped, unguarded};
use crate::cells::Record;
use crate::dice::{Collective, Histogram};
use crate::output::{Cell, keyed, row};
use crate::store::{
    AdvantageRow, ClaimRow, CollectiveRow, Columns, DICE_GZ, DiceRow, FacesRow, IlpCounts,
    Manifest, Question, Reader, Row, Rows, UnbeatableRow, UserClaims, checksums,
};

/// The longest sequence that is shown. The dice alone say as much.
const MAX_SEQUENCE_ENTRIES: i64 = 100;

pub(super) struct Contents {
    pub title: String,
    pub facts: Vec<(&'static str, String)>,
    pub claims: Vec<ClaimRow>,
    pub figures: Vec<Figure>,
    /// The table of claims comes first.
    pub tables: Vec<Excerpt>,
}

impl Contents {
    pub fn read(folder: &Path, progress: &dyn Progress) -> Result<Self> {
        let Manifest { question, ilp, version, .. } = Manifest::of_finished(folder)?;
        if matches!(&question, Question::Sweep(sweep) if sweep.shard.is_some()) {
            return Err(Error::Input(format!(
                "{} is a shard; merge the shards first",
                folder.display()
            )));
        }
        let mut used = question.files();
        used.retain(|file| ![DiceRow::FILE, DICE_GZ].contains(file));
        checksums::confirm(folder, &used, progress)?;

        let claims = read_claims(folder)?;
        let cells = |row: &ClaimRow| {
            row![row.claim.clone(), row.verdict.clone(), row.cases, row.counterexample.clone()]
        };
        let tables = vec![Excerpt {
            name: "claims",
            caption: "The claims",
            columns: vec!["claim", "verdict", "cases", "counterexample"],
            rows: claims.iter().map(cells).collect(),
            notes: Vec::new(),
            shortfall: None,
        }];
        let mut contents = Self {
            title: format!("counterdice {question}"),
            facts: Vec::new(),
            claims,
            figures: Vec::new(),
            tables,
        };
        match question {
            Question::Sweep(sweep) => {
                contents.read_sweep(folder, ilp, sweep.selection.max_face.as_deref())?
            }
            Question::Classify(question) => contents.read_classified(folder, question.rows)?,
            Question::Prove => contents.describe_proof(),
        }
        contents.tables.retain(|table| table.name == "claims" || !table.rows.is_empty());
        for table in &mut contents.tables[1..] {
            table.drop_columns(|_, cells| cells.iter().all(|cell| **cell == Cell::Empty));
        }
        contents.facts.push(("Made by", format!("counterdice {version}")));
        Ok(contents)
    }

    fn describe_proof(&mut self) {
        let cases: u64 = self.claims.iter().map(|row| row.cases).sum();
        let argued =
            "the shift formula, the gap and suffix lemmas, and the induction (docs/certificate.md)";
        self.facts.push(("Checked by machine", format!("{cases} cases, in exact arithmetic")));
        self.facts.push(("Argued on the page", argued.into()));
    }

    fn read_sweep(&mut self, folder: &Path, ilp: IlpCounts, caps: Option<&str>) -> Result<()> {
        let mut summaries = Summaries::new();
        for row in Reader::<AdvantageRow>::open(&folder.join(AdvantageRow::FILE))? {
            let AdvantageRow { collective, advantage, dice } = row?;
            summaries.entry(collective).or_default().count(advantage, dice);
        }
        let (mut dice, mut unbeatable_dice) = (0, 0);
        let mut verdicts = BTreeMap::<_, u64>::new();
        let columns =
            "faces,sum,min_face,max_face,dice,unbeatable,predicted,least,mean,greatest,verdict";
        let mut collectives =
            Excerpt::read(folder, "The collectives", columns, |row: CollectiveRow| {
                dice += row.dice;
                unbeatable_dice += row.unbeatable;
                *verdicts.entry(row.prediction.map(|prediction| prediction.agrees)).or_default() +=
                    1;
                let predicted = row.prediction.map(|prediction| prediction.dice);
                let (least, greatest) = (row.least_advantage, row.greatest_advantage);
                let mean = summaries.get(&row.collective).map(Overview::rounded_mean);
                let cells =
                    row![row.dice, row.unbeatable, predicted, least, mean, greatest, row.verdict()];
                keyed(&row.collective, cells)
            })?;
        let note = "Least, mean and greatest refer to the advantage. Means are rounded.";
        collectives.notes.insert(0, note.into());
        let unbeatable = read_unbeatable(folder, &mut summaries)?;

        let verdict = |(agrees, count): (Option<bool>, u64)| match agrees {
            Some(true) => format!("agrees in {}", grouped(count)),
            Some(false) => format!("DISAGREES in {}", grouped(count)),
            None => format!("does not cover {}", grouped(count)),
        };
        let [solved, undecided, wrong] = [ilp.solved, ilp.undecided, ilp.wrong].map(grouped);
        self.facts.extend([
            ("Collectives", grouped(verdicts.values().sum::<u64>())),
            ("The classification", verdicts.into_iter().map(verdict).join(", ")),
            ("Dice solved", grouped(dice)),
            ("By the ILP too", format!("{solved} ({undecided} undecided, {wrong} wrong)")),
            ("Unbeatable dice", grouped(unbeatable_dice)),
        ]);
        let choice = Choice { summaries: &summaries, caps };
        self.figures.extend(choice.overviews());
        self.figures.extend(choice.distributions(&read_histograms(folder, choice.with_panels())?));
        self.tables.extend([collectives, unbeatable]);
        Ok(())
    }

    fn read_classified(&mut self, folder: &Path, rows: Rows) -> Result<()> {
        let mut counts = Vec::new();
        let caption = "The unbeatable dice of all sums, counted";
        self.tables.push(Excerpt::read(folder, caption, FacesRow::HEADER, |row: FacesRow| {
            counts.push(row);
            FacesRow::COLUMNS.iter().map(|column| row.cell(&column.name)).collect()
        })?);
        let agreeing = counts.iter().filter(|row| row.prediction.agrees).count();
        self.facts.extend([
            (
                "The classification",
                format!(
                    "agrees for {} of {} numbers of faces",
                    grouped(agreeing),
                    grouped(counts.len())
                ),
            ),
            (
                "Unbeatable dice",
                grouped(counts.iter().map(|row| u128::from(row.unbeatable)).sum::<u128>()),
            ),
            ("By the ILP too", "0 (the dice are found by search)".into()),
        ]);
        if rows != Rows::None {
            let mut summaries = Summaries::new();
            self.tables.push(read_unbeatable(folder, &mut summaries)?);
            self.figures.extend(Choice { summaries: &summaries, caps: None }.overviews());
        }
        self.figures.push(Figure::new(
            "growth".into(),
            "The number of unbeatable dice of all sums, with no cap, for each number of faces."
                .into(),
            &Growth(counts),
        ));
        Ok(())
    }
}

fn read_unbeatable(folder: &Path, summaries: &mut Summaries) -> Result<Excerpt> {
    let columns = UnbeatableRow::HEADER;
    let mut excerpt =
        Excerpt::read(folder, "The unbeatable dice", columns, |row: UnbeatableRow| {
            summaries
                .entry(row.collective)
                .or_default()
                .kinds
                .insert(Kind::of(row.family.as_deref()));
            let sequence = Some(row.sequence()).filter(|it| it.entries() <= MAX_SEQUENCE_ENTRIES);
            keyed(&row.collective, row![row.die, sequence, row.family])
        })?;
    excerpt.drop_columns(|name, cells| name == "sequence" && cells.contains(&&Cell::Empty));
    Ok(excerpt)
}

fn read_histograms(
    folder: &Path,
    wanted: Vec<Collective>,
) -> Result<BTreeMap<Collective, Histogram>> {
    let mut histograms: BTreeMap<_, _> =
        wanted.into_iter().map(|it| (it, Histogram::new())).collect();
    for row in Reader::<AdvantageRow>::open(&folder.join(AdvantageRow::FILE))? {
        let row = row?;
        if let Some(histogram) = histograms.get_mut(&row.collective) {
            histogram.insert(row.advantage, row.dice);
        }
    }
    Ok(histograms)
}

/// Puts the surprises first, and then the expected refutations.
fn read_claims(folder: &Path) -> Result<Vec<ClaimRow>> {
    let users = UserClaims::stored(folder).unwrap_or_default();
    let mut claims = Vec::new();
    for (_, row) in ClaimRow::read(&folder.join(ClaimRow::FILE))? {
        claims.push(ClaimRow { claim: unguarded(&row.claim), ..users.restate(row) });
    }
    claims.sort_by_key(|row| (!row.is_surprising(), row.verdict != "refuted"));
    Ok(claims)
}
