//! Getting a sweep's checkpoints to the disk while it goes on.
//!
//! The tables only grow, so a checkpoint is little more than their lengths. It is saved on another
//! thread, after the bytes that it speaks of have reached the disk.

use std::time::{Duration, Instant};

use crate::base::{BackgroundTask, Result};
use crate::store::{Checkpoint, Folder, Manifest, Part};

pub(super) struct Checkpoints<'a> {
    /// The next one, which its owner keeps up to date but for the tables' marks.
    pub coming: Checkpoint,
    folder: &'a Folder,
    every: Duration,
    last: Instant,
    saving: BackgroundTask,
}

impl<'a> Checkpoints<'a> {
    pub fn new(folder: &'a Folder, every: Duration, coming: Checkpoint) -> Self {
        Self { coming, folder, every, last: Instant::now(), saving: BackgroundTask::default() }
    }

    pub fn is_due(&self) -> bool {
        self.last.elapsed() >= self.every
    }

    /// Waits for the checkpoint before it, so a slow disk slows the sweep and risks no more work.
    pub fn save<'p>(
        &mut self,
        manifest: &mut Manifest,
        parts: impl IntoIterator<Item = &'p mut Part>,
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
        self.saving = BackgroundTask::start(move || {
            syncers.into_iter().try_for_each(|sync| sync())?;
            Folder::save(&folder, &manifest)
        });
        Ok(())
    }

    /// Waits until the last one is on the disk.
    pub fn close(mut self, manifest: &mut Manifest) -> Result<()> {
        self.book_time(manifest);
        self.saving.wait()
    }

    fn book_time(&mut self, manifest: &mut Manifest) {
        let since = std::mem::replace(&mut self.last, Instant::now());
        manifest.timings.seconds += since.elapsed().as_secs_f64();
    }
}
