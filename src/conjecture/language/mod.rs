//! The language of conjectures: rhai, made strict so that a conjecture cannot pass by accident, and
//! closed off from files, processes and clocks.

use std::fmt::{self, Display};

use rhai::packages::{self, Package};
use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, ImmutableString, NativeCallContext};

use crate::dice::{Die, Sequence, bracketed};

pub(super) const MAX_OPERATIONS: u64 = 5_000_000;
const MAX_EXPRESSION_DEPTH: usize = 64;
const MAX_CALL_DEPTH: usize = 16;
const MAX_ARRAY_SIZE: usize = 100_000;
const MAX_MAP_SIZE: usize = 1000;
const MAX_STRING_SIZE: usize = 100_000;

/// The name of the type of an empty cell, as it appears in error messages.
pub(super) const EMPTY_CELL: &str = "empty cell";

type Fallible<T> = Result<T, Box<EvalAltResult>>;

/// What a variable holds.
pub(crate) enum Value {
    Empty,
    Bool(bool),
    Int(i64),
    /// A count of dice may be too large for the language.
    Count(u128),
    Text(String),
    Die(Die),
    Sequence(Sequence),
}

/// No operation accepts this type, so any use of an empty cell is an error.
#[derive(Clone)]
struct EmptyCell;

/// No operation accepts this type either, so a count is never cut to fit.
#[derive(Clone)]
struct TooLarge;

impl From<Value> for Dynamic {
    fn from(value: Value) -> Self {
        match value {
            Value::Empty => Self::from(EmptyCell),
            Value::Bool(truth) => truth.into(),
            Value::Int(number) => number.into(),
            Value::Count(count) => i64::try_from(count).map_or(Self::from(TooLarge), Self::from),
            Value::Text(text) => text.into(),
            Value::Die(die) => die.faces().into(),
            Value::Sequence(sequence) => sequence.counts().collect(),
        }
    }
}

impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => out.write_str("(empty)"),
            Self::Bool(truth) => truth.fmt(out),
            Self::Int(number) => number.fmt(out),
            Self::Count(count) => count.fmt(out),
            Self::Text(text) => text.fmt(out),
            Self::Die(die) => die.fmt(out),
            Self::Sequence(sequence) => bracketed(&sequence.counts().collect::<Vec<_>>()).fmt(out),
        }
    }
}

pub(super) fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    packages::ArithmeticPackage::new().register_into_engine(&mut engine);
    packages::LogicPackage::new().register_into_engine(&mut engine);
    packages::BasicMathPackage::new().register_into_engine(&mut engine);
    packages::BasicIteratorPackage::new().register_into_engine(&mut engine);
    packages::BasicArrayPackage::new().register_into_engine(&mut engine);
    packages::MoreStringPackage::new().register_into_engine(&mut engine);
    engine.register_type_with_name::<EmptyCell>(EMPTY_CELL);
    engine.register_type_with_name::<TooLarge>("count beyond 64 bits");
    engine.register_fn("sum", sum);

    // rhai's own versions take any answer but `true` for `false`.
    engine.register_fn("filter", filter);
    engine.register_fn("some", some);
    engine.register_fn("all", all);

    register_strict_comparisons(&mut engine);
    // `^` is no power, `switch` compares loosely, and `try` would swallow the errors of strictness.
    for symbol in ["^", "^=", "switch", "try", "eval", "print", "debug"] {
        engine.disable_symbol(symbol);
    }
    engine
        .set_strict_variables(true)
        .set_max_operations(MAX_OPERATIONS)
        .set_max_expr_depths(MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_DEPTH)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_array_size(MAX_ARRAY_SIZE)
        .set_max_map_size(MAX_MAP_SIZE)
        .set_max_string_size(MAX_STRING_SIZE);
    engine
}

fn sum(numbers: Array) -> Fallible<i64> {
    const MISUSE: &str = "`sum` takes integers whose sum fits in 64 bits";
    let mut total = 0_i64;
    for number in numbers {
        let number = number.as_int().map_err(|_| MISUSE)?;
        total = total.checked_add(number).ok_or(MISUSE)?;
    }
    Ok(total)
}

fn filter(context: NativeCallContext, items: Array, test: FnPtr) -> Fallible<Array> {
    let mut kept = Array::new();
    for item in items {
        if test.call_within_context::<bool>(&context, (item.clone(),))? {
            kept.push(item);
        }
    }
    Ok(kept)
}

fn some(context: NativeCallContext, items: Array, test: FnPtr) -> Fallible<bool> {
    Ok(!filter(context, items, test)?.is_empty())
}

fn all(context: NativeCallContext, items: Array, test: FnPtr) -> Fallible<bool> {
    Ok(items.len() == filter(context, items, test)?.len())
}

/// Makes it an error to compare values of unlike types.
fn register_strict_comparisons(engine: &mut Engine) {
    // rhai finds such values unequal, in its fast operators and when it folds constants.
    engine.set_fast_operators(false).set_optimization_level(rhai::OptimizationLevel::None);
    register_comparisons::<i64>(engine);
    register_comparisons::<bool>(engine);
    register_comparisons::<ImmutableString>(engine);
    engine.register_fn("==", are_equal);
    engine.register_fn("!=", |context: NativeCallContext, left: Array, right: Array| {
        are_equal(context, left, right).map(|equal| !equal)
    });
    for operator in ["==", "!=", "<", "<=", ">", ">="] {
        engine.register_fn(operator, refuse_comparison);
    }
}

fn refuse_comparison(context: NativeCallContext, left: Dynamic, right: Dynamic) -> Fallible<bool> {
    let left = context.engine().map_type_name(left.type_name()).to_owned();
    let right = context.engine().map_type_name(right.type_name()).to_owned();
    Err(EvalAltResult::ErrorMismatchDataType(left, right, context.call_position()).into())
}

/// Compares every item with one of the other array, even once the answer is known, so that no item
/// of the wrong type goes unnoticed.
fn are_equal(context: NativeCallContext, left: Array, right: Array) -> Fallible<bool> {
    let pairs = left.iter().cycle().zip(right.iter().cycle()).take(left.len().max(right.len()));
    let mut equal = left.len() == right.len();
    for (left, right) in pairs {
        equal &= context.call_native_fn::<bool>("==", (left.clone(), right.clone()))?;
    }
    Ok(equal)
}

fn register_comparisons<T: Ord + Clone + Send + Sync + 'static>(engine: &mut Engine) {
    engine.register_fn("==", |left: T, right: T| left == right);
    engine.register_fn("!=", |left: T, right: T| left != right);
    engine.register_fn("<", |left: T, right: T| left < right);
    engine.register_fn("<=", |left: T, right: T| left <= right);
    engine.register_fn(">", |left: T, right: T| left > right);
    engine.register_fn(">=", |left: T, right: T| left >= right);
}
