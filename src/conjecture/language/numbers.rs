//! The operators on integers that rhai lets overflow, or rounds unlike a mathematician.

use rhai::{Engine, EvalAltResult, FuncRegistration, Position};

use super::errors::Fallible;
use super::notes;

type Operator = fn(i64, i64) -> Fallible<i64>;

pub(super) fn register(engine: &mut Engine) {
    let operators: [(&str, Operator); 4] =
        [("/", divide), ("%", remainder), ("<<", shift_left), (">>", shift_right)];
    for (symbol, operator) in operators {
        engine.register_fn(symbol, operator);
        let assign = move |left: &mut i64, right: i64| -> Fallible<()> {
            *left = operator(*left, right)?;
            Ok(())
        };
        FuncRegistration::new(format!("{symbol}="))
            .with_purity(false)
            .register_into_engine(engine, assign);
    }
}

fn refuse<T>(cause: &str, left: i64, symbol: &str, right: i64) -> Fallible<T> {
    let text = format!("{cause}: {left} {symbol} {right}");
    Err(EvalAltResult::ErrorArithmetic(text, Position::NONE).into())
}

fn divide(left: i64, right: i64) -> Fallible<i64> {
    divide_with_remainder(left, "/", right).map(|(quotient, _)| quotient)
}

fn remainder(left: i64, right: i64) -> Fallible<i64> {
    divide_with_remainder(left, "%", right).map(|(_, remainder)| remainder)
}

/// Rounds towards zero, and warns where rounding down would give another answer.
fn divide_with_remainder(left: i64, symbol: &str, right: i64) -> Fallible<(i64, i64)> {
    if right == 0 {
        return refuse("Division by zero", left, symbol, right);
    }
    let Some(quotient) = left.checked_div(right) else {
        return refuse("Division overflow", left, symbol, right);
    };
    let remainder = left % right;
    if remainder != 0 && (left < 0) != (right < 0) {
        notes::warn(|| {
            format!(
                "{left} / {right} is {quotient} and {left} % {right} is {remainder}, \
                 as division rounds towards zero and not down"
            )
        });
    }
    Ok((quotient, remainder))
}

fn shift_left(left: i64, right: i64) -> Fallible<i64> {
    if right < 0 {
        return refuse("Shift by a negative number", left, "<<", right);
    }
    match i64::try_from(i128::from(left) << right.min(i64::BITS.into())) {
        Ok(shifted) => Ok(shifted),
        Err(_) => refuse("Shift overflow", left, "<<", right),
    }
}

fn shift_right(left: i64, right: i64) -> Fallible<i64> {
    if right < 0 {
        return refuse("Shift by a negative number", left, ">>", right);
    }
    Ok(left >> right.min((i64::BITS - 1).into()))
}
