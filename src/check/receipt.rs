//! A receipt is a CSV file with a row for each histogram that a checker has confirmed. A check solves
//! the collectives that it is asked for, less those on the receipt.

use std::collections::{BTreeSet, HashSet};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Request;
use super::numbering::Numbering;
use crate::base::{At, Result, counted};
use crate::dice::{Collective, Histogram};
use crate::store::{AdvantageRow, Key, PlainRow, checksums};

const HEADER: &str = "faces,sum,min_face,max_face,dice,sha256,checker,version";
const CHECKER: &str = "kernel";

pub struct Receipt {
    path: PathBuf,
    file: File,
    /// The rows that the file had, each without its version.
    statements: HashSet<String>,
}

impl Receipt {
    /// Opens or starts a receipt. A line that is no whole row, as after a crash, vouches for nothing.
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = File::options().read(true).append(true).create(true).open(path).at(path)?;
        let text = io::read_to_string(&file).at(path)?;
        let mut table = csv::ReaderBuilder::new().flexible(true).from_reader(text.as_bytes());
        if text.is_empty() {
            file.write_all(format!("{HEADER}\n").as_bytes()).at(path)?;
        } else if !table.headers().is_ok_and(|names| names.iter().eq(HEADER.split(','))) {
            bail!("--receipt {}: a receipt starts with {HEADER}", path.display());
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

#[derive(Default)]
pub struct Share {
    pub to_solve: BTreeSet<Collective>,
    /// The number of collectives that were asked for, and that the receipt vouches for.
    pub on_receipt: u64,
    /// The number of collectives that were not asked for.
    pub left_out: u64,
}

impl Share {
    /// A receipt vouches only for histograms, so it is of no use where each die `is_needed`.
    pub fn new(request: &Request, numbering: &Numbering, is_needed: bool) -> Result<Self> {
        let mut table = AdvantageRow::table(request.folder)?;
        let (mut share, receipt) = (Self::default(), request.receipt.filter(|_| !is_needed));
        for collective in numbering.collectives.iter().map(|it| it.collective) {
            let counts = receipt.map(|_| table.histogram(collective)).transpose()?;
            if !request.only.admits(&collective)? {
                share.left_out += 1;
            } else if receipt.zip(counts).is_some_and(|(it, counts)| it.has(collective, &counts)) {
                share.on_receipt += 1;
            } else {
                share.to_solve.insert(collective);
            }
        }
        if share.to_solve.is_empty() && share.on_receipt == 0 {
            bail!("no collective of `{}` is in those ranges", request.manifest.question);
        }
        Ok(share)
    }

    pub fn is_whole(&self) -> bool {
        self.on_receipt + self.left_out == 0
    }

    /// Names the collectives that are solved, as in `3 collectives, from [4,10] to [6,21]`.
    pub fn solved(&self) -> String {
        let count = counted(self.to_solve.len() as u64, "collective");
        match (self.to_solve.first(), self.to_solve.last()) {
            (Some(first), Some(last)) if first < last => format!("{count}, from {first} to {last}"),
            (Some(only), _) => format!("{count}, {only}"),
            _ => count,
        }
    }
}
