//! rhai, made strict so that a conjecture cannot pass by accident, and closed off
//! from files, processes and clocks.

use std::fmt::{self, Display};

use rhai::packages::{self, Package};
use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, ImmutableString, NativeCallContext};

use crate::dice::bracketed;

pub(super) const MAX_OPERATIONS: u64 = 5_000_000;
pub(super) const EMPTY_CELL: &str = "empty cell";

type Fallible<T> = Result<T, Box<EvalAltResult>>;

/// What a variable holds.
pub(crate) enum Value {
    Empty,
    Bool(bool),
    Int(i64),
    Text(String),
    List(Vec<i64>),
}

/// A type on which nothing works.
#[derive(Clone)]
struct EmptyCell;

impl From<Value> for Dynamic {
    fn from(value: Value) -> Self {
        match value {
            Value::Empty => Self::from(EmptyCell),
            Value::Bool(truth) => truth.into(),
            Value::Int(number) => number.into(),
            Value::Text(text) => text.into(),
            Value::List(numbers) => numbers.into(),
        }
    }
}

impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => out.write_str("(empty)"),
            Self::Bool(truth) => truth.fmt(out),
            Self::Int(number) => number.fmt(out),
            Self::Text(text) => text.fmt(out),
            Self::List(numbers) => bracketed(numbers).fmt(out),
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
    engine.register_fn("sum", |numbers: Array| -> Fallible<i64> {
        let add = |sum: i64, number: &Dynamic| sum.checked_add(number.as_int().ok()?);
        Ok(numbers
            .iter()
            .try_fold(0, add)
            .ok_or("`sum` takes integers whose sum fits in 64 bits")?)
    });

    // rhai's own versions take any answer but `true` for `false`.
    engine.register_fn("filter", |context: NativeCallContext, items: Array, test: FnPtr| {
        passing(&context, items, &test)
    });
    engine.register_fn(
        "some",
        |context: NativeCallContext, items: Array, test: FnPtr| -> Fallible<bool> {
            Ok(!passing(&context, items, &test)?.is_empty())
        },
    );
    engine.register_fn(
        "all",
        |context: NativeCallContext, items: Array, test: FnPtr| -> Fallible<bool> {
            Ok(items.len() == passing(&context, items, &test)?.len())
        },
    );

    // rhai finds values of unlike types unequal, in its fast operators and when it folds constants.
    engine.set_fast_operators(false).set_optimization_level(rhai::OptimizationLevel::None);
    compare::<i64>(&mut engine);
    compare::<bool>(&mut engine);
    compare::<ImmutableString>(&mut engine);
    engine.register_fn("==", are_equal);
    engine.register_fn("!=", |context: NativeCallContext, left: Array, right: Array| {
        are_equal(context, left, right).map(|equal| !equal)
    });
    for operator in ["==", "!=", "<", "<=", ">", ">="] {
        engine.register_fn(
            operator,
            |context: NativeCallContext, left: Dynamic, right: Dynamic| -> Fallible<bool> {
                let [left, right] = [left, right]
                    .map(|value| context.engine().map_type_name(value.type_name()).to_owned());
                Err(EvalAltResult::ErrorMismatchDataType(left, right, context.call_position())
                    .into())
            },
        );
    }
    // `^` is no power, `switch` compares loosely, and `try` would swallow the errors above.
    for symbol in ["^", "^=", "switch", "try", "eval", "print", "debug"] {
        engine.disable_symbol(symbol);
    }
    engine
        .set_strict_variables(true)
        .set_max_operations(MAX_OPERATIONS)
        .set_max_expr_depths(64, 64);
    engine
        .set_max_call_levels(16)
        .set_max_array_size(100_000)
        .set_max_map_size(1000)
        .set_max_string_size(100_000);
    engine
}

fn passing(context: &NativeCallContext, items: Array, test: &FnPtr) -> Fallible<Array> {
    let keep = |item: Dynamic| {
        Ok(test.call_within_context::<bool>(context, (item.clone(),))?.then_some(item))
    };
    items.into_iter().map(keep).filter_map(Result::transpose).collect()
}

/// Every item is compared with one of the other array, even once the answer is known.
fn are_equal(context: NativeCallContext, left: Array, right: Array) -> Fallible<bool> {
    let pairs = left.iter().cycle().zip(right.iter().cycle()).take(left.len().max(right.len()));
    let mut equal = left.len() == right.len();
    for (left, right) in pairs {
        equal &= context.call_native_fn::<bool>("==", (left.clone(), right.clone()))?;
    }
    Ok(equal)
}

fn compare<T: Ord + Clone + Send + Sync + 'static>(engine: &mut Engine) {
    engine.register_fn("==", |left: T, right: T| left == right);
    engine.register_fn("!=", |left: T, right: T| left != right);
    engine.register_fn("<", |left: T, right: T| left < right);
    engine.register_fn("<=", |left: T, right: T| left <= right);
    engine.register_fn(">", |left: T, right: T| left > right);
    engine.register_fn(">=", |left: T, right: T| left >= right);
}
