//! The command `check`.

use std::path::PathBuf;

use super::console::{WIDTH, wrapped};
use super::{Console, Status, counted, rulings};
use crate::base::{Result, printable};
use crate::check::{Checked, Depth, Receipt, Request, check};
use crate::input::Restriction;
use crate::run::dealt_boxes;
use crate::store::{Manifest, UserClaims};

const WITHOUT_ROWS: &str = "the advantages in advantages.csv, that no unbeatable die is missing, and \
    any verdict that rests on those: the run has no dice.csv. --recompute solves its dice again";

/// Re-derive a stored run with the trusted checker, and leave it unchanged
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice check runs/six")]
pub struct CheckArguments {
    /// The folder of a sweep, a shard, or a run of `classify` or `prove`
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Trust the tables if their checksums agree, and only judge the claims
    #[arg(long, conflicts_with = "recompute")]
    claims_only: bool,
    /// Where a sweep has no dice.csv, find its advantages again with the checker's own plain methods
    #[arg(long)]
    recompute: bool,
    /// Solve only the run's collectives with these numbers of faces
    #[arg(short = 'n', long, value_name = "RANGE", requires = "recompute")]
    faces: Option<String>,
    /// Solve only those with these sums
    #[arg(short, long, value_name = "RANGE", requires = "recompute", allow_hyphen_values = true)]
    sum: Option<String>,
    /// Solve only those with these lower bounds
    #[arg(long, value_name = "RANGE", requires = "recompute", allow_hyphen_values = true)]
    min_face: Option<String>,
    /// Solve only those with these caps
    #[arg(long, value_name = "RANGE", requires = "recompute", allow_hyphen_values = true)]
    max_face: Option<String>,
    /// Append a row to this CSV file for each collective that is confirmed, and skip those it has
    #[arg(long, value_name = "FILE", requires = "recompute")]
    receipt: Option<PathBuf>,
}

pub fn run_check(arguments: CheckArguments, console: &Console) -> Result<Status> {
    let depth = match arguments {
        CheckArguments { claims_only: true, .. } => Depth::ClaimsOnly,
        CheckArguments { recompute: true, .. } => Depth::Recompute,
        _ => Depth::Rows,
    };
    rulings::table(console)?;
    let CheckArguments { ref folder, faces, sum, min_face, max_face, receipt, .. } = arguments;
    let given = &UserClaims::given(console.flags.claims_file()?, folder, console)?;
    let manifest = &Manifest::of_finished(folder)?;
    let only = Restriction([faces, sum, min_face, max_face]);
    if (only.is_given() || receipt.is_some()) && !manifest.question.is_whole_sweep() {
        bail!("ranges and --receipt are for a sweep, whose shards must be merged first");
    }
    let receipt = receipt.as_deref().map(Receipt::open).transpose()?;
    let mut request = Request::whole((folder, manifest), given, depth, console);
    (request.only, request.receipt) = (only, receipt.as_ref());
    if depth == Depth::Recompute {
        request.dealt = dealt_boxes(folder, manifest)?;
    }
    let checked = check(&request)?;
    print(&checked, console)?;

    let claim = |id| format!("claim `{id}`, which needs --recompute on all collectives");
    let claims = checked.unjudged.iter().map(|id| claim(printable(id)));
    for what in checked.lacks_rows.then(|| WITHOUT_ROWS.into()).into_iter().chain(claims) {
        console.complain(textwrap::fill(&format!("could not check {what}"), WIDTH));
    }
    let status = Status::of_rulings(&checked.rulings);
    let Some(unchecked) = unchecked(&checked) else { return Ok(status) };
    if console.is_text() {
        console.say(format!("UNCHECKED: {unchecked}"))?;
    }
    Ok(status.max(Status::Undecided))
}

fn print(checked: &Checked, console: &Console) -> Result<()> {
    let say = |label: &str, what: &str| console.explain(wrapped(&format!("{label:11}"), what));
    checked.confirmed.iter().try_for_each(|what| say("confirmed:", what))?;
    checked.assumed.iter().try_for_each(|what| say("assumed:", what))?;
    if checked.left_out > 0 {
        let outside = counted(checked.left_out, "collective");
        say("unchecked:", &format!("{outside} outside the ranges, and so every verdict"))?;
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
        _ if checked.left_out > 0 => format!("{claims} of yours; leave out the ranges"),
        _ => format!("{claims} about dice; use --recompute"),
    })
}
