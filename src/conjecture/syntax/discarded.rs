//! Finds the statements whose results are thrown away, as in `advantage < 0; true`. Whether one has
//! a result shows when it is evaluated.

use itertools::Itertools;
use rhai::{AST, ASTFlags, ASTNode, Expr, Position, Stmt};

use super::functions::{IN_PLACE, is_defined_in};
use super::tree::{as_call, find_all, last_loop, methods};
use crate::conjecture::language::THROWN_AWAY;

/// Gives the first place in each such statement.
pub(super) fn find(script: &AST, columns: &[&str]) -> Result<Vec<Position>, String> {
    let thrown_away = |place: Position| format!("{THROWN_AWAY} ({place})");
    let mut places = Vec::new();
    for statement in unused_statements(script).iter().flat_map(endings) {
        let mut nodes = Vec::new();
        let mut breaks_with_a_value = false;
        statement.walk(&mut Vec::new(), &mut |path: &[ASTNode]| {
            nodes.extend(path.last().map(ASTNode::position).filter(|place| !place.is_none()));
            breaks_with_a_value |=
                matches!(path, [.., ASTNode::Stmt(Stmt::BreakLoop(Some(_), ..))])
                    && last_loop(path).is_some_and(|inner| std::ptr::eq(inner, statement));
            true
        });
        match statement {
            _ if breaks_with_a_value => return Err(thrown_away(statement.position())),
            Stmt::Expr(value) if works_on_copies(value, script, columns) => {
                return Err(thrown_away(value.position()));
            }
            Stmt::Expr(value) if !is_written_for_its_effect(value, script) => {
                places.extend(nodes.into_iter().min());
            }
            _ => {}
        }
    }
    Ok(places)
}

/// Whether a call can change nothing, as in `reverse(die)`. Only rhai's own functions get a
/// variable itself, and no column.
fn works_on_copies(value: &Expr, script: &AST, columns: &[&str]) -> bool {
    let Expr::FnCall(call, _) = value else { return false };
    if is_defined_in(script, &call.name) {
        return !call.capture_parent_scope && !functions_may_act(script);
    }
    let is_own = |it: &Expr| matches!(it, Expr::Variable(name, ..) if !columns.contains(&&*name.1));
    IN_PLACE.contains(&call.name.as_str()) && !call.args.first().is_some_and(is_own)
}

/// Whether some function throws, or calls a closure.
fn functions_may_act(script: &AST) -> bool {
    let acts = find_all(&script.clone_functions_only(), |path| match path.last()? {
        ASTNode::Stmt(Stmt::Return(_, flags, _)) => Some(flags.contains(ASTFlags::BREAK)),
        node => Some(as_call(node)?.0.name == "call"),
    });
    acts.contains(&true)
}

/// Such as `a.pop()`, `fits || { return false }` and `fits || complain()`.
fn is_written_for_its_effect(value: &Expr, script: &AST) -> bool {
    match value {
        Expr::And(operands, _) | Expr::Or(operands, _) => match operands.last() {
            Some(Expr::FnCall(call, _)) => {
                is_defined_in(script, &call.name) && functions_may_act(script)
            }
            last => matches!(last, Some(Expr::Stmt(_))),
        },
        Expr::FnCall(call, _) => IN_PLACE.contains(&call.name.as_str()),
        chain => methods(chain).last().is_some_and(|name| IN_PLACE.contains(name)),
    }
}

/// Refuses a statement after a `return`, a `break` or a `throw`.
pub(super) fn refuse_unreachable(script: &AST) -> Result<(), String> {
    let is_exit = |it: &&Stmt| matches!(it, Stmt::Return(..) | Stmt::BreakLoop(..));
    let blocks = blocks(script);
    match blocks.iter().flat_map(|block| block.iter().dropping_back(1)).find(is_exit) {
        Some(exit) => Err(format!("what follows this is never reached ({})", exit.position())),
        None => Ok(()),
    }
}

/// The last statement gives the value of a block, unless that is the body of a loop.
fn unused_statements(script: &AST) -> Vec<Stmt> {
    let ends_of_loops = find_all(script, |path| match path.last()? {
        ASTNode::Stmt(statement) => body_of_loop(statement)?.last().cloned(),
        _ => None,
    });
    let earlier = blocks(script).into_iter().flat_map(|block| block.into_iter().dropping_back(1));
    earlier.chain(ends_of_loops).collect()
}

/// The statements that may give this one's value.
fn endings(statement: &Stmt) -> Vec<&Stmt> {
    match branches(statement)[..] {
        [] => vec![statement],
        ref branches => branches.iter().filter_map(|it| it.last()).flat_map(endings).collect(),
    }
}

fn blocks(script: &AST) -> Vec<Vec<Stmt>> {
    let mut blocks = vec![script.statements().to_vec()];
    for function in script.iter_functions() {
        // rhai shows the body of a function only to a walk.
        let signature = (function.name, function.params.len());
        let mut alone = script.clone_functions_only();
        alone.retain_functions(|_, _, name, arity| (name, arity) == signature);
        blocks.push(find_all(&alone, |path| match path {
            [ASTNode::Stmt(statement)] => Some((*statement).clone()),
            _ => None,
        }));
    }
    let inner = find_all(script, |path| match path.last()? {
        ASTNode::Stmt(statement) => {
            let inner = branches(statement).into_iter().chain(body_of_loop(statement));
            Some(inner.map(<[Stmt]>::to_vec).collect())
        }
        ASTNode::Expr(Expr::Stmt(block)) => Some(vec![block.statements().to_vec()]),
        _ => None,
    });
    blocks.extend(inner.concat());
    blocks
}

fn branches(statement: &Stmt) -> Vec<&[Stmt]> {
    match statement {
        Stmt::If(choice, _) => vec![choice.body.statements(), choice.branch.statements()],
        Stmt::Block(block) => vec![block.statements()],
        _ => Vec::new(),
    }
}

fn body_of_loop(statement: &Stmt) -> Option<&[Stmt]> {
    match statement {
        Stmt::While(turn, _) | Stmt::Do(turn, ..) => Some(turn.body.statements()),
        Stmt::For(turn, _) => Some(turn.2.body.statements()),
        _ => None,
    }
}
