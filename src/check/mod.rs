//! The command `check`: reads a run, feeds the kernel, holds what that confirms against the run's
//! question, and judges the claims. It imports no solver and nothing that makes runs.
//!
//! | Step of a sweep's check | File |
//! |---|---|
//! | The order of the steps, and the user's claims about dice | `sweep` |
//! | The question becomes numbered dice | `numbering` |
//! | The ranges and the receipt choose the collectives to solve | `share`, `receipt` |
//! | The kernel finds the advantages again | `recompute` |
//! | They are held against `advantages.csv` and `unbeatable.csv` | `facts` |
//! | Those tables give `collectives.csv` and the built-in claims | `summary` |
//! | The manifest's counts of the ILP | `ilp` |
//! | The rulings are held against `claims.csv` | `verdicts`, `values` |

mod classify;
mod facts;
mod fault;
mod ilp;
mod numbering;
mod receipt;
mod recompute;
mod request;
mod share;
mod summary;
mod sweep;
#[cfg(test)]
mod tests;
mod values;
mod verdicts;

pub(crate) use self::receipt::Receipt;
pub(crate) use self::request::{Checked, Depth, Request};
use crate::base::{Error, Result};
use crate::store::{Question, SMT, UserClaims, checksums};
use crate::verify::proof;

/// Checks a finished run. Damage is an error.
pub(crate) fn check(request: &Request) -> Result<Checked> {
    let files = request.manifest.question.files();
    checksums::confirm(request.folder, &files, request.progress)?;
    let mut checked = match &request.manifest.question {
        Question::Sweep(question) => sweep::check(request, question)?,
        Question::Classify(question) => {
            short_run(request, classify::check(request, question)?, &question.range())?
        }
        Question::Prove => short_run(request, check_proof(request)?, "")?,
    };
    checked.confirmed.insert(0, format!("the checksums of {}", files.join(", ")));
    Ok(checked)
}

/// Ends the check of a run of `classify` or `prove`, which stores no claims of the user's.
fn short_run(request: &Request, mut checked: Checked, range: &str) -> Result<Checked> {
    ilp::require_count(request, 0)?;
    let none = UserClaims::default();
    checked.rulings = verdicts::judge(request, checked.rulings, &none, range, &[])?;
    Ok(checked)
}

fn check_proof(request: &Request) -> Result<Checked> {
    if request.given.text.is_some() {
        return Err(Error::Input("--claims: a proof has no rows to judge a claim on".into()));
    }
    let obligations = proof::stored::check(request.folder)?;
    let cases = obligations.len();
    let confirmed = vec![
        format!(
            "that the certificate closes all {cases} cases, which were built here from the families"
        ),
        format!("that {SMT} states those cases"),
    ];
    Ok(Checked { confirmed, rulings: proof::stored::rulings(&obligations), ..Checked::default() })
}
