//! The `table` command prints a stored table.

use std::path::PathBuf;

use super::{Console, Status};
use crate::base::{Error, Progress, Result};
use crate::conjecture::{Condition, TableName};
use crate::store::{Manifest, Question, checksums};

/// A rounded number is only printed, so that no condition can rest on it.
const MEAN_ADVANTAGE: &str = "mean_advantage";

/// Print a run's table, or the rows of it that meet a condition
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice table runs/six dice --where 'advantage <= 2'")]
pub(super) struct Arguments {
    /// The folder of a finished run
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The table; `collectives` also has total_advantage, safest_dice and mean_advantage for --columns
    name: TableName,
    /// Print only the rows that meet this, in the language of your claims
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    condition: Option<String>,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let Arguments { folder, name, condition } = arguments;
    let filter = condition.map(|text| Condition::filter(&text, name, console)).transpose()?;
    let mut optional = name.derived_columns().to_vec();
    if name == TableName::Collectives {
        optional.push(MEAN_ADVANTAGE);
    }
    let columns = [name.stored_columns(), optional.clone()].concat();
    let mut table = console.table_with_optional(&columns, &optional)?;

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
        console.warn(&format!("this is only shard {shard}; `merge` gives the whole table"));
    }

    for row in name.rows(|name| folder.join(file_of(name).unwrap_or(name)))? {
        let row = row?;
        if filter.as_ref().map_or(Ok(true), |filter| filter.is_met(&*row, console))? {
            table.push(columns.iter().map(|column| row.value(column)).collect())?;
        }
    }
    table.finish()?;
    Ok(Status::Done)
}
