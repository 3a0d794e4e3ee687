//! The run of `prove`.

use std::path::Path;

use crate::base::Result;
use crate::check::proof_rulings;
use crate::claims::{Classification, Ruling};
use crate::store::{CERTIFICATE, Question, SMT};
use crate::verify::proof::cases::Obligation;
use crate::verify::proof::{Certificate, smt};

/// Stores a certificate that meets the obligations of the classification.
pub(crate) fn store_proof(
    classification: Classification,
    certificate: &Certificate,
    obligations: &[Obligation],
    path: &Path,
) -> Result<Vec<Ruling>> {
    super::in_one_go(Question::Prove, path, |folder| {
        let files = [
            (CERTIFICATE, certificate.to_json()),
            (SMT, smt::to_text(classification.0, obligations, certificate)),
        ];
        let write = |(name, text): (_, String)| {
            let mut part = folder.create(name)?;
            part.append(text.as_bytes()).map(|()| part)
        };
        let rulings = proof_rulings(obligations);
        Ok((files.into_iter().map(write).collect::<Result<_>>()?, rulings.clone(), rulings))
    })
}
