//! In Python `//` divides, and in rhai it starts a comment, which would cut a condition short.

use rhai::{Engine, Token};

use super::tokens::Tokens;
use super::{functions, parse};

/// Whoever writes `//` for a division may also write these, which rhai spells otherwise.
const SPELLINGS: [(&str, &str); 5] =
    [(" and ", " && "), (" or ", " || "), (" not ", " ! "), ("^", "**"), ("#", "//")];

/// Refuses a comment if the condition would also compile with a division in its place.
pub(super) fn refuse_floor_division(
    engine: &Engine,
    tokens: &Tokens,
    variables: &[&str],
) -> Result<(), String> {
    for placed in &tokens.list {
        let Token::Comment(comment) = &placed.token else { continue };
        let Some(start) = tokens.offset(placed.place, "//") else { continue };
        let Some(after) = tokens.text[start..].strip_prefix(comment.as_str()) else { continue };
        let (before, words) = (&tokens.text[..start], &comment["//".len()..]);
        if !may_be_a_divisor(words) || is_a_line_left_out(before, words) {
            continue;
        }
        let divisor = in_rhai(words);
        let variables = [variables, &names_in(&divisor)].concat();
        let division = parse(engine, &format!("{before}/{divisor}{after}"), &variables);
        if division.is_ok_and(|script| functions::refuse_unknown(engine, &script).is_ok()) {
            return Err(format!(
                "`//` starts a comment, but `{}` reads as arithmetic; divide with /, or write the \
                 comment in words",
                comment.trim_end()
            ));
        }
    }
    Ok(())
}

/// Only the shape matters here, so a decimal number may become a whole one.
fn in_rhai(words: &str) -> String {
    let text = SPELLINGS
        .iter()
        .fold(words.trim_start().to_owned(), |text, (old, new)| text.replace(old, new));
    (0..=9).fold(text, |text, digit| text.replace(&format!(".{digit}"), &digit.to_string()))
}

/// Lists the words that count as variables, though the condition has none of their names. Beside
/// an operator any word does, and alone only `n`, which is the number of faces on the command line.
fn names_in(divisor: &str) -> Vec<&str> {
    if divisor.contains(['*', '+', '%']) {
        divisor.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect()
    } else {
        vec!["n"]
    }
}

/// The parser would also divide by an array, a string or a truth value, as in `// [3]`.
fn may_be_a_divisor(words: &str) -> bool {
    let words = words.trim();
    words.starts_with(|first: char| first.is_alphanumeric() || "(+-=".contains(first))
        && !["true", "false"].contains(&words)
}

/// A comparison on a line of its own is a part of the condition that its author has switched off.
fn is_a_line_left_out(before: &str, words: &str) -> bool {
    before.trim_end_matches([' ', '\t']).ends_with('\n') && words.contains(['<', '>', '='])
}
