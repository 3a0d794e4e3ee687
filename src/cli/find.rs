//! The `find` command searches for dice that form a pattern.

use std::path::PathBuf;
use std::time::Duration;

use itertools::Itertools;

use super::answer::Answer;
use super::arguments::Collectives;
use super::console::ignore_closed_pipe;
use super::{Console, Status, seconds};
use crate::ask::find::{FindOptions, Strongest, find, find_strongest};
use crate::ask::real::{Grid, RealBounds};
use crate::base::{OutputFile, Progress, Result, printable};
use crate::cells::{Cell, Column, columns, row};
use crate::dice::{Pattern, Pool};
use crate::input::{Entry, read_text, read_typed};

const COLUMNS: &[Column] = columns![name: Text, die: Die, wins];

/// Find distinct dice that form a cycle or another pattern
#[derive(clap::Args)]
#[command(after_help = "Example:
  counterdice find --faces 6 --sum 21 --pattern 'A>B,B>C,C=A'

The flags must choose one collective. With --sum any the dice may have different sums, and with
--sum equal any one sum. Without --time-limit, a search that cannot be refuted may never end.")]
#[command(group = clap::ArgGroup::new("shape").required(true))]
pub struct FindArguments {
    #[command(flatten)]
    collective: Collectives,
    /// K dice that each beat the next, in a ring
    #[arg(long, value_name = "K", group = "shape")]
    cycle: Option<usize>,
    /// Who beats (>) and who ties (=) whom: 'A>B,B=C'
    #[arg(long, allow_hyphen_values = true, group = "shape")]
    pattern: Option<String>,
    /// The same from a file, with commas or line ends between the relations
    #[arg(long, value_name = "FILE", group = "shape")]
    pattern_file: Option<PathBuf>,
    /// P dice, of which i beats j if i - j is a square modulo the prime P = 4k + 3
    #[arg(long, value_name = "P", group = "shape")]
    paley: Option<usize>,
    /// Another seed gives the local search another try
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Fix a die of the pattern, as in 'A: 1,5,5'; --faces and --sum default to its own
    #[arg(long, value_name = "NAME: DIE", allow_hyphen_values = true)]
    given: Vec<String>,
    /// In each >, the winner must also win at least K pairs of faces
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    wins: Option<u32>,
    /// Find the greatest such K; --dimacs and --proof are then for K + 1
    #[arg(long)]
    strongest: bool,
    /// Let no value stand on two faces, of one die or of two
    #[arg(long)]
    distinct_faces: bool,
    /// Give up, with exit status 3, after this time; with --dimacs, 0 writes only the formula
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// An outside DIMACS solver, such as cadical or kissat
    #[arg(long, value_name = "PATH")]
    sat_solver: Option<PathBuf>,
    /// Write the formula here
    #[arg(long, value_name = "FILE")]
    dimacs: Option<PathBuf>,
    /// If there are no such dice, leave a DRAT proof of that here
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
}

pub fn run_find(arguments: FindArguments, console: &Console) -> Result<Status> {
    let table = Answer::open(console, if arguments.strongest { COLUMNS } else { &COLUMNS[..2] })?;
    let mut pattern = pattern(&arguments, console)?;
    let FindArguments { mut collective, dimacs, proof, strongest, .. } = arguments;
    let FindArguments { seed, time_limit, sat_solver, pattern_file, .. } = arguments;
    let files = [&dimacs, &proof, &pattern_file].into_iter().flatten();
    let are_distinct = files.flat_map(|path| path.canonicalize()).all_unique();
    ensure!(are_distinct, "two of --pattern-file, --dimacs and --proof name the same file");
    // A given die fixes an equal sum, and otherwise the pattern asks for one among all sums.
    if let Some(sum) = collective.sum.as_mut().filter(|sum| sum.trim() == "equal") {
        *sum = pattern.given.values().next().map_or("any".into(), |die| die.sum().to_string());
        pattern.has_equal_sums = pattern.given.is_empty();
    }
    let selection = match pattern.given.values().next() {
        Some(die) => collective.or(&die.faces().len().to_string(), &die.sum().to_string()),
        None => collective.selection()?,
    };
    let pool = selection.single_pool()?;
    let equal = if pattern.has_equal_sums { ", and one sum" } else { "" };
    collective.echo(format!("{pool}{equal}"), console);
    console.catch_signals()?;
    let create = |path: PathBuf| OutputFile::create(&path, std::io::stdout());
    let (dimacs, proof) = (dimacs.map(create).transpose()?, proof.map(create).transpose()?);
    let collide = dimacs.iter().zip(&proof).any(|(dimacs, proof)| dimacs.collides_with(proof));
    ensure!(!collide, "--dimacs and --proof name the same file");
    console.stage("searches", 0, 1);
    let options = FindOptions { time_limit, seed, sat_solver, dimacs, proof };
    let found = if strongest {
        let found = find_strongest(&pool, &pattern, options, console)?;
        found.map(|Strongest { dice, wins, undecided }| (dice, Some(wins), undecided))
    } else {
        find(&pool, &pattern, options, console)?.map(|dice| (dice, None, None))
    };
    let Some((dice, wins, undecided)) = found else {
        warn_of_given_dice(&pattern, console);
        ignore_closed_pipe(print_none(table, &pool, &pattern, console))?;
        return Ok(Status::No);
    };
    let is_sought = pattern.given.len() < dice.len();
    let row = |(name, die)| [row![name, die], wins.into_iter().map(Cell::Int).collect()].concat();
    table.of(pattern.names.into_iter().zip(dice).map(row))?;
    if let Some(more) = wins.map(|wins| wins + 1) {
        if let Some(cause) = undecided {
            console.warn(&format!("these dice are the best so far; {more} wins may be possible"));
            return Err(cause);
        }
        console.remark(&format!("these dice are the strongest, as {more} wins are impossible"));
    }
    if is_sought {
        console.remark("this is one answer of possibly many, and the same one each time");
    }
    Ok(Status::Done)
}

/// Reads the pattern, with its given dice.
fn pattern(arguments: &FindArguments, console: &Console) -> Result<Pattern> {
    let parse = |text: &str, place: &str| Pattern::parse(text).map_err(|error| error.within(place));
    let mut pattern = match arguments {
        FindArguments { cycle: Some(length), .. } => Pattern::cycle(*length)?,
        FindArguments { paley: Some(prime), .. } => Pattern::paley(*prime)?,
        FindArguments { pattern_file: Some(path), .. } => {
            parse(&read_text(path)?, &path.display().to_string())?
        }
        _ => parse(arguments.pattern.as_deref().unwrap_or_default(), "--pattern")?,
    };
    pattern.wins = arguments.wins.unwrap_or(0).into();
    pattern.has_distinct_faces = arguments.distinct_faces;
    let needs_winner = arguments.strongest || arguments.wins.is_some();
    let has_winner = pattern.victories().next().is_some();
    ensure!(has_winner || !needs_winner, "--wins and --strongest need a pattern with a winner");
    let flags = arguments.collective.bounds();
    for text in &arguments.given {
        let entries = read_typed(std::slice::from_ref(text), flags.min_face()?, console);
        for entry in entries.map_err(|error| error.within("--given"))? {
            let place = format!("--given {}", entry.place);
            give(&mut pattern, &entry, flags.of(&entry)?).map_err(|error| error.within(&place))?;
        }
    }
    Ok(pattern)
}

fn give(pattern: &mut Pattern, entry: &Entry, bounds: RealBounds) -> Result<()> {
    let Some(name) = &entry.name else {
        let example = printable(&pattern.names[0]);
        bail!("say which die of the pattern this is, as in '{example}: 1,5,5'");
    };
    if let Some(face) = entry.faces.iter().find(|face| !face.is_integer()) {
        bail!("the face {face} is no integer");
    }
    pattern.give(name, Grid::whole(&entry.faces, bounds)?.die)
}

/// Where the given dice alone break the pattern, their names may have been mixed up.
fn warn_of_given_dice(pattern: &Pattern, console: &Console) {
    for &(one, other, sign) in &pattern.relations {
        let given = pattern.given.get(&one).zip(pattern.given.get(&other));
        let score = given.map(|(first, second)| first.against(second).score());
        if let Some(score) = score.filter(|score| score.signum() != sign) {
            let [one, other] = [one, other].map(|place| printable(&pattern.names[place]));
            let cause = format!("{one} scores {score} against {other}");
            console.warn(&format!("the given dice already break the pattern: {cause}"));
        }
    }
}

/// Says that there are no such dice. Every format but text also gets an empty table.
fn print_none(table: Answer, pool: &Pool, pattern: &Pattern, console: &Console) -> Result<()> {
    if !console.is_text() {
        table.finish()?;
    }
    let conditions = [
        (!pattern.given.is_empty()).then(|| " with the given dice".into()),
        pattern.has_distinct_faces.then(|| " with distinct faces".into()),
        pattern.has_equal_sums.then(|| " with equal sums".into()),
        (pattern.wins > 0).then(|| format!(" with {} wins or more", pattern.wins)),
    ];
    let conditions: Vec<String> = conditions.into_iter().flatten().collect();
    console.explain(format!("none: no dice of {pool} form this pattern{}", conditions.join(" and")))
}
