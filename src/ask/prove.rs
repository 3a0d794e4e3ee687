//! Searches for a certificate of a classification, and has it checked.

use itertools::{Itertools, chain, iproduct};

use crate::base::{Error, Result};
use crate::claims::Classification;
use crate::dice::{Bounds, Collective, Die, Family, Sequence, Shape, sequence_of_counts};
use crate::solve::farkas::{self, Inequality, Probe};
use crate::solve::moves;
use crate::verify::proof::cases::{Obligation, obligations};
use crate::verify::proof::{self, Certificate, Linear, Price, Proof, Step, Tree};
use crate::verify::textbook;

/// Moves are sought among this many positions.
const POSITIONS: usize = 7;
const MAX_DEPTH: usize = 40;

// When no proof is found, a counterexample is sought among all dice within the first two bounds,
// and among single sequences within the last two.
const LISTED_FACES: usize = 8;
const LISTED_SUM: i64 = 30;
const MAX_FACES: usize = 200;
const MAX_ENTRIES: i64 = 12;

pub enum Attempt {
    /// The checker has accepted the certificate for these obligations.
    Proved(Certificate, Vec<Obligation>),
    /// The classification is false. The text names a die that shows it.
    Refuted(String),
}

pub fn prove(classification: Classification) -> Result<Attempt> {
    let families = classification.0;
    let rejected = |fault| Error::WrongAnswer(format!("the certificate is rejected: {fault}"));
    let prices = families.iter().filter_map(|family| price(family.shape)).collect_vec();
    let by_family = (0..families.len()).map(Step::Family);
    let steps = by_family.chain(moves::small(POSITIONS).into_iter().map(Step::Move)).collect_vec();

    let mut proofs = Vec::new();
    for obligation in obligations(families, &prices).map_err(rejected)? {
        let search = Search { families, steps: &steps, obligation: &obligation };
        match search.refute(obligation.given.clone(), 0) {
            Ok(tree) => proofs.push(Proof { case: obligation.name, tree }),
            Err(point) => {
                let suspect = sequence_at(&point, &obligation);
                let case = &obligation.name;
                let undecided =
                    Error::Undecided(format!("no proof was found for the case `{case}`"));
                let counterexample = counterexample(classification, &suspect);
                return counterexample.map(Attempt::Refuted).ok_or(undecided);
            }
        }
    }
    let certificate = Certificate { format: proof::FORMAT, prices, proofs };
    let obligations = proof::check(families, &certificate).map_err(rejected)?;
    Ok(Attempt::Proved(certificate, obligations))
}

/// Reads a sequence off a point. Its counts are the unknowns c0, c1, and so on.
fn sequence_at(point: &[i64], obligation: &Obligation) -> Sequence {
    let counts = point.iter().zip(&obligation.unknowns).filter(|(_, name)| name.starts_with('c'));
    sequence_of_counts(counts.map(|(&count, _)| count))
}

/// Takes the gain of the first shift as the price, with the excesses of the family's least member.
fn price(shape: Shape) -> Option<Price> {
    let least = match shape {
        Shape::TwoFaced => return None,
        Shape::Alternating => return Some(Price { per_count: vec![1, 1, 0], excess: Vec::new() }),
        Shape::Counts(counts) => counts.iter().map(|count| count.at(1)).collect_vec(),
    };
    let gain = |v: usize| least.iter().skip(v).take(2).sum::<i64>();
    let positions = 0..least.len();
    let per_count = positions.clone().map(|v| i64::from(v < 2)).collect();
    Some(Price { per_count, excess: positions.map(|v| gain(v) - gain(0)).collect() })
}

struct Search<'a> {
    families: &'a [Family],
    steps: &'a [Step],
    obligation: &'a Obligation,
}

impl Search<'_> {
    /// Finds a point that meets the conditions, and a step that rules it out, until no point is
    /// left. The error is a point that no step rules out, if it came to that.
    fn refute(&self, known: Vec<Linear>, depth: usize) -> Result<Tree, Vec<i64>> {
        let inequalities = known.iter().map(inequality).collect_vec();
        let probe = farkas::probe(&inequalities, self.obligation.unknowns.len());
        let step = match probe.filter(|_| depth < MAX_DEPTH).ok_or_else(Vec::new)? {
            Probe::Multipliers(multipliers) => return Ok(Tree::Multipliers(multipliers)),
            Probe::Fraction { unknown, below } => Step::Split { unknown, at_least: below + 1 },
            Probe::Point(at) => {
                self.steps.iter().find(|it| self.rules_out(it, &at)).ok_or(at)?.clone()
            }
        };
        let cases =
            proof::alternatives(self.families, self.obligation, &step).or(Err(Vec::new()))?;
        let branch = |more| self.refute([known.clone(), more].concat(), depth + 1);
        Ok(Tree::Cases { step, branches: cases.into_iter().map(branch).try_collect()? })
    }

    fn rules_out(&self, step: &Step, point: &[i64]) -> bool {
        let Ok(escape) = self.obligation.escape(self.families, step) else { return false };
        escape.iter().all(|condition| condition.at(point) >= 0)
    }
}

fn inequality(condition: &Linear) -> Inequality<'_> {
    Inequality { constant: condition.constant, coefficients: &condition.coefficients }
}

/// Describes a die on which the textbook solver contradicts the classification. It tries the
/// suspect, then all small dice, then the short members of the families.
fn counterexample(classification: Classification, suspect: &Sequence) -> Option<String> {
    let suspect = die_if_small(suspect);
    let small = iproduct!(2..=LISTED_FACES, 0..=LISTED_SUM)
        .filter_map(|(faces, sum)| Collective::new(faces, sum, Bounds::default()).ok())
        .flat_map(|collective| collective.dice());
    let members = (3..=MAX_FACES)
        .flat_map(|faces| classification.members(faces))
        .filter_map(|(_, member)| die_if_small(&member));
    chain!(suspect, small, members).find_map(|die| contradiction(classification, &die))
}

fn die_if_small(sequence: &Sequence) -> Option<Die> {
    let is_small = (2..=MAX_FACES).contains(&sequence.faces()) && sequence.entries() <= MAX_ENTRIES;
    is_small.then(|| sequence.die(0))
}

/// Says how the textbook solver contradicts the classification on this die, if it does.
fn contradiction(classification: Classification, die: &Die) -> Option<String> {
    let collective = Collective::of(die, Bounds::default()).ok()?;
    let (advantage, counter) = textbook::solve(&collective, die);
    match (advantage, classification.family(&Sequence::of(die, 0))) {
        (0, None) => Some(format!("{die} in {collective} is unbeatable but in no family")),
        (1.., Some(it)) => Some(format!("{die} is in the family {it}, but {counter} beats it")),
        _ => None,
    }
}
