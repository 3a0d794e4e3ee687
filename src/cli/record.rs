//! The `record` command counts a die's wins, ties and losses in its collective.

use super::answer::Answer;
use super::dice::{BoundFlags, DiceSource, Named};
use super::{Console, Status};
use crate::ask::{Grid, Record, record, require_record_feasible};
use crate::base::{Progress, Result};
use crate::cells::columns;
use crate::output::row;

/// Count the dice of its collective that a die beats, ties and loses to
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice record 1,2,3,4,5,6")]
pub(super) struct Arguments {
    #[command(flatten)]
    dice: DiceSource,
    #[command(flatten)]
    bounds: BoundFlags,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let dice = arguments.dice.on_grids(&arguments.bounds, console, Grid::whole, |grid| {
        require_record_feasible(&grid.die, grid.bounds).map(drop)
    })?;
    let mut table = Answer::open(
        console,
        columns![name: Text, die: Die, min_face, max_face, beats, ties, beaten_by],
    )?;
    console.stage("dice", 0, dice.count);
    let record_row = |named: &Named| {
        let Record { beats, ties, beaten_by } = record(&named.grid.die, named.grid.bounds)?;
        console.advance(1);
        Ok(named.cells(row![beats, ties, beaten_by]))
    };
    dice.answer(record_row, |_, row| table.push(row))?;
    table.finish()?;
    Ok(Status::Done)
}
