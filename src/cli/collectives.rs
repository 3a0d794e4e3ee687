//! The commands that answer an exact question about each of some collectives.

use super::Console;
use super::answer::Answer;
use super::arguments::Collectives;
use crate::ask::{champion, equilibrium, safest};
use crate::base::{Error, Progress, Result};
use crate::cells::{Cell, Column, KEY, columns, keyed, row};
use crate::dice::{Collective, Outcome};
use crate::input::{evaluate, evaluate_flag};
use crate::{Champion, Safest, Share};

/// Count the dice of collectives without listing them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice count --faces 2..20 --sum natural")]
pub struct CountArguments {
    #[command(flatten)]
    collectives: Collectives,
}

pub fn run_count(arguments: CountArguments, console: &Console) -> Result<()> {
    let rows = |it: &Collective| Ok(std::iter::once(Ok(keyed(it, row![it.size()?]))));
    arguments.collectives.tabulate(console, columns![dice], Collective::require_countable, rows)
}

const SAFEST: &[Column] =
    columns![die: Die, advantage, counter: Die, counter_wins, counter_ties, counter_losses];
const SUMMARY: &[Column] = columns![least_advantage, die: Die];
const ON_DEMAND: &[Column] = columns![safest_dice];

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
pub fn run_safest(arguments: SafestArguments, console: &Console) -> Result<()> {
    let mut questions = Vec::new();
    for collective in arguments.collectives.all(console)? {
        let (text, n) = (arguments.at_most.as_deref(), collective.faces());
        let at_most = text.map(|text| evaluate_flag("--at-most", text, n)).transpose()?;
        // A formula in n may be negative for few faces, and selects no die there.
        if at_most.is_some_and(i64::is_negative) {
            ensure!(text.is_some_and(|text| text.contains('n')), "--at-most must be 0 or more");
            continue;
        }
        safest::require_feasible(&collective, at_most)?;
        questions.push((collective, at_most));
    }

    let print = if arguments.summary { print_summary } else { print_dice };
    print(&questions, console)
}

fn print_dice(questions: &[Bounded], console: &Console) -> Result<()> {
    let mut table = Answer::open(console, &[KEY, SAFEST].concat())?;
    for (collective, at_most) in questions {
        for found in safest::with_progress(collective, *at_most, console)? {
            let Safest { die, advantage, counter, outcome } = found?;
            let Outcome { wins, ties, losses } = outcome;
            table.push(keyed(collective, row![die, advantage, counter, wins, ties, losses]))?;
        }
    }
    table.finish()
}

fn print_summary(questions: &[Bounded], console: &Console) -> Result<()> {
    let mut table = Answer::with_optional(console, &[KEY, SUMMARY, ON_DEMAND].concat(), ON_DEMAND)?;
    for (collective, at_most) in questions {
        let (least, die) = safest::least_advantage(collective, console)?;
        if at_most.is_none_or(|bound| least <= bound) {
            let dice =
                table.wants("safest_dice").then(|| safest::count(collective, least, console));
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

pub fn run_champion(arguments: ChampionArguments, console: &Console) -> Result<()> {
    let columns = columns![die: Die, total_score];
    arguments.collectives.tabulate(console, columns, champion::require_feasible, |&collective| {
        let row = move |it: Champion| keyed(&collective, row![it.die, it.total_score]);
        Ok(champion::champions(&collective)?.map(move |champion| champion.map(row)))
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

pub fn run_equilibrium(arguments: EquilibriumArguments, console: &Console) -> Result<()> {
    let EquilibriumArguments { collectives, against_sum } = arguments;
    let columns = if against_sum.is_some() { SHARES } else { &SHARES[..3] };
    let require =
        |own: &_| sides(own, &against_sum)?.iter().try_for_each(equilibrium::require_feasible);
    collectives.tabulate(console, columns, require, |own| {
        let [own, other] = sides(own, &against_sum)?;
        let [first, second] = equilibrium::between([own, other])?;
        let mut rows = Vec::new();
        let second = against_sum.as_ref().map(|_| (other, second, own));
        for (side, (shares, value), rival) in [(own, first, other)].into_iter().chain(second) {
            let row =
                |it: Share| row![it.die, it.numerator, it.denominator, value.clone(), rival.sum()];
            let shown = |cells: Vec<Cell>| Ok(keyed(&side, cells[..columns.len()].into()));
            rows.extend(shares.into_iter().map(row).map(shown));
        }
        Ok(rows.into_iter())
    })?;
    console.remark("each equilibrium is one of possibly many, and the same one each time");
    Ok(())
}

/// A collective, and the one that differs from it in having this `sum`, or else itself.
fn sides(own: &Collective, sum: &Option<String>) -> Result<[Collective; 2]> {
    let Some(sum) = sum else { return Ok([*own; 2]) };
    let other = evaluate(sum, Some(own.faces())).map_err(Error::Input);
    let other = other.and_then(|sum| Collective::new(own.faces(), sum, own.bounds()));
    Ok([*own, other.map_err(|error| error.within(&format!("--against-sum {sum}")))?])
}
