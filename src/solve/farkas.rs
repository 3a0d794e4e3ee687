//! Linear programs for the search for a proof: a point that meets some conditions, or the
//! multipliers that show that there is none.

use good_lp::{Expression, ProblemVariables, Solution, SolverModel, Variable, variable};
use itertools::Itertools;

use crate::verify::proof::Linear;

const TOLERANCE: f64 = 1e-6;

pub(crate) enum Probe {
    /// An integer point.
    Point(Vec<i64>),
    /// The point found has this unknown strictly between `below` and `below` + 1.
    Fraction { unknown: usize, below: i64 },
    /// Conditions by their place, each with a positive factor, that add up to a false one.
    Multipliers(Vec<(usize, i64)>),
}

/// None if floating point gives neither.
pub(crate) fn probe(conditions: &[Linear], unknowns: usize) -> Option<Probe> {
    multipliers(conditions, unknowns).map(Probe::Multipliers).or_else(|| {
        let point = nearest_point(conditions, unknowns)?;
        Some(match point.iter().position(|value| !is_whole(*value)) {
            Some(unknown) => Probe::Fraction { unknown, below: point[unknown].floor() as i64 },
            None => Probe::Point(point.iter().map(|value| value.round() as i64).collect()),
        })
    })
}

fn multipliers(conditions: &[Linear], unknowns: usize) -> Option<Vec<(usize, i64)>> {
    let mut variables = ProblemVariables::new();
    let factors = variables.add_vector(variable().min(0), conditions.len());
    let total = |term: &dyn Fn(&Linear) -> i64| combination(conditions.iter().map(term), &factors);
    let cancelled = (0..unknowns)
        .map(|unknown| total(&|it| it.coefficients.get(unknown).copied().unwrap_or(0)).eq(0));
    let model = variables.minimise(total(&|_| 1)).using(good_lp::microlp).with_all(cancelled);
    let solution = model.with(total(&|it| it.constant).eq(-1)).solve().ok()?;
    let values = factors.iter().map(|&factor| solution.value(factor)).collect_vec();
    let scale = (1..=5040)
        .map(f64::from)
        .find(|scale| values.iter().all(|value| is_whole(value * scale)))?;
    Some(
        values
            .iter()
            .map(|value| (value * scale).round() as i64)
            .enumerate()
            .filter(|&(_, factor)| factor > 0)
            .collect(),
    )
}

/// The point with the least sum of absolute values, so that a counterexample is a small one.
fn nearest_point(conditions: &[Linear], unknowns: usize) -> Option<Vec<f64>> {
    let mut variables = ProblemVariables::new();
    let [plus, minus] = [(); 2].map(|()| variables.add_vector(variable().min(0), unknowns));
    let met = conditions.iter().map(|Linear { constant, coefficients }| {
        let [plus, minus] =
            [&plus, &minus].map(|part| combination(coefficients.iter().copied(), part));
        (plus - minus).geq(-constant as f64)
    });
    let size: Expression = plus.iter().chain(&minus).sum();
    let solution = variables.minimise(size).using(good_lp::microlp).with_all(met).solve().ok()?;
    Some(
        plus.iter()
            .zip(&minus)
            .map(|(&plus, &minus)| solution.value(plus) - solution.value(minus))
            .collect(),
    )
}

fn combination(coefficients: impl Iterator<Item = i64>, variables: &[Variable]) -> Expression {
    coefficients.zip(variables).map(|(coefficient, &variable)| coefficient as f64 * variable).sum()
}

fn is_whole(value: f64) -> bool {
    (value - value.round()).abs() < TOLERANCE
}
