//! In Python `//` divides, and in rhai it starts a comment, which would cut a condition short.

use itertools::Itertools;
use rhai::Token;

use super::tokens::Tokens;

/// Refuses a comment that follows an operand and starts like a divisor.
pub(super) fn refuse_floor_division(tokens: &Tokens, variables: &[&str]) -> Result<(), String> {
    // On the command line, `n` is the number of faces.
    let is_known =
        |name: &str| name == "n" || variables.contains(&name) || tokens.uses_of(name) > 0;
    let mut operand = None;
    for placed in &tokens.list {
        let Token::Comment(comment) = &placed.token else {
            operand = (!placed.token.is_next_unary()).then_some(placed.place);
            continue;
        };
        let (Some(operand), Some(words)) = (operand, comment.strip_prefix("//")) else { continue };
        let is_a_line_left_out =
            operand.line() < placed.place.line() && words.contains(['<', '>', '=']);
        if !is_a_line_left_out && is_a_divisor(words, is_known) {
            return Err(format!(
                "`//` starts a comment, but `{}` reads as arithmetic; divide with /, or write the \
                 comment in words",
                comment.trim_end()
            ));
        }
    }
    Ok(())
}

fn is_a_divisor(words: &str, is_known: impl Fn(&str) -> bool) -> bool {
    let words = words.trim_start_matches([' ', '\t', '=', '(', '+', '-']);
    let term = words.split(['/', '#', '&', '|', ';', '<', '>', '=']).next().unwrap_or_default();
    let is_a_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let are_prose = |(one, next): (&str, &str)| {
        let is_an_operator = |word| ["and", "or", "not", "in"].contains(&word);
        one.ends_with(is_a_letter)
            && next.starts_with(|letter| is_a_letter(letter) || letter == '(')
            && !is_an_operator(one)
            && !is_an_operator(next)
    };
    let first = term.split(|letter| !is_a_letter(letter)).next().unwrap_or_default();
    let is_arithmetic = first.starts_with(char::is_numeric)
        || is_known(first)
        || term.contains(['*', '+', '%', '(']);
    !first.is_empty() && is_arithmetic && !term.split_whitespace().tuple_windows().any(are_prose)
}
