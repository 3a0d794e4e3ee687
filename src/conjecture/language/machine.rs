//! A compiled condition, and its evaluation on one row.

use std::cmp::Ordering;
use std::mem::replace;

use num_rational::BigRational;

use super::values::{self, MAX_BITS, Operation, TOO_LARGE, TRUE, Value};
use super::{Outcome, Place, Type, mistake, require};
use crate::cells::Cell;

/// Each operand and each item of a new list is a step, so this limits the memory too.
const MAX_STEPS: u64 = 20_000_000;

/// An operation on its `parts`, whose types fit it.
pub struct Node {
    pub op: Op,
    pub parts: Vec<Node>,
    pub gives: Type,
    pub place: Place,
}

pub enum Op {
    Constant(Cell),
    /// The slot of a column or a variable.
    Read(usize),
    Store(usize),
    /// Gives its last part.
    Block,
    If,
    /// Goes on while its parts have this value: 1 for `&&`, and 0 for `||`.
    While(i64),
    /// The operations between the parts, applied from the left.
    Arithmetic(Vec<Operation>),
    /// One operation between all items of a list.
    Fold(Operation),
    /// Says of each part and the next whether the one may be less than, equal to, and greater than
    /// the other.
    Chain(Vec<[bool; 3]>),
    Index,
    /// The integers from the first part to the second.
    Range,
    /// Runs its second part on each item of its first, with slots for the item and its index.
    Loop(Loop, Vec<usize>),
    Map(fn(&BigRational) -> BigRational),
    Call(fn(&[Value]) -> Outcome<Value>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Loop {
    All,
    Some,
    Filter,
    Map,
    For,
}

#[derive(Default)]
pub struct Machine {
    pub slots: Vec<Value>,
    pub steps: u64,
}

impl Machine {
    /// Gives the value of the commonest nodes, which change nothing, if all in them is a small integer.
    #[inline]
    fn shortcut(&mut self, Node { op, parts, .. }: &Node) -> Option<i64> {
        self.steps += 1;
        match (op, &parts[..]) {
            (Op::Chain(links), [a, b]) => {
                Some(holds(links[0], self.small(a)?.cmp(&self.small(b)?)).into())
            }
            (Op::Arithmetic(operations), [a, b]) => operations[0].1(self.small(a)?, self.small(b)?),
            (Op::Index, [Node { op: Op::Read(slot), .. }, index]) => {
                self.small(index).and_then(|index| self.slots[*slot].item(index)?.small())
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn small(&mut self, node: &Node) -> Option<i64> {
        match node.op {
            Op::Constant(Cell::Int(number)) => Some(number),
            Op::Read(slot) => self.slots[slot].small(),
            _ => self.shortcut(node),
        }
    }

    #[inline(always)]
    pub fn run(&mut self, node: &Node) -> Outcome<Value> {
        let small = self.small(node).map(Value::Int);
        small.map_or_else(|| self.evaluate(node).map_err(|mistake| node.place.blame(mistake)), Ok)
    }

    fn evaluate(&mut self, Node { op, parts, .. }: &Node) -> Outcome<Value> {
        self.spend(parts.len() as u64)?;
        Ok(match op {
            Op::Constant(cell) => self.paid(cell.clone().into())?,
            Op::Read(slot) if self.slots[*slot] != Value::Empty => self.slots[*slot].clone(),
            Op::Read(_) => return Err(mistake("this cell is empty")),
            Op::Store(slot) => self.run(&parts[0]).map(|it| replace(&mut self.slots[*slot], it))?,
            Op::Block => parts.iter().try_fold(Value::Empty, |_, part| self.run(part))?,
            Op::If if self.run(&parts[0])? == TRUE => self.run(&parts[1])?,
            Op::If => parts.get(2).map_or(Ok(Value::Empty), |otherwise| self.run(otherwise))?,
            Op::While(truth) => {
                let (mut values, usual) = (parts.iter().map(|it| self.run(it)), Value::Int(*truth));
                let other = values.find(|value| !value.as_ref().is_ok_and(|it| *it == usual));
                other.unwrap_or(Ok(usual))?
            }
            Op::Arithmetic(operations) => {
                let (first, mut rest) = (self.run(&parts[0])?, operations.iter().zip(&parts[1..]));
                rest.try_fold(first, |a, (it, b)| self.run(b).and_then(|b| self.apply(it, &a, &b)))?
            }
            Op::Fold(operation) => {
                let list = self.run(&parts[0]).and_then(|list| self.paid(list))?;
                let neutral = ["+", "gcd"].contains(&operation.0).then_some(&Value::Int(0));
                let first =
                    neutral.or(list.item(0)).ok_or_else(|| mistake("this list is empty"))?;
                list.items().iter().try_fold(first.clone(), |a, b| self.apply(operation, &a, b))?
            }
            Op::Chain(links) => Value::Int(self.chain(links, parts)?.into()),
            Op::Index => {
                let (list, index) = (self.run(&parts[0])?, self.run(&parts[1])?.index()?);
                let missing = || mistake(format!("this list has no index {index}"));
                list.item(index).ok_or_else(missing)?.clone()
            }
            Op::Range => {
                let (first, last) = (self.run(&parts[0])?.index()?, self.run(&parts[1])?.index()?);
                self.spend(last.saturating_sub(first).max(0) as u64)?;
                Value::list((first..=last).map(Value::Int))
            }
            Op::Loop(kind, slots) => self.repeat(*kind, slots, &parts[0], &parts[1])?,
            Op::Map(map) => self.run(&parts[0]).and_then(|it| self.made(map(&it.fraction())))?,
            Op::Call(function) => {
                let values = parts.iter().map(|part| self.run(part).and_then(|it| self.paid(it)));
                function(&values.collect::<Outcome<Vec<_>>>()?)?
            }
        })
    }

    fn chain(&mut self, links: &[[bool; 3]], parts: &[Node]) -> Outcome<bool> {
        let mut left = self.run(&parts[0]).and_then(|first| self.paid(first))?;
        for (&link, part) in links.iter().zip(&parts[1..]) {
            let right = self.run(part).and_then(|next| self.paid(next))?;
            if !holds(link, replace(&mut left, right).order(&left)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn repeat(&mut self, kind: Loop, slots: &[usize], list: &Node, body: &Node) -> Outcome<Value> {
        let (list, mut kept) = (self.run(list)?, Vec::new());
        for (index, item) in (0..).zip(list.items()) {
            self.slots[slots[0]] = item.clone();
            slots.get(1).inspect(|&&slot| self.slots[slot] = Value::Int(index));
            match (kind, self.run(body)?) {
                (Loop::All, Value::Int(0)) => return Ok(Value::Int(0)),
                (Loop::Some, Value::Int(1)) => return Ok(TRUE),
                (Loop::Filter, Value::Int(1)) => kept.push(item.clone()),
                (Loop::Map, result) => kept.push(result),
                _ => {}
            }
            self.spend(1)?;
        }
        let is_a_test = matches!(kind, Loop::All | Loop::Some);
        Ok(if is_a_test { Value::Int((kind == Loop::All).into()) } else { Value::list(kept) })
    }

    fn apply(&mut self, operation: &Operation, a: &Value, b: &Value) -> Outcome<Value> {
        if let Some(result) = a.small().zip(b.small()).and_then(|(a, b)| operation.1(a, b)) {
            return Ok(Value::Int(result));
        }
        self.pay(a).and_then(|()| self.pay(b))?;
        self.made(operation.2(&a.fraction(), &b.fraction())?)
    }

    /// Takes a number that the condition has computed.
    fn made(&mut self, number: BigRational) -> Outcome<Value> {
        require(values::bits(&number) <= MAX_BITS, TOO_LARGE)?;
        self.spend(4).and_then(|()| self.paid(number.into()))
    }

    fn paid(&mut self, value: Value) -> Outcome<Value> {
        self.pay(&value).map(|()| value)
    }

    /// Pays for going through a value. Reducing a fraction takes a time that grows with the square
    /// of its length.
    fn pay(&mut self, value: &Value) -> Outcome<()> {
        self.spend(match value {
            Value::Big(number) => 4 + (values::bits(number) / 32).pow(2),
            Value::Word(word) => word.len() as u64,
            _ => 1,
        })?;
        value.items().iter().try_for_each(|item| self.pay(item))
    }

    #[inline(always)]
    fn spend(&mut self, steps: u64) -> Outcome<()> {
        self.steps = self.steps.saturating_add(steps);
        require(self.steps <= MAX_STEPS, "this does not end within 20,000,000 steps")
    }
}

fn holds(link: [bool; 3], order: Ordering) -> bool {
    link[(order as i8 + 1) as usize]
}
