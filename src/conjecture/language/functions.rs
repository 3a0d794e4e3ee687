//! The built-in functions and comparisons: the types that each takes, and the node that it makes.

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::Type::{Die, Number, Truth};
use super::machine::{Machine, Node, Op};
use super::values::{Value, ascends, integer, operation, score};
use super::{Mistake, Outcome, Place, Type, mistake, require};
use crate::cells::Cell;
use crate::dice::natural_sum;

/// A node without its place.
pub type Typed = (Op, Vec<Node>, Type);

const USAGE: &str = "abs(x); floor(x); ceil(x); trunc(x); rem(a, b); binomial(a, b); min(a, b, …); \
    max(a, b, …); gcd(a, b, …); sum(list); len(list); count(list, value); score(die, other); \
    all(list, |f| test); some(list, |f| test); filter(list, |f| test); map(list, |f| value)";

impl Place {
    pub(super) fn node(self, (op, parts, gives): Typed) -> Node {
        Node { op, parts, gives, place: self }
    }
}

pub fn number(number: BigRational) -> Typed {
    let small = number.to_i64().filter(|_| number.is_integer());
    (Op::Constant(small.map_or(number.into(), Cell::Int)), vec![], Number)
}

pub fn natural(faces: Node) -> Typed {
    (Op::Call(|it| Ok(natural_sum(it[0].index()? as usize).into())), vec![faces], Number)
}

pub fn list(items: Vec<Node>) -> Outcome<Typed> {
    let first = items.first().map_or(Number, |item| item.gives.clone());
    let item = items.iter().try_fold(first, |joined, next| joined.join(&next.gives))?;
    Ok((Op::Call(|items| Ok(Value::list(items.to_vec()))), items, item.list()))
}

/// The integers from 0 that are less than `end`.
pub fn below(end: Node, place: Place) -> Node {
    let [zero, one] = [0, 1].map(|it| place.node((Op::Constant(Cell::Int(it)), vec![], Number)));
    let last = place.node((Op::Arithmetic(vec![operation("-")]), vec![end, one], Number));
    place.node((Op::Range, vec![zero, last], Number.list()))
}

/// A function, or a sign or an index by its symbol.
pub fn call(name: &str, mut parts: Vec<Node>, place: Place) -> Outcome<Typed> {
    let types = parts.iter().map(|part| part.gives.clone()).collect_vec();
    let are_numbers = types.iter().all(|it| *it == Number);
    let are_lists = types.iter().all(|it| it.item().is_ok_and(|item| item == Number));
    let op = match (name, &types[..], parts.first().map(|part| &part.op)) {
        ("!", [Truth], _) => {
            return Ok((Op::Call(|it| Ok((it[0] == false.into()).into())), parts, Truth));
        }
        ("[", [list, Number], _) => return Ok((Op::Index, parts, list.item()?)),
        ("-", _, Some(&Op::Constant(Cell::Int(it)))) => {
            return Ok((Op::Constant(Cell::Int(-it)), vec![], Number));
        }
        ("-", [Number], _) => Op::Map(|number| -number),
        ("abs", [Number], _) => Op::Map(BigRational::abs),
        ("floor", [Number], _) => Op::Map(BigRational::floor),
        ("ceil", [Number], _) => Op::Map(BigRational::ceil),
        ("trunc", [Number], _) => Op::Map(BigRational::trunc),
        ("rem" | "binomial", [_, _], _) | ("min" | "max" | "gcd", [_, _, ..], _) if are_numbers => {
            Op::Arithmetic(vec![operation(name); parts.len() - 1])
        }
        ("min" | "max" | "gcd", [_], _) if are_lists => Op::Fold(operation(name)),
        ("sum", [_], _) if are_lists => Op::Fold(operation("+")),
        ("len", [Die | Type::List(_)], _) => Op::Call(|it| Ok(it[0].items().len().into())),
        ("score", [_, _], _) if are_lists => {
            Op::Call(|it| Ok(score(it[0].items(), it[1].items()).into()))
        }
        ("count", [list, wanted], _) => {
            parts = comparable(parts, &[list.item()?, wanted.clone()], place)?;
            Op::Call(|it| Ok(it[0].items().iter().filter(|item| **item == it[1]).count().into()))
        }
        _ => return Err(misuse(name)),
    };
    Ok((op, parts, Number))
}

/// `a < b <= c` says that `a < b` and `b <= c`.
pub fn chain(signs: &[&str], mut parts: Vec<Node>, place: Place) -> Outcome<Typed> {
    let is_clear = !signs.contains(&"in") && signs.iter().filter(|it| **it == "!=").count() < 2;
    require(is_clear || signs.len() == 1, "this chain can be read in two ways; use `&&`")?;
    let mut types = parts.iter().map(|part| part.gives.clone()).collect_vec();
    if signs == ["in"] {
        types[1] = types[1].item()?;
        parts = comparable(parts, &types, place)?;
        let Node { op: Op::Range, parts: ends, .. } = &mut parts[1] else {
            return Ok((Op::Call(|it| Ok(it[1].items().contains(&it[0]).into())), parts, Truth));
        };
        // Whether a fraction lies in a range of integers is unclear, so it is refused.
        let whole = Op::Call(|it| integer(&it[0].fraction()).map(|_| it[0].clone()));
        let mut ends = std::mem::take(ends);
        ends.insert(1, place.node((whole, vec![parts.remove(0)], Number)));
        return chain(&["<=", "<="], ends, place);
    }
    let are_equations = signs.iter().all(|sign| ["==", "!="].contains(sign));
    let parts = comparable(parts, &types, place)?;
    require(are_equations || types[0] == Number, format!("{} has no order", types[0]))?;
    let link = |sign: &&str| ['<', '=', '>'].map(|order| sign.contains(order) != (*sign == "!="));
    Ok((Op::Chain(signs.iter().map(link).collect()), parts, Truth))
}

/// Requires that values of these `types` can be compared. A die's faces ascend, so to compare it
/// with a list in another order would test nothing. That shows at once if the list is a constant.
fn comparable(parts: Vec<Node>, types: &[Type], place: Place) -> Outcome<Vec<Node>> {
    types.iter().try_fold(types[0].clone(), |joined, next| joined.join(next))?;
    fn is_constant(node: &Node) -> bool {
        !matches!(node.op, Op::Read(_) | Op::Store(_) | Op::Loop(..))
            && node.parts.iter().all(is_constant)
    }
    const UNORDERED: &str = "a die's faces ascend, so write the list in ascending order";
    let guard = |part: Node| {
        if !types.contains(&Die) || part.gives == Die {
            return Ok(part);
        }
        let op = Op::Call(|it| require(ascends(&it[0]), UNORDERED).map(|()| it[0].clone()));
        let (gives, parts) = (part.gives.clone(), vec![part]);
        let guarded = place.node((op, parts, gives));
        is_constant(&guarded).then(|| Machine::default().run(&guarded)).transpose()?;
        Ok(guarded)
    };
    parts.into_iter().map(guard).collect()
}

pub fn misuse(name: &str) -> Box<Mistake> {
    mistake(match USAGE.split("; ").find(|usage| usage.starts_with(&format!("{name}("))) {
        Some(usage) => format!("`{name}` does not take these arguments; write `{usage}`"),
        None if name == "[" => "an index is a number, and belongs to a list".into(),
        None if ["-", "!"].contains(&name) => "`-` needs a number, and `!` true or false".into(),
        None => format!("there is no function `{name}`, only {USAGE}"),
    })
}
