//! The `tournament` command plays every pair of a set of dice.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::izip;
use num_rational::Rational64;

use super::arguments::Collectives;
use super::dice::{BoundFlags, Source};
use super::{Console, Status};
use crate::base::{At, Error, Result, grouped};
use crate::dice::bracketed;
use crate::output::row;
use crate::report::{Graph, GraphFormat};
use crate::solve::tournament::{Counts, Rule, Tournament};

const MAX_DICE: u64 = 30_000;
/// This limits the work, which is the number of dice times the number of all their faces.
const MAX_WORK: u64 = 50_000_000_000;

/// Play all dice of a collective, or your own, against each other: ties, cycles and standings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice tournament --faces 3 --sum 6 --graph graph.svg")]
pub(super) struct Arguments {
    #[command(flatten)]
    dice: Source,
    #[command(flatten)]
    collective: Collectives,
    /// When a die wins: with more pairs of faces won than lost, or with more than half of all
    #[arg(long, default_value = "margin", value_parser = rule())]
    rule: Rule,
    /// A row for each die
    #[arg(long)]
    standings: bool,
    /// Draw wins as arrows and ties as lines: FILE.dot, FILE.svg, or FILE.tex for TikZ
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
}

fn rule() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new(["margin", "majority"])
        .map(|word| if word == "margin" { Rule::Margin } else { Rule::Majority })
}

/// The dice of a tournament. The two lists run in parallel.
struct Entrants {
    names: Vec<Option<String>>,
    dice: Vec<Vec<Rational64>>,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let entrants = entrants(&arguments, console)?;
    // A graph that cannot be drawn is refused before the tournament is played.
    let mut graph_file = None;
    if let Some(path) = &arguments.graph {
        let format =
            GraphFormat::of(path, entrants.dice.len()).map_err(|error| error.within("--graph"))?;
        graph_file = Some((path, format));
    }
    let tournament = Tournament::play(&entrants.dice, arguments.rule, console);

    if let Some((path, format)) = graph_file {
        std::fs::write(path, graph(&entrants, &tournament).render(format)).at(path)?;
    }
    if arguments.standings {
        print_standings(&entrants, &tournament, console)?;
    } else {
        print_counts(&tournament, console)?;
    }
    Ok(Status::Done)
}

fn graph(entrants: &Entrants, tournament: &Tournament) -> Graph {
    let mut labels = Vec::new();
    for (name, faces) in izip!(&entrants.names, &entrants.dice) {
        labels.push(match name {
            Some(name) => format!("{name} {}", bracketed(faces)),
            None => bracketed(faces),
        });
    }
    Graph::new(labels, |one, other| tournament.0[one].beats.contains(other))
}

fn print_standings(entrants: &Entrants, tournament: &Tournament, console: &Console) -> Result<()> {
    let mut table = console.table(&["name", "die", "beats", "ties", "beaten_by", "total_score"])?;
    for (name, faces, standing) in izip!(&entrants.names, &entrants.dice, &tournament.0) {
        let beats = standing.beats.count();
        let beaten_by = standing.beaten_by.count();
        let ties = entrants.dice.len() as u64 - beats - beaten_by;
        table.push(row![name.clone(), &faces[..], beats, ties, beaten_by, standing.total_score])?;
    }
    table.finish()
}

fn print_counts(tournament: &Tournament, console: &Console) -> Result<()> {
    let dice = tournament.0.len();
    let Counts { decided_pairs, tied_pairs, cyclic_triples, transitive_triples } =
        tournament.counts(console);
    let columns = ["dice", "decided_pairs", "tied_pairs", "cyclic_triples", "transitive_triples"];
    let only_row = row![dice, decided_pairs, tied_pairs, cyclic_triples, transitive_triples];
    console.table(&columns)?.of([only_row])
}

/// Reads the given dice, or lists those of the given collective.
fn entrants(arguments: &Arguments, console: &Console) -> Result<Entrants> {
    let Arguments { dice, collective, .. } = arguments;
    if dice.is_given() == (collective.faces.is_some() || collective.sum.is_some()) {
        return Err(Error::Input(
            "give either dice, or a collective with --faces and --sum".into(),
        ));
    }
    if dice.is_given() {
        let bounds = BoundFlags {
            min_face: collective.min_face.clone(),
            max_face: collective.max_face.clone(),
        };
        let entries = dice.as_they_are(&bounds, console)?;
        let faces = entries.iter().map(|entry| entry.faces.len() as u64).sum();
        require_feasible(entries.len() as u64, faces)?;
        let (names, dice) = entries.into_iter().map(|entry| (entry.name, entry.faces)).unzip();
        return Ok(Entrants { names, dice });
    }
    let collective = collective.selection()?.single()?;
    let size = collective.small_size().unwrap_or(u64::MAX);
    require_feasible(size, size.saturating_mul(collective.faces() as u64))?;
    let mut dice = Vec::new();
    for die in collective.dice() {
        dice.push(die.faces().iter().map(|&face| face.into()).collect());
    }
    Ok(Entrants { names: vec![None; dice.len()], dice })
}

fn require_feasible(dice: u64, faces: u64) -> Result<()> {
    if dice <= MAX_DICE && dice * faces <= MAX_WORK {
        return Ok(());
    }
    Err(Error::Limit(format!(
        "a tournament takes at most {} dice, and their number times all their faces may be {}; \
         `record` and `champion` reach further",
        grouped(MAX_DICE),
        grouped(MAX_WORK)
    )))
}
