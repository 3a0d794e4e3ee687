//! Operators that mean one thing to rhai, and another to a mathematician or to Python.

use itertools::Itertools;
use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, Position, Stmt, Token};

use super::tokens::Tokens;
use super::tree::{as_call, find_all, last_loop};
use crate::conjecture::TableName;

const ARITHMETIC: [&str; 6] = ["+", "-", "*", "/", "%", "**"];
const SHIFTS: [&str; 2] = ["<<", ">>"];
const EQUALITIES: [&str; 2] = ["==", "!="];
const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

/// Refuses a power like `-x ** 2`, which rhai reads as (−x)² and a mathematician as −(x²).
pub(super) fn refuse_signed_base(script: &AST, tokens: &Tokens) -> Result<(), String> {
    let signed = find_all(script, |path| {
        let (call, place) = as_call(path.last()?).filter(|(call, _)| call.name == "**")?;
        let sign = minus_sign(&call.args[0], tokens)?;
        tokens.are_level(place, sign).then_some(sign)
    });
    match signed.first() {
        Some(sign) => Err(format!(
            "a minus sign before a power is ambiguous ({sign}); write -(x ** 2) or (-x) ** 2"
        )),
        None => Ok(()),
    }
}

/// rhai skips the test of a `do` loop after a `continue`.
pub(super) fn refuse_continued_do(script: &AST) -> Result<(), String> {
    let places = find_all(script, |path| match (last_loop(path)?, path.last()?) {
        (Stmt::Do(..), ASTNode::Stmt(Stmt::BreakLoop(_, flags, place))) => {
            (!flags.contains(ASTFlags::BREAK)).then_some(*place)
        }
        _ => None,
    });
    match places.first() {
        Some(place) => Err(format!("`continue` skips the test of `do` ({place}); use `while`")),
        None => Ok(()),
    }
}

/// Finds the minus sign that an operand starts with. The parser has folded it into any number.
fn minus_sign(operand: &Expr, tokens: &Tokens) -> Option<Position> {
    match operand {
        Expr::FnCall(call, _) if call.name == "+" && call.args.len() == 1 => {
            minus_sign(&call.args[0], tokens)
        }
        Expr::FnCall(call, place) if call.name == "-" && call.args.len() == 1 => Some(*place),
        Expr::IntegerConstant(_, place) => {
            let token = &tokens.at(*place)?.token;
            matches!(token, Token::Minus | Token::UnaryMinus | Token::IntegerConstant(..0))
                .then_some(*place)
        }
        _ => None,
    }
}

pub(super) fn warnings(script: &AST, tokens: &Tokens, table: Option<TableName>) -> Vec<String> {
    let of_operators = find_all(script, |path| {
        let (call, place) = as_call(path.last()?)?;
        let has_bare_operand = |symbols: &[&str]| {
            call.args.iter().any(|operand| {
                matches!(operand, Expr::FnCall(inner, at)
                    if symbols.contains(&inner.name.as_str()) && tokens.are_level(place, *at))
            })
        };
        let warning = match call.name.as_str() {
            "..=" if call.args[0].position() == place && !gives_indices(path, call) => {
                "`..=b` starts at 0, and leaves negative numbers out".into()
            }
            ".." if !gives_indices(path, call) => {
                "`a..b` leaves b out, unlike a range on the command line; `a..=b` includes it"
                    .into()
            }
            symbol if ARITHMETIC.contains(&symbol) && has_bare_operand(&SHIFTS) => format!(
                "a shift is done before `{symbol}`, so that `1 << n - 1` is `(1 << n) - 1`; add parentheses"
            ),
            symbol if COMPARISONS.contains(&symbol) && has_bare_operand(&COMPARISONS) => {
                "comparisons do not chain, so this one compares a truth value; write && between \
                 them, or add parentheses"
                    .into()
            }
            "/" => rounded_fraction(call)?,
            symbol if EQUALITIES.contains(&symbol) || symbol == "contains" => {
                unknown_word(call, table?)?
            }
            _ => return None,
        };
        Some(format!("{warning} ({place})"))
    });
    of_operators.into_iter().chain(unused_variables(tokens)).collect()
}

/// Whether the range at the end of `path` is one of indices, where it is usual to leave the end out.
fn gives_indices(path: &[ASTNode], range: &FnCallExpr) -> bool {
    match path.iter().rev().nth(1) {
        Some(ASTNode::Stmt(statement @ Stmt::For(turn, _))) => {
            matches!(range.args.first(), Some(Expr::IntegerConstant(0, _)))
                || is_used_as_an_index(&turn.0.name, statement)
        }
        Some(ASTNode::Expr(Expr::Index(..))) => true,
        Some(parent) => as_call(parent).is_some_and(|(call, _)| {
            ["extract", "splice", "sub_string", "crop"].contains(&call.name.as_str())
        }),
        None => false,
    }
}

fn is_used_as_an_index(name: &str, statement: &Stmt) -> bool {
    let is_index = |node: &ASTNode| matches!(node, ASTNode::Expr(Expr::Index(..)));
    let is_never_one = statement.walk(&mut Vec::new(), &mut |path: &[ASTNode]| {
        !matches!(path, [above @ .., ASTNode::Expr(Expr::Variable(variable, ..))]
            if variable.1 == name && above.iter().any(is_index))
    });
    !is_never_one
}

fn rounded_fraction(division: &FnCallExpr) -> Option<String> {
    let [Expr::IntegerConstant(top, _), Expr::IntegerConstant(bottom, _)] = division.args[..]
    else {
        return None;
    };
    (top.checked_rem(bottom)? != 0).then(|| {
        format!(
            "there are no fractions, so {top} / {bottom} is {}; multiply both sides instead",
            top / bottom
        )
    })
}

/// A column differs from a misspelt word in every row.
fn unknown_word(comparison: &FnCallExpr, table: TableName) -> Option<String> {
    comparison.args.iter().permutations(2).find_map(|pair| {
        let Expr::Variable(column, ..) = pair[0] else { return None };
        let known = table.words(&column.1)?;
        let candidates = match pair[1] {
            Expr::Array(items, _) => &items[..],
            Expr::StringConstant(..) if comparison.name == "contains" => return None,
            single => std::slice::from_ref(single),
        };
        candidates.iter().find_map(|candidate| match candidate {
            Expr::StringConstant(word, _) if !known.contains(&word.as_str()) => {
                Some(format!("`{}` is never {word:?}, but one of {}", column.1, known.join(", ")))
            }
            _ => None,
        })
    })
}

/// `let fits = advantage < 3; true` throws a condition away too.
fn unused_variables(tokens: &Tokens) -> impl Iterator<Item = String> {
    tokens.list.iter().tuple_windows().filter_map(|(keyword, name)| {
        match (&keyword.token, &name.token) {
            (Token::Let | Token::Const, Token::Identifier(word)) if tokens.uses_of(word) == 1 => {
                Some(format!("`{word}` is never used ({})", name.place))
            }
            _ => None,
        }
    })
}
