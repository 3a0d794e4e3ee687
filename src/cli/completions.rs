//! The `completions` command prints a completion script for a shell.

use super::{Console, Status};
use crate::base::Result;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice completions bash")]
pub(super) struct Arguments {
    shell: clap_complete::Shell,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut super::interface(), "counterdice", &mut script);
    console.say(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Status::Done)
}
