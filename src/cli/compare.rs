//! The `compare` command plays given dice against each other.

use std::cmp::Ordering;

use itertools::Itertools;

use super::answer::Answer;
use super::dice::{BoundFlags, Source};
use super::{Console, Status};
use crate::base::{Error, Progress, Result, grouped};
use crate::dice::{Outcome, bracketed};
use crate::input::Entry;
use crate::output::{Cell, row};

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
    if let [only] = &dice[..] {
        return Err(Error::Input(format!(
            "there is only one die, {}; give each die as one argument, such as 1,2,3",
            bracketed(&only.faces)
        )));
    }
    if arguments.grid {
        print_grid(&dice, console)?;
    } else {
        print_pairs(&dice, console)?;
    }
    Ok(Status::Done)
}

fn print_pairs(dice: &[Entry], console: &Console) -> Result<()> {
    console.steady_stage("pairs", (dice.len() * (dice.len() - 1) / 2) as u64);
    let columns =
        ["first_name", "first", "second_name", "second", "wins", "ties", "losses", "score"];
    let mut table = Answer::open(console, &columns)?;
    for (first, second) in dice.iter().tuple_combinations() {
        console.advance(1);
        let outcome = Outcome::of(&first.faces, &second.faces);
        table.push(row![
            first.name.clone(),
            &first.faces[..],
            second.name.clone(),
            &second.faces[..],
            outcome.wins,
            outcome.ties,
            outcome.losses,
            outcome.score()
        ])?;
    }
    table.finish()
}

fn print_grid(dice: &[Entry], console: &Console) -> Result<()> {
    let [first, second] = dice else {
        let count = dice.len();
        return Err(Error::Input(format!("--grid compares two dice, and there are {count}")));
    };
    if first.faces.len().max(second.faces.len()) > MAX_GRID_FACES {
        return Err(Error::Limit(format!(
            "--grid takes dice of at most {} faces",
            grouped(MAX_GRID_FACES)
        )));
    }
    let mut columns = vec!["face".to_owned()];
    columns.extend(second.faces.iter().map(ToString::to_string));
    let mut table = Answer::open(console, &columns)?;
    for face in &first.faces {
        let mut cells = row![*face];
        cells.extend(second.faces.iter().map(|other| sign(face.cmp(other))));
        table.push(cells)?;
    }
    table.finish()?;

    let outcome = Outcome::of(&first.faces, &second.faces);
    let Outcome { wins, ties, losses } = outcome;
    console.explain(format!(
        "the first die, on the left, wins {wins} (+), ties {ties} (0) and loses {losses} (-): \
         score {}",
        outcome.score()
    ))
}

fn sign(ordering: Ordering) -> Cell {
    match ordering {
        Ordering::Less => Cell::Word("-"),
        Ordering::Equal => Cell::Word("0"),
        Ordering::Greater => Cell::Word("+"),
    }
}
