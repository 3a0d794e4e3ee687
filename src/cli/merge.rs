//! The command `merge`.

use std::path::PathBuf;

use super::{Console, Status, rulings, sweep};
use crate::base::Result;

/// Join the shards of a sweep and judge the claims
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice merge shards/0 shards/1 --out merged")]
pub(super) struct Arguments {
    /// The folders of all shards, in any order; they are left as they are
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the whole run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    rulings::table(console)?;
    console.catch_signals()?;
    sweep::conclude(&crate::run::merge(&arguments.shards, &arguments.out, console)?, console)
}
