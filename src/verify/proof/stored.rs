//! Checks a run of `prove`.

use std::path::Path;

use itertools::Itertools;
use serde_json::Value;

use super::cases::{CaseKind, Obligation};
use super::{Certificate, FORMAT, ProofFault, smt};
use crate::base::{At, Error, Result};
use crate::claims::{Classification, Finding, PUBLISHED, Ruling};
use crate::store::{CERTIFICATE, SMT};

/// Stored runs have these words, and `check` demands them.
const RANGE: &str = "proved for every number of faces, every sum and every min_face";

/// Rules on the two directions of the theorem, once these obligations are met.
pub(crate) fn rulings(obligations: &[Obligation]) -> Vec<Ruling> {
    let sound =
        obligations.iter().filter(|obligation| obligation.kind == CaseKind::Soundness).count();
    let mut rulings = Vec::new();
    for (claim, cases) in Classification::claims().iter().zip([obligations.len() - sound, sound]) {
        let finding = Finding { cases: cases as u64, counterexample: None };
        rulings.push(Ruling::new(claim, RANGE, finding));
    }
    rulings
}

/// Returns the obligations that the stored certificate meets.
pub(crate) fn check(folder: &Path) -> Result<Vec<Obligation>> {
    let path = folder.join(CERTIFICATE);
    let text = read(&path)?;
    let malformed =
        |error: serde_json::Error| Error::damaged(&path, Some(error.line() as u64), error);
    let format = serde_json::from_str::<Value>(&text).map_err(malformed)?["format"].as_u64();
    if let Some(format) = format.filter(|&format| format > FORMAT) {
        return Err(Error::newer(&path, format, FORMAT));
    }
    let certificate: Certificate = serde_json::from_str(&text).map_err(malformed)?;
    let obligations = super::check(PUBLISHED.0, &certificate)
        .map_err(|fault| Error::damaged(&path, line_of(&fault, &text), fault))?;

    let path = folder.join(SMT);
    let (stored, due) = (read(&path)?, smt::to_text(PUBLISHED.0, &obligations, &certificate));
    let mut lines = stored.split_inclusive('\n').zip_longest(due.split_inclusive('\n'));
    if let Some(index) = lines.position(|pair| pair.both().is_none_or(|(one, other)| one != other))
    {
        let reason = format!("this line does not follow from {CERTIFICATE}");
        return Err(Error::damaged(&path, Some(index as u64 + 1), reason));
    }

    Ok(obligations)
}

fn read(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&std::fs::read(path).at(path)?).into_owned())
}

/// Finds the line of the case in which a step is wrong.
fn line_of(fault: &ProofFault, text: &str) -> Option<u64> {
    let ProofFault::Step { case, .. } = fault else { return None };
    let index = text.lines().position(|line| line.contains(&format!("\"{case}\"")))?;
    Some(index as u64 + 1)
}
