//! Re-derives a stored run with trusted code alone. A sweep makes its summary tables with this
//! code too, so there is one way from facts to verdicts.

mod classify;
mod dice;
mod facts;
mod proof;
mod stored;
mod summary;
mod sweep;
mod user_claims;

use std::path::Path;

pub(crate) use self::classify::{Classified, tabulate};
pub(crate) use self::dice::{complete_tallies, require_tallies};
pub(crate) use self::facts::{Examiner, Facts, Ledger};
pub(crate) use self::proof::proof_rulings;
pub(crate) use self::summary::{Summariser, Summary, ruling_cells, write_claims};
pub(crate) use self::user_claims::UserClaims;
use crate::base::{Error, Progress, Result};
use crate::claims::{self, Ruling};
use crate::store::{CLAIMS, Expect, MANIFEST, Manifest, Question, checksums};

#[derive(Default)]
pub(crate) struct Options {
    /// To judge as well as the claims that the run lists.
    pub claims: UserClaims,
    /// Trust the tables once their checksums agree.
    pub claims_only: bool,
    /// Solve the dice again where their rows are not stored.
    pub recompute: bool,
}

/// What a check found, when it found no damage.
#[derive(Default)]
pub(crate) struct Checked {
    pub confirmed: Vec<String>,
    /// If there is any, the run is neither confirmed nor rejected.
    pub unchecked: Vec<String>,
    pub rulings: Vec<Ruling>,
}

pub(crate) fn check(folder: &Path, options: &Options, progress: &dyn Progress) -> Result<Checked> {
    let manifest = Manifest::of_finished(folder)?;
    let files = manifest.question.files();
    let mut checked = Checked::default();
    checksums::confirm(folder, &files, progress)?;
    checked.confirmed.push(format!("the checksums of {}", files.join(", ")));
    match &manifest.question {
        Question::Sweep(question) => {
            sweep::check(folder, &manifest, question, options, &mut checked, progress)?
        }
        Question::Classify(question) => {
            classify::check(folder, &manifest, question, options, &mut checked, progress)?
        }
        Question::Prove => proof::check(folder, &manifest, options, &mut checked)?,
    }
    Ok(checked)
}

/// Confirms `claims.csv`, and returns the rulings that it lists.
fn confirm_claims(
    folder: &Path,
    manifest: &Manifest,
    mut rulings: Vec<Ruling>,
) -> Result<Vec<Ruling>> {
    // Only another version can have done without one of the built-in claims.
    if !manifest.is_of_this_version() {
        rulings.retain(|it| manifest.claims.contains(&it.id) || claims::find(&it.id).is_none());
    }
    let mut stored = Expect::new(&folder.join(CLAIMS.file), "the other tables")?;
    write_claims(&mut rulings, &mut stored)?;
    stored.finish()?;
    match manifest.claims.iter().find(|id| rulings.iter().all(|ruling| ruling.id != **id)) {
        Some(id) => Err(Error::damaged(
            &folder.join(MANIFEST),
            None,
            format!("it lists the claim `{id}`, which the run does not judge"),
        )),
        None => Ok(rulings),
    }
}
