//! The obligations in SMT-LIB, for a second opinion. Of the certificate's trees only the moves and
//! families go in: the solver does its own case splits and arithmetic.

use itertools::Itertools;

use super::Certificate;
use super::cases::Obligation;
use crate::dice::Family;
use crate::verify::proof::Linear;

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
        lines.extend(obligation.unknowns.iter().map(|name| format!("(declare-const {name} Int)")));
        lines.extend(
            obligation.given.iter().map(|condition| format!("(assert {})", term(condition))),
        );
        for step in proof.tree.steps().into_iter().unique() {
            if let Ok(escape) = obligation.escape(families, step) {
                let what = serde_json::to_string(step).expect("plain data");
                lines.push(format!(
                    "(assert (not (and true true {}))) ; {what}",
                    escape.iter().map(term).join(" ")
                ));
            }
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
