use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use num_rational::Rational64;

use super::arguments::Collectives;
use super::dice::{BoundFlags, Source};
use super::{Console, Status};
use crate::base::{At, Error, Result, grouped};
use crate::dice::bracketed;
use crate::output::row;
use crate::report::{Graph, GraphFormat};
use crate::solve::tournament::{Counts, Rule, Standing, Tournament};

const MAX_DICE: u64 = 30_000;
/// Of the number of dice times all their faces.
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
    #[arg(long, default_value = "margin")]
    #[arg(value_parser = PossibleValuesParser::new(["margin", "majority"]).map(|word| if word == "margin" { Rule::Margin } else { Rule::Majority }))]
    rule: Rule,
    /// A row for each die
    #[arg(long)]
    standings: bool,
    /// Draw wins as arrows and ties as lines: FILE.dot, FILE.svg, or FILE.tex for TikZ
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let (names, dice): (Vec<_>, Vec<_>) = entrants(&arguments, console)?.into_iter().unzip();
    let graph =
        arguments.graph.as_deref().map(|path| Ok((path, GraphFormat::of(path, dice.len())?)));
    let graph: Option<(&Path, _)> =
        graph.transpose().map_err(|error: Error| error.within("--graph"))?;
    let tournament = Tournament::play(&dice, arguments.rule, console);

    if let Some((path, format)) = graph {
        let label = |(name, faces): (&Option<String>, &Vec<Rational64>)| {
            name.iter().cloned().chain([bracketed(faces)]).join(" ")
        };
        let beats = |one: usize, other| tournament.0[one].beats.contains(other);
        std::fs::write(
            path,
            Graph::new(names.iter().zip(&dice).map(label).collect(), beats).render(format),
        )
        .at(path)?;
    }
    if arguments.standings {
        let cells = |(name, faces, standing): (_, &Vec<Rational64>, &Standing)| {
            let (beats, beaten_by) = (standing.beats.count(), standing.beaten_by.count());
            row![
                name,
                &faces[..],
                beats,
                dice.len() as u64 - beats - beaten_by,
                beaten_by,
                standing.total_score
            ]
        };
        let columns = ["name", "die", "beats", "ties", "beaten_by", "total_score"];
        console.table(&columns).of(itertools::izip!(names, &dice, &tournament.0).map(cells))?;
    } else {
        let Counts { decided_pairs, tied_pairs, cyclic_triples, transitive_triples } =
            tournament.counts(console);
        let columns =
            ["dice", "decided_pairs", "tied_pairs", "cyclic_triples", "transitive_triples"];
        console.table(&columns).of([row![
            dice.len(),
            decided_pairs,
            tied_pairs,
            cyclic_triples,
            transitive_triples
        ]])?;
    }
    Ok(Status::Done)
}

/// Each die's name and faces.
fn entrants(
    Arguments { dice, collective, .. }: &Arguments,
    console: &Console,
) -> Result<Vec<(Option<String>, Vec<Rational64>)>> {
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
        require_feasible(
            entries.len() as u64,
            entries.iter().map(|entry| entry.faces.len() as u64).sum(),
        )?;
        return Ok(entries.into_iter().map(|entry| (entry.name, entry.faces)).collect());
    }
    let collective = collective.selection()?.single()?;
    let size = collective.small_size().unwrap_or(u64::MAX);
    require_feasible(size, size.saturating_mul(collective.faces() as u64))?;
    Ok(collective
        .dice()
        .map(|die| (None, die.faces().iter().map(|&face| face.into()).collect()))
        .collect())
}

fn require_feasible(dice: u64, faces: u64) -> Result<()> {
    if dice <= MAX_DICE && dice * faces <= MAX_WORK {
        return Ok(());
    }
    Err(Error::Limit(format!(
        "a tournament takes at most {} dice, and their number times all their faces may be {}; `record` and `champion` reach further",
        grouped(MAX_DICE),
        grouped(MAX_WORK)
    )))
}
