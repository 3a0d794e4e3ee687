//! Replacing a file in one step, so that no crash or full disk leaves half of it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::sync_file;

/// The next content of a file, in the same folder. Dropped unused, it is removed.
pub(crate) struct Draft(pub(super) NamedTempFile);

impl Draft {
    /// Puts `text` on the disk at `path`, over any draft that a crash left there.
    pub fn holding(path: PathBuf, text: &str) -> io::Result<Self> {
        let mut file = File::create(&path)?;
        let path = TempPath::try_from_path(path)?;
        file.write_all(text.as_bytes())?;
        sync_file(&file)?;
        Ok(Self(NamedTempFile::from_parts(file, path)))
    }

    pub fn replace(&mut self, target: &Path) -> io::Result<()> {
        fs::rename(&self.0, target)?;
        self.0.disable_cleanup(true);
        Ok(())
    }
}
