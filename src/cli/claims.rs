//! The command `claims`.

use itertools::Itertools;

use super::console::ignore_broken_pipe;
use super::{Console, Status, counted, rulings};
use crate::base::Result;
use crate::claims::{Ruling, theorem};
use crate::run::{Ranges, judge_claims};

/// Test the published claims about dice, 21 Dares and candy passing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice claims natural-1 natural-1-corrected")]
pub(super) struct Arguments {
    /// The claims to test [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Go as far as a few minutes allow
    #[arg(long)]
    deep: bool,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let ranges = if arguments.deep { &Ranges::DEEP } else { &Ranges::QUICK };
    let all = judge_claims(&arguments.ids, ranges, console)?;
    ignore_broken_pipe(print(&all, console))?;
    Ok(Status::of_rulings(&all))
}

/// In text, the claims are grouped by the range that they were tested on.
fn print(all: &[Ruling], console: &Console) -> Result<()> {
    if !console.is_text() {
        return rulings::print(console, all);
    }
    for range in all.iter().map(|ruling| &ruling.range).unique() {
        let own = all.iter().filter(|ruling| ruling.range == *range).cloned().collect_vec();
        console.say(format!("on {range}"))?;
        rulings::print_with(console, &own, standing)?;
        console.say("")?;
    }
    let unexpected = all.iter().filter(|ruling| ruling.is_unexpected()).count();
    let claims = counted(all.len() as u64, "claim");
    console.say(format!(
        "{claims}, {unexpected} not as expected. A test on a finite range is evidence, not proof."
    ))
}

fn standing(ruling: &Ruling) -> String {
    match theorem(&ruling.id) {
        Some(name) => format!("; proved for all, as the theorem {name}"),
        None => "; tested on this range only".into(),
    }
}
