//! The `sample` command draws random dice of a collective.

use super::answer::Answer;
use super::arguments::{Collectives, KEY};
use super::{Console, Status};
use crate::ask::Sample;
use crate::base::{Progress, Result, in_order};
use crate::output::{keyed, row};

const MAX_DICE: u64 = 1_000_000_000;
/// A thread draws this many dice at a time.
const BATCH: u64 = 16;
const BATCHES_AHEAD: usize = 4;

/// Draw independent, exactly uniform dice of one collective
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice sample --faces 20 --dice 5 --seed 1")]
pub(super) struct Arguments {
    #[command(flatten)]
    collective: Collectives,
    /// How many dice to draw
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_DICE))]
    dice: u64,
    /// The same seed gives the same dice on every machine
    #[arg(long, value_name = "S", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let Arguments { dice, seed, .. } = arguments;
    let collective = arguments.collective.selection()?.single()?;
    arguments.collective.echo(collective, console);
    let mut table = Answer::open(console, &[&KEY[..], &["die"]].concat())?;
    let sample = Sample::new(collective, seed)?;
    console.stage("dice", 0, dice);
    let draw_batch = |first: u64| -> Result<Vec<_>> {
        (first..dice.min(first + BATCH)).map(|number| sample.die(number)).collect()
    };
    in_order(BATCHES_AHEAD, (0..dice).step_by(BATCH as usize), draw_batch, |batch| {
        console.advance(batch.len() as u64);
        batch.into_iter().try_for_each(|die| table.push(keyed(&collective, row![die])))
    })?;
    table.finish()?;
    Ok(Status::Done)
}
