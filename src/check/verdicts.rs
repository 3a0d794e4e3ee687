//! Holds `claims.csv` against rulings. Only the words of a built-in claim or a counterexample are free.

use std::path::Path;

use itertools::Itertools;

use super::Request;

use crate::base::{Error, Result, guarded};
use crate::claims::{self, Claim, Ruling, USER, with_users};
use crate::store::{ClaimRow, Manifest, Row, Tally, UserClaims};

/// Confirms `claims.csv`, and adds the rulings on the claims that were given. One of those takes the
/// place of a stored claim of its id, and the other stored claims then count as abandoned.
pub fn judge(
    request: &Request,
    built_in: Vec<Ruling>,
    stored: &UserClaims,
    range: &str,
    tallies: &[Tally],
) -> Result<Vec<Ruling>> {
    let Request { folder, manifest, given, progress, .. } = *request;
    let rulings = |own: &UserClaims| own.rulings(range, |it| folder.join(it), tallies, progress);
    let mut listed = check_verdicts(folder, manifest, claims::all(), built_in, rulings(stored)?)?;
    for ruling in &mut listed {
        ruling.is_abandoned = ruling.source == USER && given.text.is_some();
    }
    Ok(with_users(listed, rulings(given)?))
}

/// Requires that the run lists exactly the user's claims and the built-in claims of its edition,
/// each with the values of its ruling. Returns all the rulings, on newer claims too.
pub fn check_verdicts<'a>(
    folder: &Path,
    manifest: &Manifest,
    known: impl Iterator<Item = &'a Claim>,
    built_in: Vec<Ruling>,
    users: Vec<Ruling>,
) -> Result<Vec<Ruling>> {
    // Version 0.2 left out a built-in claim whose id the user had taken.
    let was_replaced = |id| manifest.edition == 2 && users.iter().any(|own| own.id == id);
    let newer = known.filter(|it| it.since > manifest.edition || was_replaced(it.id)).collect_vec();
    let rulings = with_users(built_in, users);

    let path = folder.join(ClaimRow::FILE);
    let rows = ClaimRow::read(&path)?;
    let last_line = rows.last().map_or(1, |(line, _)| *line);
    let reject = |line, fault: String| Err(Error::damaged(&path, Some(line), fault));
    let mut rows = rows.iter().peekable();
    let mut listed = Vec::new();
    for (place, ruling) in rulings.iter().enumerate() {
        let is_of = |row: &ClaimRow, ruling: &Ruling| {
            row.claim == guarded(&ruling.id) && (row.source == USER) == (ruling.source == USER)
        };
        match rows.peek() {
            Some((line, row)) if is_of(row, ruling) => {
                if let Err(fault) = check_values(row, ruling, manifest.is_current())
                    && ruling.unjudged.is_none()
                {
                    return reject(*line, fault);
                }
                listed.push(ruling.id.clone());
                rows.next();
            }
            Some((_, row)) if !rulings[place..].iter().any(|later| is_of(row, later)) => break,
            _ if ruling.source != USER && newer.iter().any(|claim| claim.id == ruling.id) => {}
            next => {
                let line = next.map_or(last_line + 1, |(line, _)| *line);
                return reject(line, format!("the claim `{}` is missing", values(ruling)));
            }
        }
    }
    if let Some((line, row)) = rows.next() {
        let fault = "is repeated, out of order, or not one that the run judges";
        return reject(*line, format!("the claim `{}` {fault}", row.claim.escape_debug()));
    }
    let reason = "its claims are not those of claims.csv";
    ensure!(listed == manifest.claims, Manifest::damaged(folder, reason));
    Ok(rulings)
}

fn check_values(row: &ClaimRow, ruling: &Ruling, is_current: bool) -> Result<(), String> {
    let agrees = row.expected == ruling.expected.word()
        && row.verdict == ruling.verdict().word()
        && row.cases == ruling.finding.cases
        && row.counterexample.is_empty() == ruling.finding.counterexample.is_none();
    let wrong = |name, it: &str| Err(format!("the {name} should read `{}`", it.escape_debug()));
    let counterexample = ruling.finding.counterexample.as_deref().unwrap_or_default();
    // A range and a user's statement only repeat what the user asked, alike in every format.
    let statements = [&ruling.statement, &ruling.as_written].map(|it| guarded(it));
    if !agrees {
        let start = values(ruling);
        Err(format!("the row should start `{start}`, and have a counterexample only if refuted"))
    } else if !has_values_of(&row.counterexample, counterexample, is_current) {
        wrong("counterexample", counterexample)
    } else if row.range != guarded(&ruling.range) {
        wrong("range", &ruling.range)
    } else if ruling.source == USER && !statements.contains(&row.statement) {
        wrong("statement", &ruling.statement)
    } else {
        Ok(())
    }
}

/// Spells the first cells of a row, for a message.
fn values(ruling: &Ruling) -> String {
    let (expected, verdict) = (ruling.expected.word(), ruling.verdict().word());
    format!("{},{expected},{verdict},{}", ruling.id, ruling.finding.cases)
}

/// Whether a `stored` counterexample names the dice, collectives and numbers of the one that is
/// `expected`, and gives no variable another value. Unless it `is_current`, it may show fewer variables.
pub fn has_values_of(stored: &str, expected: &str, is_current: bool) -> bool {
    let ((stored, shown), (expected, variables)) = (take_apart(stored), take_apart(expected));
    let has_all = !is_current || variables.iter().all(|it| shown.contains(it));
    stored == expected && has_all && shown.iter().all(|it| variables.contains(it))
}

/// Takes `[0 0 3] in [3,3]: faces = 3, capped = false` apart: into its dice, collectives and numbers,
/// each kind in its own order, and its variables with their values.
fn take_apart(text: &str) -> (Vec<&str>, Vec<(&str, &str)>) {
    let (mut values, mut variables) = (Vec::new(), Vec::new());
    for clause in text.split([':', '"']).flat_map(|part| part.split(", ")) {
        match clause.trim().split_once(" = ") {
            Some(variable) => variables.push(variable),
            None => values.extend(bracketed_and_numbers(clause)),
        }
    }
    values.sort_by_key(|value| (value.starts_with('['), value.contains(',')));
    (values, variables)
}

fn bracketed_and_numbers(clause: &str) -> Vec<&str> {
    let mut values = Vec::new();
    for piece in clause.split_inclusive(']') {
        let (words, bracketed) = piece.split_at(piece.find('[').unwrap_or(piece.len()));
        let numbers = words.split(|letter: char| !letter.is_ascii_digit() && letter != '-');
        values.extend(numbers.chain([bracketed]));
    }
    values.into_iter().filter(|value| value.contains(char::is_numeric)).collect()
}
