//! Encodes a pattern of dice as a formula in CNF, and breaks its symmetries.
//!
//! Each die's faces are sorted, and each face is in the order encoding: a variable for "at least
//! v". Sums and scores are counts of true literals, left to rustsat's totalizers. The faces of a
//! given die are constants.

use std::collections::HashMap;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use rustsat::instances::{Cnf, ManageVars, SatInstance};
use rustsat::types::constraints::CardConstraint;
use rustsat::types::{Clause, Lit};
use tempfile::NamedTempFile;

use super::Limit;
use crate::base::{At, Result};
use crate::dice::{Die, Frame, Pattern, Pool};

pub struct Formula {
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

/// The dice of a pool, as heights above the face `floor`.
struct PoolHeights {
    floor: i64,
    /// The least and the greatest height of each place of a sorted die.
    spans: Vec<(i64, i64)>,
    /// What the heights add up to, unless any sum will do.
    sum: Option<i64>,
}

impl PoolHeights {
    fn of(pool: &Pool) -> Self {
        match *pool {
            Pool::OneSum(collective) => {
                let frame = collective.frame();
                Self { floor: frame.floor, spans: spans(frame).collect(), sum: Some(frame.sum) }
            }
            Pool::AnySum { faces, min_face, max_face } => {
                Self { floor: min_face, spans: vec![(0, max_face - min_face); faces], sum: None }
            }
        }
    }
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
pub fn clauses(pool: &Pool, pattern: &Pattern) -> u128 {
    let PoolHeights { spans, sum, .. } = PoolHeights::of(pool);
    let (n, dice) = (spans.len() as u128, pattern.names.len() as u128);
    let sought = dice - pattern.given.len() as u128;
    let literals: u128 = spans.iter().map(|(least, most)| (most - least) as u128).sum();
    let for_any_sum = if pattern.has_equal_sums { 4 * literals } else { 2 };
    let per_literal = sum.map_or(for_any_sum, |sum| literals.min(2 * sum as u128));
    let faces = sought.saturating_mul(literals).saturating_mul(per_literal);
    let scores = pattern.relations.len() as u128 * (4 * n * literals + 3 * n.pow(4));
    let wins = if pattern.wins > 1 { pattern.victories().count() as u128 * n.pow(4) } else { 0 };
    let compared = if pattern.has_distinct_faces { n } else { 1 };
    faces.saturating_add(scores + wins + 2 * dice * dice * literals * compared)
}

/// What a solver says of a formula.
pub enum Answer {
    /// The value of each variable.
    Satisfiable(Vec<bool>),
    Unsatisfiable,
}

impl Formula {
    /// Writes the formula as DIMACS into `draft`. An error names the file as `path`.
    pub fn save(self: &Arc<Self>, draft: &NamedTempFile, path: &Path, limit: &Limit) -> Result<()> {
        let (formula, file) = (self.clone(), draft.reopen().at(path)?);
        let mut out = BufWriter::new(file);
        let write = move || formula.cnf.write_dimacs(&mut out, formula.variables).and(out.flush());
        limit.run(write)?.at(path)
    }

    /// The given dice of the pattern must be in the pool.
    pub fn new(pool: &Pool, pattern: &Pattern) -> Self {
        let heights = PoolHeights::of(pool);
        let mut instance = SatInstance::new();
        let truth = instance.new_lit();
        instance.add_unit(truth);
        let (has_equal_sums, exceeds) = (heights.sum.is_some(), HashMap::new());
        let mut encoder = Encoder { instance, truth, has_equal_sums, dice: Vec::new(), exceeds };
        let dice = pattern.names.len();
        for place in 0..dice {
            match pattern.given.get(&place) {
                Some(die) => encoder.add_given_die(die.heights_above(heights.floor)),
                None => encoder.add_die(&heights),
            }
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
        // A winner always wins one pair.
        for (winner, loser) in pattern.victories().filter(|_| pattern.wins > 1) {
            encoder.require_wins(winner, loser, pattern.wins);
        }
        if pattern.has_distinct_faces {
            encoder.require_distinct_faces();
        }
        for other in (1..dice).filter(|_| pattern.has_equal_sums) {
            encoder.require_first_sum(other);
        }
        for (one, other) in orderings(pattern) {
            encoder.order(one, other);
        }
        let (cnf, variables) = encoder.instance.into_cnf();
        Self { cnf, variables: variables.n_used(), floor: heights.floor, dice: encoder.dice }
    }

    pub(super) fn decode(&self, answer: Answer) -> Option<Vec<Die>> {
        let Answer::Satisfiable(values) = answer else { return None };
        let raised = |face: &Face| face.above.iter().filter(|it| values[it.vidx()]).count() as i64;
        let heights = |faces: &Vec<Face>| faces.iter().map(|it| it.least + raised(it)).sorted();
        let die = |faces| Die::above(self.floor, heights(faces).as_slice());
        Some(self.dice.iter().map(die).collect())
    }
}

/// A face is identified by its die and its place in that die.
type Place = (usize, usize);

struct Encoder {
    instance: SatInstance,
    /// A literal that is always true.
    truth: Lit,
    has_equal_sums: bool,
    dice: Vec<Vec<Face>>,
    /// The literals that [`Self::exceeds`] has made so far.
    exceeds: HashMap<(Place, Place), Lit>,
}

impl Encoder {
    fn clause<const N: usize>(&mut self, literals: [Lit; N]) {
        if !literals.contains(&self.truth) {
            self.instance
                .add_clause(literals.into_iter().filter(|&it| it != !self.truth).collect());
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

    fn add_given_die(&mut self, heights: Vec<i64>) {
        self.dice.push(heights.into_iter().map(|least| Face { least, above: vec![] }).collect());
    }

    fn add_die(&mut self, PoolHeights { spans, sum, .. }: &PoolHeights) {
        let die = self.dice.len();
        let mut literals = |count| (0..count).map(|_| self.instance.new_lit()).collect();
        let face = |&(least, most): &(i64, i64)| Face { least, above: literals(most - least) };
        self.dice.push(spans.iter().map(face).collect());
        for place in 0..spans.len() {
            for height in self.heights((die, place)) {
                let reached = self.at_least((die, place), height);
                self.clause([!reached, self.at_least((die, place), height - 1)]);
                if place + 1 < spans.len() {
                    self.clause([!reached, self.at_least((die, place + 1), height)]);
                }
            }
        }
        let Some(sum) = sum else { return };
        let literals = self.dice[die].iter().flat_map(|face| face.above.clone());
        let rest = sum - self.dice[die].iter().map(|face| face.least).sum::<i64>();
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
        let mut differ: Clause = (0..n).map(|at| self.exceeds((one, at), (other, at))).collect();
        // With equal sums, each of two different dice is the higher at some place.
        if !self.has_equal_sums {
            differ.extend((0..n).map(|place| self.exceeds((other, place), (one, place))));
        }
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
            let neighbours = [(i + 1, j), (i, j.wrapping_sub(1))];
            for (i, j) in neighbours.into_iter().filter(|&(i, j)| i < n && j < n) {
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

    fn require_wins(&mut self, winner: usize, loser: usize, least: i64) {
        let n = self.dice[winner].len();
        let wins = iproduct!(0..n, 0..n).map(|(i, j)| self.exceeds((winner, i), (loser, j)));
        let constraint = CardConstraint::new_lb(wins.collect_vec(), least as usize);
        match constraint.is_unsat() {
            true => self.instance.add_unit(!self.truth),
            false => self.instance.add_card_constr(constraint),
        }
    }

    /// The first die's true literals and the `other`'s false ones add up to all of the other's. Both are free,
    /// as a given die would fix the sum.
    fn require_first_sum(&mut self, other: usize) {
        let literals = |die: usize| self.dice[die].iter().flat_map(|face| face.above.clone());
        let counted = literals(0).chain(literals(other).map(|literal| !literal)).collect_vec();
        let constraint = CardConstraint::new_eq(counted, literals(other).count());
        self.instance.add_card_constr(constraint);
    }

    fn require_distinct_faces(&mut self) {
        let places = iproduct!(0..self.dice.len(), 0..self.dice[0].len());
        for (one, other) in places.tuple_combinations() {
            if one.0 < other.0 {
                let either = [self.exceeds(one, other), self.exceeds(other, one)];
                self.clause(either);
            } else if one.1 + 1 == other.1 {
                let rises = self.exceeds(other, one);
                self.clause([rises]);
            }
        }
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

/// Missing a symmetry costs only time, so the search for one gives up after this many steps.
const MAX_STEPS: u32 = 2000;

/// Lists the pairs of dice whose first may be taken to be the smaller. If a renaming keeps the
/// pattern and the dice before i, and takes i to j, then the least of all renamings of a solution
/// has die i below die j. A renaming must leave each given die where it is.
pub fn orderings(pattern: &Pattern) -> Vec<(usize, usize)> {
    let is_symmetric = |&(one, other): &(usize, usize)| {
        let (mut images, mut steps_left) = ((0..one).collect(), MAX_STEPS);
        extends(pattern, &mut images, other, &mut steps_left)
    };
    (0..pattern.names.len()).tuple_combinations().filter(is_symmetric).collect()
}

/// Whether a symmetry takes the first dice to `images`, and the one after them to `next`.
fn extends(pattern: &Pattern, images: &mut Vec<usize>, next: usize, steps_left: &mut u32) -> bool {
    let die = images.len();
    let keeps = |(other, &image): (usize, &usize)| {
        (-1..=1).all(|sign| pattern.asks(die, other, sign) == pattern.asks(next, image, sign))
    };
    let is_given = |place| pattern.given.contains_key(&place);
    let moves_a_given_die = die != next && (is_given(die) || is_given(next));
    if *steps_left == 0
        || moves_a_given_die
        || images.contains(&next)
        || !images.iter().chain([&next]).enumerate().all(keeps)
    {
        return false;
    }
    *steps_left -= 1;
    images.push(next);
    let dice = pattern.names.len();
    let found = die + 1 == dice || (0..dice).any(|it| extends(pattern, images, it, steps_left));
    images.pop();
    found
}
