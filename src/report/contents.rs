//! What a report says, gathered from the tables.

use std::path::Path;

use itertools::Itertools;

use super::figures::{self, Figure, Summaries};
use crate::base::{Progress, Result, grouped, unguarded};
use crate::cells::Cell;
use crate::store::{AdvantageRow, ClaimRow, FacesRow, PlainRow, Row, TableName, UnbeatableRow};
use crate::store::{IlpCounts, Manifest, Question, Records, Rows, UserClaims, checksums};

/// A table ends after about fifty pages, or so many characters, as dice can be very long.
const MAX_ROWS: usize = 2500;
const MAX_CHARACTERS: usize = 100_000;
/// TeX has room for about so many shapes.
const MAX_SHAPES: usize = 15_000;
const COLLECTIVES: &str = "faces,sum,min_face,max_face,dice,unbeatable,predicted,least_advantage,\
    mean_advantage,greatest_advantage,verdict";

#[derive(Default)]
pub struct Contents {
    pub title: String,
    pub facts: Vec<(&'static str, String)>,
    /// The surprises come first, and then the expected refutations.
    pub claims: Vec<ClaimRow>,
    pub figures: Vec<Figure>,
    /// The table of claims comes first.
    pub tables: Vec<Excerpt>,
}

/// The first rows of a stored table. A report is for reading, and the run has the rest.
pub struct Excerpt {
    pub name: &'static str,
    pub caption: &'static str,
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<Cell>>,
    /// Says how many rows are shown, if not all are.
    pub note: Option<String>,
}

impl Contents {
    pub fn read(folder: &Path, progress: &dyn Progress) -> Result<Self> {
        let Manifest { question, ilp, version, .. } = Manifest::of_finished(folder)?;
        if question.shard().is_some() {
            bail!("{} is a shard; merge the shards first", folder.display());
        }
        let used = question.files().into_iter().filter(|file| !file.starts_with("dice."));
        checksums::confirm(folder, &used.collect_vec(), progress)?;
        let users = UserClaims::stored(folder).unwrap_or_default();
        let claims = ClaimRow::read(&folder.join(ClaimRow::FILE))?;
        let mut claims = claims.into_iter().map(|(_, row)| users.restate(row)).collect_vec();
        claims.sort_by_key(|row| (!row.is_surprising(), row.verdict != "refuted"));
        let rows = Box::new(claims.clone().into_iter().map(|row| Ok(Box::new(row) as _)));
        let tables = vec![Excerpt::new(TableName::Claims, rows)?];
        let title = format!("counterdice {question}");
        let mut contents = Self { title, claims, tables, ..Self::default() };
        match question {
            Question::Sweep(_) => contents.read_sweep(folder, ilp)?,
            Question::Classify(question) => contents.read_classified(folder, question.rows)?,
            Question::Prove => {
                let cases: u64 = contents.claims.iter().map(|row| row.cases).sum();
                let argued = "the shift formula, the gap and suffix lemmas, and the induction";
                let checked = format!("{cases} cases, in exact arithmetic");
                contents.facts.push(("Checked by machine", checked));
                contents.facts.push(("Argued in docs/certificate.md", argued.into()));
            }
        }
        contents.claims.iter_mut().for_each(|row| row.claim = unguarded(&row.claim));
        contents.tables.retain(|table| table.name == "claims" || !table.rows.is_empty());
        let is_large = |figure: &mut Figure| figure.drawing.shapes.len() > MAX_SHAPES;
        for Figure { name, .. } in contents.figures.extract_if(.., is_large) {
            progress.warn(&format!("`{name}` is left out, as it would have too many points"));
        }
        contents.facts.push(("Made by", format!("counterdice {version}")));
        Ok(contents)
    }

    fn read_table(&mut self, folder: &Path, table: TableName) -> Result<()> {
        self.tables.push(Excerpt::new(table, table.rows(|file| folder.join(file))?)?);
        Ok(())
    }

    fn read_sweep(&mut self, folder: &Path, ilp: IlpCounts) -> Result<()> {
        let mut summaries = Summaries::new();
        for row in AdvantageRow::table(folder)? {
            let AdvantageRow { collective, advantage, dice } = row?;
            summaries.entry(collective).or_default().histogram.insert(advantage, dice);
        }
        let rows = TableName::Collectives.rows(|file| folder.join(file))?;
        let verdicts =
            rows.map_ok(|row| row.cell("verdict").to_string()).process_results(|it| it.counts())?;
        let phrases = ["agrees in", "DISAGREES in", "does not cover"];
        let words = ["agrees", "disagrees", "not_covered"].into_iter().zip(phrases);
        let verdict = |(word, phrase)| Some(format!("{phrase} {}", grouped(verdicts.get(word)?)));
        let dice: u128 = summaries.values().flat_map(|summary| summary.histogram.values()).sum();
        let unbeatable: u128 = summaries.values().filter_map(|it| it.histogram.get(&0)).sum();
        let [solved, undecided, wrong] = [ilp.solved, ilp.undecided, ilp.wrong].map(grouped);
        self.facts.extend([
            ("Collectives", grouped(summaries.len())),
            ("The classification", words.filter_map(verdict).join(", ")),
            ("Dice solved", grouped(dice)),
            ("By the ILP too", format!("{solved} ({undecided} undecided, {wrong} wrong)")),
            ("Unbeatable dice", grouped(unbeatable)),
        ]);
        self.read_table(folder, TableName::Collectives)?;
        self.read_unbeatable(folder, &mut summaries)?;
        self.figures.push(figures::histograms(&summaries));
        Ok(())
    }

    fn read_classified(&mut self, folder: &Path, rows: Rows) -> Result<()> {
        let counts: Vec<FacesRow> = FacesRow::table(folder)?.try_collect()?;
        let agreeing = counts.iter().filter(|row| row.prediction.agrees).count();
        let unbeatable: u128 = counts.iter().map(|row| u128::from(row.unbeatable)).sum();
        let [agreeing, all] = [agreeing, counts.len()].map(grouped);
        let verdict = format!("agrees for {agreeing} of {all} numbers of faces");
        self.facts.push(("The classification", verdict));
        self.facts.push(("Unbeatable dice", grouped(unbeatable)));
        self.read_table(folder, TableName::Faces)?;
        if rows != Rows::None {
            self.read_unbeatable(folder, &mut Summaries::new())?;
        }
        self.figures.extend((!counts.is_empty()).then(|| figures::growth(&counts)));
        Ok(())
    }

    /// Adds the table of unbeatable dice, and the overviews on which they are marked.
    fn read_unbeatable(&mut self, folder: &Path, summaries: &mut Summaries) -> Result<()> {
        for row in UnbeatableRow::table(folder)? {
            let UnbeatableRow { collective, family, .. } = row?;
            summaries.entry(collective).or_default().families.insert(family.unwrap_or_default());
        }
        self.figures.extend(figures::overviews(summaries));
        self.read_table(folder, TableName::Unbeatable)
    }
}

impl Excerpt {
    fn new(table: TableName, stored: Records) -> Result<Self> {
        let (caption, header) = match table {
            TableName::Claims => ("The claims", "claim,verdict,cases,counterexample"),
            TableName::Collectives => ("The collectives", COLLECTIVES),
            TableName::Faces => ("The unbeatable dice of all sums, counted", FacesRow::HEADER),
            _ => ("The unbeatable dice", "faces,sum,min_face,max_face,die,family"),
        };
        let (name, columns) = (table.word(), header.split(',').collect_vec());
        let (mut rows, mut all, mut characters) = (Vec::new(), 0, 0);
        for record in stored {
            let record = record?;
            all += 1;
            if rows.len() < MAX_ROWS && characters < MAX_CHARACTERS {
                let row = columns.iter().map(|column| record.cell(column)).collect_vec();
                characters += row.iter().map(|cell| cell.to_string().len()).sum::<usize>();
                rows.push(row);
            }
        }
        let [shown, total] = [rows.len(), all].map(grouped);
        let note = format!("only the first {shown} of the {total} rows of {name}.csv");
        Ok(Self { name, caption, columns, note: (rows.len() < all).then_some(note), rows })
    }
}
