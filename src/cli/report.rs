//! The `report` command writes a page, figures and tables for a run.

use std::path::PathBuf;

use super::{Console, Status, rulings};
use crate::base::Result;

/// Make a page, figures and LaTeX tables from a run's tables
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice report runs/six")]
pub(super) struct Arguments {
    /// The folder of a finished run
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The folder for the report [default: DIR/report]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let Arguments { folder, out } = arguments;
    rulings::tell_of_old_claims(&folder, console);
    for path in crate::report::write(&folder, out.as_deref(), console)? {
        console.say(path.display())?;
    }
    Ok(Status::Done)
}
