//! The end of a sweep or a merge: from the tables of facts to the verdicts, and the final names.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use super::Sweep;
use super::checkpoints::Checkpoints;
use crate::base::{At, Error, Progress, Result};
use crate::check::{self, Summariser, Summary};
use crate::claims::Ruling;
use crate::run::Plan;
use crate::store::checksums::Checksums;
use crate::store::{ADVANTAGES, CLAIMS, COLLECTIVES, Folder, Manifest, Part, UNBEATABLE};

/// A run whose tables of facts are whole.
pub(super) struct Gathered<'a> {
    pub manifest: Manifest,
    /// Those tables, if they are new.
    pub parts: Vec<Part>,
    /// Their checksums, if they have their final names already.
    pub published: Checksums,
    /// Of a sweep that has kept them so far.
    pub checkpoints: Option<Checkpoints<'a>>,
}

pub(crate) struct Finished {
    pub folder: PathBuf,
    pub plan: Plan,
    pub manifest: Manifest,
    /// None for a shard.
    pub summary: Option<Summary>,
}

impl Gathered<'_> {
    pub fn finish(
        mut self,
        sweep: Sweep,
        folder: &Folder,
        progress: &dyn Progress,
    ) -> Result<Finished> {
        let (plan, claims) = (&sweep.plan, &sweep.claims);
        if let Some(dice) = plan.question.dice_file().map(|name| self.path(folder, name)) {
            check::complete_tallies(plan, &dice, claims, &mut self.manifest.tallies, progress)?;
        }
        let mut summary = None;
        if plan.question.shard.is_none() {
            let rulings = &mut summary.insert(self.summarise(&sweep, folder, progress)?).rulings;
            self.parts.push(record_verdicts(folder, &mut self.manifest, rulings)?);
        }
        let Self { mut manifest, parts, published, checkpoints } = self;
        checkpoints.map(|checkpoints| checkpoints.close(&mut manifest)).transpose()?;
        folder.keep_claims(claims.text.as_deref())?;
        folder.publish(&mut manifest, parts, published)?;
        Ok(Finished { folder: folder.path().to_owned(), plan: sweep.plan, manifest, summary })
    }

    /// Adds `collectives.csv` to the parts.
    fn summarise(
        &mut self,
        sweep: &Sweep,
        folder: &Folder,
        progress: &dyn Progress,
    ) -> Result<Summary> {
        let facts = [ADVANTAGES.file, UNBEATABLE.file].map(|name| self.path(folder, name));
        let mut summariser =
            Summariser::new(&sweep.plan, &facts, sweep.methods.classification, &sweep.claims)?;
        let mut table = BufWriter::new(self.open_collectives(&mut summariser, folder, progress)?);
        let Self { manifest, parts, checkpoints, .. } = self;
        let summary = summariser.run(&manifest.tallies.clone(), progress, |row, summariser| {
            table.write_all(row).at(COLLECTIVES.file)?;
            let Some(checkpoints) = checkpoints.as_mut().filter(|it| it.is_due()) else {
                return Ok(());
            };
            table.flush().at(COLLECTIVES.file)?;
            checkpoints.coming.bookmark = Some(summariser.bookmark());
            checkpoints.save(manifest, parts.iter_mut().chain([table.get_mut()]))
        })?;
        parts.push(table.into_inner().map_err(|error| error.into_error()).at(COLLECTIVES.file)?);
        Ok(summary)
    }

    /// At the checkpoint's bookmark if that is still good, and else at the start.
    fn open_collectives(
        &self,
        summariser: &mut Summariser,
        folder: &Folder,
        progress: &dyn Progress,
    ) -> Result<Part> {
        if let Some(checkpoint) = self.checkpoints.as_ref().map(|it| &it.coming)
            && let Some(bookmark) = checkpoint.bookmark.as_ref().filter(|it| summariser.knows(it))
            && let Some(mark) = checkpoint.parts.get(COLLECTIVES.file)
        {
            match folder.resume(COLLECTIVES.file, mark, progress) {
                // A sweep with other claims may have begun the table again since.
                Err(Error::Damaged { .. }) => {}
                Err(error) => return Err(error),
                Ok(part) => return summariser.skip_to(bookmark, progress).map(|()| part),
            }
        }
        let mut part = folder.create(COLLECTIVES.file)?;
        part.append(&COLLECTIVES.first_line()).map(|()| part)
    }

    fn path(&self, folder: &Folder, name: &str) -> PathBuf {
        let part = self.parts.iter().find(|part| part.name == name);
        part.map_or_else(|| folder.path().join(name), |part| part.path.clone())
    }
}

/// Sorts the rulings into `claims.csv`, and lists them in the manifest.
pub(super) fn record_verdicts(
    folder: &Folder,
    manifest: &mut Manifest,
    rulings: &mut [Ruling],
) -> Result<Part> {
    let mut part = folder.create(CLAIMS.file)?;
    check::write_claims(rulings, &mut part)?;
    manifest.claims = rulings.iter().map(|ruling| ruling.id.clone()).collect();
    Ok(part)
}
