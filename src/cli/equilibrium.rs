//! The `equilibrium` command finds a mixture of dice that no die beats.

use super::arguments::Collectives;
use super::{Console, Status};
use crate::ask::{equilibrium, require_equilibrium_feasible};
use crate::base::{Progress, Result};
use crate::output::row;

/// Find a mixture of dice that no die beats, with exact probabilities
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice equilibrium --faces 6 --sum 21")]
pub(super) struct Arguments {
    #[command(flatten)]
    collectives: Collectives,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let columns = ["die", "numerator", "denominator"];
    let status = arguments.collectives.tabulate(
        console,
        &columns,
        require_equilibrium_feasible,
        |collective| {
            let shares = equilibrium(collective)?.into_iter();
            Ok(shares.map(|share| Ok(row![share.die, share.numerator, share.denominator])))
        },
    )?;
    console.remark("each equilibrium is one of possibly many, and the same one each time");
    Ok(status)
}
