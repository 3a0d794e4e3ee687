//! The commands that play given dice against each other, or against their collectives.

use std::cmp::Ordering;
use std::ops::Sub;

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;

use super::answer::Answer;
use super::dice::{BoundFlags, DiceSource, Named, Rolls};
use super::{Console, Status};
use crate::ask::{Grid, Record, record, require_record_feasible};
use crate::base::{Error, Progress, Result, grouped};
use crate::cells::{Cell, Column, Kind, columns, row};
use crate::dice::{Outcome, bracketed};
use crate::input::Entry;

const MAX_GRID_FACES: usize = 1000;

const COLUMNS: &[Column] = columns![first_name: Text, first: Die, second_name: Text, second: Die, wins, ties, losses, score];
const CHANCES: &[Column] = columns![win_chance, tie_chance, loss_chance];

/// Play any dice against each other, of unequal sums or sizes too
#[derive(clap::Args)]
#[command(after_help = "Example:
  counterdice compare 1,2,3,4,5,6 0,2,3,4,5,7 --grid

--columns also knows win_chance, tie_chance and loss_chance.")]
pub struct CompareArguments {
    #[command(flatten)]
    dice: DiceSource,
    #[command(flatten)]
    bounds: BoundFlags,
    #[command(flatten)]
    rolls: Rolls,
    /// For two dice, every pair of faces: + where the first die's face, on the left, is higher
    #[arg(long, conflicts_with = "rolls")]
    grid: bool,
}

pub fn run_compare(arguments: CompareArguments, console: &Console) -> Result<Status> {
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
        print_pairs(&dice, &arguments.rolls, console)?;
    }
    Ok(Status::Done)
}

fn print_pairs(dice: &[Entry], rolls: &Rolls, console: &Console) -> Result<()> {
    let mut table = Answer::with_optional(console, &[COLUMNS, CHANCES].concat(), CHANCES)?;
    let wants_chances = CHANCES.iter().any(|column| table.wants(&column.name));
    let rolled = rolls.of(dice.iter().map(|die| &die.faces))?;
    console.steady_stage("pairs", (dice.len() * (dice.len() - 1) / 2) as u64);
    for ((one, first), (other, second)) in dice.iter().enumerate().tuple_combinations() {
        console.advance(1);
        let mut cells =
            row![first.name.clone(), &first.faces[..], second.name.clone(), &second.faces[..]];
        match &rolled {
            Some(rolled) => {
                cells.extend(outcome_cells(rolled[one].against(&rolled[other]), wants_chances))
            }
            None => {
                let Outcome { wins, ties, losses } = Outcome::of(&first.faces, &second.faces);
                cells.extend(outcome_cells([wins, ties, losses], wants_chances));
            }
        }
        table.push(cells)?;
    }
    table.finish()
}

/// The wins, ties and losses, the score, and the chances.
fn outcome_cells<T>(counts: [T; 3], with_chances: bool) -> impl Iterator<Item = Cell>
where
    T: Clone + Sub<Output = T> + Into<BigInt> + Into<Cell>,
{
    let big = |count: &T| Into::<BigInt>::into(count.clone());
    let chance = |count| BigRational::new(big(count), counts.iter().map(big).sum());
    let chances = counts.each_ref().map(|count| with_chances.then(|| chance(count)).into());
    let score = counts[0].clone() - counts[2].clone();
    counts.into_iter().chain([score]).map(Into::into).chain(chances)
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
    let mut columns = vec![Column::new("face", Kind::Number)];
    columns.extend(second.faces.iter().map(|face| Column::new(face, Kind::Text)));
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

/// Count the dice of its collective that a die beats, ties and loses to
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice record 1,2,3,4,5,6")]
pub struct RecordArguments {
    #[command(flatten)]
    dice: DiceSource,
    #[command(flatten)]
    bounds: BoundFlags,
}

pub fn run_record(arguments: RecordArguments, console: &Console) -> Result<Status> {
    let dice = arguments.dice.on_grids(&arguments.bounds, console, Grid::whole, |grid| {
        require_record_feasible(&grid.die, grid.bounds).map(drop)
    })?;
    let mut table = Answer::open(
        console,
        columns![name: Text, die: Die, min_face, max_face, beats, ties, beaten_by],
    )?;
    console.stage("dice", 0, dice.count);
    let record_row = |named: &Named| {
        let Record { beats, ties, beaten_by } = record(&named.grid.die, named.grid.bounds)?;
        console.advance(1);
        Ok(named.cells(row![beats, ties, beaten_by]))
    };
    dice.answer(record_row, |_, row| table.push(row))?;
    table.finish()?;
    Ok(Status::Done)
}
