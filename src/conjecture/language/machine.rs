//! A compiled condition, and its evaluation on one row.

use itertools::Itertools;
use num_rational::BigRational;

use super::types::Type;
use super::values::{self, MAX_BITS, Operation, TOO_LARGE, Value};
use super::{Outcome, Place, mistake, require};
use crate::cells::Cell;

/// Each operand and each item of a new list is a step, so this limits the memory too.
const MAX_STEPS: u64 = 10_000_000;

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
    /// Stops at the first part with this value: true for `||`, and false for `&&`.
    Until(bool),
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
    /// The commonest nodes need no call.
    #[inline(always)]
    pub fn run(&mut self, node: &Node) -> Outcome<Value> {
        match node.op {
            Op::Constant(Cell::Int(number)) => Ok(Value::Int(number)),
            Op::Read(slot) if !matches!(self.slots[slot], Value::Empty) => {
                Ok(self.slots[slot].clone())
            }
            _ => self.evaluate(node).map_err(|mistake| node.place.blame(mistake)),
        }
    }

    #[inline(always)]
    pub fn is_true(&mut self, node: &Node) -> Outcome<bool> {
        Ok(matches!(self.run(node)?, Value::Int(1)))
    }

    fn evaluate(&mut self, Node { op, parts, .. }: &Node) -> Outcome<Value> {
        self.spend(parts.len().max(1) as u64)?;
        Ok(match op {
            Op::Constant(cell) => self.paid(cell.clone().into())?,
            Op::Read(_) => return Err(mistake("this cell is empty")),
            Op::Store(slot) => {
                self.slots[*slot] = self.run(&parts[0])?;
                Value::Empty
            }
            Op::Block => parts.iter().try_fold(Value::Empty, |_, part| self.run(part))?,
            Op::If if self.is_true(&parts[0])? => self.run(&parts[1])?,
            Op::If => parts.get(2).map_or(Ok(Value::Empty), |otherwise| self.run(otherwise))?,
            Op::Until(end) => {
                let mut truths = parts.iter().map(|part| self.is_true(part));
                truths.find(|truth| truth.as_ref().ok() != Some(&!end)).unwrap_or(Ok(!end))?.into()
            }
            Op::Arithmetic(operations) => {
                let first = self.run(&parts[0])?;
                operations.iter().zip(&parts[1..]).try_fold(
                    first,
                    |so_far, (operation, part)| {
                        self.run(part).and_then(|next| self.apply(operation, &so_far, &next))
                    },
                )?
            }
            Op::Fold(operation) => {
                let list = self.run(&parts[0])?;
                self.spend(list.items().len() as u64)?;
                let neutral = ["+", "gcd"].contains(&operation.0).then_some(Value::Int(0));
                let first = neutral.or_else(|| list.items().first().cloned());
                let first = first.ok_or_else(|| mistake("this list is empty"))?;
                list.items().iter().try_fold(first, |it, next| self.apply(operation, &it, next))?
            }
            Op::Chain(links) => self.chain(links, parts)?.into(),
            Op::Index => {
                let (list, index) = (self.run(&parts[0])?, self.run(&parts[1])?.small()?);
                let length = list.items().len();
                let from_start = if index < 0 { index + length as i64 } else { index };
                let missing = || mistake(format!("a list of {length} has no index {index}"));
                list.items().get(from_start as usize).ok_or_else(missing)?.clone()
            }
            Op::Range => {
                let (first, last) = (self.run(&parts[0])?.small()?, self.run(&parts[1])?.small()?);
                self.spend(last.saturating_sub(first).max(0) as u64)?;
                Value::list(first..=last)
            }
            Op::Loop(kind, slots) => self.repeat(*kind, slots, &parts[0], &parts[1])?,
            Op::Map(function) => {
                self.run(&parts[0]).and_then(|it| self.made(function(&it.fraction())))?
            }
            Op::Call(function) => {
                let arguments =
                    parts.iter().map(|part| self.run(part).and_then(|it| self.paid(it)));
                function(&arguments.try_collect::<_, Vec<_>, _>()?)?
            }
        })
    }

    fn chain(&mut self, links: &[[bool; 3]], parts: &[Node]) -> Outcome<bool> {
        let mut left = self.run(&parts[0]).and_then(|first| self.paid(first))?;
        for ([if_less, if_equal, if_greater], part) in links.iter().zip(&parts[1..]) {
            let right = self.run(part).and_then(|next| self.paid(next))?;
            // Only numbers have an order. Other values meet only `==` and `!=`.
            let is_less = || if_less == if_greater || left.order(&right).is_lt();
            if !*(if left == right {
                if_equal
            } else if is_less() {
                if_less
            } else {
                if_greater
            }) {
                return Ok(false);
            }
            left = right;
        }
        Ok(true)
    }

    fn repeat(&mut self, kind: Loop, slots: &[usize], list: &Node, body: &Node) -> Outcome<Value> {
        let (list, mut kept) = (self.run(list)?, Vec::new());
        self.spend(list.items().len() as u64 / 4)?;
        for (index, item) in (0..).zip(list.items()) {
            self.slots[slots[0]] = item.clone();
            slots.get(1).inspect(|&&slot| self.slots[slot] = Value::Int(index));
            match (kind, self.run(body)?) {
                (Loop::All, end @ Value::Int(0)) | (Loop::Some, end @ Value::Int(1)) => {
                    return Ok(end);
                }
                (Loop::Filter, Value::Int(1)) => kept.push(item.clone()),
                (Loop::Map, result) => kept.push(result),
                _ => {}
            }
        }
        self.spend(kept.len() as u64)?;
        Ok(if matches!(kind, Loop::All | Loop::Some) {
            (kind == Loop::All).into()
        } else {
            Value::list(kept)
        })
    }

    #[inline]
    fn apply(
        &mut self,
        Operation(_, small, exact): &Operation,
        a: &Value,
        b: &Value,
    ) -> Outcome<Value> {
        if let (Value::Int(a), Value::Int(b)) = (a, b)
            && let Some(result) = small(*a, *b)
        {
            return Ok(Value::Int(result));
        }
        self.pay(a).and_then(|()| self.pay(b))?;
        self.made(exact(&a.fraction(), &b.fraction())?)
    }

    /// Takes a number that the condition has computed.
    fn made(&mut self, number: BigRational) -> Outcome<Value> {
        require(values::bits(&number) <= MAX_BITS, TOO_LARGE)?;
        self.spend(4).and_then(|()| self.paid(number.into()))
    }

    #[inline(always)]
    fn paid(&mut self, value: Value) -> Outcome<Value> {
        if matches!(value, Value::Int(_)) { Ok(value) } else { self.pay(&value).map(|()| value) }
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
        require(self.steps <= MAX_STEPS, "this does not end within 10,000,000 steps")
    }
}
