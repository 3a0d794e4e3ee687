//! The language of conjectures: rhai, made strict so that a conjecture cannot pass by accident, and
//! closed off from files, processes and clocks.

mod arrays;
mod comparisons;
mod errors;
mod guards;
mod limits;
mod notes;
mod numbers;
mod text;
mod value;

use std::sync::OnceLock;

use rhai::Engine;
use rhai::packages::{self, Package};

pub(super) use self::guards::{DISCARD, INDEX, THROWN_AWAY};
pub(super) use self::notes::with_notes;
pub(super) use self::value::{EMPTY_CELL, TOO_LARGE, is_missing, spelt, to_dynamic, why_unusable};
use crate::store::EDITION;

/// The evaluator of an edition. Each is stricter than the one before, and stays as it was released.
pub(super) fn engine(edition: u64) -> &'static Engine {
    static ENGINES: [OnceLock<Engine>; EDITION as usize] = [const { OnceLock::new() }; _];
    ENGINES[edition as usize - 1].get_or_init(|| new_engine(edition))
}

fn new_engine(edition: u64) -> Engine {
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
    arrays::register_tests(&mut engine);
    limits::register_sizes(&mut engine);
    if edition == 1 {
        engine.set_max_operations(limits::MAX_STEPS);
    } else {
        numbers::register(&mut engine);
        arrays::register(&mut engine);
        text::register(&mut engine);
        limits::register(&mut engine);
    }
    if edition >= 3 {
        guards::register(&mut engine);
    }

    // `^` is no power, `switch` compares loosely, and `try` would swallow the errors of strictness.
    for symbol in ["^", "^=", "switch", "try", "eval", "print", "debug"] {
        engine.disable_symbol(symbol);
    }
    engine.set_strict_variables(true);
    engine
}
