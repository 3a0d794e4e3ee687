//! Searches for a certificate of a classification, and has it checked.

use itertools::{Itertools, iproduct};

use crate::base::{Error, Result};
use crate::claims::Classification;
use crate::dice::{Bounds, Collective, Family, Sequence, Shape};
use crate::solve::farkas::{Probe, probe};
use crate::solve::moves;
use crate::verify::proof::Linear;
use crate::verify::proof::cases::{Obligation, obligations};
use crate::verify::proof::{self, Certificate, Price, Proof, Step, Tree};
use crate::verify::textbook;

/// Moves are sought among this many positions.
const POSITIONS: usize = 7;
const MAX_DEPTH: usize = 40;

pub(crate) enum Attempt {
    /// The checker has accepted the certificate for these obligations.
    Proved(Certificate, Vec<Obligation>),
    /// The classification is false, as this says of a die.
    Refuted(String),
}

pub(crate) fn prove(classification: Classification) -> Result<Attempt> {
    let families = classification.0;
    let rejected =
        |fault: proof::Fault| Error::WrongAnswer(format!("the certificate is rejected: {fault}"));
    let prices = families.iter().filter_map(|family| price(family.shape)).collect_vec();
    let by_family = (0..families.len()).map(Step::Family);
    let steps = by_family.chain(moves::small(POSITIONS).into_iter().map(Step::Move)).collect_vec();

    let mut proofs = Vec::new();
    for obligation in obligations(families, &prices).map_err(rejected)? {
        match (Search { families, steps: &steps, obligation: &obligation })
            .refute(obligation.given.clone(), 0)
        {
            Ok(tree) => proofs.push(Proof { case: obligation.name, tree }),
            Err(point) => {
                let counts = point
                    .into_iter()
                    .zip(&obligation.unknowns)
                    .filter(|(_, name)| name.starts_with('c'));
                let suspect = Sequence::from_counts(counts.map(|(count, _)| count));
                let undecided = || {
                    Error::Undecided(format!(
                        "no proof was found for the case `{}`",
                        obligation.name
                    ))
                };
                return counterexample(classification, &suspect)
                    .map(Attempt::Refuted)
                    .ok_or_else(undecided);
            }
        }
    }
    let certificate = Certificate { format: proof::FORMAT, prices, proofs };
    let obligations = proof::check(families, &certificate).map_err(rejected)?;
    Ok(Attempt::Proved(certificate, obligations))
}

/// The gain of the first shift, with the excesses that the family's least member has.
fn price(shape: Shape) -> Option<Price> {
    let least = match shape {
        Shape::TwoFaced => return None,
        Shape::Alternating => return Some(Price { per_count: vec![1, 1, 0], excess: Vec::new() }),
        Shape::Counts(counts) => counts.iter().map(|count| count.at(1)).collect_vec(),
    };
    let gain = |v: usize| least.iter().skip(v).take(2).sum::<i64>();
    let positions = 0..least.len();
    Some(Price {
        per_count: positions.clone().map(|v| i64::from(v < 2)).collect(),
        excess: positions.map(|v| gain(v) - gain(0)).collect(),
    })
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
        let step = match probe(&known, self.obligation.unknowns.len())
            .filter(|_| depth < MAX_DEPTH)
            .ok_or(Vec::new())?
        {
            Probe::Multipliers(multipliers) => return Ok(Tree::Multipliers(multipliers)),
            Probe::Fraction { unknown, below } => Step::Split { unknown, at_least: below + 1 },
            Probe::Point(point) => {
                let holds =
                    |escape: Vec<Linear>| escape.iter().all(|condition| condition.at(&point) >= 0);
                let rules_out =
                    |step: &&Step| self.obligation.escape(self.families, step).is_ok_and(holds);
                self.steps.iter().find(rules_out).cloned().ok_or(point)?
            }
        };
        let alternatives =
            proof::alternatives(self.families, self.obligation, &step).map_err(|_| Vec::new())?;
        let branches = alternatives
            .into_iter()
            .map(|more| self.refute([known.clone(), more].concat(), depth + 1));
        Ok(Tree::Cases { branches: branches.collect::<Result<_, _>>()?, step })
    }
}

/// The suspect, or else a small die or a short member, on which the textbook solver contradicts the classification.
fn counterexample(classification: Classification, suspect: &Sequence) -> Option<String> {
    let small = iproduct!(2..=8, 0..=30)
        .filter_map(|(faces, sum)| Collective::new(faces, sum, Bounds::default()).ok());
    let members =
        (3..=200).flat_map(|faces| classification.members(faces)).map(|(_, member)| member);
    let is_small =
        |sequence: &Sequence| (2..=200).contains(&sequence.faces()) && sequence.entries() <= 12;
    let [suspect, members] = [vec![suspect.clone()], members.collect()]
        .map(|all| all.into_iter().filter(is_small).map(|it| it.die(0)));
    suspect.chain(small.flat_map(|collective| collective.dice())).chain(members).find_map(|die| {
        let collective = Collective::of(&die, Bounds::default()).ok()?;
        match (textbook::solve(&collective, &die), classification.family(&Sequence::of(&die, 0))) {
            ((0, _), None) => Some(format!("{die} in {collective} is unbeatable but in no family")),
            ((1.., counter), Some(family)) => {
                Some(format!("{die} is in the family {family}, but {counter} beats it"))
            }
            _ => None,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::claims::PUBLISHED;
    use crate::dice::Count::{APlus, Is};

    fn refutation(classification: Classification) -> String {
        match prove(classification).unwrap() {
            Attempt::Refuted(counterexample) => counterexample,
            Attempt::Proved(..) => panic!("a false classification was proved"),
        }
    }

    #[test]
    fn without_any_one_family_the_proof_fails_and_names_a_die() {
        let dice = [
            "[1 2] in [2,3]",
            "[0 2 3] in [3,5]",
            "[0 2 2] in [3,4]",
            "[0 1 2 2] in [4,5]",
            "[0 0 0] in [3,0]",
        ];
        for (index, die) in dice.into_iter().enumerate() {
            assert_eq!(
                refutation(PUBLISHED.without(index)),
                format!("{die} is unbeatable but in no family")
            );
        }
    }

    #[test]
    fn with_a_beatable_family_the_proof_fails_and_names_a_die() {
        let families: [&'static [_]; 3] = [
            &[Is(0), Is(0), Is(3)],
            &[APlus(0), Is(1), APlus(2)],
            &[Is(9), Is(9), Is(9), Is(9), Is(9), Is(9), Is(8)],
        ];
        for counts in families {
            assert!(refutation(PUBLISHED.with(counts)).contains("is in the family planted, but"));
        }
    }
}
