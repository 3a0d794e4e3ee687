//! Figures and pages, from a run's tables alone. No file that a user wrote in their folder is lost.

mod contents;
mod documents;
mod drawing;
mod figures;
mod graph;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use self::contents::Contents;
use self::documents::{Document, GENERATOR, PAGE};
pub use self::graph::GraphFormat;
use crate::base::{At, Draft, Progress, Result, set_aside};
use crate::store::checksums::digest_of;

/// The list of what the last report wrote, as `sha256sum -c` reads it.
const RECORD: &str = ".report.sha256";

/// Lines of that list.
type Record = BTreeSet<String>;

/// Writes the report on the `run`, and returns its files.
pub fn write(run: &Path, out: Option<&Path>, progress: &dyn Progress) -> Result<Vec<PathBuf>> {
    let contents = Contents::read(run, progress)?;
    for (name, note) in contents.tables.iter().filter_map(|it| Some((it.name, it.note.as_ref()?))) {
        progress.warn(&format!("{name}.tex has {note}; `table --format latex` prints them all"));
    }
    let (files, usual) = (documents::render(&contents), run.join("report"));
    let out = out.unwrap_or(&usual);
    let paths = files.iter().map(|(name, _)| out.join(name)).collect_vec();
    // A report of version 0.1 has no record, and is known by its page.
    let has_our_page = fs::read_to_string(out.join(PAGE)).is_ok_and(|it| it.contains(GENERATOR));
    let is_a_report = out == usual || has_our_page || out.join(RECORD).exists();
    let record = files.iter().map(|(name, text)| record_line(name, text.as_bytes())).collect();
    if let Some(taken) = paths.iter().find(|path| !is_a_report && is_users(path, &record)) {
        bail!("{} is not from a report; choose another folder with --out", taken.display());
    }
    replace(out, &files, &record, progress).map(|()| paths)
}

/// Replaces the report in `out`. Nothing there changes until all the new files are whole.
fn replace(out: &Path, files: &[Document], record: &Record, progress: &dyn Progress) -> Result<()> {
    let draft = |name: &str, text: &str| {
        Draft::holding(out.join(format!(".{name}.partial")), text).at(out.join(name))
    };
    let list = out.join(RECORD);
    let write_record =
        |it: &Record| draft(RECORD, &(it.iter().join("\n") + "\n"))?.replace(&list).at(&list);
    fs::create_dir_all(out).at(out)?;
    let drafts: Vec<_> = files.iter().map(|(name, text)| draft(name, text)).try_collect()?;
    // While files are renamed, the record has both reports, so an interruption disowns neither.
    let old = fs::read_to_string(&list).unwrap_or_default();
    let both = old.lines().map(String::from).chain(record.clone()).collect();
    write_record(&both)?;
    for ((name, _), mut draft) in files.iter().zip(drafts) {
        let path = out.join(name);
        if is_users(&path, &both) {
            set_aside(&path, progress)?;
        }
        draft.replace(&path).at(&path)?;
    }
    // A paper would show the last report's other files as if they were new.
    let names = old.lines().filter_map(|line| Path::new(line.split_once("  ")?.1).file_name());
    for name in names.unique().filter(|&name| files.iter().all(|file| *name != *file.0)) {
        let path = out.join(name);
        let place = path.display();
        if is_users(&path, &both) {
            progress.warn(&format!("{place} is not part of this report, and is left as it is"));
        } else if path.exists() {
            fs::remove_file(&path).at(&path)?;
            progress.warn(&format!("{place} was part of the last report only, and is removed"));
        }
    }
    write_record(record)
}

/// Whether something at `path` would be lost with it. A full disk leaves empty files.
fn is_users(path: &Path, record: &Record) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match fs::read(path) {
        Ok(bytes) => !bytes.is_empty() && !record.contains(&record_line(&name, &bytes)),
        Err(_) => path.symlink_metadata().is_ok(),
    }
}

fn record_line(name: &str, bytes: &[u8]) -> String {
    format!("{}  {name}", digest_of(bytes))
}
