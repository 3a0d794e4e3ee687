//! Keeping a user's file that stands where the program must write.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::{At, Progress, Result};

/// Moves a file to the first free name beside it, such as `paper.kept-1.tex`, with a warning.
pub(crate) fn set_aside(path: &Path, progress: &dyn Progress) -> Result<()> {
    let free = (1_u64..)
        .map(|number| kept_name(path, number))
        // A link takes a name even if it leads nowhere.
        .find(|name| name.symlink_metadata().is_err())
        .expect("a folder has finitely many files");
    fs::rename(path, &free).at(path)?;
    let (path, free) = (path.display(), free.display());
    progress.warn(&format!("{path} may hold your own work, so it is kept as {free}"));
    Ok(())
}

/// The extension stays last, so that the file still opens in its program.
fn kept_name(path: &Path, number: u64) -> PathBuf {
    let mut ending = OsString::from(format!("kept-{number}"));
    if let Some(extension) = path.extension() {
        ending.push(".");
        ending.push(extension);
    }
    path.with_extension(ending)
}
