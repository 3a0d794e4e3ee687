//! The finished collectives of a stored sweep, which may itself be unfinished.

use std::fs::File;
use std::io::{Read, Seek};

use std::path::{Path, PathBuf};

use itertools::{Itertools, izip};

use super::checksums::{self, hash, hex, present};
use super::rows::{AdvantageRow, DiceRow, Row, UnbeatableRow};
use super::{Checkpoint, KEY_CELLS, Manifest, PlainRow, Question, Reader, part_path};
use crate::base::{At, Error, Progress, Result};
use crate::dice::Collective;

/// A sweep whose checksums agree. It is only read, so it may still be running.
pub struct StoredSweep {
    pub path: PathBuf,
    pub manifest: Manifest,
    /// The collectives that are whole in the tables, ascending.
    pub finished: Vec<Collective>,
    pub advantages: Reader<AdvantageRow>,
    pub unbeatable: Reader<UnbeatableRow>,
    pub dice: Option<Reader<DiceRow>>,
}

impl StoredSweep {
    pub fn open(path: &Path, progress: &dyn Progress) -> Result<Self> {
        let manifest = Manifest::read(path)?;
        let refuse = |what: &str| Err(Error::Input(format!("{} {what}", path.display())));
        let Question::Sweep(question) = &manifest.question else { return refuse("is not a sweep") };
        if question.shard.is_some() {
            return refuse("is a shard, which has only a share of each collective; merge it first");
        }

        let finished = if manifest.complete {
            checksums::confirm(path, &manifest.question.files(), progress)?;
            question.selection.expand().map_err(|error| Manifest::damaged(path, error))?.collectives
        } else {
            // A collective's histogram is written last, and all at once.
            let mut rows =
                open_table::<AdvantageRow>(path, &manifest, AdvantageRow::FILE, progress)?;
            let mut finished = Vec::new();
            while let Some(collective) = rows.next_collective()? {
                finished.push(rows.histogram(collective).map(|_| collective)?);
            }
            finished
        };
        let dice = question.dice_file().map(|name| open_table(path, &manifest, name, progress));
        Ok(Self {
            path: path.to_owned(),
            finished,
            advantages: open_table(path, &manifest, AdvantageRow::FILE, progress)?,
            unbeatable: open_table(path, &manifest, UnbeatableRow::FILE, progress)?,
            dice: dice.transpose()?,
            manifest,
        })
    }

    pub fn has_finished(&self, collective: &Collective) -> bool {
        self.finished.binary_search(collective).is_ok()
    }

    /// Compares the tables that both have. Collectives must be asked for in table order.
    pub fn differences(&mut self, other: &mut Self, at: Collective) -> Result<Vec<Difference>> {
        let mut found = vec![first_difference([&mut self.advantages, &mut other.advantages], at)?];
        if let (Some(own), Some(others)) = (&mut self.dice, &mut other.dice) {
            found.push(first_difference([own, others], at)?);
        }
        found.push(first_difference([&mut self.unbeatable, &mut other.unbeatable], at)?);
        Ok(found.into_iter().flatten().collect())
    }
}

/// Opens a table. Of an unfinished one, only what its checkpoint vouches for is read.
fn open_table<R: PlainRow>(
    folder: &Path,
    manifest: &Manifest,
    name: &str,
    progress: &dyn Progress,
) -> Result<Reader<R>> {
    let published = folder.join(name);
    let mark = match &manifest.checkpoint {
        _ if manifest.complete => return Reader::open(&published),
        None => return Reader::new(folder, Box::new(R::HEADER.as_bytes().chain(&b"\n"[..]))),
        Some(checkpoint) => checkpoint.parts.get(name),
    };
    let mark = mark.ok_or_else(|| Manifest::damaged(folder, Checkpoint::UNFIT))?;
    // A crash in the middle of publishing leaves some tables under their final names.
    let path = if published.exists() { published } else { part_path(folder, name) };
    let mut file = present(&path, File::open(&path))?;
    let digest = hex(hash((&file).take(mark.bytes), &path, progress)?);
    ensure!(digest == mark.sha256, checksums::mismatch(&path, "it differs from its checkpoint"));
    file.rewind().at(&path)?;
    Reader::new(&path, Box::new(file.take(mark.bytes)))
}

/// The first row of a table in which two sweeps differ.
pub struct Difference {
    pub table: &'static str,
    /// What each sweep has there, unless its rows have ended.
    pub rows: [Option<String>; 2],
}

fn first_difference<R: PlainRow>(
    [first, second]: [&mut Reader<R>; 2],
    at: Collective,
) -> Result<Option<Difference>> {
    first.skip_to(at).and_then(|()| second.skip_to(at))?;
    loop {
        match (first.line_of(at)?, second.line_of(at)?) {
            (None, None) => return Ok(None),
            (one, other) if one == other => {}
            (one, other) => {
                let rows = [describe::<R>(one, other), describe::<R>(other, one)];
                return Ok(Some(Difference { table: R::FILE.trim_end_matches(".csv"), rows }));
            }
        }
    }
}

/// Names the first cell after the key, which tells the row, and each that the `other` line lacks.
fn describe<R: PlainRow>(line: Option<&[u8]>, other: Option<&[u8]>) -> Option<String> {
    let [line, other] = [line?, other.unwrap_or_default()].map(String::from_utf8_lossy);
    let others = other.trim_end().split(',').collect_vec();
    let cells = izip!(0.., R::HEADER.split(','), line.trim_end().split(',')).skip(KEY_CELLS);
    let shown = cells.filter(|(at, _, cell)| *at == KEY_CELLS || others.get(*at) != Some(cell));
    Some(shown.map(|(_, column, cell)| format!("{column} = {cell}")).join("; "))
}
