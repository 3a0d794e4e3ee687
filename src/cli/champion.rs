use super::arguments::Collectives;
use super::{Console, Status};
use crate::ask::{Champion, champions, require_champions_feasible};
use crate::base::Result;
use crate::output::row;

/// Find the dice with the greatest total score against their whole collective
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice champion --faces 6 --sum 21")]
pub(super) struct Arguments {
    #[command(flatten)]
    collectives: Collectives,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    arguments.collectives.tabulate(
        console,
        &["die", "total_score"],
        require_champions_feasible,
        |collective| {
            Ok(champions(collective)?.map(|champion| {
                champion.map(|Champion { die, total_score }| row![die, total_score])
            }))
        },
    )
}
