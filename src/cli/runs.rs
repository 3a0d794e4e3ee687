//! The commands that make or read a run, besides `sweep` and `check`.

use std::path::PathBuf;

use itertools::Itertools;

use super::answer::Answer;
use super::console::ignore_closed_pipe;
use super::{Console, Status, counted, rulings, sweep};
use crate::ask::prove::{Attempt, prove};
use crate::base::{Progress, Result};
use crate::cells::{Column, KEY, columns, keyed, row};
use crate::claims::PUBLISHED;
use crate::dice::MAX_FACES;
use crate::input::Values;
use crate::run::store_proof;
use crate::store::{ClassifyQuestion, Manifest, Question, Rows};
use crate::store::{Difference, StoredSweep, TableName, checksums};

/// Join the shards of a sweep and judge the claims
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice merge shards/0 shards/1 --out merged")]
pub struct MergeArguments {
    /// The folders of all shards, in any order; they are left as they are
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the whole run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run_merge(arguments: MergeArguments, console: &Console) -> Result<Status> {
    rulings::table(console)?;
    console.catch_signals()?;
    sweep::conclude(&crate::run::merge(&arguments.shards, &arguments.out, console)?, console)
}

/// Search for the unbeatable dice of every sum, and compare them with the classification
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice classify --faces 3..40")]
pub struct ClassifyArguments {
    /// Numbers of faces: 6, 3..200 or a comma list of those
    #[arg(short = 'n', long, value_name = "RANGE", allow_hyphen_values = true)]
    faces: String,
    /// The lowest face allowed
    #[arg(long, value_name = "L", default_value_t = 0, allow_hyphen_values = true)]
    min_face: i64,
    #[arg(long, hide = true, allow_hyphen_values = true)]
    max_face: Option<String>,
    /// `none` keeps only faces.csv, for ranges whose table would be huge
    #[arg(long, default_value = "unbeatable", value_parser = sweep::rows(["unbeatable", "none"]))]
    rows: Rows,
    /// The folder for the tables [default: under runs/, named after the question]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run_classify(arguments: ClassifyArguments, console: &Console) -> Result<Status> {
    let ClassifyArguments { faces, min_face, max_face, rows, out } = arguments;
    let cause = "the classification is of dice without one; `sweep` takes it";
    ensure!(max_face.is_none(), "--max-face: {cause}");
    rulings::table(console)?;
    let asked = Values::parse("--faces", &faces, 2, MAX_FACES as i64)?;
    if asked.contains(2) {
        console
            .explain("Every two-faced die is unbeatable, so the tables start at three faces.")?;
    }
    let Some(faces) = asked.at_least(3) else {
        return console.refuse_table_flags().map(|()| Status::Done);
    };
    let question = ClassifyQuestion { faces: faces.to_string(), min_face, rows };
    let folder = out.unwrap_or_else(|| Question::Classify(question.clone()).default_folder());
    console.catch_signals()?;
    let classified = crate::run::classify(&question, PUBLISHED, &folder, console)?;

    let verdict = match classified.disagreeing {
        0 => "agrees on this range".into(),
        disagreeing => format!("DISAGREES for {} of faces", counted(disagreeing, "number")),
    };
    console.summarize("searched", &question.range())?;
    console.summarize("unbeatable", &counted(classified.unbeatable, "die"))?;
    console.summarize("verdict", &format!("the classification {verdict}"))?;
    console.summarize_path("tables", &folder)?;
    rulings::print(console, &classified.rulings)?;
    Ok(Status::of_rulings(&classified.rulings))
}

/// Prove the classification for every number of faces, and write the certificate
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice prove --out runs/proof")]
pub struct ProveArguments {
    /// The folder for the certificate [default: runs/prove]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run_prove(arguments: ProveArguments, console: &Console) -> Result<Status> {
    rulings::table(console)?;
    let folder = arguments.out.unwrap_or_else(|| Question::Prove.default_folder());
    let (certificate, obligations) = match prove(PUBLISHED)? {
        Attempt::Proved(certificate, obligations) => (certificate, obligations),
        Attempt::Refuted(counterexample) => {
            console.complain(format!("the classification is false: {counterexample}"));
            return Ok(Status::No);
        }
    };
    let rulings = store_proof(PUBLISHED, &certificate, &obligations, &folder, console)?;
    let cases = format!("{} cases, each closed in exact arithmetic", obligations.len());
    let steps = "the shift formula, the gap and suffix lemmas, the induction (docs/certificate.md)";
    console
        .summarize("proved", "the classification, for every number of faces, sum and min_face")?;
    console.summarize("by machine", &cases)?;
    console.summarize("on the page", steps)?;
    console.summarize_path("certificate", &folder)?;
    rulings::print(console, &rulings)?;
    Ok(Status::Done)
}

const DIFFERENCES: &[Column] = columns![table: Text, first: Text, second: Text];

/// Compare two sweeps on the collectives that both have finished
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice diff runs/six runs/six-again")]
pub struct DiffArguments {
    /// The folder of one sweep
    #[arg(value_name = "DIR")]
    first: PathBuf,
    /// The folder of the other
    #[arg(value_name = "DIR")]
    second: PathBuf,
}

pub fn run_diff(arguments: DiffArguments, console: &Console) -> Result<Status> {
    let mut table = Answer::open(console, &[KEY, DIFFERENCES].concat())?;
    let mut first = StoredSweep::open(&arguments.first, console)?;
    let mut second = StoredSweep::open(&arguments.second, console)?;
    for sweep in [&first, &second].into_iter().filter(|sweep| !sweep.manifest.complete) {
        let place = sweep.path.display();
        console.warn(&format!("{place} is unfinished, so only its finished collectives count"));
    }
    let shared = first.finished.iter().copied().filter(|it| second.has_finished(it)).collect_vec();
    ensure!(!shared.is_empty(), Undecided, "the two sweeps share no collective");

    let mut differing = 0_u64;
    console.stage("collectives", 0, shared.len() as u64);
    for collective in &shared {
        let differences = first.differences(&mut second, *collective)?;
        differing += u64::from(!differences.is_empty());
        for Difference { table: name, rows: [one, other] } in differences {
            ignore_closed_pipe(table.push(keyed(collective, row![name, one, other])))?;
        }
        console.advance(1);
    }

    if differing > 0 || !console.is_text() {
        ignore_closed_pipe(table.finish())?;
    }
    let has_rows = first.dice.is_some() && second.dice.is_some();
    let rest = if has_rows { ", unbeatable dice and rows" } else { " and unbeatable dice" };
    let shared = counted(shared.len() as u64, "shared collective");
    if differing > 0 {
        console.remark(&format!("histograms{rest} compared: {differing} of {shared} differ"));
        return Ok(Status::No);
    }
    console.explain(format!("{shared}: the same histograms{rest}"))?;
    Ok(Status::Done)
}

/// Print a run's table, or the rows of it that meet a condition
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice table runs/six dice --where 'advantage <= 2'")]
pub struct TableArguments {
    /// The folder of a finished run
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The table; `collectives` also has total_advantage, safest_dice, mean_advantage, advantage_sd,
    /// median_advantage and commonest_advantage for --columns
    pub name: TableName,
}

pub fn run_table(arguments: TableArguments, console: &Console) -> Result<()> {
    let TableArguments { folder, name } = arguments;
    let table = Answer::with_optional(console, &name.columns(), name.derived_columns())?;

    let manifest = Manifest::of_finished(&folder)?;
    let files = manifest.question.files();
    let file_of = |name: &str| files.iter().copied().find(|file| file.starts_with(name));
    let needed: Option<Vec<_>> = name.files().iter().map(|name| file_of(name)).collect();
    let Some(needed) = needed else {
        let (place, file, question) = (folder.display(), name.files()[0], &manifest.question);
        bail!("{place} has no {file}: `{question}` gives only {}", files.join(", "));
    };
    checksums::confirm(&folder, &needed, console)?;
    if let Some(shard) = manifest.question.shard() {
        let part = format!("this is only shard {shard}; `merge` gives the whole table");
        // A shard's rows of dice are true by themselves, but its counts and verdicts are not.
        ensure!(name != TableName::Advantages && !console.is_judging(), "{part}");
        console.warn(&part);
    }

    if name == TableName::Claims {
        rulings::tell_of_old_claims(&folder, console);
    }
    for row in name.rows(|name| folder.join(file_of(name).unwrap_or(name)))? {
        table.push_record(&*row?)?;
    }
    table.finish()
}

/// Make a page, figures and LaTeX tables from a run's tables
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice report runs/six")]
pub struct ReportArguments {
    /// The folder of a finished run
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The folder for the report [default: DIR/report]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run_report(arguments: ReportArguments, console: &Console) -> Result<()> {
    let ReportArguments { folder, out } = arguments;
    rulings::tell_of_old_claims(&folder, console);
    let paths = crate::report::write(&folder, out.as_deref(), console)?;
    paths.iter().try_for_each(|path| console.say(path.display()))
}
