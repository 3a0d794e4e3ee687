//! The command `check`.

use std::path::PathBuf;

use super::arguments::ClaimsFile;
use super::console::ignore_broken_pipe;
use super::summary::{WIDTH, say_wrapped};
use super::{Console, Status, rulings};
use crate::base::Result;
use crate::verify::{Checked, Depth};

/// Re-derive a stored run with the trusted checker, writing nothing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice check runs/six")]
pub(super) struct Arguments {
    /// The folder of a sweep, a shard, or a run of `classify` or `prove`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    claims: ClaimsFile,
    /// Trust the tables if their checksums agree, and only judge the claims
    #[arg(long, conflicts_with = "recompute")]
    claims_only: bool,
    /// Where a sweep has no dice.csv, find its advantages again with the checker's own plain methods
    #[arg(long)]
    recompute: bool,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let depth = match arguments {
        Arguments { claims_only: true, .. } => Depth::ClaimsOnly,
        Arguments { recompute: true, .. } => Depth::Recompute,
        _ => Depth::Rows,
    };
    rulings::table(console)?;
    let checked = crate::run::check(
        &arguments.folder,
        &arguments.claims.read(&arguments.folder, console)?,
        depth,
        console,
    )?;
    ignore_broken_pipe(print(&checked, console))?;
    for what in &checked.unchecked {
        console.complain(textwrap::fill(&format!("could not check {what}"), WIDTH));
    }
    let extent = if checked.unchecked.is_empty() { Status::Done } else { Status::Undecided };
    Ok(Status::of_rulings(&checked.rulings).max(extent))
}

fn print(checked: &Checked, console: &Console) -> Result<()> {
    for what in &checked.confirmed {
        say_wrapped(console, "confirmed: ", what)?;
    }
    rulings::print(console, &checked.rulings)
}
