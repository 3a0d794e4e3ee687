//! The `tournament` command plays every pair of a set of dice.

use std::io;
use std::path::PathBuf;

use itertools::Itertools;
use num_rational::Rational64;

use super::answer::Answer;
use super::arguments::{Collectives, remark_on_empty};
use super::dice::{DiceSource, Rolls, require_playable};
use super::{Console, Status};
use crate::base::{Error, OutputFile, Progress, Result};
use crate::cells::{Cell, Column, KEY, columns, row};
use crate::dice::{Pool, bracketed};
use crate::report::GraphFormat;
use crate::solve::players;
use crate::solve::tournament::{Counts, Rule, Tournament};

const KEY_OF_ANY_SUM: &[Column] = columns![faces, sum: Word(&["any"]), min_face, max_face];
const COUNTS: &[Column] =
    columns![dice, decided_pairs, tied_pairs, cyclic_triples, transitive_triples];
const ON_DEMAND: &[Column] = columns![tied_share, cyclic_share, players];
const SHARE_DECIMALS: usize = 4;
const STANDINGS: &[Column] = columns![name: Text, die: Die, beats, ties, beaten_by, total_score];
const CYCLES: &[Column] = columns![first_name: Text, first: Die, second_name: Text, second: Die, third_name: Text, third: Die];

/// Play all dice of each collective, or your own, against each other: ties, cycles and standings
#[derive(clap::Args)]
#[command(after_help = "Example:
  counterdice tournament --faces 3 --sum 6 --graph graph.svg

With --sum any and a --max-face, dice of every sum play each other.
--columns also knows faces, sum, min_face, max_face, tied_share, cyclic_share, and players:
the fewest dice that no other die beats all of.")]
pub struct TournamentArguments {
    #[command(flatten)]
    dice: DiceSource,
    #[command(flatten)]
    collectives: Collectives,
    #[command(flatten)]
    rolls: Rolls,
    /// When a die wins: with more pairs of faces won than lost, or with more than half of all
    #[arg(long, default_value = "margin", value_enum)]
    rule: Rule,
    /// A row for each die
    #[arg(long)]
    standings: bool,
    /// A row for each cyclic triple
    #[arg(long, conflicts_with = "standings")]
    cycles: bool,
    /// Draw wins as arrows and ties as lines: FILE.dot, FILE.svg, or FILE.tex for TikZ
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
}

/// The dice of a tournament. The two lists run in parallel.
struct Entrants {
    /// These cells start each row. The user's own dice have none.
    key: Vec<Cell>,
    names: Vec<Option<String>>,
    dice: Vec<Vec<Rational64>>,
}

pub fn run_tournament(arguments: TournamentArguments, console: &Console) -> Result<Status> {
    let TournamentArguments { dice, collectives, .. } = &arguments;
    if dice.is_given() == (collectives.faces.is_some() || collectives.sum.is_some()) {
        return Err(Error::Input(
            "give either dice, or a collective with --faces and --sum".into(),
        ));
    }
    if dice.is_given() {
        play_own_dice(&arguments, console)?;
    } else {
        play_collectives(&arguments, console)?;
    }
    Ok(Status::Done)
}

fn play_own_dice(arguments: &TournamentArguments, console: &Console) -> Result<()> {
    if arguments.graph.as_ref().is_some_and(|path| arguments.dice.is_read_from(path)) {
        return Err(Error::Input("--graph and --file name the same file".into()));
    }
    let entries = arguments.dice.as_they_are(&arguments.collectives.bounds(), console)?;
    let (names, dice) = entries.into_iter().map(|entry| (entry.name, entry.faces)).unzip();
    let (columns, optional) = columns(arguments);
    let mut table = Answer::with_optional(console, &columns, &optional)?;
    let entrants = Entrants { key: Vec::new(), names, dice };
    require_players_feasible(entrants.dice.len() as u64, &table)?;
    play(&entrants, arguments, &mut table, console)?;
    table.finish()
}

fn play_collectives(arguments: &TournamentArguments, console: &Console) -> Result<()> {
    let (pools, empty) = arguments.collectives.selection()?.pools()?;
    if pools.len() > 1 && arguments.graph.is_some() {
        return Err(Error::Input("--graph draws one collective, and there are several".into()));
    }
    for pool in &pools {
        let size = pool.small_size().unwrap_or(u64::MAX);
        require_playable(size, size.saturating_mul(pool.faces() as u64))
            .map_err(|error| error.within(&pool.to_string()))?;
    }
    remark_on_empty(empty, console);
    let (columns, mut optional) = columns(arguments);
    let key: &[Column] = match pools[0].sum() {
        Some(_) => KEY,
        None => KEY_OF_ANY_SUM,
    };
    if let [only] = &pools[..] {
        arguments.collectives.echo(only, console);
        optional.extend_from_slice(key);
    }
    let mut table = Answer::with_optional(console, &[key, &columns].concat(), &optional)?;
    require_players_feasible(pools.iter().flat_map(Pool::small_size).fold(0, u64::max), &table)?;
    for pool in &pools {
        play(&Entrants::of(pool), arguments, &mut table, console)?;
    }
    table.finish()
}

fn require_players_feasible(dice: u64, table: &Answer) -> Result<()> {
    if dice > players::MAX_DICE as u64 && table.wants("players") {
        return Err(Error::Limit(format!(
            "the column players takes at most {} dice",
            players::MAX_DICE
        )));
    }
    Ok(())
}

/// The columns after the key, and those of them that only `--columns` prints.
fn columns(arguments: &TournamentArguments) -> (Vec<Column>, Vec<Column>) {
    if arguments.standings {
        (STANDINGS.into(), Vec::new())
    } else if arguments.cycles {
        (CYCLES.into(), Vec::new())
    } else {
        ([COUNTS, ON_DEMAND].concat(), ON_DEMAND.into())
    }
}

/// Plays one tournament, and adds its rows to the table.
fn play(
    entrants: &Entrants,
    arguments: &TournamentArguments,
    table: &mut Answer,
    console: &Console,
) -> Result<()> {
    // A graph that cannot be drawn is refused before the tournament is played.
    let mut graph_file = None;
    if let Some(path) = &arguments.graph {
        let format =
            GraphFormat::of(path, entrants.dice.len()).map_err(|error| error.within("--graph"))?;
        OutputFile::require_writable(path)?;
        graph_file = Some((path, format));
    }
    let tournament = match arguments.rolls.of(entrants.dice.iter())? {
        Some(rolled) => Tournament::of_rolled(&rolled, arguments.rule, console),
        None => Tournament::play(&entrants.dice, arguments.rule, console),
    };
    if let Some((path, format)) = graph_file {
        let label = |(name, faces): (&Option<String>, &Vec<_>)| {
            name.iter().chain([&bracketed(faces)]).join(" ")
        };
        let labels = entrants.names.iter().zip(&entrants.dice).map(label).collect_vec();
        let graph = format.draw(&labels, |one, other| tournament.0[one].beats.contains(other));
        OutputFile::create(path, io::stdout())?.write(graph)?;
    }

    let players = table.wants("players").then(|| players::players(&tournament));
    let mut push = |cells: Vec<Cell>| table.push(itertools::concat([entrants.key.clone(), cells]));
    let places = 0..entrants.dice.len();
    if arguments.standings {
        for place in places {
            push(standing_row(entrants, &tournament, place))?;
        }
    } else if arguments.cycles {
        console.stage("dice", 0, places.len() as u64);
        for first in places {
            for cycle in tournament.cycles_from(first) {
                push(cycle.into_iter().flat_map(|place| entrants.name_and_die(place)).collect())?;
            }
            console.advance(1);
        }
    } else {
        push([counts_row(places.len(), tournament.counts(console)), row![players]].concat())?;
    }
    Ok(())
}

impl Entrants {
    fn of(pool: &Pool) -> Self {
        let sum = pool.sum().map_or(Cell::Word("any"), Cell::Int);
        let key = row![pool.faces(), sum, pool.bounds().min_face, pool.bounds().max_face];
        let mut dice = Vec::new();
        for die in pool.dice() {
            dice.push(die.faces().iter().map(|&face| face.into()).collect());
        }
        Self { key, names: vec![None; dice.len()], dice }
    }

    fn name_and_die(&self, place: usize) -> Vec<Cell> {
        row![self.names[place].clone(), &self.dice[place][..]]
    }
}

fn standing_row(entrants: &Entrants, tournament: &Tournament, place: usize) -> Vec<Cell> {
    let standing = &tournament.0[place];
    let (beats, beaten_by) = (standing.beats.count(), standing.beaten_by.count());
    let ties = entrants.dice.len() as u64 - beats - beaten_by;
    [entrants.name_and_die(place), row![beats, ties, beaten_by, standing.total_score.clone()]]
        .concat()
}

fn counts_row(dice: usize, counts: Counts) -> Vec<Cell> {
    let Counts { decided_pairs, tied_pairs, cyclic_triples, transitive_triples } = counts;
    row![
        dice,
        decided_pairs,
        tied_pairs,
        cyclic_triples,
        transitive_triples,
        Cell::rounded(tied_pairs, tied_pairs + decided_pairs, SHARE_DECIMALS),
        Cell::rounded(cyclic_triples, cyclic_triples + transitive_triples, SHARE_DECIMALS)
    ]
}
