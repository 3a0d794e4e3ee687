//! Writes the obligations in SMT-LIB, for an independent check. Of the certificate's trees only the
//! moves and families go in: the solver does its own case splits and arithmetic.

use itertools::Itertools;

use super::cases::Obligation;
use super::{Certificate, Linear};
use crate::dice::Family;

/// `obligations` are those that the certificate was checked against.
pub(crate) fn to_text(
    families: &[Family],
    obligations: &[Obligation],
    certificate: &Certificate,
) -> String {
    let mut lines = vec![
        format!(
            "; The classification of unbeatable dice, format {}. Every answer must be unsat.",
            certificate.format
        ),
        "(set-logic QF_LIA)".into(),
    ];
    for (obligation, proof) in obligations.iter().zip(&certificate.proofs) {
        let term = |condition: &Linear| condition_term(condition, &obligation.unknowns);
        lines.extend([format!("\n; {}", obligation.name), "(push 1)".into()]);
        for name in &obligation.unknowns {
            lines.push(format!("(declare-const {name} Int)"));
        }
        for condition in &obligation.given {
            lines.push(format!("(assert {})", term(condition)));
        }
        for step in proof.tree.steps().into_iter().unique() {
            let Ok(escape) = obligation.escape(families, step) else { continue };
            let terms = escape.iter().map(term).join(" ");
            let step = serde_json::to_string(step).expect("plain data");
            lines.push(format!("(assert (not (and true true {terms}))) ; {step}"));
        }
        lines.extend(["(check-sat)".into(), "(pop 1)".into()]);
    }
    lines.join("\n") + "\n"
}

fn condition_term(condition: &Linear, names: &[String]) -> String {
    let number =
        |number: i64| if number < 0 { format!("(- {})", -number) } else { number.to_string() };
    let products =
        condition.coefficients.iter().zip(names).filter(|(coefficient, _)| **coefficient != 0);
    let terms = products
        .map(|(&coefficient, name)| format!("(* {} {name})", number(coefficient)))
        .collect_vec();
    let sum = match &terms[..] {
        [] => "0".into(),
        [term] => term.clone(),
        terms => format!("(+ {})", terms.join(" ")),
    };
    format!("(>= {sum} {})", number(-condition.constant))
}
