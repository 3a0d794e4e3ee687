//! A matrix game solved exactly, by the simplex method without fractions.

use num_bigint::BigInt;
use num_traits::Signed;

/// Returns weights on the columns that minimise the greatest weighted mean of any row.
pub(super) fn least_maximum(payoffs: &[Vec<i64>]) -> Vec<BigInt> {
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
        let entering = if stalled {
            improving.min_by_key(|&column| free[column])
        } else {
            improving.min_by_key(|&column| &tableau[rows][column])
        };
        let Some(column) = entering else { break };
        let ratio = |one: usize, other: usize| &tableau[one][columns] * &tableau[other][column];
        let limiting = (0..rows).filter(|&row| tableau[row][column].is_positive());
        let row = limiting
            .min_by(|&one, &other| {
                ratio(one, other).cmp(&ratio(other, one)).then(basic[one].cmp(&basic[other]))
            })
            .expect("positive payoffs bound the sum");
        stalled = !tableau[row][columns].is_positive();
        divisor = pivot(&mut tableau, row, column, divisor);
        std::mem::swap(&mut free[column], &mut basic[row]);
    }
    let mut weights = vec![BigInt::ZERO; columns];
    for (row, &variable) in basic.iter().enumerate() {
        if variable < columns {
            weights[variable] = tableau[row][columns].clone();
        }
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
