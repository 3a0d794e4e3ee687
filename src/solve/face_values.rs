//! Gives values to the letters of a [word](super::words), which fixes only the order of the faces.
//!
//! Equal sums are a linear program: neighbours are at least 2 apart, and the highest face is as low as
//! can be. Its solution is rounded down. Each die then lacks less than 1 for each face, and makes that
//! up by raising some faces by 1, which the gaps allow.

use good_lp::{Expression, ProblemVariables, Solution, SolverModel, variable};
use itertools::Itertools;

use crate::dice::{Die, Pool};

/// Floating point is exact enough for heights up to about here, and a greater mean is shifted down.
const MAX_MEAN: i64 = 10_000_000;
/// A longer word keeps the least gaps within blocks of letters, and has about so many blocks for each die.
const MAX_VARIABLES: usize = 3000;
const BLOCKS: usize = 5;
const TOLERANCE: f64 = 1e-4;

/// The dice with the lowest faces in this order. `given` has the values and dice of the fixed faces, ascending.
pub fn dice(
    word: &[usize],
    given: &[(i64, usize)],
    pool: &Pool,
    one_sum: bool,
) -> Option<Vec<Die>> {
    let mut given = given.iter().peekable();
    let fixed = |&die: &usize| given.next_if(|face| face.1 == die).map(|face| face.0);
    let fixed = word.iter().map(fixed).collect_vec();
    let mut last = pool.bounds().min_face - 1;
    let lowest = |fixed: &Option<i64>| {
        last = fixed.unwrap_or(last + 1);
        last
    };
    let values: Vec<_> = match one_sum || pool.sum().is_some() {
        true => with_equal_sums(word, &fixed, pool)?,
        false => fixed.iter().map(lowest).collect(),
    };
    places_by_die(word)
        .iter()
        .map(|places| Die::new(places.iter().map(|&at| values[at])).ok())
        .collect()
}

fn with_equal_sums(word: &[usize], fixed: &[Option<i64>], pool: &Pool) -> Option<Vec<i64>> {
    let (faces, bounds) = (pool.faces() as i64, pool.bounds());
    let floor = bounds.min_face.max(pool.sum().map_or(i64::MIN, |sum| sum / faces - MAX_MEAN));
    let height = |value: i64| value.saturating_sub(floor) as f64;
    let mut variables = ProblemVariables::new();
    let cap = height(bounds.highest() - 1).min(1e3 * MAX_MEAN as f64);
    let is_long = word.len() > MAX_VARIABLES && fixed.iter().all(Option::is_none);
    let block = if is_long { pool.faces().div_ceil(BLOCKS) } else { 1 };
    let free = 0.0..=cap - 2.0 * (block - 1) as f64;
    let range = |fixed: &Option<i64>| fixed.map_or(free.clone(), |it| height(it)..=height(it));
    let starts = fixed.iter().step_by(block).map(|fixed| variable().bounds(range(fixed)));
    let starts = starts.map(|start| variables.add(start)).collect_vec();
    let heights =
        (0..word.len()).map(|at| starts[at / block] + 2.0 * (at % block) as f64).collect_vec();
    let sum = variables.add(variable().min(0));
    let mut model = variables.minimise(starts[starts.len() - 1]).using(good_lp::microlp);
    let has_gap = |&at: &usize| fixed[at - 1].and(fixed[at]).is_none();
    for at in (block..word.len()).step_by(block).filter(has_gap) {
        model.add_constraint((starts[at / block] - starts[at / block - 1]).geq(2.0 * block as f64));
    }
    let places = places_by_die(word);
    for places in &places {
        let own: Expression = places.iter().map(|&at| heights[at].clone()).sum();
        model.add_constraint(own.eq(sum));
    }
    if let Some(given) = pool.sum() {
        model.add_constraint(Expression::from(sum).eq((given - faces * floor) as f64));
    }
    let solution = model.solve().ok()?;
    let whole = |value: f64| (value + TOLERANCE).floor() as i64;
    let mut values = heights.iter().map(|height| whole(solution.eval(height))).collect_vec();
    for places in places {
        let lack = whole(solution.value(sum)) - places.iter().map(|&at| values[at]).sum::<i64>();
        places.into_iter().take(lack.try_into().ok()?).for_each(|at| values[at] += 1);
    }
    Some(values.into_iter().map(|height| floor + height).collect())
}

/// The places in the word of each die's letters.
fn places_by_die(word: &[usize]) -> Vec<Vec<usize>> {
    let mut places = vec![Vec::new(); word.iter().max().map_or(0, |last| last + 1)];
    word.iter().enumerate().for_each(|(at, &die)| places[die].push(at));
    places
}
