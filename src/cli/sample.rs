//! The `sample` command draws random dice of collectives, or estimates from them.

use num_bigint::BigUint;
use num_rational::BigRational;

use super::Console;
use super::answer::Answer;
use super::arguments::Collectives;
use crate::ask::sample::{Estimates, Sample, estimate};
use crate::base::{Progress, Result, in_order};
use crate::cells::{Cell, Column, KEY, columns, keyed, row};

use crate::solve::sample::Model;
use crate::verify::textbook;

const MAX_DICE: u64 = 1_000_000_000;
/// A thread draws dice of about this many pairs of faces at a time, and no more dice than that.
const PAIRS_AT_ONCE: u64 = 100_000;
const MAX_BATCH: u64 = 16;
const BATCHES_AHEAD: usize = 4;

const PLACES_OF_AN_ADVANTAGE: usize = 4;
/// With 1,000 faces, few pairs in 100,000 tie.
const PLACES_OF_A_SHARE: usize = 8;

const DRAWN: &[Column] = columns![die: Die, advantage, counter: Die];
const SUMMARY: &[Column] = columns![
    model: Word(&["multiset", "sequence"]),
    dice,
    seed,
    mean_advantage: Inexact,
    mean_advantage_error: Inexact,
    advantage_sd: Inexact,
    tied_share: Inexact,
    tied_share_error: Inexact,
    cyclic_share: Inexact,
    cyclic_share_error: Inexact,
];

/// Draw independent, exactly uniform dice of each collective, or estimate from them
#[derive(clap::Args)]
#[command(after_help = "Example:
  counterdice sample --faces 20 --dice 5 --seed 1

--columns also knows advantage and counter.")]
pub struct SampleArguments {
    #[command(flatten)]
    collectives: Collectives,
    /// How many dice to draw from each collective
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_DICE))]
    dice: u64,
    /// The same seed gives the same dice on every machine
    #[arg(long, value_name = "S", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,
    /// What is equally likely: each die, or each ordered list of faces
    #[arg(long, default_value = "multiset", value_enum)]
    model: Model,
    /// A row of estimates for each collective, with their standard errors
    #[arg(long)]
    summary: bool,
}

pub fn run_sample(arguments: SampleArguments, console: &Console) -> Result<()> {
    let SampleArguments { dice, seed, model, summary, .. } = arguments;
    let collectives = arguments.collectives.all(console)?;
    if let [only] = &collectives[..] {
        arguments.collectives.echo(only, console);
    }
    let mut table = match summary {
        true => Answer::open(console, &[KEY, SUMMARY].concat())?,
        false => Answer::with_optional(console, &[KEY, DRAWN].concat(), &DRAWN[1..])?,
    };
    let solved = summary || table.wants("advantage") || table.wants("counter");
    collectives.iter().try_for_each(|it| Sample::require_feasible(it, model, solved))?;

    console.stage("dice", 0, dice * collectives.len() as u64);
    for collective in collectives {
        let sample = Sample::new(collective, model, seed)?;
        if summary {
            let mut cells = row![model.word().to_owned(), dice, seed];
            cells.extend(summary_cells(&estimate(&sample, dice, console)?));
            table.push(keyed(&collective, cells))?;
        } else {
            list(&sample, dice, &mut table, console)?;
        }
    }
    table.finish()?;
    if summary {
        console.remark("these are estimates from random dice; each error is one standard error");
    }
    Ok(())
}

fn list(sample: &Sample, dice: u64, table: &mut Answer, console: &Console) -> Result<()> {
    let collective = &sample.collective;
    let wanted = ["advantage", "counter"].map(|it| table.wants(it));
    let row = |number| {
        let die = sample.die(number)?;
        let (advantage, counter) = match wanted {
            [_, true] => Some(textbook::solve(collective, &die)).unzip(),
            [advantage, _] => (advantage.then(|| textbook::advantage(collective, &die)), None),
        };
        Ok(keyed(collective, row![die, advantage, counter]))
    };
    let size = PAIRS_AT_ONCE.div_ceil(collective.faces().pow(2) as u64).min(MAX_BATCH);
    let batch = |first: u64| (first..dice.min(first + size)).map(row).collect::<Result<Vec<_>>>();
    in_order(BATCHES_AHEAD, (0..dice).step_by(size as usize), batch, |rows| {
        console.advance(rows.len() as u64);
        rows.into_iter().try_for_each(|row| table.push(row))
    })
}

/// A cell is empty where the dice are too few for it.
fn summary_cells(Estimates { advantages, tied, cyclic }: &Estimates) -> Vec<Cell> {
    let dice = &advantages.dice;
    let pairs: BigUint = dice * dice - dice;
    let mut cells = vec![
        Cell::rounded(advantages.total.clone(), dice.clone(), PLACES_OF_AN_ADVANTAGE),
        Cell::rounded_root(advantages.scatter(), &pairs * dice, PLACES_OF_AN_ADVANTAGE),
        Cell::rounded_root(advantages.scatter(), pairs, PLACES_OF_AN_ADVANTAGE),
    ];
    for share in [tied, cyclic] {
        let root = |(part, whole)| Cell::rounded_root(part, whole, PLACES_OF_A_SHARE);
        let parts =
            |it: BigRational| (it.numer().magnitude().clone(), it.denom().magnitude().clone());
        let error = share.variance().map(parts).map(root);
        cells.extend(row![Cell::rounded(share.hits(), share.cases(), PLACES_OF_A_SHARE), error]);
    }
    cells
}
