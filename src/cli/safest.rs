//! The `safest` command finds the dice of least advantage.

use super::arguments::Collectives;
use super::{Console, Status, counted};
use crate::ask::{Safest, require_safest_feasible, safest_with_progress};
use crate::base::{Progress, Result};
use crate::dice::Outcome;
use crate::input::Selected;
use crate::output::{keyed, row};

const COLUMNS: [&str; 10] = [
    "faces",
    "sum",
    "min_face",
    "max_face",
    "die",
    "advantage",
    "counter",
    "counter_wins",
    "counter_ties",
    "counter_losses",
];

/// Find the dice of least advantage, which lose least to their counters
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice safest --faces 6 --sum 21")]
pub(super) struct Arguments {
    #[command(flatten)]
    collectives: Collectives,
    /// List all dice whose advantage is at most K [default: the least advantage]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    at_most: Option<i64>,
}

/// The collectives take turns, as the search uses all threads within each.
pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let Selected { collectives, empty, .. } = arguments.collectives.selection()?.expand()?;
    for collective in &collectives {
        require_safest_feasible(collective, arguments.at_most)?;
    }
    if empty > 0 {
        console.remark(&format!("skipping {}", counted(empty, "empty collective")));
    }
    let mut table = console.table(&COLUMNS)?;
    for collective in &collectives {
        for found in safest_with_progress(collective, arguments.at_most, console)? {
            let Safest { die, advantage, counter, outcome } = found?;
            let Outcome { wins, ties, losses } = outcome;
            table.push(keyed(collective, row![die, advantage, counter, wins, ties, losses]))?;
        }
    }
    table.finish()?;
    Ok(Status::Done)
}
