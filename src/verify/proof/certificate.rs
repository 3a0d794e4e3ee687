//! The certificate as JSON, and its cases as SMT-LIB.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Linear;
use super::cases::Obligation;
use crate::dice::Family;

pub const FORMAT: u64 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    pub format: u64,
    /// There is one price for each family but the two-faced dice, in order.
    pub prices: Vec<Price>,
    /// There is one proof for each obligation, in order.
    pub proofs: Vec<Proof>,
}

/// Splits the gain of each shift into a price that is the same for all shifts, and a constant.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Price {
    /// The price is the sum of the counts times these.
    pub per_count: Vec<i64>,
    /// What a shift upwards from each position gains beyond the price.
    pub excess: Vec<i64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    pub case: String,
    pub tree: Tree,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Tree {
    /// Conditions by their place among those known here, each with its factor.
    Multipliers(Vec<(usize, i64)>),
    Cases {
        step: Step,
        branches: Vec<Tree>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Step {
    /// An unknown is below this integer, or it is not.
    Split { unknown: usize, at_least: i64 },
    /// These faces, each from one position to another, cannot move or do not win.
    Move(Vec<(usize, usize)>),
    /// The sequence is not in the family at this place in the list.
    Family(usize),
}

impl Certificate {
    /// Writes JSON with a line for each case.
    pub fn to_json(&self) -> String {
        fn lines(items: &[impl Serialize]) -> String {
            let lines = items.iter().map(|item| serde_json::to_string(item).expect("plain data"));
            lines.collect::<Vec<_>>().join(",\n")
        }
        let (format, prices, proofs) = (self.format, lines(&self.prices), lines(&self.proofs));
        let lists = format!("\"prices\": [\n{prices}\n],\n\"proofs\": [\n{proofs}\n]");
        format!("{{\"format\": {format},\n{lists}}}\n")
    }
}

impl Tree {
    pub fn steps(&self) -> Vec<&Step> {
        let Self::Cases { step, branches } = self else { return Vec::new() };
        [step].into_iter().chain(branches.iter().flat_map(Self::steps)).collect()
    }
}

/// `obligations` are those that the certificate was checked against.
pub fn to_text(
    families: &[Family],
    obligations: &[Obligation],
    certificate: &Certificate,
) -> String {
    let title = format!("The classification of unbeatable dice, format {}", certificate.format);
    let mut lines =
        vec![format!("; {title}. Every answer must be unsat."), "(set-logic QF_LIA)".into()];
    for (obligation, proof) in obligations.iter().zip(&certificate.proofs) {
        let term = |condition: &Linear| condition_term(condition, &obligation.unknowns);
        lines.extend([format!("\n; {}", obligation.name), "(push 1)".into()]);
        lines.extend(obligation.unknowns.iter().map(|name| format!("(declare-const {name} Int)")));
        lines.extend(obligation.given.iter().map(|given| format!("(assert {})", term(given))));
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
    let number = |it: i64| if it < 0 { format!("(- {})", -it) } else { it.to_string() };
    let products = condition.coefficients.iter().zip(names).filter(|(factor, _)| **factor != 0);
    let terms = products.map(|(&it, name)| format!("(* {} {name})", number(it))).collect_vec();
    let sum = match &terms[..] {
        [] => "0".into(),
        [term] => term.clone(),
        terms => format!("(+ {})", terms.join(" ")),
    };
    format!("(>= {sum} {})", number(-condition.constant))
}
