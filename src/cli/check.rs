use std::path::PathBuf;

use super::arguments::ClaimsFile;
use super::console::ignore_broken_pipe;
use super::{Console, Status, rulings};
use crate::base::Result;
use crate::check::{self, Options};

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
    /// Where a sweep has no dice.csv, solve its dice again with the textbook solver
    #[arg(long)]
    recompute: bool,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let Arguments { claims_only, recompute, .. } = arguments;
    let options = Options { claims: arguments.claims.read()?, claims_only, recompute };
    let checked = check::check(&arguments.folder, &options, console)?;
    let print = || {
        checked
            .confirmed
            .iter()
            .try_for_each(|what| console.explain(format!("confirmed: {what}")))?;
        rulings::print(console, &checked.rulings)
    };
    ignore_broken_pipe(print())?;
    checked.unchecked.iter().for_each(|what| console.complain(format!("could not check {what}")));
    let extent = if checked.unchecked.is_empty() { Status::Done } else { Status::Undecided };
    Ok(Status::of_rulings(&checked.rulings).max(extent))
}
