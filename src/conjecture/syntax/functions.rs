//! The functions that a condition may call.

use rhai::{AST, ASTNode, Engine, Expr};

use super::tree::{as_call, find_all};

/// Functions that the parser knows and the engine does not list.
const BUILT_IN: [&str; 4] = ["call", "curry", "Fn", "type_of"];

/// Functions that take any answer of a test but `true` for `false`, as rhai's own `filter` does.
const FORBIDDEN: [&str; 6] = ["find", "find_map", "index_of", "drain", "retain", "dedup"];

/// Functions that change the array or the string that they are called on.
pub(super) const IN_PLACE: [&str; 22] = [
    "append",
    "chop",
    "clear",
    "crop",
    "insert",
    "make_lower",
    "make_upper",
    "pad",
    "pop",
    "push",
    "remove",
    "replace",
    "reverse",
    "set",
    "shift",
    "sort",
    "sort_by",
    "sort_desc",
    "splice",
    "split",
    "trim",
    "truncate",
];

/// Functions that call a closure on the items of an array, and leave the array as it is.
pub(super) const READ_BY_CLOSURE: [&str; 9] =
    ["all", "filter", "map", "order", "order_by", "reduce", "reduce_rev", "some", "zip"];

pub(super) fn is_defined_in(script: &AST, name: &str) -> bool {
    script.iter_functions().any(|function| function.name == name)
}

/// rhai looks a function up only when it is called, which may be hours into a sweep.
pub(super) fn refuse_unknown(engine: &Engine, script: &AST) -> Result<(), String> {
    let mut known =
        engine.collect_fn_metadata(None, |function| Some(function.metadata.name.to_string()), true);
    known.extend(script.iter_functions().map(|function| function.name.to_owned()));
    known.extend(BUILT_IN.map(String::from));
    known.retain(|name| !FORBIDDEN.contains(&name.as_str()));

    let called = find_all(script, |path| match path.last()? {
        ASTNode::Expr(Expr::Property(property, _)) => Some(property.0.0.to_string()),
        node => Some(as_call(node)?.0.name.to_string()),
    });
    match called.iter().find(|name| name.starts_with(char::is_alphabetic) && !known.contains(name))
    {
        Some(name) if FORBIDDEN.contains(&name.as_str()) => Err(format!(
            "there is no function `{name}` here, as rhai's may hide a mistake; use `filter` or `in`"
        )),
        Some(name) => Err(format!("there is no function `{}`", name.trim_start_matches("get$"))),
        None => Ok(()),
    }
}
