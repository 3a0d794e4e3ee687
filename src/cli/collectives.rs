//! The commands that answer an exact question about each of some collectives.

use super::answer::Answer;
use super::arguments::{Collectives, remark_on_empty};
use super::{Console, Status};
use crate::ask::{
    Champion, Safest, Share, champions, count_safest, equilibrium, equilibrium_between,
    least_advantage, require_champions_feasible, require_equilibrium_feasible,
    require_safest_feasible, safest_with_progress,
};
use crate::base::{Error, Progress, Result, printable};
use crate::cells::{Cell, Column, KEY, columns, keyed, row};
use crate::dice::{Collective, Outcome};
use crate::input::{Selected, evaluate};

/// Count the dice of collectives without listing them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice count --faces 2..20 --sum natural")]
pub struct CountArguments {
    #[command(flatten)]
    collectives: Collectives,
}

pub fn run_count(arguments: CountArguments, console: &Console) -> Result<Status> {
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

const SAFEST: &[Column] =
    columns![die: Die, advantage, counter: Die, counter_wins, counter_ties, counter_losses];
const SUMMARY: &[Column] = columns![least_advantage, die: Die, safest_dice];

/// Find the dice of least advantage, which lose least to their counters
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice safest --faces 6 --sum 21")]
pub struct SafestArguments {
    #[command(flatten)]
    collectives: Collectives,
    /// List all dice whose advantage is at most K, which may use n and natural [default: the
    /// least advantage]
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    at_most: Option<String>,
    /// A row for each collective, with its least advantage and one die; --columns also knows
    /// safest_dice, their number
    #[arg(long)]
    summary: bool,
}

/// A collective, with the value of `--at-most` for its number of faces.
type Bounded = (Collective, Option<i64>);

/// The collectives take turns, as the search uses all threads within each.
pub fn run_safest(arguments: SafestArguments, console: &Console) -> Result<Status> {
    let Selected { collectives, empty, .. } = arguments.collectives.selection()?.expand()?;
    let mut questions = Vec::new();
    for collective in collectives {
        let text = arguments.at_most.as_deref();
        let at_most = text.map(|text| bound(text, collective.faces())).transpose()?;
        // A formula in n may be negative for few faces, and selects no die there.
        if at_most.is_some_and(i64::is_negative) && text.is_some_and(|text| text.contains('n')) {
            continue;
        }
        if at_most.is_some_and(i64::is_negative) {
            return Err(Error::Input("--at-most must be 0 or more".into()));
        }
        require_safest_feasible(&collective, at_most)?;
        questions.push((collective, at_most));
    }
    remark_on_empty(empty, console);
    if arguments.summary {
        print_summary(&questions, console)?;
    } else {
        print_dice(&questions, console)?;
    }
    Ok(Status::Done)
}

fn bound(text: &str, faces: usize) -> Result<i64> {
    evaluate(text, Some(faces))
        .map_err(|cause| Error::Input(format!("--at-most {}: {cause}", printable(text))))
}

fn print_dice(questions: &[Bounded], console: &Console) -> Result<()> {
    let mut table = Answer::open(console, &[KEY, SAFEST].concat())?;
    for (collective, at_most) in questions {
        for found in safest_with_progress(collective, *at_most, console)? {
            let Safest { die, advantage, counter, outcome } = found?;
            let Outcome { wins, ties, losses } = outcome;
            table.push(keyed(collective, row![die, advantage, counter, wins, ties, losses]))?;
        }
    }
    table.finish()
}

fn print_summary(questions: &[Bounded], console: &Console) -> Result<()> {
    let mut table =
        Answer::with_optional(console, &[KEY, SUMMARY].concat(), columns![safest_dice])?;
    for (collective, at_most) in questions {
        let (least, die) = least_advantage(collective, console)?;
        if at_most.is_none_or(|bound| least <= bound) {
            let dice = table.wants("safest_dice").then(|| count_safest(collective, least, console));
            table.push(keyed(collective, row![least, die, dice.transpose()?]))?;
        }
    }
    table.finish()
}

/// Find the dice with the greatest total score against their whole collective
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice champion --faces 6 --sum 21")]
pub struct ChampionArguments {
    #[command(flatten)]
    collectives: Collectives,
}

pub fn run_champion(arguments: ChampionArguments, console: &Console) -> Result<Status> {
    let columns = columns![die: Die, total_score];
    arguments.collectives.tabulate(console, columns, require_champions_feasible, |&collective| {
        let row = move |it: Champion| keyed(&collective, row![it.die, it.total_score]);
        Ok(champions(&collective)?.map(move |champion| champion.map(row)))
    })
}

const SHARES: &[Column] = columns![die: Die, numerator, denominator, value, against_sum];

/// Find a mixture of dice that no die beats, with exact probabilities
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice equilibrium --faces 6 --sum 21")]
pub struct EquilibriumArguments {
    #[command(flatten)]
    collectives: Collectives,
    /// Play against dice with this sum, and give both mixtures and their values; this may use n
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    against_sum: Option<String>,
}

pub fn run_equilibrium(arguments: EquilibriumArguments, console: &Console) -> Result<Status> {
    let EquilibriumArguments { collectives, against_sum } = arguments;
    let status = match &against_sum {
        None => {
            collectives.tabulate(console, &SHARES[..3], require_equilibrium_feasible, |own| {
                Ok(rows(*own, equilibrium(own)?, Vec::new()))
            })?
        }
        Some(sum) => collectives.tabulate(
            console,
            SHARES,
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
