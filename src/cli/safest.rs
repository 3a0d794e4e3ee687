//! The `safest` command finds the dice of least advantage.

use super::answer::Answer;
use super::arguments::{Collectives, remark_on_empty};
use super::{Console, Status};
use crate::ask::{
    Safest, count_safest, least_advantage, require_safest_feasible, safest_with_progress,
};
use crate::base::{Error, Result, printable};
use crate::cells::{Column, KEY, columns};
use crate::dice::{Collective, Outcome};
use crate::input::{Selected, evaluate};
use crate::output::{keyed, row};

const COLUMNS: &[Column] =
    columns![die: Die, advantage, counter: Die, counter_wins, counter_ties, counter_losses];
const SUMMARY: &[Column] = columns![least_advantage, die: Die, safest_dice];

/// Find the dice of least advantage, which lose least to their counters
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice safest --faces 6 --sum 21")]
pub(super) struct Arguments {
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
pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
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
    let mut table = Answer::open(console, &[KEY, COLUMNS].concat())?;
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
