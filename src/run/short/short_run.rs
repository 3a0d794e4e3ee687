//! The folder of `classify` or `prove`.

use std::path::Path;
use std::time::Instant;

use crate::base::{Progress, Result};
use crate::claims::Ruling;
use crate::run::disk::write_verdicts;
use crate::store::checksums::Checksums;
use crate::store::{Folder, Manifest, Part, Question};

/// A run so short that it keeps no checkpoint, and is simply made again.
pub(super) struct ShortRun<'a> {
    pub folder: Folder,
    manifest: Manifest,
    began: Instant,
    progress: &'a dyn Progress,
}

impl<'a> ShortRun<'a> {
    pub fn open(path: &Path, question: Question, progress: &'a dyn Progress) -> Result<Self> {
        let manifest = Manifest::new(question);
        let folder = Folder::open_to_replace(path, &manifest, progress)?;
        Ok(Self { folder, manifest, began: Instant::now(), progress })
    }

    pub fn publish(mut self, mut parts: Vec<Part>, rulings: &[Ruling]) -> Result<()> {
        parts.push(write_verdicts(&self.folder, &mut self.manifest, rulings)?);
        self.manifest.timings.seconds = self.began.elapsed().as_secs_f64();
        self.folder.publish(&mut self.manifest, parts, Checksums::new(), self.progress)
    }
}
