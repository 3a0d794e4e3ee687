//! The command `check` reads a run, feeds the kernel, holds what that confirms against the run's
//! question, and judges the claims. It imports no solver and nothing that makes runs.
//!
//! | Step of a sweep's check | File |
//! |---|---|
//! | The order of the steps, and the user's claims about dice | `sweep` |
//! | The question becomes numbered dice, some of which the ILP saw | `numbering` |
//! | The ranges and the receipt choose the collectives to solve | `receipt` |
//! | The kernel finds the advantages again | `recompute` |
//! | They are held against the tables | `tables` |
//! | The results of the claims are held against `claims.csv` | `verdicts` |

mod classify;
pub mod numbering;
mod receipt;
pub mod recompute;
mod sweep;
mod tables;
pub mod verdicts;

use std::collections::BTreeMap;
use std::path::Path;

pub use self::receipt::Receipt;
use crate::base::{Error, Progress, Result};
use crate::claims::Ruling;
use crate::dice::{Collective, DiceBox};
use crate::input::Restriction;
use crate::store::{Manifest, Question, SMT, UserClaims, checksums};
use crate::verify::proof;

/// Checks a finished run. Damage is an error.
pub fn check(request: &Request) -> Result<Checked> {
    let files = request.manifest.question.files();
    checksums::confirm(request.folder, &files, request.progress)?;
    let mut checked = match &request.manifest.question {
        Question::Sweep(question) => sweep::check(request, question)?,
        Question::Classify(it) => short_run(request, classify::check(request, it)?, &it.range())?,
        Question::Prove => short_run(request, check_proof(request)?, "")?,
    };
    checked.confirmed.insert(0, format!("the checksums of {}", files.join(", ")));
    Ok(checked)
}

/// Ends the check of a run of `classify` or `prove`, which stores no claims of the user's.
fn short_run(request: &Request, mut checked: Checked, range: &str) -> Result<Checked> {
    numbering::require_count(request, 0)?;
    let none = UserClaims::default();
    checked.rulings = verdicts::judge(request, checked.rulings, &none, range, &[])?;
    Ok(checked)
}

fn check_proof(request: &Request) -> Result<Checked> {
    ensure!(request.given.text.is_none(), "--claims: a proof has no rows to judge a claim on");
    let obligations = proof::check_run(request.folder)?;
    let cases = format!("all {} cases, which were built here from the families", obligations.len());
    let closed = format!("that the certificate closes {cases}");
    let confirmed = vec![closed, format!("that {SMT} states those cases")];
    Ok(Checked { confirmed, rulings: proof::rulings(&obligations), ..Checked::default() })
}

pub struct Request<'a> {
    pub folder: &'a Path,
    pub manifest: &'a Manifest,
    /// Claims to judge besides those that the run stores.
    pub given: &'a UserClaims,
    pub depth: Depth,
    /// Only [`Depth::Recompute`] needs these.
    pub dealt: DealtBoxes,
    /// The collectives to solve again.
    pub only: Restriction,
    pub receipt: Option<&'a Receipt>,
    pub progress: &'a dyn Progress,
}

/// A shard's boxes of each collective that was counted by boxes. Of the others it has stripes.
type DealtBoxes = BTreeMap<Collective, Vec<DiceBox>>;

/// How much of a sweep is derived again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// The advantages are trusted once their checksums agree.
    ClaimsOnly,
    /// Every die that has a row is solved again.
    Rows,
    /// Every die is solved again.
    Recompute,
}

impl<'a> Request<'a> {
    /// Asks for all of a run that is no shard of boxes, with no receipt.
    pub fn whole(
        (folder, manifest): (&'a Path, &'a Manifest),
        given: &'a UserClaims,
        depth: Depth,
        progress: &'a dyn Progress,
    ) -> Self {
        let (dealt, only) = Default::default();
        Self { folder, manifest, given, depth, dealt, only, receipt: None, progress }
    }

    fn damaged_manifest(&self, reason: impl ToString) -> Error {
        Manifest::damaged(self.folder, reason)
    }
}

/// What a check found, when it found no damage.
#[derive(Default)]
pub struct Checked {
    pub confirmed: Vec<String>,
    /// What the request took on trust.
    pub assumed: Vec<String>,
    /// Whether the advantages could not be checked, for want of their rows.
    pub lacks_rows: bool,
    /// The number of collectives outside the ranges. Unless it is 0, there are no rulings.
    pub left_out: u64,
    /// The ids of the user's claims that could not be judged.
    pub unjudged: Vec<String>,
    pub rulings: Vec<Ruling>,
}
