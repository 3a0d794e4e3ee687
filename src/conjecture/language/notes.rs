//! What is noted while one condition is evaluated on one row.
//!
//! rhai gives each call of a closure a copy of its own state, and drops the errors of some
//! functions. These notes belong to the thread, so they outlast both.

use std::cell::RefCell;

use rhai::EvalAltResult;

#[derive(Default)]
pub(crate) struct Notes {
    pub(super) steps: u64,
    pub(super) reads_of_variables: u64,
    /// The first error that rhai would not pass on.
    pub error: Option<Box<EvalAltResult>>,
    /// The first sign that the result may not be the one meant.
    pub warning: Option<String>,
}

thread_local! {
    static NOTES: RefCell<Notes> = RefCell::default();
}

/// Makes one evaluation, and gives its notes too.
pub(crate) fn with_notes<T>(evaluate: impl FnOnce() -> T) -> (T, Notes) {
    NOTES.take();
    let result = evaluate();
    (result, NOTES.take())
}

pub(super) fn update<T>(change: impl FnOnce(&mut Notes) -> T) -> T {
    NOTES.with_borrow_mut(change)
}

pub(super) fn warn(warning: impl FnOnce() -> String) {
    update(|notes| {
        notes.warning.get_or_insert_with(warning);
    });
}
