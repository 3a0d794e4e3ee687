//! Turns a condition that version 0.3 or an earlier one stored into today's language, with the
//! meaning that it had. What those versions accepted beyond that fails to compile afterwards.

use itertools::Itertools;
use winnow::Parser;
use winnow::combinator::alt;
use winnow::token::{take_till, take_until};

use super::condition::words;
use super::language::syntax::{COMPARISONS, Expr, Form, parse, without};
use super::language::{Outcome, Place, mistake, require};

/// Leaves out the comments, which were `// …` and `/* … */`.
pub fn uncommented(old: &str) -> String {
    let line = ("//", take_till(0.., '\n')).void();
    without(alt((line, ("/*", take_until(0.., "*/"), "*/").void())), old)
}

/// Migrates a condition without comments. Its text stays as it is where its meaning does.
pub fn migrate(old: &str) -> Outcome<String> {
    require(!old.contains(['#', '^']), "`#` and `^` had other meanings")?;
    rewrite(&parse(old)?, false)
}

fn rewrite(expr: &Expr, is_iterated: bool) -> Outcome<String> {
    let is_loop = matches!(expr.form, Form::For(_));
    let parts: Vec<_> = expr.parts.iter().map(|part| rewrite(part, is_loop)).try_collect()?;
    let is_unused =
        |name: &&str| !words(&parts[parts.len() - 1]).contains(name) && !name.starts_with('_');
    let mut changes = expr.parts.iter().map(|part| part.text).zip(parts.clone()).collect_vec();
    match (&expr.form, &parts[..]) {
        (Form::Operators(dots), [first, end])
            if dots == &[".."] && !(is_iterated && first == "0") =>
        {
            return Ok(format!("{first}..={end} - 1"));
        }
        (Form::Operators(signs), _) if signs.contains(&"/") || signs.contains(&"%") => {
            return Ok(signs.iter().zip(&parts[1..]).fold(parts[0].clone(), towards_zero));
        }
        (Form::Operators(signs), [_, _, _, ..]) if COMPARISONS.contains(&signs[0]) => {
            return Ok(unchained(signs, &parts));
        }
        (Form::Assign(name, sign @ ("/=" | "%=")), [value]) => {
            let value = towards_zero((*name).into(), (&&sign[..1], &format!("({value})")));
            return Ok(format!("{name} = {value}"));
        }
        (Form::For(names), [list, body]) if names.len() == 2 => {
            let (item, index) = (names[0], names[1]);
            return Ok(format!(
                "for {index} in 0..len({list}) {{ let {item} = ({list})[{index}]; {body} }}"
            ));
        }
        (Form::Call("-"), _) if matches!(expr.parts[0].form, Form::Operators(_)) => {
            return Err(mistake("`-x ** 2` was read as the square of -x"));
        }
        (Form::Function("trunc" | "rem", _), _) => return Err(mistake("this is built in today")),
        (Form::For(names) | Form::Closure(names) | Form::Function(_, names), _) => {
            let unused = names.iter().copied().filter(is_unused);
            changes.splice(..0, unused.map(|name| (name, format!("_{name}"))));
        }
        _ => {}
    }
    let mut text = expr.text.to_owned();
    for (part, new) in changes.iter().rev() {
        let Place(start, end) = Place::of(part, expr.text);
        text.replace_range(start..end, new);
    }
    Ok(text)
}

/// `/` and `%` rounded towards zero.
fn towards_zero(left: String, (&sign, right): (&&str, &String)) -> String {
    match sign {
        "/" => format!("trunc({left} / {right})"),
        "%" => format!("rem({left}, {right})"),
        _ => format!("{left} {sign} {right}"),
    }
}

/// There were no chains: `==` and `!=` were applied last, and from the left.
fn unchained(signs: &[&str], parts: &[String]) -> String {
    let equation = signs.iter().rposition(|sign| ["==", "!="].contains(sign));
    let Some(at) = equation.or(signs.len().checked_sub(1)) else { return parts[0].clone() };
    let left = unchained(&signs[..at], &parts[..=at]);
    format!("({left} {} {})", signs[at], unchained(&signs[at + 1..], &parts[at + 1..]))
}
