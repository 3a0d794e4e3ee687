//! Checks a certificate of the classification for every number of faces, with integer arithmetic
//! and no search. `docs/certificate.md` says why the obligations of [`cases`] give the theorem.

pub(crate) mod cases;
mod certificate;
mod fault;
mod linear;
mod membership;
pub(crate) mod smt;
pub(crate) mod stored;
#[cfg(test)]
mod tests;

use itertools::{EitherOrBoth, Itertools};
use num_bigint::BigInt;

use self::cases::{MAX_NUMBER, Obligation};
pub(crate) use self::certificate::{Certificate, FORMAT, Price, Proof, Step, Tree};
pub(crate) use self::fault::{ProofFault, Reason};
pub(crate) use self::linear::Linear;
use crate::dice::Family;

/// Checks that the certificate meets every obligation of these families, and returns them.
pub(crate) fn check(
    families: &[Family],
    certificate: &Certificate,
) -> Result<Vec<Obligation>, ProofFault> {
    if certificate.format != FORMAT {
        return Err(ProofFault::Format(certificate.format));
    }
    let obligations = cases::obligations(families, &certificate.prices)?;
    for pair in obligations.iter().zip_longest(&certificate.proofs) {
        match pair {
            EitherOrBoth::Both(obligation, proof) if proof.case == obligation.name => {
                let mut path = Vec::new();
                refute(families, obligation, obligation.given.clone(), &proof.tree, &mut path)
                    .map_err(|reason| ProofFault::Step {
                        case: proof.case.clone(),
                        path,
                        reason,
                    })?;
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
    if branches.len() != alternatives.len() {
        return Err(Reason::Branches { found: branches.len(), needed: alternatives.len() });
    }
    for (index, (more, branch)) in alternatives.into_iter().zip(branches).enumerate() {
        path.push(index);
        refute(families, obligation, [known.clone(), more].concat(), branch, path)?;
        path.pop();
    }
    Ok(())
}

/// Returns lists of conditions, one of which every counterexample meets.
pub(crate) fn alternatives(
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
    let mut alternatives = Vec::new();
    for (first, failed) in escape.iter().enumerate() {
        let mut conditions = escape[..first].to_vec();
        conditions.push(failed.clone().fails());
        alternatives.push(conditions);
    }
    Ok(alternatives)
}

/// Confirms that positive multiples of conditions "… ≥ 0" add up to a negative constant.
fn contradiction(known: &[Linear], multipliers: &[(usize, i64)]) -> Result<(), Reason> {
    let mut constant = BigInt::ZERO;
    let unknowns = known.iter().map(|condition| condition.coefficients.len()).max().unwrap_or(0);
    let mut coefficients = vec![BigInt::ZERO; unknowns];
    for &(place, factor) in multipliers {
        if factor <= 0 {
            return Err(Reason::Multiplier);
        }
        let condition = known.get(place).ok_or(Reason::Multiplier)?;
        constant += BigInt::from(factor) * condition.constant;
        for (total, &coefficient) in coefficients.iter_mut().zip(&condition.coefficients) {
            *total += BigInt::from(factor) * coefficient;
        }
    }
    let cancels = coefficients.iter().all(|total| *total == BigInt::ZERO);
    if cancels && constant < BigInt::ZERO { Ok(()) } else { Err(Reason::NoContradiction) }
}
