//! What a report says, gathered from the tables in one pass over each.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;
use serde::Deserialize;

use super::charts::{Distribution, Growth};
use super::figure::Figure;
use super::map::Maps;
use crate::base::{Error, Progress, Result, grouped};
use crate::output::{Cell, row};
use crate::store::{
    AdvantageRow, CLAIMS, CollectiveRow, DICE, DICE_GZ, FacesRow, IlpCounts, Manifest, Question,
    Row, Rows, UnbeatableRow, checksums,
};

/// A report is for reading; the run has the rest.
const MOST_ROWS: usize = 200;

pub(super) struct Contents {
    pub title: String,
    pub facts: Vec<(&'static str, String)>,
    pub claims: Vec<ClaimRow>,
    pub figures: Vec<Figure>,
    /// The claims first.
    pub tables: Vec<Excerpt>,
}

#[derive(Deserialize)]
pub(super) struct ClaimRow {
    pub claim: String,
    pub expected: String,
    pub verdict: String,
    pub cases: u64,
    pub counterexample: String,
    pub range: String,
    source: String,
    pub statement: String,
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
        let used = question
            .files()
            .into_iter()
            .filter(|file| ![DICE.file, DICE_GZ].contains(file))
            .collect_vec();
        checksums::confirm(folder, &used, progress)?;

        let claims = read_claims(&folder.join(CLAIMS.file))?;
        let verdicts = claims.iter().map(|it| {
            row![it.claim.clone(), it.verdict.clone(), it.cases, it.counterexample.clone()]
        });
        let columns = vec!["claim", "verdict", "cases", "counterexample"];
        let tables = vec![Excerpt {
            name: "claims",
            caption: "The claims".into(),
            columns,
            rows: verdicts.collect(),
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
            Question::Prove => contents.facts.extend([
                ("Checked by machine", format!("{} cases, in exact arithmetic", contents.claims.iter().map(|it| it.cases).sum::<u64>())),
                ("Argued on the page", "the shift formula, the gap and suffix lemmas, and the induction (docs/proof.md)".into()),
            ]),
        }
        contents.facts.push(("Made by", format!("counterdice {version}")));
        Ok(contents)
    }

    fn read_sweep(&mut self, folder: &Path, ilp: IlpCounts) -> Result<()> {
        let (mut maps, mut dice, mut verdicts) =
            (Maps::default(), 0_u128, BTreeMap::<_, u64>::new());
        let columns = [
            "faces",
            "sum",
            "min_face",
            "max_face",
            "dice",
            "unbeatable",
            "predicted",
            "least",
            "greatest",
            "verdict",
        ];
        let caption = "The collectives, with their least and greatest advantage";
        let collectives =
            excerpt(folder, "collectives", caption, &columns, |row: &CollectiveRow| {
                maps.note_advantage(&row.collective, row.least_advantage);
                dice += u128::from(row.dice);
                *verdicts.entry(row.prediction.map(|prediction| prediction.agrees)).or_default() +=
                    1;
            })?;
        let mut distribution = BTreeMap::<u32, u128>::new();
        excerpt(folder, "", "", &[], |row: &AdvantageRow| {
            *distribution.entry(row.advantage).or_default() += u128::from(row.dice)
        })?;
        let unbeatable = read_unbeatable(folder, &mut maps)?;

        let verdict = |(agrees, count): (Option<bool>, u64)| {
            format!(
                "{} {}",
                agrees.map_or("does not cover", |agrees| if agrees {
                    "agrees in"
                } else {
                    "DISAGREES in"
                }),
                grouped(count)
            )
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
        let columns = FacesRow::SCHEMA.columns();
        self.tables.push(excerpt(
            folder,
            "faces",
            "The unbeatable dice of all sums, counted",
            &columns,
            |row: &FacesRow| counts.push(*row),
        )?);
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
    let columns = ["faces", "sum", "min_face", "max_face", "", "sequence", "family"];
    excerpt(folder, "unbeatable", "The unbeatable dice", &columns, |row: &UnbeatableRow| {
        maps.note_unbeatable(&row.collective, row.family.as_deref())
    })
}

/// Shows every row of a table to `visit`, and keeps the first few. Columns that have no heading in
/// `columns`, or no value, are left out.
fn excerpt<R: Row>(
    folder: &Path,
    name: &'static str,
    caption: &str,
    columns: &[&'static str],
    mut visit: impl FnMut(&R),
) -> Result<Excerpt> {
    let (mut rows, mut all) = (Vec::new(), 0);
    for row in R::read(&folder.join(R::SCHEMA.file))? {
        let (_, row) = row?;
        visit(&row);
        all += 1;
        rows.extend((all <= MOST_ROWS).then(|| row.cells()));
    }
    let is_kept = |&column: &usize| {
        !columns[column].is_empty() && rows.iter().any(|row| row[column] != Cell::Empty)
    };
    let kept = (0..columns.len()).filter(is_kept).collect_vec();
    let extent = if all > MOST_ROWS {
        format!(" (the first {MOST_ROWS} of {} rows in {})", grouped(all), R::SCHEMA.file)
    } else {
        String::new()
    };
    Ok(Excerpt {
        name,
        caption: format!("{caption}{extent}"),
        columns: kept.iter().map(|&column| columns[column]).collect(),
        rows: rows
            .iter()
            .map(|row| kept.iter().map(|&column| row[column].clone()).collect())
            .collect(),
    })
}

fn read_claims(path: &Path) -> Result<Vec<ClaimRow>> {
    let damaged = |error: csv::Error| {
        Error::damaged(path, error.position().map(csv::Position::line), error.to_string())
    };
    let mut claims: Vec<ClaimRow> = csv::Reader::from_path(path)
        .and_then(|reader| reader.into_deserialize().collect())
        .map_err(damaged)?;
    claims.iter_mut().for_each(|row| row.claim = crate::base::unguarded(&row.claim));
    // Surprises first, then the expected refutations.
    claims.sort_by_key(|row| (!row.is_surprising(), row.verdict != "refuted"));
    Ok(claims)
}

impl ClaimRow {
    pub fn is_surprising(&self) -> bool {
        self.verdict != self.expected && (self.verdict != "holds" || self.source == "user")
    }
}
