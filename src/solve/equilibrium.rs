//! Finds the best mixtures of dice for both sides, by column generation.
//!
//! Two pools of dice are played against each other, and the best reply to each side's mixture joins
//! the other pool, until no reply gains anything. In a symmetric game one pool plays itself. good_lp
//! does this in floating point. Exact arithmetic then goes on from its pools and its choice of dice,
//! and usually has nothing left to add.

use std::array::from_fn;

use good_lp::{Expression, ProblemVariables, Solution, SolverModel, variable};
use itertools::{Itertools, chain};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;

use super::knapsack::Worth;
use super::reply;
use crate::dice::{Die, Frame, Mixture, Outcome, Walk};

/// Probabilities are rounded to multiples of one over this, to be priced in integers.
const GRID: f64 = 1e12;
const TOLERANCE: f64 = 1e-8;

/// A die's faces, measured from the lowest that either side has.
type Heights = Vec<i64>;

struct Side {
    frame: Frame,
    pool: Vec<Heights>,
    /// The dice of the pool that the mixture may use.
    chosen: Vec<Heights>,
}

/// Returns a best mixture for each frame against the next, and for the last against the first.
/// There are one or two frames, with equally many faces.
pub fn mixtures<const SIDES: usize>(frames: [Frame; SIDES]) -> [Mixture; SIDES] {
    let floor = frames.iter().map(|frame| frame.floor).min().expect("there is a side");
    let mut sides = frames.map(|frame| {
        let frame = Frame { floor: frame.floor - floor, ..frame };
        let pool = vec![Die::above(frame.floor, Walk::new(frame).heights()).faces().to_vec()];
        Side { frame, chosen: pool.clone(), pool }
    });
    while (0..SIDES).filter(|&own| grow_roughly(&mut sides, own)).count() > 0 {}
    loop {
        let answers: [_; SIDES] = from_fn(|it| sides[it].solve_exactly(&sides[(it + 1) % SIDES]));
        // One side's loss is the other's gain, so the best replies cannot gain less than 0 together.
        if !answers.iter().map(|answer| &answer.conceded).sum::<BigRational>().is_positive() {
            return from_fn(|own| {
                let dice = sides[own].chosen.iter().map(|heights| Die::above(floor, heights));
                let mixed = dice.zip(answers[own].weights.clone());
                mixed.filter(|(_, weight)| weight.is_positive()).sorted().collect()
            });
        }
        for (own, Exact { reply, .. }) in answers.into_iter().enumerate() {
            let rival = &mut sides[(own + 1) % SIDES];
            if rival.pool.contains(&reply) {
                // Floating point may have chosen too few dice.
                sides[own].chosen = sides[own].pool.clone();
            } else {
                rival.pool.push(reply.clone());
                rival.chosen.push(reply);
            }
        }
    }
}

/// Chooses one side's dice in floating point. Returns whether its rival gains a die.
fn grow_roughly(sides: &mut [Side], own: usize) -> bool {
    let (rival, is_symmetric) = ((own + 1) % sides.len(), sides.len() == 1);
    let game = rough_game(&sides[own].pool, &sides[rival].pool, is_symmetric);
    let Some((probabilities, conceded)) = game else { return false };
    let weights = probabilities.iter().map(|it| (it.max(0.0) * GRID).round() as i64).collect_vec();
    let used = sides[own].pool.iter().zip(&probabilities).filter(|&(_, &it)| it > TOLERANCE);
    sides[own].chosen = used.map(|(die, _)| die.clone()).collect();
    let (score, reply) = best_reply(sides[rival].frame, &sides[own].pool, &weights);
    let is_new =
        score as f64 > (conceded + TOLERANCE) * GRID && !sides[rival].pool.contains(&reply);
    sides[rival].pool.extend(is_new.then_some(reply));
    is_new
}

/// The best mixture of a side's chosen dice against the rival's pool.
struct Exact {
    weights: Vec<BigInt>,
    /// The best of all the rival's dice, and its expected score.
    reply: Heights,
    conceded: BigRational,
}

impl Side {
    fn solve_exactly(&self, rival: &Self) -> Exact {
        let scores =
            |die: &Heights| self.chosen.iter().map(|own| Outcome::of(die, own).score()).collect();
        let weights = least_maximum(&rival.pool.iter().map(scores).collect_vec());
        let (score, reply) = best_reply(rival.frame, &self.chosen, &weights);
        Exact { conceded: BigRational::new(score, weights.iter().sum()), weights, reply }
    }
}

/// The greatest score in the frame against a mixture of dice, and the first die that has it.
fn best_reply<W: Worth>(frame: Frame, dice: &[Heights], weights: &[W]) -> (W, Heights) {
    let top = dice.iter().flatten().copied().fold(frame.floor + frame.cap, i64::max);
    let mut by_height = vec![W::from(0); top as usize + 1];
    for (die, weight) in dice.iter().zip(weights) {
        for &height in die {
            by_height[height as usize] = by_height[height as usize].plus(weight);
        }
    }
    reply::to_crowd(frame, 0, &by_height).first_best()
}

/// Finds the probabilities for a pool against which the best of the `rivals` scores least, and that
/// score. The program goes through the score of each single face, which keeps it sparse.
fn rough_game(pool: &[Heights], rivals: &[Heights], is_symmetric: bool) -> Option<(Vec<f64>, f64)> {
    let heights = chain(pool, rivals).flatten().copied().sorted().dedup().collect_vec();
    let n = pool[0].len() as f64;
    let level = |height: &i64| heights.partition_point(|other| other < height);
    let mut variables = ProblemVariables::new();
    let probabilities = variables.add_vector(variable().min(0), pool.len());
    // below[i] is the expected number of faces under the i-th height.
    let below = variables.add_vector(variable().min(0), heights.len() + 1);
    let worst = variables.add(variable().min(if is_symmetric { 0.0 } else { -n * n }));

    let mut at = vec![Expression::default(); heights.len()];
    for (die, &probability) in pool.iter().zip(&probabilities) {
        die.iter().for_each(|height| at[level(height)] += probability);
    }
    let steps = at.into_iter().zip(below.iter().tuple_windows());
    let running_sums = steps.map(|(at, (&under, &next))| (at + under).eq(next));
    let score_bounds = rivals.iter().map(|die| {
        let score: Expression = die.iter().map(level).map(|at| below[at] + below[at + 1]).sum();
        (score - worst).leq(n * n)
    });
    let ends = [Expression::from(below[0]).eq(0), Expression::from(below[heights.len()]).eq(n)];
    let model = variables.minimise(worst).using(good_lp::microlp);
    let solution = model.with_all(running_sums.chain(score_bounds).chain(ends)).solve().ok()?;
    let probabilities = probabilities.iter().map(|&probability| solution.value(probability));
    Some((probabilities.collect(), solution.value(worst)))
}

/// Returns weights on the columns that minimise the greatest weighted mean of any row.
fn least_maximum(payoffs: &[Vec<i64>]) -> Vec<BigInt> {
    // With all payoffs made positive, that is: maximise Σy subject to payoffs · y ≤ 1 and y ≥ 0.
    let (rows, columns) = (payoffs.len(), payoffs[0].len());
    let lift = 1 - payoffs.iter().flatten().fold(0, |least, &payoff| payoff.min(least));
    let mut tableau: Vec<Vec<BigInt>> = Vec::new();
    for row in payoffs {
        let constraint = row.iter().map(|payoff| payoff + lift).chain([1]);
        tableau.push(constraint.map(BigInt::from).collect());
    }
    let mut objective = vec![BigInt::from(-1); columns];
    objective.push(BigInt::ZERO);
    tableau.push(objective);
    // Each column has a free variable and each row a basic one. The slack variables follow the y.
    let mut free: Vec<usize> = (0..columns).collect();
    let mut basic: Vec<usize> = (columns..columns + rows).collect();
    let mut divisor = BigInt::from(1);

    // The steepest column is quick. After a step that gains nothing, Bland's rule prevents a cycle.
    let mut stalled = false;
    loop {
        let improving = (0..columns).filter(|&column| tableau[rows][column].is_negative());
        let entering = match stalled {
            true => improving.min_by_key(|&column| free[column]),
            false => improving.min_by_key(|&column| &tableau[rows][column]),
        };
        let Some(column) = entering else { break };
        let ratio = |one: usize, other: usize| &tableau[one][columns] * &tableau[other][column];
        let limiting = (0..rows).filter(|&row| tableau[row][column].is_positive());
        let order = |&a: &usize, &b: &usize| (ratio(a, b), basic[a]).cmp(&(ratio(b, a), basic[b]));
        let row = limiting.min_by(order).expect("positive payoffs bound the sum");
        stalled = !tableau[row][columns].is_positive();
        divisor = pivot(&mut tableau, row, column, divisor);
        std::mem::swap(&mut free[column], &mut basic[row]);
    }
    let mut weights = vec![BigInt::ZERO; columns];
    for (row, &variable) in basic.iter().enumerate().filter(|(_, it)| **it < columns) {
        weights[variable] = tableau[row][columns].clone();
    }
    weights
}

/// Pivots on one entry and returns the next divisor. Every entry stands for itself over `divisor`.
/// Each is a minor, so the divisions are exact.
fn pivot(tableau: &mut [Vec<BigInt>], row: usize, column: usize, divisor: BigInt) -> BigInt {
    let mut pivot_row = std::mem::take(&mut tableau[row]);
    for other in tableau.iter_mut().filter(|other| !other.is_empty()) {
        let factor = other[column].clone();
        for (entry, along) in other.iter_mut().zip(&pivot_row) {
            *entry = (&*entry * &pivot_row[column] - &factor * along) / &divisor;
        }
        other[column] = -factor;
    }
    let next_divisor = std::mem::replace(&mut pivot_row[column], divisor);
    tableau[row] = pivot_row;
    next_divisor
}
