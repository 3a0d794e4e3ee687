//! The `champion` command finds the dice with the greatest total score.

use super::arguments::Collectives;
use super::{Console, Status};
use crate::ask::{Champion, champions, require_champions_feasible};
use crate::base::Result;
use crate::cells::columns;
use crate::output::{keyed, row};

/// Find the dice with the greatest total score against their whole collective
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice champion --faces 6 --sum 21")]
pub(super) struct Arguments {
    #[command(flatten)]
    collectives: Collectives,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let columns = columns![die: Die, total_score];
    arguments.collectives.tabulate(console, columns, require_champions_feasible, |&collective| {
        let row = move |it: Champion| keyed(&collective, row![it.die, it.total_score]);
        Ok(champions(&collective)?.map(move |champion| champion.map(row)))
    })
}
