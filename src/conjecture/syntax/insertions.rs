//! Words that are put into a condition before it is evaluated, where rhai has no hook. Its parsed
//! functions cannot be changed, so the text is.

use rhai::{AST, ASTNode, Expr, Position, Stmt, Token};

use super::functions::{IN_PLACE, READ_BY_CLOSURE, is_defined_in};
use super::tokens::{Tokens, offset};
use super::tree::{as_call, find_all, methods};
use crate::conjecture::language::{DISCARD, INDEX};

type Insertion = (Position, &'static str);

/// Each text and the place before which it goes, in order.
#[derive(Clone)]
pub(crate) struct Insertions(Vec<Insertion>);

impl Insertions {
    /// Of those for one place, the one that is given first stays first.
    pub(super) fn new(mut insertions: Vec<Insertion>) -> Self {
        insertions.sort_by_key(|&(place, _)| place);
        Self(insertions)
    }

    pub(super) fn apply(&self, text: &str) -> Result<String, String> {
        let mut longer = text.to_owned();
        for &(place, words) in self.0.iter().rev() {
            longer.insert_str(offset(text, place).ok_or("a line is too long")?, words);
        }
        Ok(longer)
    }

    /// Turns a place in the longer text into the user's own.
    pub fn undo(&self, mut place: Position) -> Position {
        for &(start, words) in &self.0 {
            if start.line() == place.line() && start < place {
                place = moved(place, -(words.len() as isize)).max(start);
            }
        }
        place
    }
}

fn moved(place: Position, by: isize) -> Position {
    let column = place.position().unwrap_or(0).saturating_add_signed(by);
    Position::new(place.line().unwrap_or(1) as u16, column as u16)
}

/// Guards each statement that has one of these places as its first, but for parentheses.
pub(super) fn discards(places: Vec<Position>, tokens: &Tokens) -> Vec<Insertion> {
    let start = |first: Position| {
        let before = tokens.list.iter().rev().skip_while(|placed| placed.place >= first);
        let opening =
            before.take_while(|it| matches!(it.token, Token::LeftParen | Token::Comment(_)));
        opening.last().map_or(first, |placed| placed.place)
    };
    places.into_iter().map(|first| (start(first), DISCARD)).collect()
}

/// Guards what follows each `[` that does not start an array.
pub(super) fn indices(script: &AST, tokens: &Tokens) -> Vec<Insertion> {
    let arrays = find_all(script, |path| match path.last()? {
        ASTNode::Expr(Expr::Array(_, place)) => Some(*place),
        _ => None,
    });
    let brackets = tokens.list.iter().filter_map(|placed| match placed.token {
        Token::LeftBracket if !arrays.contains(&placed.place) => Some(moved(placed.place, 1)),
        Token::QuestionBracket => Some(moved(placed.place, 2)),
        _ => None,
    });
    brackets.map(|place| (place, INDEX)).collect()
}

/// Writes out the open end of a range such as `1..`, so that a missing value cannot pass for one.
pub(super) fn ends_of_ranges(script: &AST) -> Vec<Insertion> {
    find_all(script, |path| {
        let (call, place) =
            as_call(path.last()?).filter(|(call, _)| call.name.starts_with(".."))?;
        let end = (moved(place, call.name.len() as isize), " 9223372036854775807 ");
        call.args[1].is_unit().then_some(end)
    })
}

/// Lets a closure read the array that it runs over, as in `die.all(|face| face <= die[-1])`.
///
/// rhai locks a captured variable while a method is called on it, and the closure then fails. So
/// where the method only reads, it is called on a copy. `[die][0]` is one.
pub(super) fn copies(script: &AST) -> Vec<Insertion> {
    let captured = find_all(script, |path| match path.last()? {
        ASTNode::Stmt(Stmt::Share(variables)) => {
            Some(variables.iter().map(|(variable, _)| variable.name.clone()).collect::<Vec<_>>())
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
        (captured.contains(name) && only_reads(script, &methods(chain)))
            .then(|| [(*place, "["), (moved(*place, name.len() as isize), "][0]")])
    });
    receivers.concat()
}

/// Only the first method of a chain is called on the variable itself.
fn only_reads(script: &AST, methods: &[&str]) -> bool {
    let may_change = |name: &&str| IN_PLACE.contains(name) || is_defined_in(script, name);
    methods.iter().any(|name| READ_BY_CLOSURE.contains(name))
        && !methods.first().is_some_and(may_change)
}
