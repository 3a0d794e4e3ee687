//! Looking through a parsed condition.

use rhai::{AST, ASTNode, Expr, FnCallExpr, Position, Stmt};

/// Gives what `look` finds at each node of the script and its functions. It is shown the path from
/// a statement down to the node.
pub(super) fn find_all<T>(script: &AST, mut look: impl FnMut(&[ASTNode]) -> Option<T>) -> Vec<T> {
    let mut found = Vec::new();
    script.walk(&mut |path| visit(path, &mut |path| found.extend(look(path))));
    found
}

/// rhai's walk leaves out the value of a `break`.
fn visit(path: &[ASTNode], look: &mut dyn FnMut(&[ASTNode])) -> bool {
    look(path);
    if let Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) = path.last() {
        value.walk(&mut path.to_vec(), &mut |path| visit(path, look));
    }
    true
}

/// Gives the call that a node is. Operators are calls too, and stand at the place of their symbol.
pub(super) fn as_call<'a>(node: &ASTNode<'a>) -> Option<(&'a FnCallExpr, Position)> {
    match *node {
        ASTNode::Expr(Expr::FnCall(call, place) | Expr::MethodCall(call, place)) => {
            Some((call, *place))
        }
        _ => None,
    }
}

/// Lists the methods that a chain such as `a[0].map(f).len()` calls, in order.
pub(super) fn methods(chain: &Expr) -> Vec<&str> {
    match chain {
        Expr::MethodCall(call, _) => vec![&call.name],
        Expr::Dot(link, ..) | Expr::Index(link, ..) => {
            [methods(&link.lhs), methods(&link.rhs)].concat()
        }
        _ => Vec::new(),
    }
}

/// The innermost loop on a path.
pub(super) fn last_loop<'a>(path: &[ASTNode<'a>]) -> Option<&'a Stmt> {
    path.iter().rev().find_map(|node| match *node {
        ASTNode::Stmt(it @ (Stmt::While(..) | Stmt::Do(..) | Stmt::For(..))) => Some(it),
        _ => None,
    })
}
