//! Finds a mixture of dice that no die beats, by column generation.
//!
//! A pool of dice is played against itself, and the best reply to its equilibrium joins it, until
//! that reply wins nothing. good_lp does this in floating point. Exact arithmetic then goes on
//! from its pool and its choice of dice, and usually has nothing left to add.

use good_lp::{Expression, ProblemVariables, Solution, SolverModel, variable};
use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Signed;

use super::knapsack::Worth;
use super::{Knapsack, reply, simplex};
use crate::dice::{Die, Frame, Outcome, Walk};

/// Probabilities are rounded to multiples of one over this, to be priced in integers.
const GRID: f64 = 1e12;
const TOLERANCE: f64 = 1e-8;

/// The heights of a die's faces.
type Heights = Vec<i64>;

/// Returns the dice of an equilibrium, each with its positive weight.
pub(crate) fn mixture(whole: Frame) -> Vec<(Die, BigInt)> {
    let frame = Frame { floor: 0, ..whole };
    let mut pool = vec![Walk::new(frame).heights().to_vec()];
    let mut chosen = pool.clone();
    while let Some(probabilities) = restricted_game(&pool) {
        let weights = probabilities
            .iter()
            .map(|probability| (probability.max(0.0) * GRID).round() as i64)
            .collect_vec();
        chosen = pool
            .iter()
            .zip(&probabilities)
            .filter(|&(_, &probability)| probability > TOLERANCE)
            .map(|(die, _)| die.clone())
            .collect();
        let (score, reply) = against(frame, &pool, &weights).first_best();
        if score as f64 <= TOLERANCE * GRID || pool.contains(&reply) {
            break;
        }
        pool.push(reply);
    }
    loop {
        let payoffs = pool
            .iter()
            .map(|die| chosen.iter().map(|other| Outcome::of(die, other).score()).collect())
            .collect_vec();
        let weights = simplex::least_maximum(&payoffs);
        let (score, reply) = against(frame, &chosen, &weights).first_best();
        if !score.is_positive() {
            let mixed = chosen.iter().map(|heights| Die::above(whole.floor, heights)).zip(weights);
            return mixed.filter(|(_, weight)| weight.is_positive()).sorted().collect();
        }
        if pool.contains(&reply) {
            // Floating point chose too few dice. Some mixture of the pool loses to none of it.
            chosen.clone_from(&pool);
        } else {
            pool.push(reply.clone());
            chosen.push(reply);
        }
    }
}

/// The knapsack of scores against a mixture of dice.
fn against<W: Worth>(frame: Frame, dice: &[Heights], weights: &[W]) -> Knapsack<W> {
    let mut by_height = vec![W::from(0); frame.cap as usize + 1];
    for (die, weight) in dice.iter().zip(weights) {
        for &height in die {
            by_height[height as usize] = by_height[height as usize].plus(weight);
        }
    }
    reply::to_crowd(frame, &by_height)
}

/// Finds probabilities for the pool against which none of its dice scores. The program goes through
/// the score of each single face, which keeps it sparse.
fn restricted_game(pool: &[Heights]) -> Option<Vec<f64>> {
    let heights = pool.iter().flatten().copied().sorted().dedup().collect_vec();
    let level = |height: &i64| heights.partition_point(|other| other < height);
    let mut variables = ProblemVariables::new();
    let probabilities = variables.add_vector(variable().min(0), pool.len());
    // below[i] is the expected number of faces under the i-th height.
    let below = variables.add_vector(variable().min(0), heights.len() + 1);
    let worst = variables.add(variable().min(0));

    let mut at = vec![Expression::default(); heights.len()];
    for (die, &probability) in pool.iter().zip(&probabilities) {
        for height in die {
            at[level(height)] += probability;
        }
    }
    let n = pool[0].len() as f64;
    let running_sums = at
        .into_iter()
        .zip(below.iter().tuple_windows())
        .map(|(at, (&under, &next))| (at + under).eq(next));
    let score_bounds = pool.iter().map(|die| {
        let score: Expression =
            die.iter().map(|height| below[level(height)] + below[level(height) + 1]).sum();
        (score - worst).leq(n * n)
    });
    let ends = [Expression::from(below[0]).eq(0), Expression::from(below[heights.len()]).eq(n)];
    let solution = variables
        .minimise(worst)
        .using(good_lp::microlp)
        .with_all(running_sums.chain(score_bounds).chain(ends))
        .solve()
        .ok()?;
    Some(probabilities.iter().map(|&probability| solution.value(probability)).collect())
}
