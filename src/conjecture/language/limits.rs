//! The time and the memory that a condition may take on one row.

use std::collections::HashSet;

use rhai::{Array, Blob, Dynamic, Engine, EvalContext, FnPtr, Map};

use super::errors::{Fallible, stop};
use super::notes;
use crate::base::grouped;

pub(super) const MAX_STEPS: u64 = 5_000_000;
const MAX_EXPRESSION_DEPTH: usize = 64;
const MAX_CALL_DEPTH: usize = 16;
const MAX_ARRAY_SIZE: usize = 100_000;
const MAX_MAP_SIZE: usize = 1000;
pub(super) const MAX_STRING_SIZE: usize = 100_000;
const MAX_MEGABYTES: usize = 50;
/// Values are copied and freed by recursion, so deep ones would overflow the stack.
const MAX_NESTING: usize = 100;

/// rhai limits each value, but not an array that is filled item by item. So all variables are
/// measured at this interval. No value can be copied without reading a variable.
const READS_BETWEEN_MEASURES: u64 = 127;

pub(super) fn register_sizes(engine: &mut Engine) {
    engine
        .set_max_expr_depths(MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_DEPTH)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_array_size(MAX_ARRAY_SIZE)
        .set_max_map_size(MAX_MAP_SIZE)
        .set_max_string_size(MAX_STRING_SIZE);
}

pub(super) fn register(engine: &mut Engine) {
    engine.on_progress(|_| count_step());
    #[expect(deprecated, reason = "rhai marks its volatile functions in this way")]
    engine.on_var(|_, _, context| count_read(&context).map(|()| None));
}

/// Gives the reason to stop, if there is one.
fn count_step() -> Option<Dynamic> {
    let steps = notes::update(|notes| {
        notes.steps += 1;
        notes.steps
    });
    (steps > MAX_STEPS)
        .then(|| format!("it does not end within {} steps", grouped(MAX_STEPS)).into())
}

fn count_read(context: &EvalContext) -> Fallible<()> {
    let reads = notes::update(|notes| {
        notes.reads_of_variables += 1;
        notes.reads_of_variables
    });
    if reads.is_multiple_of(READS_BETWEEN_MEASURES) {
        let mut memory = Memory::default();
        for value in context.scope().iter_raw().map(|(.., value)| value).chain(context.this_ptr()) {
            memory.add(value)?;
        }
    }
    Ok(())
}

/// The size of some values, which must stay within the limit.
#[derive(Default)]
pub(super) struct Memory {
    bytes: usize,
    /// The variables that closures have captured. Each counts once.
    shared: HashSet<*const Dynamic>,
}

impl Memory {
    pub fn add(&mut self, value: &Dynamic) -> Fallible<()> {
        self.add_nested(value, 0)?;
        if self.bytes > MAX_MEGABYTES * 1_000_000 {
            return stop(format!("it takes more than {MAX_MEGABYTES} MB of memory"));
        }
        Ok(())
    }

    fn add_nested(&mut self, value: &Dynamic, depth: usize) -> Fallible<()> {
        self.bytes += size_of::<Dynamic>();
        if depth > MAX_NESTING {
            return stop(format!("it nests values more than {MAX_NESTING} deep"));
        }
        if value.is_shared() {
            // A variable that cannot be read is being changed by a method, which measures it.
            if let Some(inner) = value.read_lock::<Dynamic>()
                && self.shared.insert(&raw const *inner)
            {
                self.add_nested(&inner, depth + 1)?;
            }
        } else if value.is_int() {
            // Nearly all values are numbers, which hold nothing more.
        } else if let Some(array) = value.read_lock::<Array>() {
            self.add_all(array.iter(), depth)?;
        } else if let Some(map) = value.read_lock::<Map>() {
            self.add_all(map.values(), depth)?;
        } else if let Some(closure) = value.read_lock::<FnPtr>() {
            self.add_all(closure.iter_curry(), depth)?;
        } else if let Some(blob) = value.read_lock::<Blob>() {
            self.bytes += blob.len();
        } else if let Ok(text) = value.as_immutable_string_ref() {
            self.bytes += text.len();
        }
        Ok(())
    }

    fn add_all<'a>(
        &mut self,
        mut items: impl Iterator<Item = &'a Dynamic>,
        depth: usize,
    ) -> Fallible<()> {
        items.try_for_each(|item| self.add_nested(item, depth + 1))
    }
}
