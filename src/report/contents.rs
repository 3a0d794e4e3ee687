//! What a report says, gathered from the tables in one pass over each.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;

use super::charts::{Distribution, Growth};
use super::figure::Figure;
use super::map::Maps;
use crate::base::{Error, Progress, Result, grouped, unguarded};
use crate::output::{Cell, keyed, row};
use crate::store::{
    AdvantageRow, ClaimRow, CollectiveRow, DICE_GZ, DiceRow, FacesRow, IlpCounts, Manifest,
    Question, Reader, Row, Rows, UnbeatableRow, checksums,
};

/// A report is for reading; the run has the rest.
const MOST_ROWS: usize = 200;

pub(super) struct Contents {
    pub title: String,
    pub facts: Vec<(&'static str, String)>,
    pub claims: Vec<ClaimRow>,
    pub figures: Vec<Figure>,
    /// The table of claims comes first.
    pub tables: Vec<Excerpt>,
}

pub(super) struct Excerpt {
    pub name: &'static str,
    pub caption: String,
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<Cell>>,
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

        let claims = read_claims(&folder.join(ClaimRow::FILE))?;
        let cells = |row: &ClaimRow| {
            row![row.claim.clone(), row.verdict.clone(), row.cases, row.counterexample.clone()]
        };
        let tables = vec![Excerpt {
            name: "claims",
            caption: "The claims".into(),
            columns: vec!["claim", "verdict", "cases", "counterexample"],
            rows: claims.iter().map(cells).collect(),
        }];
        let mut contents = Self {
            title: format!("counterdice {question}"),
            facts: Vec::new(),
            claims,
            figures: Vec::new(),
            tables,
        };
        match question {
            Question::Sweep(_) => contents.read_sweep(folder, ilp)?,
            Question::Classify(question) => contents.read_classified(folder, question.rows)?,
            Question::Prove => contents.describe_proof(),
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

    fn read_sweep(&mut self, folder: &Path, ilp: IlpCounts) -> Result<()> {
        let (mut maps, mut dice) = (Maps::default(), 0);
        let mut verdicts = BTreeMap::<_, u64>::new();
        let columns =
            "faces,sum,min_face,max_face,dice,unbeatable,predicted,least,greatest,verdict";
        let caption = "The collectives, with their least and greatest advantage";
        let collectives =
            excerpt(folder, "collectives", caption, columns, |row: CollectiveRow| {
                maps.note_advantage(&row.collective, row.least_advantage);
                dice += row.dice;
                *verdicts.entry(row.prediction.map(|prediction| prediction.agrees)).or_default() +=
                    1;
                let predicted = row.prediction.map(|prediction| prediction.dice);
                let (least, greatest) =
                    (i64::from(row.least_advantage), i64::from(row.greatest_advantage));
                let cells =
                    row![row.dice, row.unbeatable, predicted, least, greatest, row.verdict()];
                keyed(&row.collective, cells)
            })?;
        let mut distribution = BTreeMap::<u32, u128>::new();
        for row in Reader::<AdvantageRow>::open(&folder.join(AdvantageRow::FILE))? {
            let row = row?;
            *distribution.entry(row.advantage).or_default() += row.dice;
        }
        let unbeatable = read_unbeatable(folder, &mut maps)?;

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
            ("Unbeatable dice", grouped(distribution.get(&0).unwrap_or(&0))),
        ]);
        self.figures.extend(maps.figures());
        self.figures.push(Figure::new(
            "advantages".into(),
            "The advantages against all dice of the sweep".into(),
            &Distribution(distribution),
        ));
        self.tables
            .extend([collectives, unbeatable].into_iter().filter(|table| !table.rows.is_empty()));
        Ok(())
    }

    fn read_classified(&mut self, folder: &Path, rows: Rows) -> Result<()> {
        let mut counts = Vec::new();
        let caption = "The unbeatable dice of all sums, counted";
        self.tables.push(excerpt(folder, "faces", caption, FacesRow::HEADER, |row: FacesRow| {
            counts.push(row);
            row![row.faces, row.unbeatable, row.prediction.dice, row.prediction.verdict()]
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
            let mut maps = Maps::default();
            self.tables.push(read_unbeatable(folder, &mut maps)?);
            self.figures.extend(maps.figures());
        }
        self.figures.push(Figure::new(
            "growth".into(),
            "How many dice are unbeatable, over all sums".into(),
            &Growth(counts),
        ));
        Ok(())
    }
}

fn read_unbeatable(folder: &Path, maps: &mut Maps) -> Result<Excerpt> {
    // The sequence says as much as the die, and fits on a page far longer.
    let columns = "faces,sum,min_face,max_face,sequence,family";
    excerpt(folder, "unbeatable", "The unbeatable dice", columns, |row: UnbeatableRow| {
        maps.note_unbeatable(&row.collective, row.family.as_deref());
        keyed(&row.collective, row![row.sequence(), row.family])
    })
}

/// Shows every row of a table to `visit`, and keeps the cells that it gives for the first few.
/// Columns that have no value in those are left out.
fn excerpt<R: Row>(
    folder: &Path,
    name: &'static str,
    caption: &str,
    header: &'static str,
    mut visit: impl FnMut(R) -> Vec<Cell>,
) -> Result<Excerpt> {
    let (mut rows, mut all) = (Vec::new(), 0);
    for row in Reader::<R>::open(&folder.join(R::FILE))? {
        let cells = visit(row?);
        all += 1;
        if all <= MOST_ROWS {
            rows.push(cells);
        }
    }
    let mut columns = header.split(',').collect_vec();
    for column in (0..columns.len()).rev() {
        if rows.iter().all(|row| row[column] == Cell::Empty) {
            columns.remove(column);
            for row in &mut rows {
                row.remove(column);
            }
        }
    }
    let mut caption = caption.to_owned();
    if all > MOST_ROWS {
        caption += &format!(" (the first {MOST_ROWS} of {} rows in {})", grouped(all), R::FILE);
    }
    Ok(Excerpt { name, caption, columns, rows })
}

/// Puts the surprises first, and then the expected refutations.
fn read_claims(path: &Path) -> Result<Vec<ClaimRow>> {
    let mut claims = Vec::new();
    for (_, row) in ClaimRow::read(path)? {
        claims.push(ClaimRow { claim: unguarded(&row.claim), ..row });
    }
    claims.sort_by_key(|row| (!row.is_surprising(), row.verdict != "refuted"));
    Ok(claims)
}

impl ClaimRow {
    pub(super) fn is_surprising(&self) -> bool {
        self.verdict != self.expected && (self.verdict != "holds" || self.source == "user")
    }
}
