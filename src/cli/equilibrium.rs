//! The `equilibrium` command finds the best mixtures of dice.

use super::arguments::Collectives;
use super::{Console, Status};
use crate::ask::{Share, equilibrium, equilibrium_between, require_equilibrium_feasible};
use crate::base::{Error, Progress, Result};
use crate::cells::{Column, columns};
use crate::dice::Collective;
use crate::input::evaluate;
use crate::output::{Cell, keyed, row};

const COLUMNS: &[Column] = columns![die: Die, numerator, denominator, value, against_sum];

/// Find a mixture of dice that no die beats, with exact probabilities
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice equilibrium --faces 6 --sum 21")]
pub(super) struct Arguments {
    #[command(flatten)]
    collectives: Collectives,
    /// Play against dice with this sum, and give both mixtures and their values; this may use n
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    against_sum: Option<String>,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let Arguments { collectives, against_sum } = arguments;
    let status = match &against_sum {
        None => {
            collectives.tabulate(console, &COLUMNS[..3], require_equilibrium_feasible, |own| {
                Ok(rows(*own, equilibrium(own)?, Vec::new()))
            })?
        }
        Some(sum) => collectives.tabulate(
            console,
            COLUMNS,
            |own| sides(own, sum)?.iter().try_for_each(require_equilibrium_feasible),
            |own| {
                let sides = sides(own, sum)?;
                let answers = sides.into_iter().zip(equilibrium_between(sides)?);
                let against = [sides[1].sum(), sides[0].sum()];
                Ok(answers.zip(against).flat_map(|((side, (shares, value)), sum)| {
                    rows(side, shares, row![value, sum])
                }))
            },
        )?,
    };
    console.remark("each equilibrium is one of possibly many, and the same one each time");
    Ok(status)
}

/// A collective, and the one that differs from it in having this `sum`.
fn sides(own: &Collective, sum: &str) -> Result<[Collective; 2]> {
    let other = evaluate(sum, Some(own.faces())).map_err(Error::Input);
    let other = other.and_then(|sum| Collective::new(own.faces(), sum, own.bounds()));
    Ok([*own, other.map_err(|error| error.within(&format!("--against-sum {sum}")))?])
}

fn rows(
    side: Collective,
    shares: Vec<Share>,
    rest: Vec<Cell>,
) -> impl Iterator<Item = Result<Vec<Cell>>> {
    shares.into_iter().map(move |Share { die, numerator, denominator }| {
        Ok(keyed(&side, [row![die, numerator, denominator], rest.clone()].concat()))
    })
}
