//! The run of `prove`.

use std::path::Path;

use super::short_run::ShortRun;
use crate::base::{Progress, Result};
use crate::claims::{Classification, Ruling};
use crate::store::{CERTIFICATE, Question, SMT};
use crate::verify::proof::cases::Obligation;
use crate::verify::proof::{Certificate, smt, stored};

/// Stores a certificate that meets the obligations of the classification.
pub(crate) fn store_proof(
    classification: Classification,
    certificate: &Certificate,
    obligations: &[Obligation],
    path: &Path,
    progress: &dyn Progress,
) -> Result<Vec<Ruling>> {
    let run = ShortRun::open(path, Question::Prove, progress)?;
    let mut json = run.folder.create(CERTIFICATE)?;
    json.append(certificate.to_json().as_bytes())?;
    let mut smt = run.folder.create(SMT)?;
    smt.append(smt::to_text(classification.0, obligations, certificate).as_bytes())?;
    let rulings = stored::rulings(obligations);
    run.publish(vec![json, smt], &rulings)?;
    Ok(rulings)
}
