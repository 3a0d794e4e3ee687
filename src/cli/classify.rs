//! The command `classify`.

use std::path::PathBuf;

use super::summary::{self, Field};
use super::{Console, Status, counted, rulings, sweep};
use crate::base::{Error, Result};
use crate::claims::PUBLISHED;
use crate::dice::MAX_FACES;
use crate::input::Values;
use crate::store::{ClassifyQuestion, Question, Rows};

/// Search for the unbeatable dice of every sum, and compare them with the classification
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice classify --faces 3..40")]
pub(super) struct Arguments {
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

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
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
    summary::print(console, &lines)?;
    rulings::print(console, &classified.rulings)?;
    Ok(Status::of_rulings(&classified.rulings))
}
