//! The `counter` command finds the best replies to given dice.

use std::path::{Path, PathBuf};

use itertools::{EitherOrBoth, Itertools};

use super::answer::Answer;
use super::dice::{BoundFlags, DiceSource, Named, OnGrids};
use super::{Console, counted};
use crate::ask::counter::{Counter, Objective, Opposition};
use crate::ask::real::Grid;
use crate::base::{Error, OutputFile, Progress, Result, Silent, grouped, printable};
use crate::cells::{Cell, Column, columns, row};
use crate::claims::{CAPPED, PUBLISHED};
use crate::dice::{Collective, Die, Outcome, Sequence, bracketed, require_faces};
use crate::input::evaluate_flag;
use crate::solve::ilp::ShiftProgram;

/// Solvers treat a number within 10⁻⁶ of an integer as whole, so wider gaps could cost a unit.
const MAX_LP_GAP: i64 = 10_000;

const OBJECTIVES: [&str; 3] = ["margin", "odds", "wins"];
const GIVEN: &[Column] = columns![name: Text, die: Die, min_face, max_face];
const VERDICT: &[Column] = columns![advantage, unbeatable: Truth, objective: Word(&OBJECTIVES)];
const REPLY: &[Column] = columns![counter: Die, counter_wins, counter_ties, counter_losses];

/// Find the die of the same faces and sum that beats a given one by the most
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice counter 1,2,3,4,5,6")]
pub struct CounterArguments {
    #[command(flatten)]
    dice: DiceSource,
    #[command(flatten)]
    bounds: BoundFlags,
    /// Every best reply, not only the first
    #[arg(long)]
    all: bool,
    /// What makes a counter best: wins minus losses, the odds with ties rolled again, or wins alone
    #[arg(long, default_value = "margin", value_enum)]
    objective: Objective,
    /// Take the counter from the dice with this many faces [default: the die's own]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    counter_faces: Option<usize>,
    /// Take the counter from the dice with this sum; this may use n [default: the die's own]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    counter_sum: Option<String>,
    /// One counter to all the dice, with its wins, ties and losses added up
    #[arg(long)]
    together: bool,
    /// Let faces be real numbers, given as decimals or fractions
    #[arg(long, conflicts_with_all = ["all", "counter_faces", "counter_sum", "together"])]
    real: bool,
    /// Also write the die's integer linear program in LP format; --real scales its faces to integers
    #[arg(long, value_name = "FILE")]
    lp: Option<PathBuf>,
}

pub fn run_counter(arguments: CounterArguments, console: &Console) -> Result<()> {
    let CounterArguments { all, objective, real, together, .. } = arguments;
    let columns: &[_] = if together { &[REPLY, columns![score]] } else { &[GIVEN, VERDICT, REPLY] };
    let mut table = Answer::open(console, &columns.concat())?;
    let place = if real { Grid::real } else { Grid::whole };
    let dice = arguments.dice.on_grids(&arguments.bounds, console, place, |grid| {
        if together { Ok(()) } else { arguments.opposition(grid)?.require_feasible(objective) }
    })?;
    let only = match &dice.only {
        _ if together => Some(arguments.all_together(&dice)?),
        Some(only) => Some(arguments.opposition(&only.grid)?),
        None => None,
    };
    if let Some(path) = &arguments.lp {
        ensure!(!arguments.dice.is_read_from(path), "--lp and --file name the same file");
        write_program(only.as_ref(), path)?;
    }

    let rows_per_die = if all { usize::MAX } else { 1 };
    console.stage("dice", 0, dice.count);
    // A lone die shows its own passes instead.
    let passes: &dyn Progress = if dice.count == 1 { console } else { &Silent };
    match (only, &dice.only) {
        (Some(opposition), _) if together => {
            for counter in opposition.counters(objective, console)?.take(rows_per_die) {
                let Counter { die, outcome, .. } = counter?;
                let Outcome { wins, ties, losses } = outcome;
                table.push(row![die, wins, ties, losses, outcome.score()])?;
            }
        }
        (Some(opposition), Some(named)) if console.is_text() && !all => {
            let from = opposition.collective;
            let first = opposition.counters(objective, console)?.next();
            let counter = first.expect("no collective is empty")?;
            return explain(named, (&counter, &from), &arguments, console);
        }
        _ => dice.answer(
            |named| arguments.opposition(&named.grid)?.counters(objective, passes),
            |named, replies| {
                for counter in replies.take(rows_per_die) {
                    table.push(counter_row(named, &counter?, objective))?;
                }
                console.advance(u64::from(dice.count > 1));
                Ok(())
            },
        )?,
    }
    table.finish()
}

impl CounterArguments {
    /// The die, with the collective that its counter comes from.
    fn opposition(&self, Grid { die, bounds, .. }: &Grid) -> Result<Opposition> {
        if self.counter_faces.is_none() && self.counter_sum.is_none() {
            return Opposition::of(die, *bounds);
        }
        let faces = self.counter_faces.unwrap_or(die.faces().len());
        require_faces(faces).map_err(|error| error.within("--counter-faces"))?;
        let sum = self.counter_sum.as_ref().map(|it| evaluate_flag("--counter-sum", it, faces));
        let collective = Collective::new(faces, sum.unwrap_or(Ok(die.sum()))?, *bounds);
        let collective = collective.map_err(|error| error.within("the counter"))?;
        Ok(Opposition { collective, faces: die.faces().to_vec() })
    }

    /// All the faces of the dice. Their scores add up fairly only if they are of one size.
    fn all_together(&self, dice: &OnGrids) -> Result<Opposition> {
        let (mut first, mut faces) = (None, Vec::new());
        let mut add = |own: Opposition| {
            let (size, common) = *first.get_or_insert((own.faces.len(), own.collective));
            let own_size = own.faces.len();
            let (sum, own_sum) = (common.sum(), own.collective.sum());
            if own_size != size {
                bail!("the dice must be of one size, and have {size} and {own_size} faces");
            } else if own.collective.bounds() != common.bounds() {
                bail!("the dice must have the same min_face and max_face");
            } else if own.collective != common {
                bail!("the dice have the sums {sum} and {own_sum}, so give --counter-sum");
            }
            faces.extend(own.faces);
            Ok(())
        };
        let add = |_: &Named, own| add(own).map_err(|error: Error| error.within("--together"));
        dice.answer(|named| self.opposition(&named.grid), add)?;
        faces.sort_unstable();
        let (_, collective) = first.ok_or_else(|| Error::Input("no die is given".into()))?;
        Ok(Opposition { collective, faces })
    }
}

fn counter_row(named: &Named, counter: &Counter, objective: Objective) -> Vec<Cell> {
    let Counter { advantage, ref die, outcome: Outcome { wins, ties, losses } } = *counter;
    let (objective, faces) = (OBJECTIVES[objective as usize], named.grid.faces(die));
    named.cells(row![advantage, advantage <= 0, objective, &faces[..], wins, ties, losses])
}

fn write_program(only: Option<&Opposition>, path: &Path) -> Result<()> {
    let Some(opposition) = only else {
        bail!("--lp writes the program of one die, and there are several");
    };
    let program = match opposition.member() {
        Some(die) => ShiftProgram::new(&opposition.collective, &die),
        None => ShiftProgram::against(&opposition.collective, &opposition.faces),
    };
    if program.widest_gap() > MAX_LP_GAP {
        let limit = grouped(MAX_LP_GAP);
        bail!(Limit, "--lp: gaps of more than {limit} between faces are beyond floating point");
    }
    OutputFile::create(path, std::io::stdout())?.write(program.to_lp_format())
}

/// Prints the die, its sequence, the shifts with their gains, and the counter. One that comes
/// `from` another collective has no shifts.
fn explain(
    named: &Named,
    (counter, from): (&Counter, &Collective),
    &CounterArguments { objective, real, .. }: &CounterArguments,
    console: &Console,
) -> Result<()> {
    let say = |label: &str, text: &str| console.say(format!("{label:11}{text}"));
    let grid = &named.grid;
    say("die", &describe_die(named, real))?;
    let sequence = Sequence::of(&grid.die, grid.bounds.min_face);
    if !real && sequence.is_printable() {
        say("sequence", &sequence.to_string())?;
    }
    let is_own = from.contains(&grid.die);
    if !is_own {
        say("opponents", &from.to_string())?;
    } else if counter.advantage == 0 {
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

    let shifts = if is_own { describe_shifts(grid, &counter.die) } else { Vec::new() };
    for (index, shift) in shifts.iter().enumerate() {
        let unit = if objective == Objective::Margin { "" } else { " in score" };
        say(if index == 0 { "shifts" } else { "" }, &format!("{shift}{unit}"))?;
    }
    let faces = bracketed(&grid.faces(&counter.die));
    let Outcome { wins, ties, losses } = counter.outcome;
    say("counter", &format!("{faces} wins {wins}, ties {ties} and loses {losses}"))?;
    let advantage = counter.advantage;
    let merit = match objective {
        Objective::Margin if advantage > 0 => return say("advantage", &advantage.to_string()),
        Objective::Margin => {
            return say("advantage", &format!("{advantage}: none of these dice beats it"));
        }
        Objective::Odds => format!("odds: no die has better odds than {wins} to {losses}"),
        Objective::Wins => format!("wins: no die wins more than {}", counted(wins as u64, "pair")),
    };
    say("objective", &merit)?;
    say("score", &format!("{}: this counter's wins minus losses", counter.outcome.score()))?;
    if advantage > 0 || !is_own {
        say("advantage", &format!("{advantage}: the greatest score of any die"))?;
    }
    Ok(())
}

/// Describes a die as in `A: [1 2 3] in [3,6], with faces from 0 to 4`.
fn describe_die(Named { name, grid }: &Named, real: bool) -> String {
    let name = name.iter().map(|name| format!("{}: ", printable(name))).join("");
    let (faces, kind) = (grid.faces(&grid.die), if real { "real faces" } else { "faces" });
    let collective = format!("[{},{}]", faces.len(), grid.number(grid.die.sum()));
    let bounds = [grid.bounds.min_face].into_iter().chain(grid.bounds.max_face);
    let bounds = bounds.map(|face| grid.number(face)).join(" to ");
    format!("{name}{} in {collective}, with {kind} from {bounds}", bracketed(&faces))
}

/// Describes the moves of faces that turn the die into `counter`, each with its gain in score.
fn describe_shifts(grid: &Grid, counter: &Die) -> Vec<String> {
    let faces = grid.die.faces();
    let (mut removed, mut added) = (Vec::new(), Vec::new());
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
