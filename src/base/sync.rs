//! Waiting for the disk, where the file system lets a program do that.

use std::fs::File;
use std::io;
use std::path::Path;

use super::{At, Result};

/// Waits until the file's bytes are on the disk.
pub(crate) fn sync_file(file: &File) -> io::Result<()> {
    unless_unsupported(file.sync_data())
}

/// Makes renames survive a power cut, where the system lets a folder be opened for that.
pub(crate) fn sync_folder(folder: &Path) -> Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    File::open(folder).and_then(|folder| unless_unsupported(folder.sync_all())).at(folder)
}

/// Some network mounts cannot sync. A file there is still safe from all but a power cut, after
/// which a run's digests tell what was lost.
fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    match synced {
        Err(error) if is_unsupported(&error) => Ok(()),
        synced => synced,
    }
}

fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    if rustix::io::Errno::from_io_error(error) == Some(rustix::io::Errno::NOTSUP) {
        return true;
    }
    matches!(error.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported)
}
