//! What must be shown, derived from the families. Each obligation is a system of conditions on
//! integers that must have no solution.

use itertools::{Itertools, repeat_n};

use super::{Linear, Price, ProofFault, Reason, Step};
use crate::dice::{Family, Shape};

/// No number that enters a condition is larger, so the conditions cannot overflow.
pub(super) const MAX_NUMBER: u64 = 1_000_000;
/// Alternating tails of at least this many entries are one case, of which only these are known.
const LONG_TAIL: usize = 4;
/// Two faces without two zeros in a row reach no further than ⟨0,1,0,1⟩.
const LONGEST_TWO_FACED: usize = 4;
/// A move may involve only the positions below this one.
const MAX_POSITION: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseKind {
    /// The unknowns are all the entries of an unbeatable sequence that is in no family.
    Whole,
    /// They are the first entries of such a sequence, which goes on alternating.
    Beginning,
    /// They describe a member of a family and a way to beat it.
    Soundness,
}

#[derive(Debug)]
pub struct Obligation {
    pub name: String,
    pub kind: CaseKind,
    pub unknowns: Vec<String>,
    pub given: Vec<Linear>,
}

pub fn obligations(families: &[Family], prices: &[Price]) -> Result<Vec<Obligation>, ProofFault> {
    let mut all = vec![prepended("the empty sequence", Shape::Alternating, 0, CaseKind::Whole)];
    let mut prices = prices.iter();
    for (index, &Family { name, shape }) in families.iter().enumerate() {
        let name = format!("family {index} ({name})");
        let lengths = match shape {
            Shape::TwoFaced => 1..=LONGEST_TWO_FACED,
            Shape::Counts(counts) => counts.len()..=counts.len(),
            Shape::Alternating => 1..=LONG_TAIL - 1,
        };
        for length in lengths {
            let tail = format!("{name} of length {length}");
            all.push(prepended(&tail, shape, length, CaseKind::Whole));
        }
        if shape == Shape::Alternating {
            let tail = format!("{name} of length {LONG_TAIL} or more");
            all.push(prepended(&tail, shape, LONG_TAIL, CaseKind::Beginning));
        }
        if shape == Shape::TwoFaced {
            all.extend(two_faced());
        } else {
            let price = prices.next().ok_or(ProofFault::Price(index))?;
            all.extend(priced(&name, shape, price).ok_or(ProofFault::Price(index))?);
        }
    }
    ensure!(prices.next().is_none(), ProofFault::Price(families.len()));
    Ok(all)
}

/// The induction step: a count before a member of `shape`, with no two zeros in a row.
fn prepended(tail: &str, shape: Shape, length: usize, kind: CaseKind) -> Obligation {
    let c = (0..=length).map(Linear::unknown).collect_vec();
    let mut given = c.clone();
    given.extend((0..length).map(|v| gain(&c, v).at_least(1)));
    if kind == CaseKind::Whole {
        given.push(c[length].clone().at_least(1));
    }
    given.extend(shape.conditions(&c[1..]).expect("a length that the shape has"));
    let name = format!("complete: a count before {tail}");
    Obligation { name, kind, unknowns: names("c", length + 1), given }
}

/// What one face gains by shifting from v to v + 1: c(v) + c(v + 1), with 0 beyond the end.
fn gain(c: &[Linear], v: usize) -> Linear {
    c.iter().skip(v).take(2).cloned().sum()
}

/// Lists the obligations that a family is unbeatable, or returns None if its price is ill-formed.
///
/// With t(v) the net shifts upwards from v, an opponent scores Σ gain(v)·t(v). If each gain is the
/// price plus its excess, that is at most Σ excess(v)·t(v), as Σ t(v) ≤ 0. The last gain may be
/// less, as the last t is not negative.
fn priced(name: &str, shape: Shape, price: &Price) -> Option<Vec<Obligation>> {
    let Price { per_count, excess } = price;
    // Three entries A, B, A show every gain of an alternating sequence, and every last entry.
    let (length, excess) = match shape {
        Shape::Counts(counts) => (counts.len(), excess.clone()),
        _ if excess.is_empty() => (3, vec![0; 3]),
        _ => return None,
    };
    let is_small = per_count.iter().chain(&excess).all(|it| it.unsigned_abs() <= MAX_NUMBER);
    if !is_small || per_count.len() != length || excess.len() != length {
        return None;
    }
    let c = (0..length).map(Linear::unknown).collect_vec();
    let member = [c.clone(), shape.conditions(&c)?].concat();
    let price = Linear { constant: 0, coefficients: per_count.clone() };
    let claimed = |v: usize| price.clone() + Linear::constant(excess[v]);

    let mut all = Vec::new();
    let mut rule_out = |fault: &str, conditions: Vec<Linear>| {
        all.push(Obligation {
            name: format!("sound: in {name}, {fault}"),
            kind: CaseKind::Soundness,
            unknowns: [names("c", length), names("t", length)].concat(),
            given: [member.clone(), conditions].concat(),
        });
    };
    rule_out("the price is negative", vec![price.clone().fails()]);
    for v in 0..length - 1 {
        let gains_more = (claimed(v) - gain(&c, v)).fails();
        let gains_less = (gain(&c, v) - claimed(v)).fails();
        rule_out(&format!("the shift from {v} gains more"), vec![gains_more]);
        rule_out(&format!("the shift from {v} gains less"), vec![gains_less]);
    }
    let first_that_can_be_last = if shape == Shape::Alternating { 0 } else { length - 1 };
    for (v, last) in c.iter().enumerate().skip(first_that_can_be_last) {
        let gains_more = (claimed(v) - last.clone()).fails();
        rule_out(&format!("a last shift from {v} gains more"), vec![gains_more]);
    }
    let t = |v: usize| Linear::unknown(length + v);
    let from_below = |v: usize| if v == 0 { Linear::default() } else { t(v - 1) };
    let faces_left = (0..length).map(|v| c[v].clone() + from_below(v) - t(v));
    let within_sum = [t(length - 1), -(0..length).map(t).sum::<Linear>()];
    let wins = (0..length).map(|v| t(v) * excess[v]).sum::<Linear>().at_least(1);
    rule_out("the excess wins", faces_left.chain(within_sum).chain([wins]).collect());
    Some(all)
}

/// Compares two dice of two faces and one sum. Each table of signs that is a win is an obligation.
fn two_faced() -> Vec<Obligation> {
    let a = [Linear::unknown(0), Linear::unknown(1)];
    let b = [Linear::unknown(2), Linear::unknown(3)];
    let same_sum = (a.iter().cloned().sum::<Linear>() - b.iter().cloned().sum()).equals(0);
    let (tables, mut all) = (repeat_n([1, 0, -1], 4).multi_cartesian_product(), Vec::new());
    for signs in tables.filter(|signs| signs.iter().sum::<i64>() > 0) {
        let mut given = same_sum.to_vec();
        for ((a, b), &sign) in a.iter().cartesian_product(&b).zip(&signs) {
            let difference = a.clone() - b.clone();
            if sign == 0 {
                given.extend(difference.equals(0));
            } else {
                given.push((difference * sign).at_least(1));
            }
        }
        let name = format!("sound: two faces win with the signs {signs:?}");
        let unknowns = [names("a", 2), names("b", 2)].concat();
        all.push(Obligation { name, kind: CaseKind::Soundness, unknowns, given });
    }
    all
}

fn names(letter: &str, count: usize) -> Vec<String> {
    (0..count).map(|index| format!("{letter}{index}")).collect()
}

impl Obligation {
    /// Conditions under which the sequence is no counterexample after all: the move is legal and
    /// wins, or the family lists the sequence.
    pub fn escape(&self, families: &[Family], step: &Step) -> Result<Vec<Linear>, Reason> {
        let c = (0..self.unknowns.len()).map(Linear::unknown).collect_vec();
        match step {
            Step::Split { .. } => Err(Reason::Split),
            Step::Family(index) => {
                let shape = families.get(*index).ok_or(Reason::Family)?.shape;
                let applies = match self.kind {
                    CaseKind::Whole => true,
                    CaseKind::Beginning => shape == Shape::Alternating,
                    CaseKind::Soundness => false,
                };
                shape.conditions(&c).filter(|_| applies).ok_or(Reason::Family)
            }
            Step::Move(shifts) => {
                let positions = match self.kind {
                    CaseKind::Whole => MAX_POSITION,
                    CaseKind::Beginning => c.len(),
                    CaseKind::Soundness => 0,
                };
                let (from, to): (Vec<usize>, Vec<usize>) = shifts.iter().copied().unzip();
                let is_known = from.iter().chain(&to).all(|&position| position < positions);
                let keeps_sum = || from.iter().sum::<usize>() == to.iter().sum::<usize>();
                ensure!(!shifts.is_empty() && is_known && keeps_sum(), Reason::Move);
                let mut conditions = Vec::new();
                for (faces, v) in from.iter().copied().sorted().dedup_with_count() {
                    conditions.push(c.get(v).cloned().unwrap_or_default().at_least(faces as i64));
                }
                let upwards = |from, to| (from..to).map(|v| gain(&c, v)).sum::<Linear>();
                let score: Linear =
                    shifts.iter().map(|&(from, to)| upwards(from, to) - upwards(to, from)).sum();
                conditions.push(score.at_least(1));
                Ok(conditions)
            }
        }
    }
}
