//! The language of conjectures: rhai, made strict so that a conjecture cannot pass by accident, and
//! closed off from files, processes and clocks.

mod arrays;
mod comparisons;
mod limits;
mod notes;
mod numbers;
mod text;
mod value;

use rhai::packages::{self, Package};
use rhai::{Dynamic, Engine, EvalAltResult, NativeCallContext};

pub(super) use self::notes::with_notes;
pub(super) use self::value::{EMPTY_CELL, spelt, to_dynamic, why_unusable};

pub(super) type Fallible<T> = Result<T, Box<EvalAltResult>>;

pub(super) fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    packages::ArithmeticPackage::new().register_into_engine(&mut engine);
    packages::LogicPackage::new().register_into_engine(&mut engine);
    packages::BasicMathPackage::new().register_into_engine(&mut engine);
    packages::BasicIteratorPackage::new().register_into_engine(&mut engine);
    packages::BasicArrayPackage::new().register_into_engine(&mut engine);
    packages::MoreStringPackage::new().register_into_engine(&mut engine);

    // What is registered here takes the place of the packages' functions of the same names.
    value::register(&mut engine);
    comparisons::register(&mut engine);
    numbers::register(&mut engine);
    arrays::register(&mut engine);
    text::register(&mut engine);
    limits::register(&mut engine);

    // `^` is no power, `switch` compares loosely, and `try` would swallow the errors of strictness.
    for symbol in ["^", "^=", "switch", "try", "eval", "print", "debug"] {
        engine.disable_symbol(symbol);
    }
    engine.set_strict_variables(true);
    engine
}

/// Refuses an operation on values of these two types.
fn mismatch(context: &NativeCallContext, left: &Dynamic, right: &Dynamic) -> Box<EvalAltResult> {
    let name = |value: &Dynamic| context.engine().map_type_name(value.type_name()).to_owned();
    EvalAltResult::ErrorMismatchDataType(name(left), name(right), context.call_position()).into()
}
