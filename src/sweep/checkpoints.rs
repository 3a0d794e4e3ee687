//! Getting a sweep's checkpoints to the disk while it goes on.
//!
//! The tables only grow, so a checkpoint is little more than their lengths. It is saved on another
//! thread, after the bytes that it speaks of have reached the disk.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::base::Result;
use crate::table::run::{Checkpoint, Folder, Manifest, Part};

const WRITE_BEHIND: usize = 16 << 20;

pub(super) struct Checkpoints<'a> {
    /// The next one, which its owner keeps up to date but for the tables' marks.
    pub coming: Checkpoint,
    folder: &'a Folder,
    every: Duration,
    last: Instant,
    saving: Saving,
    /// Rows on their way to the disk between checkpoints, and the bytes that have come since.
    behind: Saving,
    unsynced: usize,
}

impl<'a> Checkpoints<'a> {
    pub fn new(folder: &'a Folder, every: Duration, coming: Checkpoint) -> Self {
        let (saving, behind) = (Saving(None), Saving(None));
        Self { coming, folder, every, last: Instant::now(), saving, behind, unsynced: 0 }
    }

    pub fn is_due(&self) -> bool {
        self.last.elapsed() >= self.every
    }

    /// Waits for the checkpoint before it, so a slow disk slows the sweep and risks no more work.
    pub fn save<'p>(
        &mut self,
        manifest: &mut Manifest,
        parts: impl IntoIterator<Item = &'p Part>,
    ) -> Result<()> {
        self.saving.wait()?;
        self.book_time(manifest);
        let mut syncers = Vec::new();
        for part in parts {
            self.coming.parts.insert(part.name.into(), part.mark());
            syncers.push(part.syncer()?);
        }
        let mut manifest = manifest.clone();
        manifest.checkpoint = Some(self.coming.clone());
        let folder = self.folder.path().to_owned();
        // A failed write is reported only once, so it may be reported there.
        let mut behind = Saving(self.behind.0.take());
        self.saving.0 = Some(thread::spawn(move || {
            behind.wait()?;
            syncers.into_iter().try_for_each(|sync| sync())?;
            Folder::save(&folder, &manifest)
        }));
        Ok(())
    }

    /// Has the disk work while the solvers do, or it would all be left for the next checkpoint.
    pub fn write_behind(&mut self, part: &Part, appended: usize) -> Result<()> {
        self.unsynced += appended;
        if self.unsynced > WRITE_BEHIND && self.behind.is_idle() {
            self.behind.wait()?;
            (self.behind.0, self.unsynced) = (Some(thread::spawn(part.shedder()?)), 0);
        }
        Ok(())
    }

    /// Waits for all that is on its way to the disk.
    pub fn close(mut self, manifest: &mut Manifest) -> Result<()> {
        self.saving.wait()?;
        self.behind.wait()?;
        self.book_time(manifest);
        Ok(())
    }

    fn book_time(&mut self, manifest: &mut Manifest) {
        let since = std::mem::replace(&mut self.last, Instant::now());
        manifest.timings.seconds += since.elapsed().as_secs_f64();
    }
}

/// A checkpoint or rows on their way to the disk. This never outlives the folder's lock.
struct Saving(Option<JoinHandle<Result<()>>>);

impl Saving {
    fn is_idle(&self) -> bool {
        self.0.as_ref().is_none_or(JoinHandle::is_finished)
    }

    fn wait(&mut self) -> Result<()> {
        self.0
            .take()
            .map_or(Ok(()), |thread| thread.join().expect("saving a checkpoint does not panic"))
    }
}

impl Drop for Saving {
    fn drop(&mut self) {
        // The sweep is already failing for a reason of its own.
        let _ = self.wait();
    }
}
