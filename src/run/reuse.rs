//! Takes whole collectives from the runs that `--reuse` names, instead of solving them.
//!
//! No die is solved again, but a source's tables must agree with each other and with the number of
//! dice. They are read once, from front to back, so collectives must be taken in their order.

use std::path::{Path, PathBuf};

use super::open_run::{OpenRun, Sums};
use super::plan::{Numbering, Plan};
use crate::base::{Progress, Result};
use crate::dice::Histogram;
use crate::store::{DiceRow, Folder, KEY_CELLS, PlainRow, Reused, StoredSweep, SweepQuestion};

/// Opens the runs in `paths` for a sweep that goes to `out`, and warns of each that gives nothing.
pub fn open_sources(
    paths: &[PathBuf],
    (question, dice): (&SweepQuestion, &Numbering),
    out: &Path,
    claim_about_dice: Option<&str>,
    progress: &dyn Progress,
) -> Result<Vec<StoredSweep>> {
    if !paths.is_empty() && question.shard.is_some() {
        let remedy = "shard the new collectives alone, merge them, and then reuse both runs";
        bail!("--reuse takes whole collectives, and a shard has only a share of each; {remedy}");
    }
    Folder::require_outside(paths, out)?;
    let (mut sources, has_rows) = (Vec::new(), question.dice_file().is_some());
    for path in paths {
        let source = StoredSweep::open(path, progress).map_err(|it| it.within("--reuse"))?;
        let obstacle = match claim_about_dice {
            Some(_) => "a claim over `dice` is judged as they are solved",
            None if has_rows && question.compress => "compressed rows are made as they are solved",
            None if has_rows && source.dice.is_none() => {
                "it has no dice.csv, which --rows all needs"
            }
            None if dice.collectives.iter().any(|it| source.has_finished(it)) => {
                sources.push(source);
                continue;
            }
            None => "it has finished no collective of this sweep",
        };
        progress.warn(&format!("nothing is reused from {}: {obstacle}", path.display()));
    }
    Ok(sources)
}

/// Copies the collective at this index into the tables, which must hold all before it.
pub fn copy(source: &mut StoredSweep, plan: &Plan, index: usize, run: &mut OpenRun) -> Result<()> {
    let (collective, size) = (plan.collective(index), plan.dice.size(index));
    let StoredSweep { advantages, unbeatable, dice: rows, path, manifest, .. } = source;
    advantages.skip_to(collective)?;
    unbeatable.skip_to(collective)?;
    let (histogram, mut seen) = (advantages.whole_histogram(collective, size)?, Histogram::new());
    let mismatch = format!("the rows of {collective} are not its dice of advantage 0");
    if let Some(rows) = rows {
        rows.skip_to(collective)?;
        while let Some(line) = rows.line_of(collective)? {
            run.folder.progress.keep_going()?;
            run.add_rows(line)?;
            // Parsing the whole row would take longer than solving it.
            let cell = line.split(|&byte| byte == b',').nth(KEY_CELLS + 1).unwrap_or_default();
            let advantage = String::from_utf8_lossy(cell).parse().unwrap_or(u32::MAX);
            *seen.entry(advantage).or_default() += 1;
            if advantage == 0 {
                let die = DiceRow::parse(line).map_err(|reason| rows.damaged(reason))?.die;
                let is_listed = unbeatable.row_of(collective)?.is_some_and(|row| row.die == die);
                ensure!(is_listed, unbeatable.damaged(mismatch));
                run.add_unbeatable(collective, die)?;
            }
        }
        let reason = format!("the rows of {collective} contradict its histogram");
        ensure!(seen == histogram, rows.damaged(reason));
    }
    while let Some(row) = unbeatable.row_of(collective)? {
        *seen.entry(0).or_default() += 1;
        run.add_unbeatable(collective, row.die)?;
    }
    ensure!(seen.get(&0) == histogram.get(&0), unbeatable.damaged(mismatch));
    run.add_histogram(collective, histogram)?;
    let (from, version) = (path.display().to_string(), manifest.version.clone());
    let ranks = vec![plan.dice.ranks(index)];
    let reused = vec![Reused { from, version, collectives: 1, dice: size, ranks }];
    run.add(Sums { reused, ..Sums::default() })
}
