//! Finds, before any row is seen, where rhai would read a condition otherwise than its author.
//!
//! What can have no sensible meaning is refused. What may be meant as rhai reads it gets a warning.

mod captures;
mod comments;
mod discarded;
mod functions;
mod misreadings;
mod tokens;

use rhai::{
    AST, ASTNode, Engine, Expr, FnCallExpr, ParseError, ParseErrorType, Position, Scope, Stmt,
};

use self::tokens::Tokens;
use super::TableName;

/// A condition can use the columns whose names are words, and `capped` beside a `max_face`.
pub(super) fn variables<'a>(columns: &[&'a str]) -> Vec<&'a str> {
    let is_usable = |name: &&str| name.starts_with(char::is_alphabetic) && !is_rounded(name);
    let capped = columns.contains(&"max_face").then_some("capped");
    columns.iter().copied().filter(is_usable).chain(capped).collect()
}

/// These are refused at once. Any other rounded cell is refused when its row comes.
fn is_rounded(column: &str) -> bool {
    ["mean_advantage", "tied_share", "cyclic_share"].contains(&column)
}

/// Compiles a condition on the rows of a table, and gives the warnings about it.
pub(super) fn compile(
    engine: &Engine,
    text: &str,
    variables: &[&str],
    table: Option<TableName>,
) -> Result<(AST, Vec<String>), String> {
    let tokens = Tokens::of(engine, text)?;
    comments::refuse_floor_division(engine, &tokens, variables)?;
    let parse = |text: &str| {
        parse(engine, text, variables).map_err(|error| explain(&error, &tokens, variables))
    };
    let mut script = parse(text)?;
    functions::refuse_unknown(engine, &script)?;
    misreadings::refuse_signed_base(&script, &tokens)?;
    discarded::refuse(&script, variables)?;
    let warnings = misreadings::warnings(&script, &tokens, table);
    if let Some(text) = captures::with_copies(&script, &tokens) {
        script = parse(&text)?;
    }
    Ok((script, warnings))
}

fn parse(engine: &Engine, text: &str, variables: &[&str]) -> Result<AST, ParseError> {
    let mut scope = Scope::new();
    for &name in variables {
        scope.push_constant(name, ());
    }
    engine.compile_with_scope(&scope, text)
}

fn explain(error: &ParseError, tokens: &Tokens, variables: &[&str]) -> String {
    match error.err_type() {
        _ if ["and", "or", "not"].iter().any(|word| tokens.uses_of(word) > 0) => {
            format!("{error}; write `and`, `or` and `not` as &&, || and !")
        }
        ParseErrorType::VariableUndefined(name) if name == "mean_advantage" => {
            "`mean_advantage` is rounded; compare total_advantage with a multiple of dice".into()
        }
        ParseErrorType::VariableUndefined(name) if is_rounded(name) => {
            format!("`{name}` is rounded; compare the counts that it is a share of")
        }
        ParseErrorType::VariableUndefined(name) => {
            format!("there is no column `{name}`; there are {}", variables.join(", "))
        }
        ParseErrorType::PropertyExpected => format!("{error}; there are no decimal numbers"),
        _ if tokens.text.contains('^') => format!("{error}; write a power with **"),
        _ => error.to_string(),
    }
}

/// Gives what `look` finds at each node of the script and its functions. It is shown the path from
/// a statement down to the node.
fn find_all<T>(script: &AST, mut look: impl FnMut(&[ASTNode]) -> Option<T>) -> Vec<T> {
    let mut found = Vec::new();
    script.walk(&mut |path: &[ASTNode]| {
        found.extend(look(path));
        true
    });
    found
}

/// Gives the call that a node is. Operators are calls too, and stand at the place of their symbol.
fn as_call<'a>(node: &ASTNode<'a>) -> Option<(&'a FnCallExpr, Position)> {
    match *node {
        ASTNode::Expr(Expr::FnCall(call, place) | Expr::MethodCall(call, place))
        | ASTNode::Stmt(Stmt::FnCall(call, place)) => Some((call, *place)),
        _ => None,
    }
}

/// Lists the methods that a chain such as `a[0].map(f).len()` calls, in order.
fn methods(chain: &Expr) -> Vec<&str> {
    match chain {
        Expr::MethodCall(call, _) => vec![&call.name],
        Expr::Dot(link, ..) | Expr::Index(link, ..) => {
            [methods(&link.lhs), methods(&link.rhs)].concat()
        }
        _ => Vec::new(),
    }
}
