//! The `tournament` command plays every pair of a set of dice.

use std::io;
use std::path::PathBuf;

use itertools::Itertools;
use num_rational::Rational64;

use super::Console;
use super::answer::Answer;
use super::arguments::{Collectives, remark_on_empty};
use super::dice::{DiceSource, Rolls, require_playable};
use crate::base::{OutputFile, Progress, Result};
use crate::cells::{Cell, Column, KEY, columns, row};
use crate::dice::{Die, Pool, bracketed};
use crate::report::GraphFormat;
use crate::solve::players::{MAX_DICE, players};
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

pub fn run_tournament(arguments: TournamentArguments, console: &Console) -> Result<()> {
    let TournamentArguments { dice, collectives, .. } = &arguments;
    match (dice.is_given(), collectives.faces.is_some() || collectives.sum.is_some()) {
        (true, false) => play_own_dice(&arguments, console),
        (false, true) => play_collectives(&arguments, console),
        _ => bail!("give either dice, or a collective with --faces and --sum"),
    }
}

fn play_own_dice(arguments: &TournamentArguments, console: &Console) -> Result<()> {
    let is_the_input = arguments.graph.iter().any(|path| arguments.dice.is_read_from(path));
    ensure!(!is_the_input, "--graph and --file name the same file");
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
    let can_draw = pools.len() == 1 || arguments.graph.is_none();
    ensure!(can_draw, "--graph draws one collective, and there are several");
    for pool in &pools {
        let size = pool.small_size().unwrap_or(u64::MAX);
        let faces = size.saturating_mul(pool.faces() as u64);
        require_playable(size, faces).map_err(|error| error.within(&pool.to_string()))?;
    }
    remark_on_empty(empty, console);
    let (columns, mut optional) = columns(arguments);
    let key = if pools[0].sum().is_some() { KEY } else { KEY_OF_ANY_SUM };
    if let [only] = &pools[..] {
        arguments.collectives.echo(only, console);
        optional.extend_from_slice(key);
    }
    let mut table = Answer::with_optional(console, &[key, &columns].concat(), &optional)?;
    require_players_feasible(pools.iter().flat_map(Pool::small_size).fold(0, u64::max), &table)?;
    pools.iter().try_for_each(|pool| play(&Entrants::of(pool), arguments, &mut table, console))?;
    table.finish()
}

fn require_players_feasible(dice: u64, table: &Answer) -> Result<()> {
    let is_feasible = dice <= MAX_DICE as u64 || !table.wants("players");
    ensure!(is_feasible, Limit, "the column players takes at most {MAX_DICE} dice");
    Ok(())
}

/// The columns after the key, and those of them that only `--columns` prints.
fn columns(arguments: &TournamentArguments) -> (Vec<Column>, Vec<Column>) {
    match (arguments.standings, arguments.cycles) {
        (true, _) => (STANDINGS.into(), Vec::new()),
        (_, true) => (CYCLES.into(), Vec::new()),
        _ => ([COUNTS, ON_DEMAND].concat(), ON_DEMAND.into()),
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
            GraphFormat::of(path, entrants.dice.len()).map_err(|it| it.within("--graph"))?;
        OutputFile::require_writable(path)?;
        graph_file = Some((path, format));
    }
    let tournament = match arguments.rolls.of(entrants.dice.iter().map(Vec::as_slice).collect())? {
        Some(rolled) => Tournament::of_rolled(&rolled, arguments.rule, console),
        None => Tournament::play(&entrants.dice, arguments.rule, console),
    };
    if let Some((path, format)) = graph_file {
        let dice = entrants.names.iter().zip(entrants.dice.iter().map(|die| bracketed(die)));
        let labels = dice.map(|(name, faces)| name.iter().chain([&faces]).join(" ")).collect_vec();
        let graph = format.draw(&labels, |one, other| tournament.0[one].beats.contains(other));
        OutputFile::create(path, io::stdout())?.write(graph)?;
    }

    let players = table.wants("players").then(|| players(&tournament));
    let mut push = |cells: Vec<Cell>| table.push(itertools::concat([entrants.key.clone(), cells]));
    let places = 0..entrants.dice.len();
    if arguments.standings {
        places.map(|place| standing_row(entrants, &tournament, place)).try_for_each(push)?;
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
        let faces = |die: &Die| die.faces().iter().map(|&face| face.into()).collect();
        let dice = pool.dice().iter().map(faces).collect_vec();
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
    let results = row![beats, ties, beaten_by, standing.total_score.clone()];
    [entrants.name_and_die(place), results].concat()
}

fn counts_row(dice: usize, counts: Counts) -> Vec<Cell> {
    let Counts { decided_pairs, tied_pairs, cyclic_triples, transitive_triples } = counts;
    let tied = Cell::rounded(tied_pairs, tied_pairs + decided_pairs, SHARE_DECIMALS);
    let cyclic = Cell::rounded(cyclic_triples, cyclic_triples + transitive_triples, SHARE_DECIMALS);
    row![dice, decided_pairs, tied_pairs, cyclic_triples, transitive_triples, tied, cyclic]
}
