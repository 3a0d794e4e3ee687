//! Encodes a pattern of dice as a formula in CNF.
//!
//! Each die's faces are sorted, and each face is in the order encoding: a variable for "at least
//! v". Sums and scores are counts of true literals, left to rustsat's totalizers.

use std::collections::HashMap;
use std::io::{self, Write};

use itertools::{Itertools, iproduct};
use rustsat::instances::{Cnf, ManageVars, SatInstance};
use rustsat::types::Lit;
use rustsat::types::constraints::CardConstraint;

use super::symmetry;
use crate::dice::{Die, Frame, Pattern};

pub(crate) struct Formula {
    pub(super) cnf: Cnf,
    pub(super) variables: u32,
    floor: i64,
    dice: Vec<Vec<Face>>,
}

/// A face has the height `least`, plus one for each true literal. The true literals come first.
struct Face {
    least: i64,
    above: Vec<Lit>,
}

/// The least and the greatest height that each place of a sorted die can have.
fn spans(Frame { faces, sum, cap, .. }: Frame) -> impl Iterator<Item = (i64, i64)> {
    (1..=faces as i64).map(move |up_to| {
        let after = faces as i64 - up_to;
        let least_sum = (sum - cap.saturating_mul(after)).max(0);
        let least = (least_sum + up_to - 1) / up_to;
        let most = cap.min(sum / (after + 1));
        (least, most)
    })
}

/// Estimates how many clauses the formula has.
pub(crate) fn clauses(frame: Frame, pattern: &Pattern) -> u128 {
    let (n, dice) = (frame.faces as u128, pattern.names.len() as u128);
    let literals: u128 = spans(frame).map(|(least, most)| (most - least) as u128).sum();
    let sums = dice.saturating_mul(literals).saturating_mul(literals.min(2 * frame.sum as u128));
    let scores = pattern.relations.len() as u128 * (4 * n * literals + 3 * n.pow(4));
    sums.saturating_add(scores + 2 * dice * dice * literals)
}

impl Formula {
    pub fn new(frame: Frame, pattern: &Pattern) -> Self {
        let mut instance = SatInstance::new();
        let truth = instance.new_lit();
        instance.add_unit(truth);
        let mut encoder = Encoder { instance, truth, dice: Vec::new(), exceeds: HashMap::new() };
        let dice = pattern.names.len();
        for _ in 0..dice {
            encoder.add_die(frame);
        }
        for other in 0..dice {
            for one in 0..=other {
                let signs = [1, 0, -1].into_iter().filter(|&sign| pattern.asks(one, other, sign));
                match signs.at_most_one() {
                    Ok(None | Some(0)) if one == other => {}
                    Ok(sign) if one != other => encoder.relate(one, other, sign),
                    // The pattern contradicts itself.
                    _ => encoder.instance.add_unit(!truth),
                }
            }
        }
        for (one, other) in symmetry::orderings(pattern) {
            encoder.order(one, other);
        }
        let (cnf, variables) = encoder.instance.into_cnf();
        Self { cnf, variables: variables.n_used(), floor: frame.floor, dice: encoder.dice }
    }

    pub fn write_dimacs(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        self.cnf.write_dimacs(&mut out, self.variables)?;
        out.flush()
    }

    pub fn decode(&self, values: &[bool]) -> Vec<Die> {
        let height = |face: &Face| {
            face.least + face.above.iter().filter(|literal| values[literal.vidx()]).count() as i64
        };
        self.dice
            .iter()
            .map(|faces| Die::above(self.floor, &faces.iter().map(height).sorted().collect_vec()))
            .collect()
    }
}

/// A face is identified by its die and its place in that die.
type Place = (usize, usize);

struct Encoder {
    instance: SatInstance,
    /// A literal that is always true.
    truth: Lit,
    dice: Vec<Vec<Face>>,
    /// The literals that [`Self::exceeds`] has made so far.
    exceeds: HashMap<(Place, Place), Lit>,
}

impl Encoder {
    fn clause<const N: usize>(&mut self, literals: [Lit; N]) {
        if !literals.contains(&self.truth) {
            self.instance.add_clause(
                literals.into_iter().filter(|&literal| literal != !self.truth).collect(),
            );
        }
    }

    fn at_least(&self, (die, place): Place, height: i64) -> Lit {
        let face = &self.dice[die][place];
        match usize::try_from(height - face.least - 1) {
            Ok(index) => face.above.get(index).copied().unwrap_or(!self.truth),
            Err(_) => self.truth,
        }
    }

    fn heights(&self, (die, place): Place) -> std::ops::RangeInclusive<i64> {
        let face = &self.dice[die][place];
        face.least..=face.least + face.above.len() as i64
    }

    fn add_die(&mut self, frame: Frame) {
        let die = self.dice.len();
        let face = |(least, most)| Face {
            least,
            above: (least..most).map(|_| self.instance.new_lit()).collect(),
        };
        self.dice.push(spans(frame).map(face).collect());
        for place in 0..frame.faces {
            for height in self.heights((die, place)) {
                let reached = self.at_least((die, place), height);
                self.clause([!reached, self.at_least((die, place), height - 1)]);
                if place + 1 < frame.faces {
                    self.clause([!reached, self.at_least((die, place + 1), height)]);
                }
            }
        }
        let literals = self.dice[die].iter().flat_map(|face| face.above.clone());
        let rest = frame.sum - self.dice[die].iter().map(|face| face.least).sum::<i64>();
        self.instance.add_card_constr(CardConstraint::new_eq(literals, rest as usize));
    }

    /// Returns a literal that is true exactly when the one face is higher than the other.
    fn exceeds(&mut self, one: Place, other: Place) -> Lit {
        if let Some(&exceeds) = self.exceeds.get(&(one, other)) {
            return exceeds;
        }
        let exceeds = self.instance.new_lit();
        for height in self.heights(other) {
            self.clause([!exceeds, !self.at_least(other, height), self.at_least(one, height + 1)]);
        }
        for height in self.heights(one) {
            self.clause([exceeds, !self.at_least(one, height), self.at_least(other, height)]);
        }
        self.exceeds.insert((one, other), exceeds);
        exceeds
    }

    /// Requires two dice to differ, and the score of the one against the other to have this sign,
    /// if one is given.
    fn relate(&mut self, one: usize, other: usize, sign: Option<i64>) {
        let n = self.dice[one].len();
        // With equal sums, two dice differ exactly when the one is higher at some place.
        let differ = (0..n).map(|place| self.exceeds((one, place), (other, place))).collect();
        self.instance.add_clause(differ);
        let Some(sign) = sign else { return };

        // Wins and non-losses, counted together, are the score plus n².
        let mut counted = Vec::new();
        for (i, j) in iproduct!(0..n, 0..n) {
            let wins = self.exceeds((one, i), (other, j));
            let loses = self.exceeds((other, j), (one, i));
            counted.extend([wins, !loses]);
            // These follow from the faces being sorted, but the solver is slow to see it.
            self.clause([!wins, !loses]);
            for (i, j) in [(i + 1, j), (i, j.wrapping_sub(1))] {
                if i >= n || j >= n {
                    continue;
                }
                let still_wins = self.exceeds((one, i), (other, j));
                let still_loses = self.exceeds((other, j), (one, i));
                self.clause([!wins, still_wins]);
                self.clause([loses, !still_loses]);
            }
        }
        self.instance.add_card_constr(match sign {
            0 => CardConstraint::new_eq(counted, n * n),
            1 => CardConstraint::new_lb(counted, n * n + 1),
            _ => CardConstraint::new_ub(counted, n * n - 1),
        });
    }

    /// Requires the one die not to come after the other in lexicographic order.
    fn order(&mut self, one: usize, other: usize) {
        let mut equal_so_far = self.truth;
        for place in 0..self.dice[one].len() {
            let higher = self.exceeds((one, place), (other, place));
            let lower = self.exceeds((other, place), (one, place));
            let still_equal = self.instance.new_lit();
            self.clause([!equal_so_far, !higher]);
            self.clause([!equal_so_far, lower, still_equal]);
            equal_so_far = still_equal;
        }
    }
}
