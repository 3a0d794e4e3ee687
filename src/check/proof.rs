//! Checks a run of `prove`.

use std::io::Write;
use std::path::Path;

use super::{Checked, Options, confirm_claims};
use crate::base::{At, Error, Result};
use crate::claims::{Classification, Finding, PUBLISHED, Ruling};
use crate::store::{CERTIFICATE, Expect, Manifest, SMT};
use crate::verify::proof::cases::{Kind, Obligation};
use crate::verify::proof::{self, Certificate, smt};

/// On the two directions of the theorem, once these obligations are met.
pub(crate) fn proof_rulings(obligations: &[Obligation]) -> Vec<Ruling> {
    let sound = obligations.iter().filter(|obligation| obligation.kind == Kind::Soundness).count();
    let ruling = |(claim, cases)| {
        let finding = Finding { cases: cases as u64, counterexample: None };
        Ruling::new(
            claim,
            "proved for every number of faces, every sum and every min_face",
            finding,
        )
    };
    Classification::claims().iter().zip([obligations.len() - sound, sound]).map(ruling).collect()
}

pub(super) fn check(
    folder: &Path,
    manifest: &Manifest,
    options: &Options,
    checked: &mut Checked,
) -> Result<()> {
    if options.claims.text.is_some() {
        return Err(Error::Input("--claims: a proof has no rows to judge a claim on".into()));
    }
    let path = folder.join(CERTIFICATE);
    let text = String::from_utf8_lossy(&std::fs::read(&path).at(&path)?).into_owned();
    let certificate: Certificate = serde_json::from_str(&text)
        .map_err(|error| Error::damaged(&path, Some(error.line() as u64), error.to_string()))?;
    let obligations = proof::check(PUBLISHED.0, &certificate).map_err(|fault| {
        let line = |case: &str| {
            text.lines()
                .position(|line| line.contains(&format!("\"{case}\"")))
                .map(|index| index as u64 + 1)
        };
        let line = if let proof::Fault::Step { case, .. } = &fault { line(case) } else { None };
        Error::damaged(&path, line, fault.to_string())
    })?;

    let mut stored = Expect::new(&folder.join(SMT), CERTIFICATE)?;
    stored.write_all(smt::to_text(PUBLISHED.0, &obligations, &certificate).as_bytes()).at(SMT)?;
    stored.finish()?;
    checked.rulings = confirm_claims(folder, manifest, proof_rulings(&obligations))?;
    checked.confirmed.push(format!(
        "that the certificate closes all {} cases, which were built here from the families",
        obligations.len()
    ));
    checked.confirmed.push(format!("that {SMT} states those cases"));
    Ok(())
}
