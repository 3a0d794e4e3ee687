//! The `count` command counts the dice of collectives.

use super::arguments::Collectives;
use super::{Console, Status};
use crate::base::Result;
use crate::cells::columns;
use crate::dice::Collective;
use crate::output::{keyed, row};

/// Count the dice of collectives without listing them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice count --faces 2..20 --sum natural")]
pub(super) struct Arguments {
    #[command(flatten)]
    collectives: Collectives,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    arguments.collectives.tabulate(
        console,
        columns![dice],
        Collective::require_countable,
        |collective| {
            let only_row = keyed(collective, row![collective.size()?]);
            Ok(std::iter::once(Ok(only_row)))
        },
    )
}
