//! Linear programs for the search for a proof: a point that meets some conditions, or the
//! multipliers that show that there is none.

use good_lp::{Expression, ProblemVariables, Solution, SolverModel, Variable, variable};
use itertools::Itertools;

const TOLERANCE: f64 = 1e-6;
/// Multipliers are made whole by a common denominator of at most 7!.
const MAX_DENOMINATOR: i32 = 5040;

/// The condition `constant + Σ coefficients[i] · xᵢ ≥ 0`. Missing coefficients are 0.
pub struct Inequality<'a> {
    pub constant: i64,
    pub coefficients: &'a [i64],
}

pub enum Probe {
    /// An integer point.
    Point(Vec<i64>),
    /// The point found has this unknown strictly between `below` and `below` + 1.
    Fraction { unknown: usize, below: i64 },
    /// Conditions by their place, each with a positive factor, that add up to a false one.
    Multipliers(Vec<(usize, i64)>),
}

/// Looks for multipliers, and then for a point. Returns None if floating point gives neither.
pub fn probe(conditions: &[Inequality], unknowns: usize) -> Option<Probe> {
    if let Some(multipliers) = multipliers(conditions, unknowns) {
        return Some(Probe::Multipliers(multipliers));
    }
    let point = nearest_point(conditions, unknowns)?;
    Some(match point.iter().position(|value| !is_whole(*value)) {
        Some(unknown) => Probe::Fraction { unknown, below: point[unknown].floor() as i64 },
        None => Probe::Point(point.iter().map(|value| value.round() as i64).collect()),
    })
}

/// Finds factors for the conditions that cancel every unknown and leave a negative constant.
fn multipliers(conditions: &[Inequality], unknowns: usize) -> Option<Vec<(usize, i64)>> {
    let mut variables = ProblemVariables::new();
    let factors = variables.add_vector(variable().min(0), conditions.len());
    let size = combination(conditions.iter().map(|_| 1), &factors);
    let mut model = variables.minimise(size).using(good_lp::microlp);
    for unknown in 0..unknowns {
        let coefficients = conditions.iter().map(|it| *it.coefficients.get(unknown).unwrap_or(&0));
        model.add_constraint(combination(coefficients, &factors).eq(0));
    }
    let constants = conditions.iter().map(|condition| condition.constant);
    model.add_constraint(combination(constants, &factors).eq(-1));
    let solution = model.solve().ok()?;

    let values = factors.iter().map(|&factor| solution.value(factor)).collect_vec();
    let clears = |scale: &f64| values.iter().all(|value| is_whole(value * scale));
    let scale = (1..=MAX_DENOMINATOR).map(f64::from).find(clears)?;
    let whole = values.iter().map(|value| (value * scale).round() as i64);
    Some(whole.enumerate().filter(|&(_, factor)| factor > 0).collect())
}

/// Finds the point with the least sum of absolute values, so that a counterexample is a small one.
fn nearest_point(conditions: &[Inequality], unknowns: usize) -> Option<Vec<f64>> {
    let mut variables = ProblemVariables::new();
    let plus = variables.add_vector(variable().min(0), unknowns);
    let minus = variables.add_vector(variable().min(0), unknowns);
    let size: Expression = plus.iter().chain(&minus).sum();
    let mut model = variables.minimise(size).using(good_lp::microlp);
    for condition in conditions {
        let terms = |part| combination(condition.coefficients.iter().copied(), part);
        model.add_constraint((terms(&plus) - terms(&minus)).geq(-condition.constant as f64));
    }
    let solution = model.solve().ok()?;
    let value = |unknown: usize| solution.value(plus[unknown]) - solution.value(minus[unknown]);
    Some((0..unknowns).map(value).collect())
}

fn combination(coefficients: impl Iterator<Item = i64>, variables: &[Variable]) -> Expression {
    coefficients.zip(variables).map(|(coefficient, &variable)| coefficient as f64 * variable).sum()
}

fn is_whole(value: f64) -> bool {
    (value - value.round()).abs() < TOLERANCE
}
