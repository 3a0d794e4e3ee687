//! The command `check`.

use std::path::PathBuf;

use super::arguments::ClaimsFile;
use super::console::ignore_broken_pipe;
use super::summary::{WIDTH, say_wrapped};
use super::{Console, Status, counted, rulings};
use crate::base::{Result, printable};
use crate::check::{Checked, DealtBoxes, Depth, Request, check};
use crate::run::dealt_boxes;
use crate::store::Manifest;

const WITHOUT_ROWS: &str = "the advantages in advantages.csv, that no unbeatable die is missing, and \
    any verdict that rests on those: the run has no dice.csv. --recompute solves its dice again";

/// Re-derive a stored run with the trusted checker, writing nothing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice check runs/six")]
pub(super) struct Arguments {
    /// The folder of a sweep, a shard, or a run of `classify` or `prove`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    claims: ClaimsFile,
    /// Trust the tables if their checksums agree, and only judge the claims
    #[arg(long, conflicts_with = "recompute")]
    claims_only: bool,
    /// Where a sweep has no dice.csv, find its advantages again with the checker's own plain methods
    #[arg(long)]
    recompute: bool,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let depth = match arguments {
        Arguments { claims_only: true, .. } => Depth::ClaimsOnly,
        Arguments { recompute: true, .. } => Depth::Recompute,
        _ => Depth::Rows,
    };
    rulings::table(console)?;
    let folder = &arguments.folder;
    let given = &arguments.claims.read(folder, console)?;
    let manifest = &Manifest::of_finished(folder)?;
    let dealt = match depth {
        Depth::Recompute => dealt_boxes(folder, manifest)?,
        _ => DealtBoxes::new(),
    };
    let checked = check(&Request { folder, manifest, given, depth, dealt, progress: console })?;
    ignore_broken_pipe(print(&checked, console))?;

    let claims = checked.unjudged.iter().map(|id| printable(id));
    let claims = claims.map(|id| format!("claim `{id}`, which needs dice.csv or --recompute"));
    for what in checked.lacks_rows.then(|| WITHOUT_ROWS.into()).into_iter().chain(claims) {
        console.complain(textwrap::fill(&format!("could not check {what}"), WIDTH));
    }
    let status = Status::of_rulings(&checked.rulings);
    let Some(unchecked) = unchecked(&checked) else { return Ok(status) };
    if console.is_text() {
        ignore_broken_pipe(console.say(format!("UNCHECKED: {unchecked}")))?;
    }
    Ok(status.max(Status::Undecided))
}

fn print(checked: &Checked, console: &Console) -> Result<()> {
    for what in &checked.confirmed {
        say_wrapped(console, "confirmed: ", what)?;
    }
    for what in &checked.assumed {
        say_wrapped(console, "assumed:   ", what)?;
    }
    rulings::print(console, &checked.rulings)
}

/// Says in one line what is unchecked, if anything is. A log of stdout alone ends with that.
fn unchecked(checked: &Checked) -> Option<String> {
    let claims = counted(checked.unjudged.len() as u64, "claim");
    Some(match (checked.lacks_rows, checked.unjudged.is_empty()) {
        (false, true) => return None,
        (true, true) => "the advantages, as the run has no dice.csv; use --recompute".into(),
        (true, false) => format!("the advantages, and {claims} about dice; use --recompute"),
        (false, false) => format!("{claims} about dice; use --recompute"),
    })
}
