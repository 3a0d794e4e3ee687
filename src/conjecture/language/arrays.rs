//! The functions on arrays in whose versions rhai hides an error, or takes memory without limit.

use std::ops::{Range, RangeInclusive};

use rhai::{
    Array, Dynamic, Engine, EvalAltResult, FnPtr, FuncRegistration, NativeCallContext, Position,
};

use super::errors::{Fallible, mismatch, mistake};
use super::limits::Memory;
use super::notes;

/// What every edition has.
pub(super) fn register_tests(engine: &mut Engine) {
    engine.register_fn("sum", sum);
    // rhai's own versions take any answer but `true` for `false`.
    engine.register_fn("filter", filter).register_fn("some", some).register_fn("all", all);
}

pub(super) fn register(engine: &mut Engine) {
    engine.register_fn("map", map).register_fn("zip", zip);
    engine.register_fn("order", order).register_fn("order_by", order);
    engine.register_fn("get", get);
    engine.register_fn("extract", extract);
    engine.register_fn("extract", |items: &mut Array, start: i64| extract(items, start, i64::MAX));
    engine.register_fn("extract", |items: &mut Array, range: Range<i64>| {
        extract_range(items, range.start, range.end, 0)
    });
    engine.register_fn("extract", |items: &mut Array, range: RangeInclusive<i64>| {
        extract_range(items, *range.start(), *range.end(), 1)
    });

    // These change their array, so they refuse a column.
    let in_place = |name: &str| FuncRegistration::new(name).with_purity(false);
    in_place("for_each").register_into_engine(engine, for_each);
    in_place("sort").register_into_engine(engine, sort);
    in_place("sort_by").register_into_engine(engine, sort);
    in_place("set").register_into_engine(engine, set);
    in_place("remove").register_into_engine(engine, remove);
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

/// The test takes an item, and may take its index too.
fn filter(context: NativeCallContext, items: Array, test: FnPtr) -> Fallible<Array> {
    let mut kept = Array::new();
    for (index, item) in (0_i64..).zip(items) {
        let (arguments, extras) = ([item.clone()], [index.into()]);
        let answer =
            test.call_raw_with_extra_args("filter", &context, None, arguments, extras, None)?;
        match answer.as_bool() {
            Ok(true) => kept.push(item),
            Ok(false) => {}
            Err(_) => return Err(mismatch(&context, &Dynamic::TRUE, &answer)),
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

/// The closure takes an item as its argument or as `this`, and may take its index too.
fn map(context: NativeCallContext, items: &mut Array, closure: FnPtr) -> Fallible<Array> {
    gather((0_i64..).zip(items).map(|(index, item)| {
        closure.call_raw_with_extra_args("map", &context, Some(item), [], [index.into()], Some(0))
    }))
}

fn zip(context: NativeCallContext, left: Array, right: Array, closure: FnPtr) -> Fallible<Array> {
    gather((0_i64..).zip(left.into_iter().zip(right)).map(|(index, (left, right))| {
        closure.call_raw_with_extra_args("zip", &context, None, [left, right], [index.into()], None)
    }))
}

fn gather(results: impl Iterator<Item = Fallible<Dynamic>>) -> Fallible<Array> {
    let (mut gathered, mut memory) = (Array::new(), Memory::default());
    for result in results {
        let item = result?.flatten();
        memory.add(&item)?;
        gathered.push(item);
    }
    Ok(gathered)
}

/// The closure changes an item as `this`, and may take its index.
fn for_each(context: NativeCallContext, items: &mut Array, closure: FnPtr) -> Fallible<()> {
    let mut memory = Memory::default();
    for (index, item) in (0_i64..).zip(items) {
        let this = Some(&mut *item);
        let result = closure.call_raw_with_extra_args(
            "for_each",
            &context,
            this,
            [],
            [index.into()],
            None,
        )?;
        if result.is_bool() {
            return mistake(
                "`for_each` throws a condition away; use `all` or `some`",
                context.call_position(),
            );
        }
        memory.add(item)?;
    }
    Ok(())
}

fn sort(context: NativeCallContext, items: &mut Array, comparer: FnPtr) -> Fallible<()> {
    *items = order(context, std::mem::take(items), comparer)?;
    Ok(())
}

/// The comparer puts its first argument first by answering `true` or a negative number.
fn order(context: NativeCallContext, items: Array, comparer: FnPtr) -> Fallible<Array> {
    merge_sort(items, &|left, right| {
        let answer = comparer.call_raw(&context, None, [left.clone(), right.clone()])?;
        match (answer.as_int(), answer.as_bool()) {
            (Ok(difference), _) => Ok(difference < 0),
            (_, Ok(is_first)) => Ok(is_first),
            _ => mistake(
                "a sort's comparer must give a number, or true or false",
                context.call_position(),
            ),
        }
    })
}

/// Sorts stably. The standard library's sort cannot fail, and may panic on an inconsistent order.
fn merge_sort(
    mut items: Array,
    precedes: &dyn Fn(&Dynamic, &Dynamic) -> Fallible<bool>,
) -> Fallible<Array> {
    if items.len() < 2 {
        return Ok(items);
    }
    let back = items.split_off(items.len() / 2);
    let mut back = merge_sort(back, precedes)?.into_iter().peekable();
    let mut sorted = Array::new();
    for item in merge_sort(items, precedes)? {
        while let Some(next) = back.peek()
            && precedes(next, &item)?
        {
            sorted.extend(back.next());
        }
        sorted.push(item);
    }
    sorted.extend(back);
    Ok(sorted)
}

/// Finds the item that an index means. A negative one counts from the end.
pub(super) fn place(items: &Array, index: i64) -> Fallible<usize> {
    let from_start = if index < 0 { index + items.len() as i64 } else { index };
    match usize::try_from(from_start) {
        Ok(place) if place < items.len() => Ok(place),
        _ => Err(EvalAltResult::ErrorArrayBounds(items.len(), index, Position::NONE).into()),
    }
}

/// Gives `()` beyond either end, which only `??` accepts.
fn get(items: &mut Array, index: i64) -> Dynamic {
    place(items, index).map_or(Dynamic::UNIT, |place| items[place].clone())
}

fn set(items: &mut Array, index: i64, item: Dynamic) -> Fallible<()> {
    let place = place(items, index)?;
    items[place] = item;
    Ok(())
}

fn remove(items: &mut Array, index: i64) -> Fallible<Dynamic> {
    let place = place(items, index)?;
    Ok(items.remove(place))
}

/// Gives `count` items, or as many as there are. A negative `start` counts from the end.
fn extract(items: &mut Array, start: i64, count: i64) -> Array {
    warn_if_negative(count);
    let start = if start < 0 { start + items.len() as i64 } else { start };
    items.iter().skip(start.max(0) as usize).take(count.max(0) as usize).cloned().collect()
}

/// Gives the items from `start` up to `end`, and `more` after those.
fn extract_range(items: &mut Array, start: i64, end: i64, more: i64) -> Array {
    warn_if_negative(start.min(end));
    let start = start.max(0);
    extract(items, start, (end.max(start) - start).saturating_add(more))
}

fn warn_if_negative(number: i64) {
    if number < 0 {
        notes::warn(|| "`extract` takes a negative count, or end of a range, for 0".into());
    }
}
