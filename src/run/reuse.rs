//! Opens the runs that `--reuse` names.

use std::path::{Path, PathBuf};

use super::plan::Numbering;
use super::work::Source;
use crate::base::{Error, Progress, Result};
use crate::store::{Folder, StoredSweep, SweepQuestion};

/// Opens the runs in `paths` for a sweep that goes to `out`, and warns of each that gives nothing.
/// `need_of_rows` names what needs a row for each die, if anything does.
pub(super) fn open_sources(
    paths: &[PathBuf],
    (question, dice): (&SweepQuestion, &Numbering),
    out: &Path,
    need_of_rows: Option<&str>,
    progress: &dyn Progress,
) -> Result<Vec<Source>> {
    if !paths.is_empty() && question.shard.is_some() {
        return Err(Error::Input(
            "--reuse takes whole collectives, and a shard has only a share of each; shard the \
             new collectives alone, merge them, and then reuse both runs"
                .into(),
        ));
    }
    Folder::require_outside(paths, out)?;
    let mut sources = Vec::new();
    for path in paths {
        let stored = StoredSweep::open(path, progress).map_err(|it| it.within("--reuse"))?;
        let lack = match need_of_rows {
            Some(need) if stored.dice.is_none() => {
                format!("it has no row for each die, which {need} needs")
            }
            _ if !dice.collectives.iter().any(|collective| stored.has_finished(collective)) => {
                "it has finished no collective of this sweep".into()
            }
            _ => {
                sources.push(Source::new(stored));
                continue;
            }
        };
        progress.warn(&format!("nothing is reused from {}: {lack}", path.display()));
    }
    Ok(sources)
}
