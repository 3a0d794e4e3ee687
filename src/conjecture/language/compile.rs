//! Checks the types of a condition, and turns it into the machine's nodes in the same pass.
//!
//! Every part is checked, whether or not a row will reach it. Each column and each variable gets a
//! slot in the machine. The user's functions are expanded where they are called, so they need no
//! declared types and cannot recurse.

use itertools::Itertools;

use super::functions::{self, Typed};
use super::machine::{Loop, Node, Op};
use super::syntax::{self, COMPARISONS, Expr, Form};
use super::values::{literal, operation};
use super::{Outcome, Place, Type, mistake, require};
use crate::cells::{Cell, Column};

/// The limits of a condition once its functions are expanded.
const MAX_DEPTH: usize = 200;
const MAX_SIZE: usize = 200_000;
const UNCLEAR_RANGE: &str = "write `a..=b` to include b, or `a..=b - 1` to leave it out";

pub struct Program {
    pub root: Node,
    /// The places of the columns that it reads, which are also their slots.
    pub reads: Vec<usize>,
    pub slots: usize,
}

pub fn compile(text: &str, columns: &[Column]) -> Outcome<Program> {
    let whole = syntax::parse(text)?;
    let (outermost, slots) = (&whole.parts[..], columns.len());
    let mut compiler = Compiler { text, columns, outermost, slots, ..Default::default() };
    let root = compiler.expect(&whole, Type::Truth)?;
    // Of two functions with one name, the second is never used.
    let mut functions = outermost.iter().filter(|part| matches!(part.form, Form::Function(..)));
    if let Some(unused) = functions.find(|it| !compiler.called.contains(&it.text.as_ptr())) {
        return compiler.refuse(unused.text, "this function is never used");
    }
    let reads = compiler.reads.into_iter().unique().collect();
    Ok(Program { root, reads, slots: compiler.slots })
}

struct Variable<'a> {
    name: &'a str,
    slot: usize,
    holds: Type,
    is_used: bool,
}

#[derive(Default)]
struct Compiler<'a> {
    text: &'a str,
    columns: &'a [Column],
    /// The statements outside all braces, among which the functions are.
    outermost: &'a [Expr<'a>],
    /// The variables in scope, the innermost last.
    variables: Vec<Variable<'a>>,
    called: Vec<*const u8>,
    reads: Vec<usize>,
    slots: usize,
    depth: usize,
    size: usize,
}

impl<'a> Compiler<'a> {
    fn refuse<T>(&self, part: &str, cause: impl ToString) -> Outcome<T> {
        Err(Place::of(part, self.text).blame(mistake(cause)))
    }

    fn expect(&mut self, expr: &'a Expr, wanted: Type) -> Outcome<Node> {
        match self.any(expr)? {
            node if node.gives == wanted => Ok(node),
            _ if wanted == Type::Nothing => self.refuse(expr.text, "this value is never used"),
            node => self.refuse(expr.text, format!("this is {}, and not {wanted}", node.gives)),
        }
    }

    fn all(&mut self, exprs: &'a [Expr], wanted: Type) -> Outcome<Vec<Node>> {
        exprs.iter().map(|expr| self.expect(expr, wanted.clone())).collect()
    }

    fn values(&mut self, exprs: &'a [Expr]) -> Outcome<Vec<Node>> {
        let value = |expr| match self.any(expr)? {
            Node { gives: Type::Nothing, .. } => self.refuse(expr.text, "this has no value"),
            node => Ok(node),
        };
        exprs.iter().map(value).collect()
    }

    fn any(&mut self, expr: &'a Expr) -> Outcome<Node> {
        let place = Place::of(expr.text, self.text);
        (self.depth, self.size) = (self.depth + 1, self.size + 1);
        if self.depth > MAX_DEPTH || self.size > MAX_SIZE {
            return self.refuse(expr.text, "this is too large, or a function calls itself");
        }
        let typed = self.by_form(expr, place).map_err(|mistake| place.blame(mistake))?;
        self.depth -= 1;
        Ok(place.node(typed))
    }

    fn by_form(&mut self, expr: &'a Expr, place: Place) -> Outcome<Typed> {
        Ok(match (&expr.form, &expr.parts[..]) {
            (Form::Number, _) => functions::number(literal(expr.text)?),
            (Form::Truth, _) => (Op::Constant((expr.text == "true").into()), vec![], Type::Truth),
            (Form::Word(word), _) => {
                let gives = Type::Word { known: None, written: vec![word.to_string()] };
                (Op::Constant(Cell::Text(word.to_string())), vec![], gives)
            }
            (Form::Name, _) => self.name(expr.text, place)?,
            (Form::List, items) => functions::list(self.values(items)?)?,
            (Form::Operators(signs), parts) => self.operators(signs, parts, place)?,
            (Form::Call(name), [list, Expr { form: Form::Closure(names), parts, .. }]) => {
                self.repeat(name, names, [list, &parts[0]])?
            }
            (Form::Call(name), arguments) => self.call(name, arguments, place)?,
            (Form::Block, statements) => self.block(statements)?,
            (Form::If, [test, then, otherwise @ ..]) => {
                let mut parts = vec![self.expect(test, Type::Truth)?];
                match otherwise {
                    [otherwise] => parts.extend([self.any(then)?, self.any(otherwise)?]),
                    _ => parts.push(self.expect(then, Type::Nothing)?),
                }
                let gives = parts[1].gives.join(&parts[parts.len() - 1].gives)?;
                (Op::If, parts, gives)
            }
            (Form::Let(name), value) => {
                let value = self.values(value)?;
                (Op::Store(self.declare(name, value[0].gives.clone())), value, Type::Nothing)
            }
            (Form::Assign(name, sign), value) => self.assign(name, sign, value, place)?,
            (Form::For(names), [list, body]) => {
                require(names.len() == 1, "write `for i in 0..n`, with `die[i]` for the face")?;
                self.repeat("for", names, [list, body])?
            }
            (Form::Function(..), _) if self.depth == 2 => (Op::Block, vec![], Type::Nothing),
            (Form::Function(..), _) => return Err(mistake("a function stands outside all braces")),
            _ => return Err(mistake("only `all`, `some`, `filter` and `map` take a closure")),
        })
    }

    fn name(&mut self, name: &str, place: Place) -> Outcome<Typed> {
        if let Some(variable) = self.variables.iter_mut().rfind(|it| it.name == name) {
            variable.is_used = true;
            return Ok((Op::Read(variable.slot), vec![], variable.holds.clone()));
        } else if name == "natural" {
            return Ok(functions::natural(place.node(self.column("faces")?)));
        }
        self.column(if name == "n" { "faces" } else { name })
    }

    fn column(&mut self, name: &str) -> Outcome<Typed> {
        let Some(slot) = self.columns.iter().position(|column| column.name == name) else {
            let known = self.columns.iter().map(|column| &column.name).join(", ");
            return Err(mistake(format!("there is no column `{name}`; this table has {known}")));
        };
        self.reads.push(slot);
        Ok((Op::Read(slot), vec![], Type::of_column(self.columns[slot].kind)?))
    }

    fn operators(&mut self, signs: &[&str], parts: &'a [Expr], place: Place) -> Outcome<Typed> {
        Ok(match signs {
            ["&&", ..] => (Op::While(1), self.all(parts, Type::Truth)?, Type::Truth),
            ["||", ..] => (Op::While(0), self.all(parts, Type::Truth)?, Type::Truth),
            ["..="] => (Op::Range, self.all(parts, Type::Number)?, Type::Number.list()),
            [".." | "..=", ..] => bail!(mistake(UNCLEAR_RANGE)),
            _ if COMPARISONS.contains(&signs[0]) => {
                functions::chain(signs, self.values(parts)?, place)?
            }
            _ => {
                let operations = signs.iter().copied().map(operation).collect();
                (Op::Arithmetic(operations), self.all(parts, Type::Number)?, Type::Number)
            }
        })
    }

    /// A function of the user's sees the columns and its parameters, but no other variable.
    fn call(&mut self, name: &str, arguments: &'a [Expr], place: Place) -> Outcome<Typed> {
        let arguments = self.values(arguments)?;
        let has_name = |part: &&Expr| matches!(part.form, Form::Function(own, _) if own == name);
        let Some(Expr { form: Form::Function(_, names), parts, text }) =
            self.outermost.iter().find(has_name)
        else {
            return functions::call(name, arguments, place);
        };
        require(arguments.len() == names.len(), format!("write `{name}({})`", names.join(", ")))?;
        self.called.push(text.as_ptr());
        let callers = std::mem::take(&mut self.variables);
        let types = arguments.iter().map(|argument| argument.gives.clone());
        let (slots, body) = self.body(names, types, &parts[0])?;
        self.variables = callers;
        let store = |(slot, value)| place.node((Op::Store(slot), vec![value], Type::Nothing));
        let gives = body.gives.clone();
        Ok((Op::Block, slots.into_iter().zip(arguments).map(store).chain([body]).collect(), gives))
    }

    /// A `for` loop, or a function with a closure. The item and its index have these `names`.
    fn repeat(
        &mut self,
        name: &str,
        names: &[&'a str],
        [list, body]: [&'a Expr; 2],
    ) -> Outcome<Typed> {
        require(matches!(names.len(), 1 | 2), "a closure takes an item, and perhaps its index")?;
        let list = self.iterated(list)?;
        let item = list.gives.item()?;
        let (slots, body) = self.body(names, [item.clone(), Type::Number], body)?;
        let (kind, gives) = match (name, body.gives.clone()) {
            ("all", Type::Truth) => (Loop::All, Type::Truth),
            ("some", Type::Truth) => (Loop::Some, Type::Truth),
            ("filter", Type::Truth) => (Loop::Filter, item.list()),
            ("map", result) if result != Type::Nothing => (Loop::Map, result.list()),
            ("for", Type::Nothing) => (Loop::For, Type::Nothing),
            ("for", _) => bail!(mistake("this value is never used; `all` tests each")),
            _ => return Err(functions::misuse(name)),
        };
        Ok((Op::Loop(kind, slots), vec![list, body], gives))
    }

    /// Compiles a list that is gone through. Only there is `0..n` beyond doubt.
    fn iterated(&mut self, expr: &'a Expr) -> Outcome<Node> {
        match (&expr.form, &expr.parts[..]) {
            (Form::Block, [only]) => self.iterated(only),
            (Form::Operators(dots), [zero, _]) if dots == &[".."] && zero.text == "0" => {
                let place = Place::of(expr.text, self.text);
                Ok(functions::below(self.expect(&expr.parts[1], Type::Number)?, place))
            }
            _ => self.any(expr),
        }
    }

    /// Compiles a `body` with these parameters, and gives their slots.
    fn body(
        &mut self,
        names: &[&'a str],
        types: impl IntoIterator<Item = Type>,
        body: &'a Expr,
    ) -> Outcome<(Vec<usize>, Node)> {
        let outer = self.variables.len();
        let slots = names.iter().zip(types).map(|(name, it)| self.declare(name, it)).collect();
        let body = self.any(body)?;
        let own = self.variables.split_off(outer);
        match own.iter().find(|it| !it.is_used && !it.name.starts_with('_')).map(|it| it.name) {
            Some(name) => self.refuse(name, format!("this is never used; `_{name}` says so")),
            None => Ok((slots, body)),
        }
    }

    fn block(&mut self, statements: &'a [Expr]) -> Outcome<Typed> {
        let (outer, last) = (self.variables.len(), statements.len().saturating_sub(1));
        let mut parts = self.all(&statements[..last], Type::Nothing)?;
        parts.extend(statements.last().map(|last| self.any(last)).transpose()?);
        if let Some(unused) = self.variables.split_off(outer).iter().find(|it| !it.is_used) {
            return self.refuse(unused.name, "this variable is never used");
        }
        let gives = parts.last().map_or(Type::Nothing, |last| last.gives.clone());
        Ok((Op::Block, parts, gives))
    }

    fn assign(&mut self, name: &str, sign: &str, value: &'a [Expr], at: Place) -> Outcome<Typed> {
        let Some(index) = self.variables.iter().rposition(|it| it.name == name) else {
            return self.refuse(name, "only a variable from `let` can change; `==` compares");
        };
        // A variable that only feeds itself is still unused.
        let was_used = self.variables[index].is_used;
        let mut value =
            if sign == "=" { self.values(value)? } else { self.all(value, Type::Number)? };
        let variable = &mut self.variables[index];
        (variable.is_used, variable.holds) = (was_used, variable.holds.join(&value[0].gives)?);
        if sign != "=" {
            value.insert(0, at.node((Op::Read(variable.slot), vec![], Type::Number)));
            let op = Op::Arithmetic(vec![operation(&sign[..1])]);
            value = vec![at.node((op, value, Type::Number))];
        }
        Ok((Op::Store(variable.slot), value, Type::Nothing))
    }

    fn declare(&mut self, name: &'a str, holds: Type) -> usize {
        self.variables.push(Variable { name, slot: self.slots, holds, is_used: false });
        self.slots += 1;
        self.slots - 1
    }
}
