//! The `counter` command finds the best replies to given dice.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::{EitherOrBoth, Itertools};

use super::answer::Answer;
use super::dice::{BoundFlags, Named, Source};
use super::{Console, Status, counted};
use crate::ask::{Counter, Grid, Objective, counters, require_counter_feasible};
use crate::base::{Error, OutputFile, Progress, Result, grouped, printable};
use crate::claims::{CAPPED, PUBLISHED};
use crate::dice::{Collective, Die, Outcome, Sequence, bracketed};
use crate::output::{Cell, row};
use crate::solve::ilp::ShiftProgram;

/// Solvers treat a number within 10⁻⁶ of an integer as whole, so wider gaps could cost a unit.
const MAX_LP_GAP: i64 = 10_000;

const OBJECTIVES: [(&str, Objective); 3] =
    [("margin", Objective::Margin), ("odds", Objective::Odds), ("wins", Objective::Wins)];
const COLUMNS: [&str; 11] = [
    "name",
    "die",
    "min_face",
    "max_face",
    "advantage",
    "unbeatable",
    "objective",
    "counter",
    "counter_wins",
    "counter_ties",
    "counter_losses",
];

/// Find the die of the same faces and sum that beats a given one by the most
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice counter 1,2,3,4,5,6")]
pub(super) struct Arguments {
    #[command(flatten)]
    dice: Source,
    #[command(flatten)]
    bounds: BoundFlags,
    /// Every best reply, not only the first
    #[arg(long)]
    all: bool,
    /// What makes a counter best: wins minus losses, the odds with ties rolled again, or wins alone
    #[arg(long, default_value = "margin", value_parser = objective())]
    objective: (&'static str, Objective),
    /// Let faces be real numbers, given as decimals or fractions
    #[arg(long, conflicts_with = "all")]
    real: bool,
    /// Also write the die's integer linear program in LP format
    #[arg(long, value_name = "FILE")]
    lp: Option<PathBuf>,
}

fn objective() -> impl TypedValueParser<Value = (&'static str, Objective)> {
    let named = |word: String| {
        OBJECTIVES.into_iter().find(|(name, _)| *name == word).unwrap_or(OBJECTIVES[0])
    };
    PossibleValuesParser::new(OBJECTIVES.map(|(name, _)| name)).map(named)
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let Arguments { all, objective: (objective_name, objective), real, .. } = arguments;
    let mut table = Answer::open(console, &COLUMNS)?;
    let place = if real { Grid::real } else { Grid::whole };
    let dice = arguments.dice.on_grids(&arguments.bounds, console, place, |grid| {
        require_counter_feasible(&grid.die, grid.bounds, objective).map(drop)
    })?;
    if let Some(path) = &arguments.lp {
        if arguments.dice.is_read_from(path) {
            return Err(Error::Input("--lp and --file name the same file".into()));
        }
        write_program(dice.only.as_ref(), path)?;
    }

    console.stage("dice", 0, dice.count);
    if let Some(only) = &dice.only
        && console.is_text()
        && !all
    {
        if let Some(counter) = counters(&only.grid.die, only.grid.bounds, objective)?.next() {
            explain(only, &counter?, objective, real, console)?;
        }
        return Ok(Status::Done);
    }

    let rows_per_die = if all { usize::MAX } else { 1 };
    dice.answer(
        |named| counters(&named.grid.die, named.grid.bounds, objective),
        |named, replies| {
            for counter in replies.take(rows_per_die) {
                table.push(counter_row(named, &counter?, objective_name))?;
            }
            console.advance(1);
            Ok(())
        },
    )?;
    table.finish()?;
    Ok(Status::Done)
}

fn counter_row(named: &Named, counter: &Counter, objective_name: &'static str) -> Vec<Cell> {
    named.cells(row![
        counter.advantage,
        counter.advantage == 0,
        objective_name,
        &named.grid.faces(&counter.die)[..],
        counter.outcome.wins,
        counter.outcome.ties,
        counter.outcome.losses
    ])
}

fn write_program(only: Option<&Named>, path: &Path) -> Result<()> {
    let Some(Named { grid, .. }) = only else {
        return Err(Error::Input(
            "--lp writes the program of one die, and there are several".into(),
        ));
    };
    let program = ShiftProgram::new(&Collective::of(&grid.die, grid.bounds)?, &grid.die);
    if program.widest_gap() > MAX_LP_GAP {
        return Err(Error::Limit(format!(
            "--lp: gaps of more than {} between faces are beyond floating point",
            grouped(MAX_LP_GAP)
        )));
    }
    OutputFile::create(path, std::io::stdout())?.write(program.to_lp_format())
}

/// Prints labelled lines: the die, its sequence, the shifts with their gains, and the counter.
fn explain(
    named: &Named,
    counter: &Counter,
    objective: Objective,
    real: bool,
    console: &Console,
) -> Result<()> {
    let say = |label: &str, text: &str| console.say(format!("{label:11}{text}"));
    let grid = &named.grid;
    say("die", &describe_die(named, real))?;
    let sequence = Sequence::of(&grid.die, grid.bounds.min_face);
    if !real && sequence.is_printable() {
        say("sequence", &sequence.to_string())?;
    }
    if counter.advantage == 0 {
        say("advantage", "0: the die is unbeatable")?;
        if !real {
            let family = match grid.bounds.max_face {
                Some(max_face) => CAPPED.label(&grid.die, grid.bounds.min_face, max_face),
                None => PUBLISHED.label(&sequence),
            };
            say("family", family)?;
        }
        // One tie can be better than another only when wins alone count.
        if objective != Objective::Wins {
            return Ok(());
        }
    }

    for (index, shift) in describe_shifts(grid, &counter.die).iter().enumerate() {
        let unit = if objective == Objective::Margin { "" } else { " in score" };
        say(if index == 0 { "shifts" } else { "" }, &format!("{shift}{unit}"))?;
    }
    let faces = bracketed(&grid.faces(&counter.die));
    let Outcome { wins, ties, losses } = counter.outcome;
    say("counter", &format!("{faces} wins {wins}, ties {ties} and loses {losses}"))?;
    let advantage = counter.advantage;
    let merit = match objective {
        Objective::Margin => return say("advantage", &advantage.to_string()),
        Objective::Odds => format!("odds: no die has better odds than {wins} to {losses}"),
        Objective::Wins => format!("wins: no die wins more than {}", counted(wins as u64, "pair")),
    };
    say("objective", &merit)?;
    say("score", &format!("{}: this counter's wins minus losses", counter.outcome.score()))?;
    if advantage > 0 {
        say("advantage", &format!("{advantage}: the greatest score of any die"))?;
    }
    Ok(())
}

/// Describes a die as in `A: [1 2 3] in [3,6], with faces from 0 to 4`.
fn describe_die(Named { name, grid }: &Named, real: bool) -> String {
    let mut text = String::new();
    if let Some(name) = name {
        text += &format!("{}: ", printable(name));
    }
    text += &format!(
        "{} in [{},{}], with {} from {}",
        bracketed(&grid.faces(&grid.die)),
        grid.die.faces().len(),
        grid.number(grid.die.sum()),
        if real { "real faces" } else { "faces" },
        grid.number(grid.bounds.min_face)
    );
    if let Some(max_face) = grid.bounds.max_face {
        text += &format!(" to {}", grid.number(max_face));
    }
    text
}

/// Describes the moves of faces that turn the die into `counter`, each with its gain in score.
fn describe_shifts(grid: &Grid, counter: &Die) -> Vec<String> {
    let faces = grid.die.faces();
    let mut removed = Vec::new();
    let mut added = Vec::new();
    for face in faces.iter().merge_join_by(counter.faces(), Ord::cmp) {
        match face {
            EitherOrBoth::Left(&face) => removed.push(face),
            EitherOrBoth::Right(&face) => added.push(face),
            // The faces that the two dice share stay where they are.
            EitherOrBoth::Both(..) => {}
        }
    }

    let score = |face| Outcome::of(&[face], faces).score();
    let mut shifts = Vec::new();
    for (count, (from, to)) in removed.into_iter().zip(added).dedup_with_count() {
        let gain = (score(to) - score(from)) * count as i64;
        let moved = counted(count as u64, "face");
        let (from, to) = (grid.number(from), grid.number(to));
        shifts.push(format!("{moved} from {from} to {to}: {gain:+}"));
    }
    shifts
}
