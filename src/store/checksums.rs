//! `SHA256SUMS`, as `sha256sum -c` reads it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

use super::part_path;
use crate::base::{At, Error, Progress, Result, map_in_parallel};

pub(super) const FILE: &str = "SHA256SUMS";

/// The digest of each file, by name.
pub type Digests = BTreeMap<String, String>;

/// Confirms the checksums of these files of a run, and returns them.
pub fn confirm(folder: &Path, names: &[&str], progress: &dyn Progress) -> Result<Digests> {
    let list = folder.join(FILE);
    let text = String::from_utf8_lossy(&present(&list, fs::read(&list))?).into_owned();
    let confirm_one = |name: &str| {
        let unlisted = || Error::damaged(&list, None, format!("{name} is not listed"));
        let listed = look_up(&text, name).ok_or_else(unlisted)?;
        let path = folder.join(name);
        let digest = hex(hash(present(&path, File::open(&path))?, &path, progress)?);
        ensure!(digest == listed, mismatch(&path, "its checksum is not the one in SHA256SUMS"));
        Ok((name.to_owned(), digest))
    };
    map_in_parallel(names.len(), |place| confirm_one(names[place])).into_iter().collect()
}

/// Whether a file has the checksum in the folder's list, or in the one that is to replace it.
pub(super) fn is_listed(folder: &Path, name: &str, progress: &dyn Progress) -> Result<bool> {
    let path = folder.join(name);
    let digest = hex(hash(File::open(&path).at(&path)?, &path, progress)?);
    let lists = [folder.join(FILE), part_path(folder, FILE)];
    let mut lists = lists.iter().filter_map(|list| fs::read_to_string(list).ok());
    Ok(lists.any(|list| look_up(&list, name) == Some(&digest)))
}

/// A line has a digest, a space, a character for the mode, and a name.
fn look_up<'a>(list: &'a str, name: &str) -> Option<&'a str> {
    let mut entries = list.lines().filter_map(|line| line.split_once(' '));
    entries.find(|(_, file)| file.get(1..) == Some(name)).map(|(digest, _)| digest)
}

/// Rejects a table for its checksum. Git is the usual cause where lines end in CR LF, as no table
/// is written with those.
pub(super) fn mismatch(path: &Path, reason: &str) -> Error {
    const LONGEST_HEADER: u64 = 1000;
    let mut header = Vec::new();
    let start = File::open(path).map(|file| BufReader::new(file.take(LONGEST_HEADER)));
    _ = start.and_then(|mut start| start.read_until(b'\n', &mut header));
    if !header.ends_with(b"\r\n") {
        return Error::damaged(path, None, reason);
    }
    let cause = "its line ends were changed from LF to CRLF, as git does with core.autocrlf; put \
                 the line `* -text` into a file .gitattributes in the run, and check the run out \
                 again, or convert its files back with dos2unix";
    Error::damaged(path, None, format!("{reason}: {cause}"))
}

/// A file that a run must have is damaged when it is gone.
pub(super) fn present<T>(path: &Path, opened: std::io::Result<T>) -> Result<T> {
    let is_gone = opened.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound);
    ensure!(!is_gone, Error::damaged(path, None, "it is missing"));
    opened.at(path)
}

pub(super) fn hash(source: impl Read, path: &Path, progress: &dyn Progress) -> Result<Sha256> {
    let mut hasher = Sha256::new();
    let mut source = BufReader::with_capacity(1 << 18, source);
    loop {
        progress.keep_going()?;
        let bytes = source.fill_buf().at(path)?;
        if bytes.is_empty() {
            return Ok(hasher);
        }
        hasher.update(bytes);
        let length = bytes.len();
        source.consume(length);
    }
}

pub(super) fn hex(hasher: Sha256) -> String {
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn digest_of(bytes: &[u8]) -> String {
    hex(Sha256::new_with_prefix(bytes))
}
