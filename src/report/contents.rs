//! What a report says, gathered from the tables.

use std::path::Path;

use itertools::Itertools;

use super::figures::{self, Figure, Summaries};
use crate::base::{Error, Progress, Result, grouped, unguarded};
use crate::cells::{Cell, Record};
use crate::store::{
    AdvantageRow, ClaimRow, FacesRow, IlpCounts, Manifest, Question, Reader, Row, Rows, TableName,
    UnbeatableRow, UserClaims, checksums,
};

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
        if matches!(&question, Question::Sweep(sweep) if sweep.shard.is_some()) {
            return Err(Error::Input(format!(
                "{} is a shard; merge the shards first",
                folder.display()
            )));
        }
        let used = question.files().into_iter().filter(|file| !file.starts_with("dice."));
        checksums::confirm(folder, &used.collect_vec(), progress)?;
        let users = UserClaims::stored(folder).unwrap_or_default();
        let claims =
            ClaimRow::read(&folder.join(ClaimRow::FILE))?.into_iter().map(|it| users.restate(it.1));
        let claims = claims.sorted_by_key(|row| (!row.is_surprising(), row.verdict != "refuted"));
        let mut contents = Self {
            title: format!("counterdice {question}"),
            claims: claims.collect(),
            ..Self::default()
        };
        let rows = contents.claims.iter().map(|row| Ok(Box::new(row.clone()) as _));
        contents.tables.push(Excerpt::new(
            "claims",
            "The claims",
            "claim,verdict,cases,counterexample",
            rows,
        )?);
        match question {
            Question::Sweep(_) => contents.read_sweep(folder, ilp)?,
            Question::Classify(question) => contents.read_classified(folder, question.rows)?,
            Question::Prove => {
                let cases: u64 = contents.claims.iter().map(|row| row.cases).sum();
                let argued = "the shift formula, the gap and suffix lemmas, and the induction";
                contents
                    .facts
                    .push(("Checked by machine", format!("{cases} cases, in exact arithmetic")));
                contents.facts.push(("Argued in docs/certificate.md", argued.into()));
            }
        }
        contents.claims.iter_mut().for_each(|row| row.claim = unguarded(&row.claim));
        contents.tables.retain(|table| table.name == "claims" || !table.rows.is_empty());
        for large in
            contents.figures.extract_if(.., |figure| figure.drawing.shapes.len() > MAX_SHAPES)
        {
            progress
                .warn(&format!("`{}` is left out, as it would have too many points", large.name));
        }
        contents.facts.push(("Made by", format!("counterdice {version}")));
        Ok(contents)
    }

    fn read_table(
        &mut self,
        folder: &Path,
        name: TableName,
        caption: &'static str,
        header: &'static str,
    ) -> Result<()> {
        self.tables.push(Excerpt::new(
            name.word(),
            caption,
            header,
            name.rows(|file| folder.join(file))?,
        )?);
        Ok(())
    }

    fn read_sweep(&mut self, folder: &Path, ilp: IlpCounts) -> Result<()> {
        let mut summaries = Summaries::new();
        for row in Reader::<AdvantageRow>::open(&folder.join(AdvantageRow::FILE))? {
            let AdvantageRow { collective, advantage, dice } = row?;
            summaries.entry(collective).or_default().histogram.insert(advantage, dice);
        }
        let rows = TableName::Collectives.rows(|file| folder.join(file))?;
        let verdicts =
            rows.map_ok(|row| row.cell("verdict").to_string()).process_results(|it| it.counts())?;
        let words = [
            ("agrees", "agrees in"),
            ("disagrees", "DISAGREES in"),
            ("not_covered", "does not cover"),
        ];
        let verdict = |(word, phrase)| Some(format!("{phrase} {}", grouped(verdicts.get(word)?)));
        let dice: u128 = summaries.values().flat_map(|summary| summary.histogram.values()).sum();
        let unbeatable: u128 =
            summaries.values().filter_map(|summary| summary.histogram.get(&0)).sum();
        let [solved, undecided, wrong] = [ilp.solved, ilp.undecided, ilp.wrong].map(grouped);
        self.facts.extend([
            ("Collectives", grouped(summaries.len())),
            ("The classification", words.into_iter().filter_map(verdict).join(", ")),
            ("Dice solved", grouped(dice)),
            ("By the ILP too", format!("{solved} ({undecided} undecided, {wrong} wrong)")),
            ("Unbeatable dice", grouped(unbeatable)),
        ]);
        self.read_table(folder, TableName::Collectives, "The collectives", COLLECTIVES)?;
        self.read_unbeatable(folder, &mut summaries)?;
        self.figures.push(figures::histograms(&summaries));
        Ok(())
    }

    fn read_classified(&mut self, folder: &Path, rows: Rows) -> Result<()> {
        let counts: Vec<FacesRow> = Reader::open(&folder.join(FacesRow::FILE))?.try_collect()?;
        let agreeing = counts.iter().filter(|row| row.prediction.agrees).count();
        let unbeatable: u128 = counts.iter().map(|row| u128::from(row.unbeatable)).sum();
        let verdict = format!(
            "agrees for {} of {} numbers of faces",
            grouped(agreeing),
            grouped(counts.len())
        );
        self.facts
            .extend([("The classification", verdict), ("Unbeatable dice", grouped(unbeatable))]);
        self.read_table(
            folder,
            TableName::Faces,
            "The unbeatable dice of all sums, counted",
            FacesRow::HEADER,
        )?;
        if rows != Rows::None {
            self.read_unbeatable(folder, &mut Summaries::new())?;
        }
        self.figures.extend((!counts.is_empty()).then(|| figures::growth(&counts)));
        Ok(())
    }

    /// Adds the table of unbeatable dice, and the overviews on which they are marked.
    fn read_unbeatable(&mut self, folder: &Path, summaries: &mut Summaries) -> Result<()> {
        for row in Reader::<UnbeatableRow>::open(&folder.join(UnbeatableRow::FILE))? {
            let UnbeatableRow { collective, family, .. } = row?;
            summaries.entry(collective).or_default().families.insert(family.unwrap_or_default());
        }
        self.figures.extend(figures::overviews(summaries));
        self.read_table(
            folder,
            TableName::Unbeatable,
            "The unbeatable dice",
            "faces,sum,min_face,max_face,die,family",
        )
    }
}

impl Excerpt {
    fn new(
        name: &'static str,
        caption: &'static str,
        header: &'static str,
        records: impl Iterator<Item = Result<Box<dyn Record>>>,
    ) -> Result<Self> {
        let (columns, mut rows, mut all, mut characters) =
            (header.split(',').collect_vec(), Vec::new(), 0, 0);
        for record in records {
            let record = record?;
            all += 1;
            if rows.len() < MAX_ROWS && characters < MAX_CHARACTERS {
                rows.push(columns.iter().map(|column| record.cell(column)).collect_vec());
                characters +=
                    rows[rows.len() - 1].iter().map(|cell| cell.to_string().len()).sum::<usize>();
            }
        }
        let note = format!(
            "only the first {} of the {} rows of {name}.csv",
            grouped(rows.len()),
            grouped(all)
        );
        Ok(Self { name, caption, columns, note: (rows.len() < all).then_some(note), rows })
    }
}
