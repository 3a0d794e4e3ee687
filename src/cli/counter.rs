use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::{EitherOrBoth, Itertools};

use super::dice::{BoundFlags, Named, Source};
use super::{Console, Status, counted};
use crate::ask::{Counter, Grid, Objective, counters, require_counter_feasible};
use crate::base::printable;
use crate::base::{At, Error, Progress, Result, grouped, in_order};
use crate::claims::PUBLISHED;
use crate::dice::{Collective, Outcome, Sequence, bracketed};
use crate::output::row;
use crate::solve::ilp::ShiftProgram;

/// Solvers take numbers within 10⁻⁶ of an integer for one, so wider gaps could cost a whole unit.
const MAX_LP_GAP: i64 = 10_000;

const OBJECTIVES: [(&str, Objective); 3] =
    [("margin", Objective::Margin), ("odds", Objective::Odds), ("wins", Objective::Wins)];
const COLUMNS: &str = "name,die,min_face,max_face,advantage,unbeatable,objective,counter,counter_wins,counter_ties,counter_losses";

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
    /// Also write the die's shift program in LP format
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
    let dice = arguments.dice.on_grids(&arguments.bounds, console, |faces, bounds| {
        let grid = if real { Grid::real(faces, bounds) } else { Grid::whole(faces, bounds) }?;
        require_counter_feasible(&grid.die, grid.bounds, objective).map(|_| grid)
    })?;
    if let Some(path) = &arguments.lp {
        if arguments.dice.is_read_from(path) {
            return Err(Error::Input("--lp and --file name the same file".into()));
        }
        write_program(&dice, path)?;
    }

    let mut table = console.table(&COLUMNS.split(',').collect_vec());
    let explains = console.is_text() && dice.len() == 1 && !all;
    console.stage("dice", 0, dice.len() as u64);
    let solve = |named| Ok((named, replies(named, objective)?));
    in_order(16, dice.iter(), solve, |(named, replies)| {
        for counter in replies.take(if all { usize::MAX } else { 1 }) {
            let counter = counter?;
            if explains {
                return explain(named, &counter, objective, real)
                    .iter()
                    .try_for_each(|(label, text)| console.say(format!("{label:11}{text}")));
            }
            let (Counter { advantage, die, outcome: Outcome { wins, ties, losses } }, grid) =
                (counter, &named.grid);
            table.push(named.cells(row![
                advantage,
                advantage == 0,
                objective_name,
                &grid.faces(&die)[..],
                wins,
                ties,
                losses
            ]))?;
        }
        console.advance(1);
        Ok(())
    })?;
    if explains { Ok(Status::Done) } else { table.finish().map(|()| Status::Done) }
}

fn replies(
    named: &Named,
    objective: Objective,
) -> Result<impl Iterator<Item = Result<Counter>> + use<>> {
    counters(&named.grid.die, named.grid.bounds, objective)
}

fn write_program(dice: &[Named], path: &Path) -> Result<()> {
    let [Named { grid, .. }] = dice else {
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
    std::fs::write(path, program.to_lp_format()).at(path)
}

/// Labelled lines: the sequence, the shifts with their gains, and the counter.
fn explain(
    Named { name, grid }: &Named,
    counter: &Counter,
    objective: Objective,
    real: bool,
) -> Vec<(&'static str, String)> {
    let (die, min_face) = (&grid.die, grid.number(grid.bounds.min_face));
    let name = name.iter().map(|name| format!("{}: ", printable(name))).join("");
    let up_to = grid
        .bounds
        .max_face
        .iter()
        .map(|&max_face| format!(" to {}", grid.number(max_face)))
        .join("");
    let (faces, sum, kind) =
        (die.faces().len(), grid.number(die.sum()), if real { "real " } else { "" });
    let mut lines = vec![(
        "die",
        format!(
            "{name}{} in [{faces},{sum}], with {kind}faces from {min_face}{up_to}",
            bracketed(&grid.faces(die))
        ),
    )];
    let sequence = Sequence::of(die, grid.bounds.min_face);
    lines.extend((!real && sequence.is_printable()).then(|| ("sequence", sequence.to_string())));
    if counter.advantage == 0 {
        let is_covered = !real && grid.bounds.max_face.is_none();
        lines.push(("advantage", "0: the die is unbeatable".into()));
        lines.extend(is_covered.then(|| ("family", PUBLISHED.label(&sequence).into())));
        // Only by wins alone can one tie be better than another.
        if objective != Objective::Wins {
            return lines;
        }
    }

    // The faces that the two dice share stay where they are.
    let differing = die
        .faces()
        .iter()
        .merge_join_by(counter.die.faces(), Ord::cmp)
        .filter(|pair| !pair.is_both());
    let (from, to): (Vec<_>, Vec<_>) = differing.partition(EitherOrBoth::is_left);
    let journeys = from.into_iter().zip(to).map(|(from, to)| (*from.into_left(), *to.into_right()));
    for (place, (count, (from, to))) in journeys.dedup_with_count().enumerate() {
        let [before, after] = [from, to].map(|face| Outcome::of(&[face], die.faces()).score());
        let (from, to, faces) = (grid.number(from), grid.number(to), counted(count as u64, "face"));
        lines.push((
            if place == 0 { "shifts" } else { "" },
            format!("{faces} from {from} to {to}: {:+}", (after - before) * count as i64),
        ));
    }
    let Outcome { wins, ties, losses } = counter.outcome;
    lines.push((
        "counter",
        format!(
            "{} wins {wins}, ties {ties} and loses {losses}",
            bracketed(&grid.faces(&counter.die))
        ),
    ));
    lines.extend((counter.advantage > 0).then(|| ("advantage", counter.advantage.to_string())));
    lines
}
