//! A table while it is written: `NAME.part`, which only grows and is hashed as it does.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::checksums::{hash, hex, present};
use crate::base::{At, BackgroundTask, Error, Progress, Result};

const WRITE_BEHIND: u64 = 16 << 20;

pub(crate) struct Part {
    pub name: &'static str,
    pub path: PathBuf,
    file: File,
    hasher: Sha256,
    bytes: u64,
    /// The first so many bytes, on their way to the disk or there.
    behind: (u64, BackgroundTask),
}

/// A part's length and digest at some moment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub bytes: u64,
    pub sha256: String,
}

pub(super) fn part_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.part"))
}

impl Part {
    pub(super) fn create(folder: &Path, name: &'static str) -> Result<Self> {
        let path = part_path(folder, name);
        let file = File::create(&path).at(&path)?;
        Ok(Self { name, path, file, hasher: Sha256::new(), bytes: 0, behind: Default::default() })
    }

    /// Confirms the part up to `mark`, and drops whatever came after.
    pub(super) fn resume(
        folder: &Path,
        name: &'static str,
        mark: &Mark,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let path = part_path(folder, name);
        let file = present(&path, File::options().read(true).write(true).open(&path))?;
        let hasher = hash((&file).take(mark.bytes), &path, progress)?;
        if hex(hasher.clone()) != mark.sha256 {
            return Err(Error::damaged(
                &path,
                None,
                "it differs from its checkpoint; start again with --fresh",
            ));
        }
        file.set_len(mark.bytes).at(&path)?;
        Ok(Self { name, path, file, hasher, bytes: mark.bytes, behind: Default::default() })
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).at(&self.path)?;
        self.hasher.update(bytes);
        self.bytes += bytes.len() as u64;
        self.write_behind()
    }

    pub fn mark(&self) -> Mark {
        Mark { bytes: self.bytes, sha256: hex(self.hasher.clone()) }
    }

    /// A call that waits until all written so far is on the disk. Another thread may make it.
    pub fn syncer(&mut self) -> Result<impl FnOnce() -> Result<()> + Send + use<>> {
        let (file, path) = (self.file.try_clone().at(&self.path)?, self.path.clone());
        // A failed write is reported only once, so it may be reported there.
        let mut behind = std::mem::take(&mut self.behind.1);
        Ok(move || behind.wait().and_then(|()| file.sync_data().at(path)))
    }

    /// Has the disk work while the solvers do, or it would all be left for the next checkpoint.
    /// The bytes then leave the system's cache, where a night's rows would displace all else.
    fn write_behind(&mut self) -> Result<()> {
        let (sent, errand) = &mut self.behind;
        if self.bytes - *sent > WRITE_BEHIND && errand.is_over() {
            errand.wait()?;
            let (file, bytes) = (self.file.try_clone().at(&self.path)?, self.bytes);
            let sync = self.syncer()?;
            self.behind =
                (bytes, BackgroundTask::start(move || sync().map(|()| uncache(&file, bytes))));
        }
        Ok(())
    }
}

/// Only advice, so it may fail.
#[cfg(target_os = "linux")]
fn uncache(file: &File, bytes: u64) {
    let _ = rustix::fs::fadvise(file, 0, bytes.try_into().ok(), rustix::fs::Advice::DontNeed);
}

#[cfg(not(target_os = "linux"))]
fn uncache(_: &File, _: u64) {}

impl Write for Part {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(bytes).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
