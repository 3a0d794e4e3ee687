//! The `diff` command compares two sweeps.

use std::path::PathBuf;

use itertools::Itertools;

use super::answer::Answer;
use super::console::ignore_closed_pipe;
use super::{Console, Status, counted};
use crate::base::{Error, Progress, Result};
use crate::cells::{Column, columns};
use crate::output::{keyed, row};
use crate::store::{Difference, StoredSweep};

const COLUMNS: &[Column] =
    columns![faces, sum, min_face, max_face, table: Text, first: Text, second: Text];

/// Compare two sweeps on the collectives that both have finished
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice diff runs/six runs/six-again")]
pub(super) struct Arguments {
    /// The folder of one sweep
    #[arg(value_name = "DIR")]
    first: PathBuf,
    /// The folder of the other
    #[arg(value_name = "DIR")]
    second: PathBuf,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let mut table = Answer::open(console, COLUMNS)?;
    let mut first = StoredSweep::open(&arguments.first, console)?;
    let mut second = StoredSweep::open(&arguments.second, console)?;
    for sweep in [&first, &second].into_iter().filter(|sweep| !sweep.manifest.complete) {
        let place = sweep.path.display();
        console.warn(&format!("{place} is unfinished, so only its finished collectives count"));
    }
    let shared = first.finished.iter().copied().filter(|it| second.has_finished(it)).collect_vec();
    if shared.is_empty() {
        return Err(Error::Undecided("the two sweeps share no collective".into()));
    }

    let mut differing = 0_u64;
    console.stage("collectives", 0, shared.len() as u64);
    for collective in &shared {
        let differences = first.differences(&mut second, *collective)?;
        differing += u64::from(!differences.is_empty());
        for Difference { table: name, rows: [one, other] } in differences {
            ignore_closed_pipe(table.push(keyed(collective, row![name, one, other])))?;
        }
        console.advance(1);
    }

    if differing > 0 || !console.is_text() {
        ignore_closed_pipe(table.finish())?;
    }
    let compared = match first.dice.is_some() && second.dice.is_some() {
        true => "histograms, unbeatable dice and rows",
        false => "histograms and unbeatable dice",
    };
    let shared = counted(shared.len() as u64, "shared collective");
    if differing > 0 {
        console.remark(&format!("{compared} compared: {differing} of {shared} differ"));
        return Ok(Status::No);
    }
    console.explain(format!("{shared}: the same {compared}"))?;
    Ok(Status::Done)
}
