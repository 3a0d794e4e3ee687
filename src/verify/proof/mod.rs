//! Checks a certificate of the classification for every number of faces, with integer arithmetic
//! and no search. `docs/certificate.md` says why the obligations of [`cases`] give the theorem.

pub mod cases;
pub mod certificate;
mod linear;

use std::path::Path;

use itertools::{EitherOrBoth, Itertools};
use num_bigint::BigInt;
use serde_json::Value;

use self::cases::{CaseKind, MAX_NUMBER, Obligation};
pub use self::certificate::{Certificate, FORMAT, Price, Proof, Step, Tree};
pub use self::linear::Linear;
use crate::base::{At, Error, Result};
use crate::claims::{Classification, Finding, PUBLISHED, Ruling};
use crate::dice::Family;
use crate::store::{CERTIFICATE, SMT};

/// Checks that the certificate meets every obligation of these families, and returns them.
pub fn check(
    families: &[Family],
    certificate: &Certificate,
) -> Result<Vec<Obligation>, ProofFault> {
    ensure!(certificate.format == FORMAT, ProofFault::Format(certificate.format));
    let obligations = cases::obligations(families, &certificate.prices)?;
    for pair in obligations.iter().zip_longest(&certificate.proofs) {
        match pair {
            EitherOrBoth::Both(obligation, proof) if proof.case == obligation.name => {
                let (case, given, mut path) =
                    (proof.case.clone(), obligation.given.clone(), vec![]);
                let refuted = refute(families, obligation, given, &proof.tree, &mut path);
                refuted.map_err(|reason| ProofFault::Step { case, path, reason })?;
            }
            EitherOrBoth::Both(obligation, _) | EitherOrBoth::Left(obligation) => {
                return Err(ProofFault::MissingCase(obligation.name.clone()));
            }
            EitherOrBoth::Right(proof) => return Err(ProofFault::ExtraCase(proof.case.clone())),
        }
    }
    Ok(obligations)
}

/// Confirms that no counterexample meets the conditions `known`. On failure `path` says where.
fn refute(
    families: &[Family],
    obligation: &Obligation,
    known: Vec<Linear>,
    tree: &Tree,
    path: &mut Vec<usize>,
) -> Result<(), Reason> {
    let (step, branches) = match tree {
        Tree::Multipliers(multipliers) => return contradiction(&known, multipliers),
        Tree::Cases { step, branches } => (step, branches),
    };
    let alternatives = alternatives(families, obligation, step)?;
    let (found, needed) = (branches.len(), alternatives.len());
    ensure!(found == needed, Reason::Branches { found, needed });
    for (index, (more, branch)) in alternatives.into_iter().zip(branches).enumerate() {
        path.push(index);
        refute(families, obligation, [known.clone(), more].concat(), branch, path)?;
        path.pop();
    }
    Ok(())
}

/// Returns lists of conditions, one of which every counterexample meets.
pub fn alternatives(
    families: &[Family],
    obligation: &Obligation,
    step: &Step,
) -> Result<Vec<Vec<Linear>>, Reason> {
    if let Step::Split { unknown, at_least } = *step {
        if unknown >= obligation.unknowns.len() || at_least.unsigned_abs() > MAX_NUMBER {
            return Err(Reason::Split);
        }
        let high = Linear::unknown(unknown).at_least(at_least);
        return Ok(vec![vec![high.clone().fails()], vec![high]]);
    }
    // A counterexample does not meet all of these, so one of them is the first that it fails.
    let escape = obligation.escape(families, step)?;
    let failing_at = |first: usize| [&escape[..first], &[escape[first].clone().fails()]].concat();
    Ok((0..escape.len()).map(failing_at).collect())
}

/// Confirms that positive multiples of conditions "… ≥ 0" add up to a negative constant.
fn contradiction(known: &[Linear], multipliers: &[(usize, i64)]) -> Result<(), Reason> {
    let mut constant = BigInt::ZERO;
    let unknowns = known.iter().map(|condition| condition.coefficients.len()).max().unwrap_or(0);
    let mut coefficients = vec![BigInt::ZERO; unknowns];
    for &(place, factor) in multipliers {
        ensure!(factor > 0, Reason::Multiplier);
        let condition = known.get(place).ok_or(Reason::Multiplier)?;
        constant += BigInt::from(factor) * condition.constant;
        for (total, &coefficient) in coefficients.iter_mut().zip(&condition.coefficients) {
            *total += BigInt::from(factor) * coefficient;
        }
    }
    let cancels = coefficients.iter().all(|total| *total == BigInt::ZERO);
    if cancels && constant < BigInt::ZERO { Ok(()) } else { Err(Reason::NoContradiction) }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProofFault {
    #[error("it has format {0}, not {FORMAT}")]
    Format(u64),
    #[error("there is no well-formed price for family {0}, or there is one too many")]
    Price(usize),
    #[error("the case `{0}` is missing")]
    MissingCase(String),
    #[error("the case `{0}` is not one of the theorem's")]
    ExtraCase(String),
    #[error("in the case `{case}`, after the branches {path:?}: {reason}")]
    Step { case: String, path: Vec<usize>, reason: Reason },
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error("a multiplier is not positive, or belongs to no condition")]
    Multiplier,
    #[error("the multipliers give no contradiction")]
    NoContradiction,
    #[error("the split is on no unknown of the case, or at too large a number")]
    Split,
    #[error("the move changes the sum, or leaves the entries that the case knows")]
    Move,
    #[error("the sequences of the case cannot be in this family")]
    Family,
    #[error("there are {found} branches where {needed} are needed")]
    Branches { found: usize, needed: usize },
}

/// Stored runs have these words, and `check` demands them.
const RANGE: &str = "proved for every number of faces, every sum and every min_face";

/// Rules on the two directions of the theorem, once these obligations are met.
pub fn rulings(obligations: &[Obligation]) -> Vec<Ruling> {
    let sound = obligations.iter().filter(|it| it.kind == CaseKind::Soundness).count();
    let finding = |cases: usize| Finding { cases: cases as u64, counterexample: None };
    let claims = Classification::claims().iter().zip([obligations.len() - sound, sound]);
    claims.map(|(claim, cases)| Ruling::new(claim, RANGE, finding(cases))).collect()
}

/// Returns the obligations that the stored certificate meets.
pub fn check_run(folder: &Path) -> Result<Vec<Obligation>> {
    let path = folder.join(CERTIFICATE);
    let text = read(&path)?;
    let malformed = |it: serde_json::Error| Error::damaged(&path, Some(it.line() as u64), it);
    let format =
        serde_json::from_slice::<Value>(text.as_ref()).map_err(malformed)?["format"].as_u64();
    if let Some(format) = format.filter(|&format| format > FORMAT) {
        return Err(Error::newer(&path, format, FORMAT));
    }
    let certificate: Certificate = serde_json::from_slice(text.as_ref()).map_err(malformed)?;
    let obligations = check(PUBLISHED.0, &certificate)
        .map_err(|fault| Error::damaged(&path, line_of(&fault, &text), fault))?;

    let path = folder.join(SMT);
    let stored = read(&path)?;
    let expected = certificate::to_text(PUBLISHED.0, &obligations, &certificate);
    let mut lines = stored.split_inclusive('\n').zip_longest(expected.split_inclusive('\n'));
    if let Some(index) = lines.position(|it| it.both().is_none_or(|(one, other)| one != other)) {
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
