//! The command `claims`.

use itertools::Itertools;

use super::console::ignore_closed_pipe;
use super::rulings::{self, Listing};
use super::summary::wrapped;
use super::{Console, Status};
use crate::base::Result;
use crate::claims::{Ruling, theorem};
use crate::run::{Ranges, judge_claims};

/// Test the published claims about dice, 21 Dares and candy passing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice claims natural-1 natural-1-corrected")]
pub(super) struct Arguments {
    /// The claims to test and to explain [default: test all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Go as far as a few minutes allow
    #[arg(long)]
    deep: bool,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let mut table = rulings::table(console)?;
    let ranges = if arguments.deep { &Ranges::DEEP } else { &Ranges::QUICK };
    let all = judge_claims(&arguments.ids, ranges, console, |ruling| match console.is_text() {
        true => Ok(()),
        false => ignore_closed_pipe(table.push(rulings::cells(ruling))),
    })?;
    ignore_closed_pipe(match console.is_text() {
        true => explain(&all, !arguments.ids.is_empty(), console),
        false => table.finish(),
    })?;
    Ok(Status::of_rulings(&all))
}

/// In text, the claims are grouped by the range that they were tested on.
fn explain(all: &[Ruling], in_detail: bool, console: &Console) -> Result<()> {
    for range in all.iter().map(|ruling| &ruling.range).unique() {
        let own = all.iter().filter(|ruling| ruling.range == *range).cloned().collect_vec();
        let listing = Listing::new(console, &own);
        console.say(wrapped("on ", range))?;
        for ruling in &own {
            listing.verdict(ruling, &standing(ruling))?;
            if in_detail || ruling.is_unexpected() {
                listing.details(ruling)?;
            }
        }
        console.say("")?;
    }
    if !in_detail {
        console.say("`counterdice claims ID` states a claim, and corrects a known slip.")?;
    }
    console.say("A test on a finite range is evidence, not proof.")?;
    console.say(rulings::outcome(all))
}

fn standing(ruling: &Ruling) -> String {
    match theorem(&ruling.id) {
        _ if ruling.correction.is_some() => ": a known slip".into(),
        Some(name) => format!("; proved for all, as the theorem {name}"),
        None => "; tested on this range only".into(),
    }
}
