//! What a run needs of the file system, and how it copes with one that offers less.

use std::fs::{File, TryLockError};
use std::path::Path;

use crate::base::{At, Error, Result, grouped};

/// Locks `file` for the run in `folder`.
pub(super) fn lock(file: &File, folder: &Path) -> Result<()> {
    let place = folder.display();
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => {
            Error::Input(format!("{place} is in use by another counterdice process"))
        }
        TryLockError::Error(error) => Error::Input(format!(
            "the file system of {place} gives no locks ({error}), and one keeps two processes \
             from writing the same run; choose another disk with --out, or have this one mounted \
             with locks (on Lustre, the option `flock`)"
        )),
    })
}

/// Refuses a folder in which no file could be made and locked. It leaves no trace.
pub(crate) fn require_locks(folder: &Path) -> Result<()> {
    let existing = nearest_existing(folder);
    lock(&tempfile::tempfile_in(existing).at(existing)?, folder)
}

/// Refuses a run of about `bytes` that has no room in `folder`. Files of the run that are already
/// there count as room, as they are kept or replaced.
pub(crate) fn require_room(folder: &Path, bytes: u128, way_out: &str) -> Result<()> {
    let existing = nearest_existing(folder);
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let held: u64 = files.filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
    let room = fs4::available_space(existing).at(existing)?.saturating_add(held);
    if bytes <= room.into() {
        return Ok(());
    }
    let [needed, room] = [bytes.div_ceil(1000), u128::from(room / 1000)].map(grouped);
    Err(Error::Limit(format!(
        "the tables need about {needed} kB, and {} has room for {room} kB; {way_out}",
        folder.display()
    )))
}

fn nearest_existing(path: &Path) -> &Path {
    path.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(Path::new("."))
}
