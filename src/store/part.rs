//! A table while it is written: `NAME.part`, which only grows and is hashed as it does.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::checksums::{hash, hex, mismatch, present};
use super::{Folder, Mark, part_path};
use crate::base::{At, BackgroundTask, Result, sync_file};

const BUFFER: usize = 1 << 16;
/// Room for most lines, so that they need only one allocation.
const USUAL_LINE: usize = 128;
/// The bytes that may gather in the system's cache before they are sent to the disk.
const WRITE_BEHIND: u64 = 16 << 20;

pub struct Part {
    pub name: &'static str,
    pub path: PathBuf,
    file: BufWriter<File>,
    hasher: Sha256,
    bytes: u64,
    /// The bytes that are on the disk, or that `sending` is taking there.
    sent: u64,
    sending: BackgroundTask,
}

impl Part {
    pub(super) fn create(folder: &Path, name: &'static str) -> Result<Self> {
        let path = part_path(folder, name);
        let file = File::create(&path).at(&path)?;
        Ok(Self::new(name, path, file, Sha256::new(), 0))
    }

    /// Confirms the part up to `mark`, and drops whatever came after.
    pub(super) fn resume(folder: &Folder, name: &'static str, mark: &Mark) -> Result<Self> {
        let path = part_path(&folder.path, name);
        let file = present(&path, File::options().read(true).write(true).open(&path))?;
        let hasher = hash((&file).take(mark.bytes), &path, folder.progress)?;
        let reason = "it differs from its checkpoint; start again with --fresh";
        ensure!(hex(hasher.clone()) == mark.sha256, mismatch(&path, reason));
        file.set_len(mark.bytes).at(&path)?;
        Ok(Self::new(name, path, file, hasher, mark.bytes))
    }

    fn new(name: &'static str, path: PathBuf, file: File, hasher: Sha256, bytes: u64) -> Self {
        let file = BufWriter::with_capacity(BUFFER, file);
        Self { name, path, file, hasher, bytes, sent: 0, sending: BackgroundTask::default() }
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).at(&self.path)?;
        self.hasher.update(bytes);
        self.bytes += bytes.len() as u64;
        self.write_behind()
    }

    /// Appends a line, and its line feed.
    pub fn push(&mut self, line: impl Display) -> Result<()> {
        let mut bytes = Vec::with_capacity(USUAL_LINE);
        writeln!(bytes, "{line}").expect("writing to memory cannot fail");
        self.append(&bytes)
    }

    /// Lets a reader of the file see all that was written.
    pub fn flush(&mut self) -> Result<()> {
        self.file.flush().at(&self.path)
    }

    pub fn mark(&self) -> Mark {
        Mark { bytes: self.bytes, sha256: hex(self.hasher.clone()) }
    }

    /// Returns a call that waits until all written so far is on the disk. Another thread may make it.
    pub fn syncer(&mut self) -> Result<impl FnOnce() -> Result<()> + Send + use<>> {
        self.flush()?;
        let (file, path) = (self.second_handle()?, self.path.clone());
        // The system reports a failed write only once, and may have reported it to that task.
        let mut sending = std::mem::take(&mut self.sending);
        Ok(move || sending.wait().and_then(|()| sync_file(&file).at(path)))
    }

    /// Has the disk work while the solvers do, or it would all be left for the next checkpoint.
    /// The bytes then leave the system's cache, where a night's rows would displace all else.
    fn write_behind(&mut self) -> Result<()> {
        if self.bytes - self.sent <= WRITE_BEHIND || !self.sending.is_over() {
            return Ok(());
        }
        self.sending.wait()?;
        let (file, bytes, sync) = (self.second_handle()?, self.bytes, self.syncer()?);
        self.sent = bytes;
        self.sending = BackgroundTask::start(move || sync().map(|()| uncache(&file, bytes)));
        Ok(())
    }

    fn second_handle(&self) -> Result<File> {
        self.file.get_ref().try_clone().at(&self.path)
    }
}

/// Only advises the system, so a failure does not matter.
#[cfg(target_os = "linux")]
fn uncache(file: &File, bytes: u64) {
    let _ = rustix::fs::fadvise(file, 0, bytes.try_into().ok(), rustix::fs::Advice::DontNeed);
}

#[cfg(not(target_os = "linux"))]
fn uncache(_: &File, _: u64) {}
