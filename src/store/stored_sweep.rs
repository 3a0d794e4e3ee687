//! The finished collectives of a stored sweep, which may itself be unfinished.

use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::iter;
use std::path::{Path, PathBuf};

use itertools::{Itertools, izip};

use super::checksums::{self, hash, hex, present};
use super::{
    AdvantageRow, DiceRow, KEY_CELLS, MANIFEST, Manifest, Question, Reader, Row, Sections,
    UnbeatableRow, part_path,
};
use crate::base::{At, Error, Progress, Result};
use crate::dice::Collective;

/// A sweep whose checksums agree. It is only read, so it may still be running.
pub struct StoredSweep {
    pub path: PathBuf,
    pub manifest: Manifest,
    /// The collectives that are whole in the tables, ascending.
    pub finished: Vec<Collective>,
    pub advantages: Sections<AdvantageRow>,
    pub unbeatable: Sections<UnbeatableRow>,
    pub dice: Option<Sections<DiceRow>>,
}

impl StoredSweep {
    pub fn open(path: &Path, progress: &dyn Progress) -> Result<Self> {
        let manifest = Manifest::read(path)?;
        let refuse = |what: &str| Err(Error::Input(format!("{} {what}", path.display())));
        let Question::Sweep(question) = &manifest.question else { return refuse("is not a sweep") };
        if question.shard.is_some() {
            return refuse("is a shard, which has only a share of each collective; merge it first");
        }
        let tables = Tables { folder: path, manifest: &manifest, progress };
        let finished = if manifest.complete {
            checksums::confirm(path, &manifest.question.files(), progress)?;
            let selected = question.selection.expand();
            selected.map_err(|error| Error::damaged(&path.join(MANIFEST), None, error))?.collectives
        } else {
            // A collective's histogram is written last, and all at once.
            let mut histograms = tables.open::<AdvantageRow>(AdvantageRow::FILE)?;
            iter::from_fn(|| histograms.skip_collective().transpose()).collect::<Result<_>>()?
        };
        Ok(Self {
            path: path.to_owned(),
            finished,
            advantages: tables.open(AdvantageRow::FILE)?,
            unbeatable: tables.open(UnbeatableRow::FILE)?,
            dice: question.dice_file().map(|name| tables.open(name)).transpose()?,
            manifest,
        })
    }

    pub fn has_finished(&self, collective: &Collective) -> bool {
        self.finished.binary_search(collective).is_ok()
    }
}

struct Tables<'a> {
    folder: &'a Path,
    manifest: &'a Manifest,
    progress: &'a dyn Progress,
}

impl Tables<'_> {
    /// Opens a table. Of an unfinished one, only what its checkpoint vouches for is read.
    fn open<R: Row>(&self, name: &str) -> Result<Sections<R>> {
        let published = self.folder.join(name);
        if self.manifest.complete {
            return Ok(Sections::new(Reader::open(&published)?));
        }
        let Some(checkpoint) = &self.manifest.checkpoint else {
            let only_header = Cursor::new(format!("{}\n", R::HEADER));
            return Ok(Sections::new(Reader::new(self.folder, only_header)?));
        };
        let Some(mark) = checkpoint.parts.get(name) else {
            let reason = "its checkpoint does not fit its question";
            return Err(Error::damaged(&self.folder.join(MANIFEST), None, reason));
        };
        // A crash in the middle of publishing leaves some tables under their final names.
        let path = if published.exists() { published } else { part_path(self.folder, name) };
        let mut file = present(&path, File::open(&path))?;
        if hex(hash((&file).take(mark.bytes), &path, self.progress)?) != mark.sha256 {
            return Err(checksums::mismatch(&path, "it differs from its checkpoint"));
        }
        file.rewind().at(&path)?;
        Ok(Sections::new(Reader::new(&path, file.take(mark.bytes))?))
    }
}

/// The first row of a table in which two sweeps differ.
pub struct Difference {
    pub table: &'static str,
    /// What each sweep has there, unless its rows have ended.
    pub rows: [Option<String>; 2],
}

impl StoredSweep {
    /// Compares the tables that both have. Collectives must be asked for in table order.
    pub fn differences(&mut self, other: &mut Self, at: Collective) -> Result<Vec<Difference>> {
        let mut found = vec![
            first_difference(&mut self.advantages, &mut other.advantages, at)?,
            first_difference(&mut self.unbeatable, &mut other.unbeatable, at)?,
        ];
        if let (Some(own), Some(others)) = (&mut self.dice, &mut other.dice) {
            found.push(first_difference(own, others, at)?);
        }
        Ok(found.into_iter().flatten().sorted_by_key(|difference| difference.table).collect())
    }
}

fn first_difference<R: Row>(
    first: &mut Sections<R>,
    second: &mut Sections<R>,
    collective: Collective,
) -> Result<Option<Difference>> {
    loop {
        match (first.next_line(collective)?, second.next_line(collective)?) {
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
fn describe<R: Row>(line: Option<&[u8]>, other: Option<&[u8]>) -> Option<String> {
    let [line, other] = [line?, other.unwrap_or_default()].map(String::from_utf8_lossy);
    let others = other.trim_end().split(',').collect_vec();
    let cells = izip!(0.., R::HEADER.split(','), line.trim_end().split(',')).skip(KEY_CELLS);
    let mut shown = cells.filter(|(at, _, cell)| *at == KEY_CELLS || others.get(*at) != Some(cell));
    Some(shown.by_ref().map(|(_, column, cell)| format!("{column} = {cell}")).join("; "))
}
