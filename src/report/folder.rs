//! Putting a report's files into a folder, without the loss of anything that a user wrote there.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::html::{GENERATOR, PAGE};
use crate::base::{At, Draft, Error, Progress, Result, set_aside};

/// The list of what the last report wrote, as `sha256sum -c` reads it.
const RECORD: &str = ".report.sha256";

/// A file of a report.
pub(super) struct Document {
    pub name: String,
    pub text: String,
}

/// Refuses a folder that is no report, and has a file with the name of one of the `files`.
pub(super) fn require_free_or_a_report(out: &Path, files: &[Document]) -> Result<()> {
    let has_our_page = fs::read(out.join(PAGE))
        .is_ok_and(|page| String::from_utf8_lossy(&page).contains(GENERATOR));
    if has_our_page || out.join(RECORD).exists() {
        return Ok(());
    }
    match files.iter().find(|file| is_users(&out.join(&file.name), &record_of(files))) {
        Some(taken) => Err(Error::Input(format!(
            "{} is not from a report; choose another folder with --out",
            out.join(&taken.name).display()
        ))),
        None => Ok(()),
    }
}

/// Replaces the report in `out`. Nothing there changes until all the new files are whole.
pub(super) fn replace(out: &Path, files: &[Document], progress: &dyn Progress) -> Result<()> {
    fs::create_dir_all(out).at(out)?;
    let drafts: Vec<_> =
        files.iter().map(|file| draft(out, &file.name, &file.text)).try_collect()?;
    // While files are renamed, the record has both reports, so an interruption disowns neither.
    let new = record_of(files);
    let both = &read_record(out)? | &new;
    write_record(out, &both)?;
    for (file, mut draft) in files.iter().zip(drafts) {
        let path = out.join(&file.name);
        if is_users(&path, &both) {
            set_aside(&path, progress)?;
        }
        draft.replace(&path).at(&path)?;
    }
    remove_stale(out, files, &both, progress)?;
    write_record(out, &new)
}

/// Removes the files of an earlier report that this one lacks, as a paper would show them as new.
fn remove_stale(
    out: &Path,
    files: &[Document],
    record: &RecordLines,
    progress: &dyn Progress,
) -> Result<()> {
    let entries: Vec<_> = fs::read_dir(out).and_then(Iterator::collect).at(out)?;
    for path in entries.iter().map(fs::DirEntry::path).sorted() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if !is_name_of_a_part(&name) || files.iter().any(|file| file.name == name) {
            continue;
        }
        if is_users(&path, record) {
            progress.warn(&format!(
                "{} is not part of this report, and is left as it is",
                path.display()
            ));
        } else {
            fs::remove_file(&path).at(&path)?;
            progress.warn(&format!(
                "{} was part of the last report only, and is removed",
                path.display()
            ));
        }
    }
    Ok(())
}

/// Whether the report on some run could have a figure or a table of this name.
fn is_name_of_a_part(name: &str) -> bool {
    let is_variant = |word: &str| {
        ["from", "to", "minus", "plus"].contains(&word)
            || word.chars().all(|c| c.is_ascii_digit() || c == 'n')
    };
    match name.split_once('.') {
        Some((stem, "tex")) => ["claims", "collectives", "unbeatable", "faces"].contains(&stem),
        Some((stem, "svg" | "tikz")) => {
            let mut words = stem.split('-');
            matches!(words.next(), Some("map" | "advantages" | "growth")) && words.all(is_variant)
        }
        _ => false,
    }
}

/// Each line has a digest and a name.
type RecordLines = BTreeSet<String>;

/// Whether something at `path` would be lost with it. A full disk leaves empty files.
fn is_users(path: &Path, record: &RecordLines) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match fs::read(path) {
        Ok(bytes) => !bytes.is_empty() && !record.contains(&record_line(&name, &bytes)),
        Err(_) => path.symlink_metadata().is_ok(),
    }
}

fn record_line(name: &str, bytes: &[u8]) -> String {
    format!("{:02x}  {name}", Sha256::digest(bytes).iter().format(""))
}

fn record_of(files: &[Document]) -> RecordLines {
    files.iter().map(|file| record_line(&file.name, file.text.as_bytes())).collect()
}

/// A report of version 0.1 has no record.
fn read_record(out: &Path) -> Result<RecordLines> {
    let path = out.join(RECORD);
    match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(RecordLines::new()),
        bytes => Ok(String::from_utf8_lossy(&bytes.at(&path)?).lines().map(String::from).collect()),
    }
}

fn write_record(out: &Path, record: &RecordLines) -> Result<()> {
    let path = out.join(RECORD);
    draft(out, RECORD, &(record.iter().join("\n") + "\n"))?.replace(&path).at(&path)
}

fn draft(out: &Path, name: &str, text: &str) -> Result<Draft> {
    Draft::holding(out.join(format!(".{name}.partial")), text).at(out.join(name))
}
