//! Lets a closure read the array that it runs over, as in `die.all(|face| face <= die[-1])`.
//!
//! rhai locks a captured variable while a method is called on it, and the closure then fails. So
//! where the method only reads, it is called on a copy. `[die][0]` is one.

use itertools::Itertools;
use rhai::{AST, ASTNode, Expr, Stmt};

use super::functions::{IN_PLACE, READ_BY_CLOSURE, is_defined_in};
use super::tokens::Tokens;
use super::{find_all, methods};

/// Gives the text with those copies, if it needs any.
pub(super) fn with_copies(script: &AST, tokens: &Tokens) -> Option<String> {
    let captured = find_all(script, |path| match path.last()? {
        ASTNode::Stmt(Stmt::Share(variables)) => {
            Some(variables.iter().map(|(variable, _)| variable.name.clone()).collect_vec())
        }
        _ => None,
    })
    .concat();
    let receivers = find_all(script, |path| {
        let ASTNode::Expr(chain @ (Expr::Dot(link, ..) | Expr::Index(link, ..))) = path.last()?
        else {
            return None;
        };
        let Expr::Variable(variable, _, place) = &link.lhs else { return None };
        let name = &variable.1;
        if !captured.contains(name) || !only_reads(script, &methods(chain)) {
            return None;
        }
        Some((tokens.offset(*place, name)?, name.len()))
    });
    if receivers.is_empty() {
        return None;
    }
    let mut text = tokens.text.to_owned();
    for (start, length) in receivers.into_iter().sorted().rev() {
        text.insert_str(start + length, "][0]");
        text.insert(start, '[');
    }
    Some(text)
}

/// Only the first method of a chain is called on the variable itself.
fn only_reads(script: &AST, methods: &[&str]) -> bool {
    let may_change = |name: &&str| IN_PLACE.contains(name) || is_defined_in(script, name);
    methods.iter().any(|name| READ_BY_CLOSURE.contains(name))
        && !methods.first().is_some_and(may_change)
}
