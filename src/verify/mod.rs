//! The checker: short, plain, exact code that decides.
//!
//! It imports no solver and nothing that makes runs. It lists, counts and adds up dice with lines
//! of its own, so that a fault in the making of a run cannot agree with itself.

mod boxes;
mod classify;
mod fault;
mod halving;
mod listing;
pub(crate) mod mixture;
pub(crate) mod proof;
mod recompute;
mod summary;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod textbook;
mod verdicts;

use std::collections::BTreeMap;
use std::path::Path;

pub(crate) use self::verdicts::check_verdicts;
use crate::base::{Progress, Result, grouped};
use crate::claims::Ruling;
use crate::dice::{Collective, DiceBox};
use crate::store::{DiceRow, Manifest, Question, SweepQuestion, checksums};

/// What the checker is asked to do with a sweep.
pub(crate) struct Request<'a> {
    pub depth: Depth,
    /// This is shown the confirmed rows, so that the user's claims can be judged beside the check.
    pub on_rows: Option<OnRows<'a>>,
    /// A shard has these boxes of these collectives, and stripes of the others.
    pub dealt: BTreeMap<Collective, Vec<DiceBox>>,
}

/// Takes a batch of rows, each with its rank in the sweep.
pub(crate) type OnRows<'a> = &'a (dyn Fn(&[(u128, DiceRow)]) -> Result<()> + Sync);

/// How much of a sweep is derived again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// The advantages are trusted once their checksums agree.
    ClaimsOnly,
    /// Every die that has a row is solved again.
    Rows,
    /// Every die is solved again.
    Recompute,
}

impl Depth {
    pub fn solves_every_die(self, question: &SweepQuestion) -> bool {
        self == Self::Recompute || self == Self::Rows && question.dice_file().is_some()
    }
}

/// What a check found, when it found no damage.
#[derive(Default)]
pub(crate) struct Checked {
    pub confirmed: Vec<String>,
    /// If anything is unchecked, the run is neither confirmed nor rejected.
    pub unchecked: Vec<String>,
    pub rulings: Vec<Ruling>,
}

/// Confirms a run's tables, and judges the built-in claims on them. [`check_verdicts`] then holds
/// `claims.csv` against those rulings.
pub(crate) fn check_tables(
    folder: &Path,
    manifest: &Manifest,
    request: &Request,
    progress: &dyn Progress,
) -> Result<Checked> {
    let files = manifest.question.files();
    checksums::confirm(folder, &files, progress)?;
    let mut checked = match &manifest.question {
        Question::Sweep(question) => check_sweep(folder, question, request, progress)?,
        Question::Classify(question) => classify::check(folder, question, progress)?,
        Question::Prove => proof::stored::check(folder)?,
    };
    checked.confirmed.insert(0, format!("the checksums of {}", files.join(", ")));
    Ok(checked)
}

fn check_sweep(
    folder: &Path,
    question: &SweepQuestion,
    request: &Request,
    progress: &dyn Progress,
) -> Result<Checked> {
    let collectives = question.selection.expand()?.collectives;
    let (depth, mut checked) = (request.depth, Checked::default());
    if depth.solves_every_die(question) {
        let dice = grouped(recompute::check(folder, question, &collectives, request, progress)?);
        checked.confirmed = match question.dice_file() {
            Some(_) => vec![
                format!(
                    "that each of {dice} dice is there once, and its counter is in its collective, \
                     scores as stated, is optimal and is the first such"
                ),
                "that advantages.csv and unbeatable.csv follow from those rows".into(),
            ],
            None => {
                vec![format!("advantages.csv and unbeatable.csv, by solving {dice} dice again")]
            }
        };
    } else {
        summary::check_unbeatable(folder, depth == Depth::Rows)?;
        if depth == Depth::Rows {
            checked.confirmed.push("that each die in unbeatable.csv is unbeatable".into());
            checked.unchecked.push(
                "the advantages in advantages.csv, that no unbeatable die is missing, and any \
                 verdict that rests on those: the run has no dice.csv. --recompute solves its dice again"
                    .into(),
            );
        }
    }
    if question.shard.is_none() {
        let judge = summary::check_collectives(folder, &collectives, progress)?;
        checked.rulings = judge.rulings(&question.selection.to_string());
        checked
            .confirmed
            .push("that collectives.csv and claims.csv follow from the other tables".into());
    }
    Ok(checked)
}
