//! The commands that play given dice against each other, or against their collectives.

use std::cmp::Ordering;
use std::ops::Sub;

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;

use super::Console;
use super::answer::Answer;
use super::dice::{BoundFlags, DiceSource, Named, Rolls};
use crate::ask::real::Grid;
use crate::ask::record::{self, Record, record};
use crate::base::{Progress, Result, grouped};
use crate::cells::{Cell, Column, Kind, columns, row};
use crate::dice::{Outcome, bracketed};
use crate::input::Entry;

const MAX_GRID_FACES: usize = 1000;

const COLUMNS: &[Column] = columns![first_name: Text, first: Die, second_name: Text, second: Die, wins, ties, losses, score];
const RECORD: &[Column] =
    columns![name: Text, die: Die, min_face, max_face, beats, ties, beaten_by];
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

pub fn run_compare(arguments: CompareArguments, console: &Console) -> Result<()> {
    let dice = arguments.dice.as_they_are(&arguments.bounds, console)?;
    if let [only] = &dice[..] {
        let only = bracketed(&only.faces);
        bail!("there is only one die, {only}; give each die as one argument, such as 1,2,3");
    }
    match arguments.grid {
        true => print_grid(&dice, console),
        false => print_pairs(&dice, &arguments.rolls, console),
    }
}

fn print_pairs(dice: &[Entry], rolls: &Rolls, console: &Console) -> Result<()> {
    let mut table = Answer::with_optional(console, &[COLUMNS, CHANCES].concat(), CHANCES)?;
    let wants_chances = CHANCES.iter().any(|column| table.wants(&column.name));
    let rolled = rolls.of(dice.iter().map(|die| &die.faces[..]).collect())?;
    console.steady_stage("pairs", (dice.len() * (dice.len() - 1) / 2) as u64);
    for ((one, first), (other, second)) in dice.iter().enumerate().tuple_combinations() {
        console.advance(1);
        let [first_faces, second_faces] = [&first.faces[..], &second.faces[..]];
        let dice = row![first.name.clone(), first_faces, second.name.clone(), second_faces];
        let outcome = match &rolled {
            Some(rolled) => outcome_cells(rolled[one].against(&rolled[other]), wants_chances),
            None => outcome_cells(Outcome::of(first_faces, second_faces).counts(), wants_chances),
        };
        table.push(itertools::concat([dice, outcome]))?;
    }
    table.finish()
}

/// The wins, ties and losses, the score, and the chances.
fn outcome_cells<T>(counts: [T; 3], with_chances: bool) -> Vec<Cell>
where
    T: Clone + Sub<Output = T> + Into<BigInt> + Into<Cell>,
{
    let big = |count: &T| Into::<BigInt>::into(count.clone());
    let chance = |count| BigRational::new(big(count), counts.iter().map(big).sum());
    let chances = counts.each_ref().map(|count| with_chances.then(|| chance(count)).into());
    let score = counts[0].clone() - counts[2].clone();
    counts.into_iter().chain([score]).map(Into::into).chain(chances).collect()
}

fn print_grid(dice: &[Entry], console: &Console) -> Result<()> {
    let count = dice.len();
    let [first, second] = dice else { bail!("--grid compares two dice, and there are {count}") };
    let (faces, limit) = (first.faces.len().max(second.faces.len()), grouped(MAX_GRID_FACES));
    ensure!(faces <= MAX_GRID_FACES, Limit, "--grid takes dice of at most {limit} faces");
    let mut columns = vec![Column::new("face", Kind::Number)];
    columns.extend(second.faces.iter().map(|face| Column::new(face, Kind::Text)));
    let mut table = Answer::open(console, &columns)?;
    for face in &first.faces {
        let signs = second.faces.iter().map(|other| match face.cmp(other) {
            Ordering::Less => Cell::Word("-"),
            Ordering::Equal => Cell::Word("0"),
            Ordering::Greater => Cell::Word("+"),
        });
        table.push([Cell::from(*face)].into_iter().chain(signs).collect())?;
    }
    table.finish()?;

    let outcome = Outcome::of(&first.faces, &second.faces);
    let Outcome { wins, ties, losses } = outcome;
    let counts = format!("wins {wins} (+), ties {ties} (0) and loses {losses} (-)");
    console.explain(format!("the first die, on the left, {counts}: score {}", outcome.score()))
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

pub fn run_record(arguments: RecordArguments, console: &Console) -> Result<()> {
    let dice = arguments.dice.on_grids(&arguments.bounds, console, Grid::whole, |grid| {
        record::require_feasible(&grid.die, grid.bounds).map(drop)
    })?;
    let mut table = Answer::open(console, RECORD)?;
    console.stage("dice", 0, dice.count);
    let record_row = |named: &Named| {
        let Record { beats, ties, beaten_by } = record(&named.grid.die, named.grid.bounds)?;
        console.advance(1);
        Ok(named.cells(row![beats, ties, beaten_by]))
    };
    dice.answer(record_row, |_, row| table.push(row))?;
    table.finish()
}
