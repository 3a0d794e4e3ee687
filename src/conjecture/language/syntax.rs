//! The grammar of conditions.

use winnow::ascii::digit1;
use winnow::combinator::{
    alt, cut_err, delimited, empty, eof, fail, opt, peek, preceded, repeat, separated, terminated,
};
use winnow::error::{ContextError, ErrMode};
use winnow::token::{any, one_of, take_till, take_while};
use winnow::{Parser, Stateful};

use super::{Outcome, Place, mistake, require};
use crate::base::spelled_out;

const MAX_LENGTH: usize = 100_000;
const MAX_NESTING: usize = 64;

pub const COMPARISONS: &[&str] = &["==", "!=", "<", "<=", ">", ">=", "in"];
/// The operators that stand between two values, from the loosest to the tightest. A sign binds
/// tighter than all of these, and a power tighter than a sign.
const LEVELS: [&[&str]; 6] =
    [&["||"], &["&&"], COMPARISONS, &["..", "..="], &["+", "-"], &["*", "/", "%"]];
const ASSIGNMENTS: &[&str] = &["=", "+=", "-=", "*=", "/=", "%="];
const KEYWORDS: &[&str] = &["let", "fn", "if", "else", "for", "in", "true", "false"];
/// What other languages write, and what to write here.
const HINTS: &[(&[&str], &str)] = &[
    (&["//"], "write `floor(a / b)` to round down, or `#` to start a comment"),
    (&["="], "write `==` to compare"),
    (&["and", "&"], "write `&&`"),
    (&["or", "|"], "write `||`"),
    (&["'", "\""], "write a word in double quotes, on one line and with no backslash"),
    (&["<<", ">>"], "write a power of two as `2 ^ k`"),
];

/// A part of a condition, with its subexpressions in the order of the text.
pub struct Expr<'a> {
    pub form: Form<'a>,
    pub parts: Vec<Expr<'a>>,
    pub text: &'a str,
}

pub enum Form<'a> {
    Number,
    Truth,
    Word(&'a str),
    Name,
    List,

    /// The operators between the parts, which are all of one level.
    Operators(Vec<&'a str>),
    /// `f(a, b)`, or its other spelling `a.f(b)`. The signs `-` and `!` and the index `[` are calls too.
    Call(&'a str),
    Closure(Vec<&'a str>),
    /// A condition and one or two blocks.
    If,
    /// Statements in braces, or one expression in parentheses.
    Block,
    Let(&'a str),
    /// A variable and an operator such as `+=`.
    Assign(&'a str, &'a str),
    For(Vec<&'a str>),
    Function(&'a str, Vec<&'a str>),
}

/// The text that is left, and how deeply it is nested.
type Input<'a> = Stateful<&'a str, usize>;
/// The context of an error says what was expected.
type Failure = ErrMode<ContextError<String>>;
type Parsed<T> = Result<T, Failure>;
type Node<'a> = (Form<'a>, Vec<Expr<'a>>);

pub fn parse(text: &str) -> Outcome<Expr<'_>> {
    require(text.len() <= MAX_LENGTH, "a condition has at most 100,000 characters")?;
    let mut input = Input { input: text, state: 0 };
    let end = expect((blank, eof), "an operator or `;`");
    let error = match terminated(statements, end).parse_next(&mut input) {
        Ok(parts) => return Ok(Expr { form: Form::Block, parts, text }),
        Err(error) => error.into_inner().unwrap_or_default(),
    };
    let expected = error.context().next().map_or("a value", String::as_str);
    let found = token(&mut input).unwrap_or(&text[text.trim_end().len()..][..0]);
    let cause = match HINTS.iter().find(|(spellings, _)| spellings.contains(&found)) {
        Some((_, hint)) => format!("`{found}` has no meaning here; {hint}"),
        None if found.is_empty() => format!("expected {expected}, but the condition ends"),
        None => format!("expected {expected}, but found `{}`", spelled_out(found)),
    };
    Err(Place::of(found, text).blame(mistake(cause)))
}

/// Leaves out what `comment` recognises, except inside words.
pub fn without<'a>(comment: impl Parser<Input<'a>, (), Failure>, text: &'a str) -> String {
    let piece = alt((word, comment.value(""), any.take()));
    repeat(0.., piece).parse_next(&mut Input { input: text, state: 0 }).unwrap_or_default()
}

pub fn comment(input: &mut Input) -> Parsed<()> {
    ('#', take_till(0.., '\n')).void().parse_next(input)
}

fn blank(input: &mut Input) -> Parsed<()> {
    repeat(0.., alt((take_while(1.., char::is_whitespace).void(), comment))).parse_next(input)
}

fn word<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    ('"', take_till(0.., ['"', '\\', '\n']), '"').take().parse_next(input)
}

fn token<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    let number = (digit1, repeat(0.., ('_', digit1)).map(|()| ()), opt(('.', digit1))).take();
    let name = take_while(1.., |c: char| c.is_alphanumeric() || c == '_');
    let doubled = alt(["..=", "..", "**", "&&", "||", "//", "<<", ">>"]);
    let with_equals = (one_of(b"=!<>+-*/%"), '=').take();
    preceded(blank, alt((number, name, word, doubled, with_equals, any.take()))).parse_next(input)
}

fn symbol<'a>(spellings: &[&str]) -> impl Parser<Input<'a>, &'a str, Failure> {
    token.verify(|token: &str| spellings.contains(&token))
}

fn name<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    let starts_a_name = |c: char| c.is_alphabetic() || c == '_';
    let is_name = |token: &str| token.starts_with(starts_a_name) && !KEYWORDS.contains(&token);
    token.verify(is_name).parse_next(input)
}

/// Ends the parse with an error unless `parser` succeeds.
fn expect<'a, T>(
    parser: impl Parser<Input<'a>, T, Failure>,
    what: &str,
) -> impl Parser<Input<'a>, T, Failure> {
    let mut parser = opt(parser);
    move |input: &mut Input<'a>| match parser.parse_next(input)? {
        Some(parsed) => Ok(parsed),
        None => cut_err(fail).context(what.to_owned()).parse_next(input),
    }
}

fn need(spelling: &str, input: &mut Input) -> Parsed<()> {
    expect(symbol(&[spelling]).void(), &format!("`{spelling}`")).parse_next(input)
}

/// Items with commas between them, and then the symbol that closes their list.
fn items<'a, T>(
    item: impl Parser<Input<'a>, T, Failure>,
    close: &str,
    input: &mut Input<'a>,
) -> Parsed<Vec<T>> {
    let comma = || symbol(&[","]);
    let items = terminated(separated(0.., item, comma()), opt(comma())).parse_next(input)?;
    need(close, input).map(|()| items)
}

/// Gives a node its text. All recursion passes through here, so the nesting is limited here too.
fn spanned<'a>(
    node: impl Parser<Input<'a>, Node<'a>, Failure>,
) -> impl Parser<Input<'a>, Expr<'a>, Failure> {
    let mut node = preceded(blank, node.with_taken());
    move |input: &mut Input<'a>| {
        let is_shallow = input.state < MAX_NESTING;
        expect(empty.verify(|()| is_shallow), "less nesting").parse_next(input)?;
        input.state += 1;
        let parsed = node.parse_next(input);
        input.state -= 1;
        parsed.map(|((form, parts), text)| Expr { form, parts, text })
    }
}

/// Joins nodes that were parsed since the input stood at `start`.
fn joined<'a>(start: Input<'a>, (form, parts): Node<'a>, input: &Input<'a>) -> Expr<'a> {
    Expr { form, parts, text: &start.input[..start.len() - input.len()] }
}

fn statements<'a>(input: &mut Input<'a>) -> Parsed<Vec<Expr<'a>>> {
    let mut statements = Vec::new();
    while let Some(statement) = opt(alt((spanned(statement), expression))).parse_next(input)? {
        let ends_itself = matches!(statement.form, Form::If | Form::For(_) | Form::Function(..));
        statements.push(statement);
        let semicolons: usize = repeat(0.., symbol(&[";"])).parse_next(input)?;
        if semicolons == 0 && !ends_itself {
            break;
        }
    }
    Ok(statements)
}

/// A statement that is not an expression, or an `if`, which needs no semicolon.
fn statement<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    let mut new_name = expect(name, "a name");
    match token(input)? {
        "if" => branches(input),
        "let" => {
            let name = new_name.parse_next(input)?;
            need("=", input)?;
            Ok((Form::Let(name), vec![value(input)?]))
        }
        "fn" => {
            let function = new_name.parse_next(input)?;
            need("(", input)?;
            Ok((Form::Function(function, items(name, ")", input)?), vec![block(input)?]))
        }
        "for" => {
            let names = match opt(symbol(&["("])).parse_next(input)? {
                Some(_) => items(name, ")", input)?,
                None => vec![new_name.parse_next(input)?],
            };
            need("in", input)?;
            Ok((Form::For(names), vec![value(input)?, block(input)?]))
        }
        name => {
            let operator = symbol(ASSIGNMENTS).parse_next(input)?;
            Ok((Form::Assign(name, operator), vec![value(input)?]))
        }
    }
}

/// What follows the word `if`.
fn branches<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    let mut parts = vec![value(input)?, block(input)?];
    let otherwise = alt((spanned(preceded(symbol(&["if"]), branches)), block));
    parts.extend(opt(preceded(symbol(&["else"]), otherwise)).parse_next(input)?);
    Ok((Form::If, parts))
}

fn block<'a>(input: &mut Input<'a>) -> Parsed<Expr<'a>> {
    let close = expect(symbol(&["}"]), "an operator, `;` or `}`");
    let block = delimited(symbol(&["{"]), statements, close).map(|parts| (Form::Block, parts));
    expect(spanned(block), "`{`").parse_next(input)
}

/// An expression that must be there.
fn value<'a>(input: &mut Input<'a>) -> Parsed<Expr<'a>> {
    expect(expression, "a value").parse_next(input)
}

fn expression<'a>(input: &mut Input<'a>) -> Parsed<Expr<'a>> {
    operators(0, input)
}

fn operators<'a>(level: usize, input: &mut Input<'a>) -> Parsed<Expr<'a>> {
    let Some(spellings) = LEVELS.get(level) else { return signed(input) };
    let operand = |input: &mut Input<'a>| operators(level + 1, input);
    blank(input)?;
    let (start, first) = (*input, operand(input)?);
    let further = (symbol(spellings), expect(operand, "a value"));
    let (operators, mut parts): (Vec<_>, Vec<_>) =
        repeat(0.., further).map(|pairs: Vec<_>| pairs.into_iter().unzip()).parse_next(input)?;
    if parts.is_empty() {
        return Ok(first);
    }
    parts.insert(0, first);
    Ok(joined(start, (Form::Operators(operators), parts), input))
}

/// A value with its signs, indices, methods and exponent.
fn signed<'a>(input: &mut Input<'a>) -> Parsed<Expr<'a>> {
    let mut operand = expect(spanned(signed.map(|only| (Form::Block, vec![only]))), "a value");
    blank(input)?;
    let start = *input;
    if let Some(sign) = opt(symbol(&["-", "!"])).parse_next(input)? {
        let parts = operand.parse_next(input)?.parts;
        return Ok(joined(start, (Form::Call(sign), parts), input));
    }
    let mut base = spanned(atom).parse_next(input)?;
    for _ in input.state..MAX_NESTING {
        let Some(Expr { form, mut parts, .. }) = opt(spanned(suffix)).parse_next(input)? else {
            break;
        };
        parts.insert(0, base);
        base = joined(start, (form, parts), input);
    }
    let Some(power) = opt(symbol(&["^", "**"])).parse_next(input)? else { return Ok(base) };
    let mut parts = operand.parse_next(input)?.parts;
    parts.insert(0, base);
    Ok(joined(start, (Form::Operators(vec![power]), parts), input))
}

/// An index or a method, without the value that it belongs to.
fn suffix<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    if symbol(&["[", "."]).parse_next(input)? == "[" {
        let index = value(input)?;
        return need("]", input).map(|()| (Form::Call("["), vec![index]));
    }
    let method = expect(name, "the name of a function").parse_next(input)?;
    Ok((Form::Call(method), opt(arguments).parse_next(input)?.unwrap_or_default()))
}

fn arguments<'a>(input: &mut Input<'a>) -> Parsed<Vec<Expr<'a>>> {
    symbol(&["("]).parse_next(input)?;
    items(expression, ")", input)
}

fn atom<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    if let Some((name, arguments)) = opt((name, opt(arguments))).parse_next(input)? {
        return Ok(arguments.map_or((Form::Name, Vec::new()), |parts| (Form::Call(name), parts)));
    }
    if peek(token).parse_next(input)? == "{" {
        return block(input).map(|block| (block.form, block.parts));
    }
    Ok(match token(input)? {
        "true" | "false" => (Form::Truth, Vec::new()),
        "if" => branches(input)?,
        "[" => (Form::List, items(expression, "]", input)?),
        "|" => (Form::Closure(items(name, "|", input)?), vec![value(input)?]),
        "(" => {
            (Form::Block, vec![terminated(value, |it: &mut _| need(")", it)).parse_next(input)?])
        }
        word if word.len() > 1 && word.starts_with('"') => {
            (Form::Word(word.trim_matches('"')), Vec::new())
        }
        digits if digits.starts_with(|c: char| c.is_ascii_digit()) => (Form::Number, Vec::new()),
        _ => return fail(input),
    })
}
