//! The command `sweep`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{DecimalBytes, HumanDuration};
use itertools::Itertools;

use super::arguments::Collectives;
use super::bar::LONGEST_FORECAST;

use super::{Console, Status, counted, rulings, seconds};
use crate::base::{Error, Progress, Result, grouped};
use crate::run::{Estimate, Finished, Plan, Sweep, SweepRequest};
use crate::store::{Ilp, IlpCounts, Manifest, Method, Rows, Shard, SweepQuestion, folder};

/// Solve every die of some collectives, write the tables and check the claims
///
/// --faces is 2..7 and --sum is 0..natural unless they are given. A sweep that was stopped
/// goes on when the same command is given again.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice sweep --faces 2..8 --min-face 0..1")]
pub struct SweepArguments {
    #[command(flatten)]
    collectives: Collectives,
    /// The folder for the tables [default: under runs/, named after the question]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Which dice get a row; `unbeatable` leaves dice.csv out and is far quicker
    #[arg(long, default_value = "all", value_parser = rows(["all", "unbeatable"]))]
    rows: Rows,
    /// How many evenly spaced dice, besides the unbeatable ones, the ILP solves too; 0 turns it off
    #[arg(long, value_name = "N|all", default_value_t = SweepQuestion::DEFAULT_ILP)]
    ilp: Ilp,
    /// How advantages are found: by listing the dice, or by counting them in boxes, which needs
    /// --rows unbeatable; `auto` takes the quicker for each collective, and the tables are the same
    #[arg(long, default_value = "auto", value_enum)]
    method: Method,

    /// Write dice.csv.gz in place of dice.csv
    #[arg(long)]
    compress: bool,
    /// Do only the I-th of K even shares, counting from 0; `merge` joins them
    #[arg(long, value_name = "I/K")]
    shard: Option<Shard>,
    /// Take the collectives that this run has finished, and solve only the rest; may be repeated
    #[arg(long, value_name = "DIR")]
    reuse: Vec<PathBuf>,
    /// Compute everything again, even if the folder holds this run
    #[arg(long)]
    fresh: bool,
    /// Only estimate the disk and time needed
    #[arg(long)]
    dry_run: bool,
    /// With --dry-run, exit with status 2 if the sweep would be refused on this machine
    #[arg(long, requires = "dry_run")]
    strict: bool,
    /// The time between checkpoints
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds)]
    checkpoint_every: Duration,
}

pub fn rows(allowed: [&'static str; 2]) -> impl TypedValueParser<Value = Rows> {
    PossibleValuesParser::new(allowed).map(|word| match word.as_str() {
        "all" => Rows::All,
        "unbeatable" => Rows::Unbeatable,
        _ => Rows::None,
    })
}

pub fn run_sweep(arguments: SweepArguments, console: &Console) -> Result<Status> {
    let SweepArguments { rows, ilp, compress, shard, method, fresh, .. } = arguments;
    rulings::table(console)?;
    let selection = arguments.collectives.or("2..7", "0..natural");
    let question = SweepQuestion { selection, rows, ilp, compress, shard };
    let (claims, out, reuse) = (console.flags.claims_file()?, arguments.out, arguments.reuse);
    let request = SweepRequest { question, method, claims, out, reuse, fresh };
    let sweep = Sweep::prepare(request, console)?;
    console.remark(&format!("{}: {}", sweep.plan.question, extent(&sweep.plan)));
    if method == Method::Boxes && ilp == Ilp::All {
        console.remark("--ilp all needs every die, so the dice are listed");
    }
    if arguments.dry_run {
        console.refuse_table_flags()?;
        print_estimate(&sweep, console)?;
        let place = sweep.require_place().and_then(|()| folder::require_locks(&sweep.folder));
        let Err(refusal) = place else { return Ok(Status::Done) };
        console.complain(format!("here the sweep would be refused: {refusal}"));
        return Ok(if arguments.strict { Status::BadInput } else { Status::Done });
    }
    if fresh {
        console.remark("should this be stopped, leave --fresh out to resume it");
    }
    console.catch_signals()?;
    match sweep.run(arguments.checkpoint_every, console) {
        Err(Error::Interrupted(signal)) => {
            let unless = if fresh { " without --fresh" } else { "" };
            let remedy = format!("the same command{unless} resumes the sweep");
            console.complain(format!("interrupted by signal {signal}; {remedy}"));
            Ok(Status::Interrupted(signal))
        }
        finished => conclude(&finished?, console),
    }
}

fn extent(plan: &Plan) -> String {
    let share = match plan.question.shard {
        None => String::new(),
        Some(_) if plan.method == Method::List => format!("{} of ", grouped(plan.dice.share())),
        // Boxes are dealt by their work, and their dice are known only afterwards.
        Some(shard) => format!("1 share in {} of ", shard.of),
    };
    let empty = match plan.dice.empty {
        0 => String::new(),
        empty => format!(" ({} more are empty)", grouped(empty)),
    };
    format!("{share}{}{empty}", dice_in(plan.dice.total(), plan.dice.collectives.len() as u64))
}

fn dice_in(dice: u128, collectives: u64) -> String {
    format!("{} in {}", counted(dice, "die"), counted(collectives, "collective"))
}

fn print_estimate(sweep: &Sweep, console: &Console) -> Result<()> {
    let Estimate { bytes, seconds } = sweep.estimate()?;
    let say = |label: &str, text: String| console.say(format!("{label:13}{text}"));
    let Plan { dice, strategies, method, .. } = &sweep.plan;
    say("collectives", grouped(strategies.len()))?;
    let about = if sweep.plan.deals_boxes() { "about " } else { "" };
    say("dice", format!("{about}{}", grouped(dice.share())))?;
    let copied = strategies.iter().positions(|it| it.is_copied()).map(|index| dice.size(index));
    if let copied @ [_, ..] = &copied.collect_vec()[..] {
        say("reused", dice_in(copied.iter().sum(), copied.len() as u64))?;
    }
    say("disk", format!("about {}", DecimalBytes(bytes as u64)))?;
    let threads = rayon::current_num_threads();
    let seconds = (seconds / threads as f64).clamp(1.0, LONGEST_FORECAST.as_secs_f64());
    let (time, threads) = (Duration::from_secs_f64(seconds), counted(threads as u64, "thread"));
    let rest = if sweep.is_begun() { ", for what the folder does not have yet" } else { "" };
    say("time", format!("about {} on {threads}{rest}", HumanDuration(time)))?;
    say("tables", sweep.folder.display().to_string())?;
    say("method", method.word().into())
}

/// Prints the closing summary of a sweep or a merge.
pub fn conclude(finished: &Finished, console: &Console) -> Result<Status> {
    let Finished { folder, plan, manifest, summary, rulings, .. } = finished;
    let IlpCounts { solved, undecided, wrong } = manifest.ilp;

    let [solved, undecided, wrong] = [solved, undecided, wrong].map(grouped);
    let cap = if plan.question.selection.max_face.is_some() { " under a cap" } else { "" };
    let verdict = match summary.as_ref().map(|summary| summary.disagreeing) {
        None => "none for a shard; `merge` joins the shards and judges the claims".into(),
        Some(0) => format!("the classification{cap} agrees in every collective"),
        Some(it) => format!("the classification{cap} DISAGREES in {}", counted(it, "collective")),
    };
    print_origins(finished, console)?;
    let by_the_ilp = format!("{solved} ({undecided} undecided, {wrong} wrong)");
    console.summarize("by the ILP too", &by_the_ilp)?;
    if let Some(summary) = summary {
        console.summarize("unbeatable", &counted(summary.unbeatable, "die"))?;
    }
    console.summarize("verdict", &verdict)?;
    console.summarize_path("tables", folder)?;
    rulings::print(console, rulings)?;
    let status = Status::of_sweep(finished);
    if status > Status::of_rulings(rulings) {
        console.explain("UNDECIDED: under --ilp all, the ILP failed on a die")?;
    }
    Ok(status)
}

/// Says which dice were solved now, and where the others come from.
fn print_origins(finished: &Finished, console: &Console) -> Result<()> {
    let Finished { plan, manifest: Manifest { version, reused, .. }, .. } = finished;
    if finished.was_stored {
        let origin = format!("as counterdice {version} stored them in this folder");
        let text = format!("{}, {origin}; --fresh solves them again", extent(plan));
        return console.summarize("reused", &text);
    } else if reused.is_empty() {
        return console.summarize("solved", &extent(plan));
    }
    let (dice, all) = (plan.dice.total(), plan.strategies.len() as u64);
    let dice = reused.iter().map(|it| it.dice).fold(dice, u128::saturating_sub);
    let collectives = reused.iter().map(|it| it.collectives).fold(all, u64::saturating_sub);
    console.summarize("solved", &dice_in(dice, collectives))?;
    reused.iter().try_for_each(|it| {
        console.summarize("reused", &dice_in(it.dice, it.collectives))?;
        console.summarize_path("  from", Path::new(&it.from))
    })
}
