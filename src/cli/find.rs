//! The `find` command searches for dice that form a pattern.

use std::path::PathBuf;
use std::time::Duration;

use super::arguments::Collectives;
use super::console::ignore_broken_pipe;
use super::{Console, Status, seconds};
use crate::ask::{FindOptions, find};
use crate::base::{Error, Progress, Result};
use crate::dice::{Collective, Pattern};
use crate::output::row;

const COLUMNS: [&str; 2] = ["name", "die"];

/// Find distinct dice of one collective that form a cycle or another pattern, by SAT
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice find --faces 6 --sum 21 --pattern 'A>B,B>C,C=A'")]
pub(super) struct Arguments {
    #[command(flatten)]
    collective: Collectives,
    /// K dice that each beat the next, in a ring
    #[arg(long, value_name = "K", required_unless_present = "pattern", conflicts_with = "pattern")]
    cycle: Option<usize>,
    /// Who beats (>) and who ties (=) whom: 'A>B,B=C'
    #[arg(long, allow_hyphen_values = true)]
    pattern: Option<String>,
    /// Give up, with exit status 3, after this time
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

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let Arguments { collective, cycle, pattern, time_limit, sat_solver, dimacs, proof } = arguments;
    let collective = collective.selection()?.single()?;
    let pattern = match cycle {
        Some(length) => Pattern::cycle(length)?,
        None => Pattern::parse(&pattern.unwrap_or_default())?,
    };
    if dimacs.is_some() && dimacs == proof {
        return Err(Error::Input("--dimacs and --proof name the same file".into()));
    }
    console.stage("searches", 0, 1);
    let options = FindOptions { time_limit, sat_solver, dimacs, proof };
    let Some(dice) = find(&collective, &pattern, &options)? else {
        ignore_broken_pipe(print_none(&collective, console))?;
        return Ok(Status::No);
    };
    let rows = pattern.names.into_iter().zip(dice).map(|(name, die)| row![name, die]);
    console.table(&COLUMNS)?.of(rows)?;
    console.remark("this is one answer of possibly many, and the same one each time");
    Ok(Status::Done)
}

/// Says that there are no such dice. Every format but text also gets an empty table.
fn print_none(collective: &Collective, console: &Console) -> Result<()> {
    if !console.is_text() {
        console.table(&COLUMNS)?.finish()?;
    }
    console.explain(format!("none: no dice of {collective} form this pattern"))
}
