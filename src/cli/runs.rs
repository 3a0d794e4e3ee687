//! The commands that make or read a run, besides `sweep` and `check`.

use std::path::PathBuf;

use itertools::Itertools;

use super::answer::Answer;
use super::console::{self, Field, ignore_closed_pipe};
use super::{Console, Status, counted, rulings, sweep};
use crate::ask::{Attempt, prove};
use crate::base::{Error, Progress, Result};
use crate::cells::{Column, columns, keyed, row};
use crate::claims::PUBLISHED;
use crate::dice::MAX_FACES;
use crate::input::Values;
use crate::run::store_proof;
use crate::store::{
    ClassifyQuestion, Difference, Manifest, Question, Rows, StoredSweep, TableName, checksums,
};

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
    if arguments.max_face.is_some() {
        return Err(Error::Input(
            "--max-face: the classification is of dice without one; `sweep` takes it".into(),
        ));
    }
    rulings::table(console)?;
    let asked = Values::parse("--faces", &arguments.faces, 2, MAX_FACES as i64)?;
    if asked.contains(2) {
        console
            .explain("Every two-faced die is unbeatable, so the tables start at three faces.")?;
    }
    let Some(faces) = asked.at_least(3) else {
        return console.refuse_table_flags().map(|()| Status::Done);
    };
    let question = ClassifyQuestion {
        faces: faces.to_string(),
        min_face: arguments.min_face,
        rows: arguments.rows,
    };
    let folder =
        arguments.out.unwrap_or_else(|| Question::Classify(question.clone()).default_folder());
    console.catch_signals()?;
    let classified = crate::run::classify(&question, PUBLISHED, &folder, console)?;

    let verdict = match classified.disagreeing {
        0 => "agrees on this range".into(),
        disagreeing => format!("DISAGREES for {} of faces", counted(disagreeing, "number")),
    };
    let lines = [
        ("searched", Field::Text(question.range())),
        ("unbeatable", Field::Text(counted(classified.unbeatable, "die"))),
        ("verdict", Field::Text(format!("the classification {verdict}"))),
        ("tables", Field::Path(&folder)),
    ];
    console::print_summary(console, &lines)?;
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
    let proved = "the classification, for every number of faces, sum and min_face";
    let by_machine = format!("{} cases, each closed in exact arithmetic", obligations.len());
    let by_hand =
        "the shift formula, the gap and suffix lemmas, the induction (docs/certificate.md)";
    let lines = [
        ("proved", Field::Text(proved.into())),
        ("by machine", Field::Text(by_machine)),
        ("on the page", Field::Text(by_hand.into())),
        ("certificate", Field::Path(&folder)),
    ];
    console::print_summary(console, &lines)?;
    rulings::print(console, &rulings)?;
    Ok(Status::Done)
}

const DIFFERENCES: &[Column] =
    columns![faces, sum, min_face, max_face, table: Text, first: Text, second: Text];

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
    let mut table = Answer::open(console, DIFFERENCES)?;
    let mut first = StoredSweep::open(&arguments.first, console)?;
    let mut second = StoredSweep::open(&arguments.second, console)?;
    for sweep in [&first, &second].into_iter().filter(|sweep| !sweep.manifest.complete) {
        let place = sweep.path.display();
        console.warn(&format!("{place} is unfinished, so only its finished collectives count"));
    }
    let shared = first.finished.iter().copied().filter(|it| second.has_finished(it)).collect_vec();
    if shared.is_empty() {
        return Err(Error::Undecided("the two sweeps share no collective".into()));
    }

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
    let compared = match first.dice.is_some() && second.dice.is_some() {
        true => "histograms, unbeatable dice and rows",
        false => "histograms and unbeatable dice",
    };
    let shared = counted(shared.len() as u64, "shared collective");
    if differing > 0 {
        console.remark(&format!("{compared} compared: {differing} of {shared} differ"));
        return Ok(Status::No);
    }
    console.explain(format!("{shared}: the same {compared}"))?;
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

pub fn run_table(arguments: TableArguments, console: &Console) -> Result<Status> {
    let TableArguments { folder, name } = arguments;
    let mut table = Answer::with_optional(console, &name.columns(), name.derived_columns())?;

    let manifest = Manifest::of_finished(&folder)?;
    let files = manifest.question.files();
    let file_of = |name: &str| files.iter().copied().find(|file| file.starts_with(name));
    let Some(needed) = name.files().iter().map(|name| file_of(name)).collect::<Option<Vec<_>>>()
    else {
        return Err(Error::Input(format!(
            "{} has no {}: `{}` gives only {}",
            folder.display(),
            name.files()[0],
            manifest.question,
            files.join(", ")
        )));
    };
    checksums::confirm(&folder, &needed, console)?;
    if let Question::Sweep(question) = &manifest.question
        && let Some(shard) = question.shard
    {
        let part = format!("this is only shard {shard}; `merge` gives the whole table");
        // A shard's rows of dice are true by themselves, but its counts and verdicts are not.
        if name == TableName::Advantages || console.is_judging() {
            return Err(Error::Input(part));
        }
        console.warn(&part);
    }

    if name == TableName::Claims {
        rulings::tell_of_old_claims(&folder, console);
    }
    for row in name.rows(|name| folder.join(file_of(name).unwrap_or(name)))? {
        table.push_record(&*row?)?;
    }
    table.finish()?;
    Ok(Status::Done)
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

pub fn run_report(arguments: ReportArguments, console: &Console) -> Result<Status> {
    let ReportArguments { folder, out } = arguments;
    rulings::tell_of_old_claims(&folder, console);
    for path in crate::report::write(&folder, out.as_deref(), console)? {
        console.say(path.display())?;
    }
    Ok(Status::Done)
}
