//! A condition's tokens. They still show the comments and parentheses that its tree has lost.

use rhai::{Engine, Position, Token};

pub(super) struct Tokens {
    pub list: Vec<Placed>,
}

pub(super) struct Placed {
    pub token: Token,
    pub place: Position,
    /// The number of parentheses that are open around it.
    pub depth: i64,
}

impl Tokens {
    /// Reads as far as the text has tokens. The parser explains what comes after.
    pub fn of(engine: &Engine, text: &str) -> Result<Self, String> {
        let (mut lexer, control) = engine.lex([&text]);
        lexer.state.include_comments = true;
        let mut tokens = Self { list: Vec::new() };
        let mut depth = 0;
        // For each open brace, this says whether it is that of a `${…}` in a string.
        let mut braces = Vec::new();
        while let Some((token, place)) = lexer.next() {
            match &token {
                Token::EOF | Token::LexError(_) => break,
                Token::LeftParen => depth += 1,
                Token::RightParen => depth -= 1,
                Token::LeftBrace | Token::MapStart => {
                    let before = tokens.list.last().map(|before| &before.token);
                    braces.push(matches!(before, Some(Token::InterpolatedString(_))));
                }
                Token::RightBrace => {
                    control.borrow_mut().is_within_text = braces.pop() == Some(true)
                }
                Token::Comment(_) if lexer.state.comment_level > 0 => {
                    return Err(format!("the comment that starts with /* has no end ({place})"));
                }
                // rhai lets a hexadecimal or binary number wrap around.
                Token::IntegerConstant(..0)
                    if offset(text, place).is_some_and(|at| text[at..].starts_with('0')) =>
                {
                    return Err(format!("overflow: a number does not fit in 64 bits ({place})"));
                }
                _ => {}
            }
            tokens.list.push(Placed { token, place, depth });
        }
        Ok(tokens)
    }

    pub fn at(&self, place: Position) -> Option<&Placed> {
        let index = self.list.binary_search_by_key(&place, |placed| placed.place).ok()?;
        Some(&self.list[index])
    }

    /// Whether no parenthesis parts an operator from the one in its operand.
    pub fn are_level(&self, outer: Position, inner: Position) -> bool {
        self.at(outer).zip(self.at(inner)).is_some_and(|(outer, inner)| outer.depth == inner.depth)
    }

    pub fn uses_of(&self, name: &str) -> usize {
        let is_use =
            |placed: &&Placed| matches!(&placed.token, Token::Identifier(it) if **it == name);
        self.list.iter().filter(is_use).count()
    }
}

/// Gives the byte at which `place` is in the text, or at which that ends.
pub(super) fn offset(text: &str, place: Position) -> Option<usize> {
    let line: usize = text.split_inclusive('\n').take(place.line()? - 1).map(str::len).sum();
    let columns = text[line..].char_indices().map(|(column, _)| line + column);
    columns.chain([text.len()]).nth(place.position()? - 1)
}
