//! Finds, before any row is seen, where rhai would read a condition otherwise than its author.
//!
//! What can have no sensible meaning is refused. What may be meant as rhai reads it gets a warning.

mod comments;
mod discarded;
mod functions;
pub(super) mod insertions;
mod misreadings;
mod tokens;
mod tree;

use rhai::{AST, Engine, ParseError, ParseErrorType, Scope};

use self::insertions::Insertions;
use self::tokens::Tokens;
use super::script::Script;
use super::{TableName, language};
use crate::store::EDITION;

/// A condition can use the columns whose names are words, and `capped` beside a `max_face`.
pub(super) fn variables<'a>(columns: &[&'a str]) -> Vec<&'a str> {
    let is_usable = |name: &&str| name.starts_with(char::is_alphabetic) && !is_rounded(name);
    let capped = columns.contains(&"max_face").then_some("capped");
    columns.iter().copied().filter(is_usable).chain(capped).collect()
}

/// Any other rounded cell is refused only when its row comes.
fn is_rounded(column: &str) -> bool {
    ["mean_advantage", "tied_share", "cyclic_share"].contains(&column)
}

/// Compiles a condition on the rows of a table, and gives the warnings about it.
pub(super) fn compile(
    text: &str,
    variables: &[&str],
    table: Option<TableName>,
) -> Result<(Script, Vec<String>), String> {
    let engine = language::engine(EDITION);
    let tokens = Tokens::of(engine, text)?;
    comments::refuse_floor_division(&tokens, variables)?;
    let tree = parse(engine, text, variables)
        .map_err(|error| explain(&error, text, &tokens, variables))?;
    functions::refuse_unknown(engine, &tree)?;
    misreadings::refuse_signed_base(&tree, &tokens)?;
    misreadings::refuse_continued_do(&tree)?;
    discarded::refuse_unreachable(&tree)?;
    let insertions = [
        insertions::discards(discarded::find(&tree, variables)?, &tokens),
        insertions::indices(&tree, &tokens),
        insertions::ends_of_ranges(&tree),
        insertions::copies(&tree),
    ];
    let script = script(engine, text, variables, Insertions::new(insertions.concat()))?;
    Ok((script, misreadings::warnings(&tree, &tokens, table)))
}

/// Compiles a condition that an older edition has accepted.
pub(super) fn compile_older(
    edition: u64,
    text: &str,
    variables: &[&str],
) -> Result<Script, String> {
    let engine = language::engine(edition);
    let tree = parse(engine, text, variables).map_err(|error| error.to_string())?;
    script(engine, text, variables, Insertions::new(insertions::copies(&tree)))
}

fn script(
    engine: &'static Engine,
    text: &str,
    variables: &[&str],
    insertions: Insertions,
) -> Result<Script, String> {
    match parse(engine, &insertions.apply(text)?, variables) {
        Ok(tree) => Ok(Script { engine, tree, insertions }),
        Err(error) => Err(format!("{} ({})", error.err_type(), insertions.undo(error.position()))),
    }
}

fn parse(engine: &Engine, text: &str, variables: &[&str]) -> Result<AST, ParseError> {
    let mut scope = Scope::new();
    for &name in variables {
        scope.push_constant(name, ());
    }
    engine.compile_with_scope(&scope, text)
}

fn explain(error: &ParseError, text: &str, tokens: &Tokens, variables: &[&str]) -> String {
    match error.err_type() {
        _ if ["and", "or", "not"].iter().any(|word| tokens.uses_of(word) > 0) => {
            format!("{error}; write `and`, `or` and `not` as &&, || and !")
        }
        ParseErrorType::VariableUndefined(name)
            if name == "mean_advantage" && variables.contains(&"total_advantage") =>
        {
            "`mean_advantage` is rounded; compare total_advantage with a multiple of dice".into()
        }
        ParseErrorType::VariableUndefined(name) if is_rounded(name) => {
            format!("`{name}` is rounded, and a condition can use only exact numbers")
        }
        ParseErrorType::VariableUndefined(name) => {
            format!("there is no column `{name}`; there are {}", variables.join(", "))
        }
        ParseErrorType::PropertyExpected => format!("{error}; there are no decimal numbers"),
        _ if text.contains('^') => format!("{error}; write a power with **"),
        _ => error.to_string(),
    }
}
