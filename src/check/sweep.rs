//! The check of a sweep or a shard, step by step.

use std::sync::Mutex;

use itertools::Itertools;

use super::numbering::{self, Numbering};
use super::receipt::Share;
use super::recompute::{OnRows, Recomputation};
use super::verdicts::{self, has_values_of};
use super::{Checked, Depth, Request, tables};
use crate::base::{Error, Result, counted, grouped, lock};
use crate::claims::USER;
use crate::store::{DiceRow, Manifest, SweepQuestion, Tallier, Tally, USER_CLAIMS, UserClaims};

/// A sweep lists no more dice than this.
const MAX_TALLIED: u128 = 10_u128.pow(16);

const TRUSTED: &str = "the advantages, the unbeatable dice and any tallies, as --claims-only asks";
const DEALT_BOXES: &str = "the solver's word on which boxes are this shard's; only a check of the \
    merged run shows that no die is missing";

pub fn check(request: &Request, question: &SweepQuestion) -> Result<Checked> {
    let Request { folder, manifest, given, depth, .. } = *request;
    let has_rows = question.dice_file().is_some();
    manifest.require_possible_method(folder, question)?;
    let is_whole = question.shard.is_none();
    if !is_whole && given.text.is_some() {
        bail!("--claims: a shard gives no verdicts; merge the shards first");
    }
    let numbering = Numbering::new(request, question)?;

    let stored = stored_claims(request)?;
    let tallier = Tallier(stored.about_dice().chain(given.about_dice()).collect());

    let mut checked = Checked::default();
    let solver = Recomputation { request, question, numbering: &numbering, on_rows: None };
    // Each die is needed for its row or for a claim, and then the receipt spares nothing.
    let is_needed = has_rows || !tallier.is_empty();
    let solves = depth == Depth::Recompute || depth == Depth::Rows && has_rows;
    let share = solves.then(|| Share::new(request, &numbering, is_needed)).transpose()?;
    let tallies = if let Some(share) = &share {
        let (dice, tallies) = if share.is_whole() {
            tally(solver, share, &tallier)?
        } else {
            // With a histogram that is right, this shows that no unbeatable die is missing.
            tables::check_unbeatable(folder, true)?;
            (solver.confirm(&share.to_solve)?, manifest.tallies.clone())
        };
        if request.receipt.is_some() || request.only.is_given() {
            checked.confirmed.push(format!("{}, solved now", share.solved()));
        }
        checked.confirmed.extend(what_solving_confirms(dice, has_rows, share.is_whole()));
        let skipped = counted(share.on_receipt, "collective");
        let skipped = format!("the histograms of {skipped}, skipped as on the receipt");
        checked.assumed.extend((share.on_receipt > 0).then_some(skipped));
        checked.assumed.extend((!request.dealt.is_empty()).then(|| DEALT_BOXES.into()));
        checked.left_out = share.left_out;
        tallies
    } else {
        tables::check_unbeatable(folder, depth == Depth::Rows)?;
        if depth == Depth::Rows {
            checked.confirmed.push("that each die in unbeatable.csv is unbeatable".into());
            checked.lacks_rows = true;
        } else {
            checked.assumed.push(TRUSTED.into());
        }
        trusted_tallies(&solver, &tallier)?
    };

    let judge =
        is_whole.then(|| tables::check_collectives(request, &numbering.collectives)).transpose()?;
    numbering::require_count(request, numbering::dice_given(request, &numbering, question.ilp)?)?;
    let range = question.selection.to_string();
    checked.rulings = match judge {
        Some(judge) => verdicts::judge(request, judge.rulings(&range), &stored, &range, &tallies)?,
        None => stored.unjudged(&range),
    };

    let left_out = checked.left_out;
    // No verdict is given that rests on what this check has not seen.
    let unseen = stored.iter().chain(given.iter()).filter(|claim| {
        let is_untallied = checked.lacks_rows || Tally::of(claim, &tallies).is_none();
        left_out > 0 || claim.written.over == "dice" && is_untallied
    });
    checked.unjudged = unseen.map(|it| it.written.id.clone()).unique().collect();
    let Checked { rulings, unjudged, .. } = &mut checked;
    rulings.retain(|it| left_out == 0 && !(it.source == USER && unjudged.contains(&it.id)));
    if is_whole && left_out == 0 && checked.unjudged.is_empty() {
        let derived = "that collectives.csv and claims.csv follow from the other tables";
        checked.confirmed.push(derived.into());
    }
    Ok(checked)
}

fn stored_claims(request: &Request) -> Result<UserClaims> {
    UserClaims::stored(request.folder).map_err(|error| match error {
        Error::Limit(_) => error,
        _ => Error::damaged(&request.folder.join(USER_CLAIMS), None, error),
    })
}

/// Returns the number of dice, and the tallies of the claims on the rows that the kernel confirms.
fn tally(solver: Recomputation, share: &Share, tallier: &Tallier) -> Result<(u128, Vec<Tally>)> {
    let Recomputation { request, numbering, .. } = solver;
    let is_feasible = tallier.is_empty() || numbering.total <= MAX_TALLIED;
    ensure!(is_feasible, Limit, "a claim over `dice` takes at most 10^16 dice");
    let tallies = Mutex::new(tallier.blank());
    let tally = |rows: &[(u128, DiceRow)]| {
        let mut more = tallier.blank();
        rows.iter().try_for_each(|(rank, row)| tallier.judge(*rank as u64, row, &mut more))?;
        Tally::add(&mut lock(&tallies), more);
        Ok(())
    };
    let on_rows = (!tallier.is_empty()).then_some(&tally as OnRows);
    let dice = Recomputation { on_rows, ..solver }.confirm(&share.to_solve)?;

    let tallies = tallies.into_inner().expect("adding tallies does not panic");
    for (claim, own) in tallier.0.iter().zip(&tallies) {
        let Some(stored) = Tally::of(claim, &request.manifest.tallies) else { continue };
        let reason = format!("its tally of `{}` does not follow from the dice", stored.holds);
        ensure!(agrees(stored, own, request.manifest), request.damaged_manifest(reason));
    }
    Ok((dice, tallies))
}

fn agrees(stored: &Tally, expected: &Tally, run: &Manifest) -> bool {
    let is_current = run.is_current();
    let has_its_counterexample = match (&stored.counterexample, &expected.counterexample) {
        (Some(stored), Some(expected)) => {
            stored.rank == expected.rank && has_values_of(&stored.text, &expected.text, is_current)
        }
        (stored, expected) => stored == expected,
    };
    stored.cases == expected.cases && has_its_counterexample
}

fn what_solving_confirms(dice: u128, has_rows: bool, is_whole: bool) -> Vec<String> {
    if dice == 0 && !is_whole {
        return Vec::new();
    }
    let (dice, part) = (grouped(dice), if is_whole { "" } else { "their part of " });
    let tables = format!("{part}advantages.csv and unbeatable.csv");
    if !has_rows {
        return vec![format!("{tables}, by solving {dice} dice again")];
    }
    let counter = "is in its collective, scores as stated, is optimal and is the first such";
    let rows = format!("that each of {dice} dice is there once, and its counter {counter}");
    vec![rows, format!("that {tables} follow from those rows")]
}

/// Where no die is solved, the manifest's tallies stand, and new claims are tallied on any rows.
fn trusted_tallies(solver: &Recomputation, tallier: &Tallier) -> Result<Vec<Tally>> {
    let Recomputation { request, question, numbering, .. } = solver;
    let mut tallies = request.manifest.tallies.clone();
    if let Some(name) = question.dice_file() {
        let new = tallier.0.iter().filter(|claim| Tally::of(claim, &tallies).is_none());
        let tallier = Tallier(new.copied().collect());
        let (path, dice) = (request.folder.join(name), numbering.own_before(numbering.total));
        let more = tallier.judge_table(&path, numbering.own_ranks(), dice, request.progress)?;
        tallies.extend(more);
    }
    Ok(tallies)
}
