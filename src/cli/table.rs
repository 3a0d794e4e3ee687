//! The `table` command prints a stored table.

use std::path::PathBuf;

use super::answer::Answer;
use super::{Console, Status, rulings};
use crate::base::{Error, Progress, Result};

use crate::store::{Manifest, Question, TableName, checksums};

/// Print a run's table, or the rows of it that meet a condition
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice table runs/six dice --where 'advantage <= 2'")]
pub(super) struct Arguments {
    /// The folder of a finished run
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The table; `collectives` also has total_advantage, safest_dice, mean_advantage, advantage_sd,
    /// median_advantage and commonest_advantage for --columns
    pub name: TableName,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let Arguments { folder, name } = arguments;
    let mut table = Answer::with_optional(console, &name.columns(), name.derived_columns())?;

    let manifest = Manifest::of_finished(&folder)?;
    let files = manifest.question.files();
    let file_of = |name: &str| files.iter().copied().find(|file| file.starts_with(name));
    let Some(needed) = name.files().iter().map(|name| file_of(name)).collect::<Option<Vec<_>>>()
    else {
        return Err(Error::Input(format!(
            "{} has no {}: `{}` gives only {}",
            folder.display(),
            name.files()[0],
            manifest.question,
            files.join(", ")
        )));
    };
    checksums::confirm(&folder, &needed, console)?;
    if let Question::Sweep(question) = &manifest.question
        && let Some(shard) = question.shard
    {
        let part = format!("this is only shard {shard}; `merge` gives the whole table");
        // A shard's rows of dice are true by themselves, but its counts and verdicts are not.
        if name == TableName::Advantages || console.is_judging() {
            return Err(Error::Input(part));
        }
        console.warn(&part);
    }

    if name == TableName::Claims {
        rulings::tell_of_old_claims(&folder, console);
    }
    for row in name.rows(|name| folder.join(file_of(name).unwrap_or(name)))? {
        table.push_record(&*row?)?;
    }
    table.finish()?;
    Ok(Status::Done)
}
