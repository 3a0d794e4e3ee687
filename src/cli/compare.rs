use itertools::Itertools;

use super::dice::{BoundFlags, Source};
use super::{Console, Status};
use crate::base::{Error, Progress, Result, grouped};
use crate::dice::{Outcome, bracketed};
use crate::input::Entry;
use crate::output::{Cell, row};

const MAX_DICE: usize = 30_000;
const MAX_GRID_FACES: usize = 1000;

/// Play any dice against each other, of unequal sums or sizes too
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice compare 1,2,3,4,5,6 0,2,3,4,5,7 --grid")]
pub(super) struct Arguments {
    #[command(flatten)]
    dice: Source,
    #[command(flatten)]
    bounds: BoundFlags,
    /// For two dice, every pair of faces: + where the first die's face, on the left, is higher
    #[arg(long)]
    grid: bool,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let dice = arguments.dice.as_they_are(&arguments.bounds, console)?;
    match &dice[..] {
        [only] => Err(Error::Input(format!(
            "there is only one die, {}; give each die as one argument, such as 1,2,3",
            bracketed(&only.faces)
        ))),
        [first, second] if arguments.grid => grid(first, second, console),
        _ if arguments.grid => {
            Err(Error::Input(format!("--grid compares two dice, and there are {}", dice.len())))
        }
        _ if dice.len() > MAX_DICE => {
            Err(Error::Limit(format!("at most {} dice can be compared", grouped(MAX_DICE))))
        }
        _ => pairs(&dice, console),
    }
    .map(|()| Status::Done)
}

fn pairs(dice: &[Entry], console: &Console) -> Result<()> {
    console.stage("pairs", 0, (dice.len() * (dice.len() - 1) / 2) as u64);
    let cells = |(first, second): (&Entry, &Entry)| {
        console.advance(1);
        let outcome @ Outcome { wins, ties, losses } = Outcome::of(&first.faces, &second.faces);
        row![
            first.name.clone(),
            &first.faces[..],
            second.name.clone(),
            &second.faces[..],
            wins,
            ties,
            losses,
            outcome.score()
        ]
    };
    let columns =
        ["first_name", "first", "second_name", "second", "wins", "ties", "losses", "score"];
    console.table(&columns).of(dice.iter().tuple_combinations().map(cells))
}

fn grid(first: &Entry, second: &Entry, console: &Console) -> Result<()> {
    if first.faces.len().max(second.faces.len()) > MAX_GRID_FACES {
        return Err(Error::Limit(format!(
            "--grid takes dice of at most {} faces",
            grouped(MAX_GRID_FACES)
        )));
    }
    let columns = ["face".into()]
        .into_iter()
        .chain(second.faces.iter().map(ToString::to_string))
        .collect_vec();
    let cells = |&face: &num_rational::Rational64| {
        let signs = second
            .faces
            .iter()
            .map(|other| ["-", "0", "+"][(face.cmp(other) as i8 + 1) as usize].into());
        [Cell::from(face)].into_iter().chain(signs).collect()
    };
    console.table(&columns).of(first.faces.iter().map(cells))?;
    let outcome @ Outcome { wins, ties, losses } = Outcome::of(&first.faces, &second.faces);
    console.explain(format!("the first die, on the left, wins {wins} (+), ties {ties} (0) and loses {losses} (-): score {}", outcome.score()))
}
