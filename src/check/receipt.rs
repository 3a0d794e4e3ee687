//! A receipt: a CSV file with a row for each histogram that a checker has confirmed.

use std::collections::{BTreeSet, HashSet};
use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::numbering::{Numbered, Numbering};
use crate::base::{At, Error, Result};
use crate::dice::{Collective, Histogram};
use crate::store::{AdvantageRow, Key, Reader, Row, checksums};

const HEADER: &str = "faces,sum,min_face,max_face,dice,sha256,checker,version";
const CHECKER: &str = "kernel";

pub(crate) struct Receipt {
    path: PathBuf,
    file: File,
    /// The rows that the file had, each without its version.
    statements: HashSet<String>,
}

impl Receipt {
    /// Opens or starts a receipt. A line that is no whole row, as after a crash, vouches for nothing.
    pub fn open(path: &Path) -> Result<Self> {
        let mut file =
            OpenOptions::new().read(true).append(true).create(true).open(path).at(path)?;
        let text = io::read_to_string(&file).at(path)?;
        let mut table = csv::ReaderBuilder::new().flexible(true).from_reader(text.as_bytes());
        if text.is_empty() {
            file.write_all(format!("{HEADER}\n").as_bytes()).at(path)?;
        } else if !table.headers().is_ok_and(|names| names.iter().eq(HEADER.split(','))) {
            let path = path.display();
            return Err(Error::Input(format!("--receipt {path}: a receipt starts with {HEADER}")));
        } else if !text.ends_with('\n') {
            file.write_all(b"\n").at(path)?;
        }
        let columns = HEADER.split(',').count();
        let rows = table.records().flatten().filter(|row| row.len() == columns);
        let statements = rows.map(|row| row.iter().take(columns - 1).join(",")).collect();
        Ok(Self { path: path.to_owned(), file, statements })
    }

    pub(super) fn has(&self, collective: Collective, histogram: &Histogram) -> bool {
        self.statements.contains(&statement(collective, histogram))
    }

    /// Adds the rows of the `confirmed` collectives of a run.
    pub(super) fn add_all(
        &self,
        folder: &Path,
        run: &Numbering,
        confirmed: &BTreeSet<Collective>,
    ) -> Result<()> {
        let mut table = Reader::<AdvantageRow>::open(&folder.join(AdvantageRow::FILE))?;
        run.collectives.iter().try_for_each(|&Numbered { collective, .. }| {
            let histogram = table.histogram(collective)?;
            if confirmed.contains(&collective) { self.add(collective, &histogram) } else { Ok(()) }
        })
    }

    /// Appends a row in one write, so that checks may share a file.
    pub(super) fn add(&self, collective: Collective, histogram: &Histogram) -> Result<()> {
        if self.has(collective, histogram) {
            return Ok(());
        }
        let row = format!("{},{}\n", statement(collective, histogram), env!("CARGO_PKG_VERSION"));
        (&self.file).write_all(row.as_bytes()).at(&self.path)
    }
}

/// A value has only one spelling in a run, so these lines are the bytes of `advantages.csv`.
fn statement(collective: Collective, histogram: &Histogram) -> String {
    let line = |(&advantage, &dice)| format!("{}\n", AdvantageRow { collective, advantage, dice });
    let digest = checksums::digest_of(histogram.iter().map(line).join("").as_bytes());
    let dice = histogram.values().fold(0, |sum: u128, &dice| sum.saturating_add(dice));
    format!("{},{dice},{digest},{CHECKER}", Key(collective))
}
