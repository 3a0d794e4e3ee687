//! Checks a sweep, or a shard of one.

use std::io::Write;
use std::path::Path;

use super::dice::{Source, examine};
use super::{
    Checked, Examiner, Ledger, Options, Summariser, UserClaims, complete_tallies, confirm_claims,
};
use crate::base::{At, Error, Progress, Result, grouped, in_order};
use crate::claims::PUBLISHED;
use crate::run::Plan;
use crate::store::{
    ADVANTAGES, COLLECTIVES, Expect, MANIFEST, Manifest, Row, SweepQuestion, Tally, UNBEATABLE,
    USER_CLAIMS, UnbeatableRow,
};
use crate::verify::textbook;

pub(super) fn check(
    folder: &Path,
    manifest: &Manifest,
    question: &SweepQuestion,
    options: &Options,
    checked: &mut Checked,
    progress: &dyn Progress,
) -> Result<()> {
    let damaged =
        |file| move |error: Error| Error::damaged(&folder.join(file), None, error.to_string());
    let plan = Plan::new(question.clone()).map_err(damaged(MANIFEST))?;
    if question.shard.is_some() && options.claims.text.is_some() {
        return Err(Error::Input(
            "--claims: a shard gives no verdicts; merge the shards first".into(),
        ));
    }
    options.claims.rehearse(&plan)?;
    let mut claims = UserClaims::stored(folder).map_err(damaged(USER_CLAIMS))?;
    claims.claims.extend(options.claims.claims.iter().cloned());

    let dice = question.dice_file().map(|file| folder.join(file));
    let share = grouped(plan.share());
    let mut tallies = manifest.tallies.clone();
    match &dice {
        Some(dice) if options.claims_only => {
            complete_tallies(&plan, dice, &claims, &mut tallies, progress)?
        }
        None if options.claims_only => {}
        Some(dice) => {
            tallies = confirm_facts(folder, &plan, Source::Checked(dice), &claims, progress)?;
            checked.confirmed.push(format!(
                "that each of {share} dice is there once, and its counter is in its collective, scores as \
                 stated, is optimal and is the first such"
            ));
            checked
                .confirmed
                .push("that advantages.csv and unbeatable.csv follow from those rows".into());
        }
        None if options.recompute => {
            tallies = confirm_facts(folder, &plan, Source::Textbook, &claims, progress)?;
            checked
                .confirmed
                .push(format!("advantages.csv and unbeatable.csv, by solving {share} dice again"));
        }
        None => {
            confirm_unbeatable(&folder.join(UNBEATABLE.file))?;
            checked.confirmed.push("that each die in unbeatable.csv is unbeatable".into());
            checked.unchecked.push(format!(
                "the advantages in advantages.csv, that no unbeatable die is missing, and any verdict that rests \
                 on those: the run has no dice.csv. --recompute solves its {share} dice again"
            ));
        }
    }
    if let Some(differs) = manifest.tallies.iter().find(|stored| {
        tallies
            .iter()
            .any(|own| (&own.when, &own.holds) == (&stored.when, &stored.holds) && own != *stored)
    }) {
        let reason = format!("its tally of `{}` does not follow from the dice", differs.holds);
        return Err(Error::damaged(&folder.join(MANIFEST), None, reason));
    }
    for claim in claims.untallied(&tallies) {
        checked
            .unchecked
            .push(format!("claim `{}`, which needs dice.csv or --recompute", claim.written.id));
    }
    if question.shard.is_some() {
        return Ok(());
    }

    let facts = [ADVANTAGES.file, UNBEATABLE.file].map(|file| folder.join(file));
    let mut collectives =
        Expect::new(&folder.join(COLLECTIVES.file), "advantages.csv and unbeatable.csv")?;
    let mut expect = |line: &[u8]| collectives.write_all(line).at(COLLECTIVES.file);
    expect(&COLLECTIVES.first_line())?;
    let summariser = Summariser::new(&plan, &facts, PUBLISHED, &claims)?;
    let mut rulings = summariser.run(&tallies, progress, |row, _| expect(row))?.rulings;
    collectives.finish()?;
    let given = rulings.split_off(rulings.len() - options.claims.claims.len());
    checked.rulings = confirm_claims(folder, manifest, rulings)?;
    checked
        .confirmed
        .push("that collectives.csv and claims.csv follow from the other tables".into());

    // A claim that is given again, perhaps changed, takes the place of its stored self.
    checked.rulings.retain(|stored| given.iter().all(|ruling| ruling.id != stored.id));
    checked.rulings.extend(given);
    checked.rulings.sort_by(|one, other| one.id.cmp(&other.id));
    Ok(())
}

/// Confirms the tables of facts, and returns the tallies of the claims about dice.
fn confirm_facts(
    folder: &Path,
    plan: &Plan,
    source: Source,
    claims: &UserClaims,
    progress: &dyn Progress,
) -> Result<Vec<Tally>> {
    let basis =
        if let Source::Textbook = source { "the textbook solver" } else { "the rows of the dice" };
    let [advantages, unbeatable] =
        [ADVANTAGES, UNBEATABLE].map(|table| Expect::new(&folder.join(table.file), basis));
    let examiner = Examiner::new(PUBLISHED, claims, |_| true);
    let mut ledger = Ledger::begin(advantages?, unbeatable?, examiner.blank_tallies())?;
    examine(plan, source, &examiner, progress, |facts| ledger.enter(plan, facts))?;
    ledger.close(plan)?;
    ledger.advantages.finish()?;
    ledger.unbeatable.finish()?;
    Ok(ledger.tallies)
}

fn confirm_unbeatable(path: &Path) -> Result<()> {
    let confirm = |row: Result<(u64, UnbeatableRow)>| {
        let (line, UnbeatableRow { collective, die, .. }) = row?;
        match textbook::solve(&collective, &die) {
            (0, _) => Ok(()),
            (advantage, counter) => Err(Error::damaged(
                path,
                Some(line),
                format!("{counter} beats {die} by {advantage}"),
            )),
        }
    };
    in_order(256, UnbeatableRow::read(path)?, confirm, Ok)
}
