//! Conditions in rhai, made strict so that a conjecture cannot pass by accident, and closed off
//! from files, processes and clocks.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::sync::Arc;

use rhai::packages::{self, Package};
use rhai::{
    AST, ASTNode, Array, Dynamic, Engine, EvalAltResult, Expr, ImmutableString, Scope, Stmt,
};

use super::Subject;
use crate::dice::bracketed;

const MAX_OPERATIONS: u64 = 5_000_000;
const EMPTY_CELL: &str = "empty cell";

type Fallible<T> = Result<T, Box<EvalAltResult>>;

/// What a variable holds.
pub(crate) enum Value {
    Empty,
    Bool(bool),
    Int(i64),
    Text(String),
    List(Vec<i64>),
}

/// A type on which nothing works.
#[derive(Clone)]
struct EmptyCell;

impl From<Value> for Dynamic {
    fn from(value: Value) -> Self {
        match value {
            Value::Empty => Self::from(EmptyCell),
            Value::Bool(truth) => truth.into(),
            Value::Int(number) => number.into(),
            Value::Text(text) => text.into(),
            Value::List(numbers) => numbers.into(),
        }
    }
}

impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => out.write_str("(empty)"),
            Self::Bool(truth) => truth.fmt(out),
            Self::Int(number) => number.fmt(out),
            Self::Text(text) => text.fmt(out),
            Self::List(numbers) => bracketed(numbers).fmt(out),
        }
    }
}

pub(super) fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    packages::ArithmeticPackage::new().register_into_engine(&mut engine);
    packages::LogicPackage::new().register_into_engine(&mut engine);
    packages::BasicMathPackage::new().register_into_engine(&mut engine);
    packages::BasicIteratorPackage::new().register_into_engine(&mut engine);
    packages::BasicArrayPackage::new().register_into_engine(&mut engine);
    packages::MoreStringPackage::new().register_into_engine(&mut engine);
    engine.register_type_with_name::<EmptyCell>(EMPTY_CELL);
    engine.register_fn("sum", |numbers: Array| -> Fallible<i64> {
        let add = |sum: i64, number: &Dynamic| sum.checked_add(number.as_int().ok()?);
        Ok(numbers
            .iter()
            .try_fold(0, add)
            .ok_or("`sum` takes integers whose sum fits in 64 bits")?)
    });

    // rhai finds values of unlike types unequal, in its fast operators and when it folds constants.
    engine.set_fast_operators(false).set_optimization_level(rhai::OptimizationLevel::None);
    compare::<i64>(&mut engine);
    compare::<bool>(&mut engine);
    compare::<ImmutableString>(&mut engine);
    for operator in ["==", "!=", "<", "<=", ">", ">="] {
        engine.register_fn(
            operator,
            |context: rhai::NativeCallContext, left: Dynamic, right: Dynamic| -> Fallible<bool> {
                let [left, right] = [left, right]
                    .map(|value| context.engine().map_type_name(value.type_name()).to_owned());
                Err(EvalAltResult::ErrorMismatchDataType(left, right, context.call_position())
                    .into())
            },
        );
    }
    // `^` is no power, `switch` compares loosely, and `try` would swallow the errors above.
    for symbol in ["^", "^=", "switch", "try", "eval", "print", "debug"] {
        engine.disable_symbol(symbol);
    }
    engine
        .set_strict_variables(true)
        .set_max_operations(MAX_OPERATIONS)
        .set_max_expr_depths(64, 64);
    engine
        .set_max_call_levels(16)
        .set_max_array_size(100_000)
        .set_max_map_size(1000)
        .set_max_string_size(100_000);
    engine
}

fn compare<T: Ord + Clone + Send + Sync + 'static>(engine: &mut Engine) {
    engine.register_fn("==", |left: T, right: T| left == right);
    engine.register_fn("!=", |left: T, right: T| left != right);
    engine.register_fn("<", |left: T, right: T| left < right);
    engine.register_fn("<=", |left: T, right: T| left <= right);
    engine.register_fn(">", |left: T, right: T| left > right);
    engine.register_fn(">=", |left: T, right: T| left >= right);
}

#[derive(Clone)]
pub(super) struct Condition {
    engine: Arc<Engine>,
    script: AST,
    /// The variables that it uses, each with its place among all.
    used: Vec<(usize, &'static str)>,
}

pub(super) struct Fault {
    pub cause: String,
    /// Rather than of the row's values, as an overflow or an index out of range is.
    pub is_of_the_text: bool,
}

impl Fault {
    pub fn met_empty_cell(&self) -> bool {
        self.cause.contains(EMPTY_CELL)
    }
}

impl Condition {
    pub fn compile(
        engine: &Arc<Engine>,
        text: &str,
        variables: &[&'static str],
    ) -> Result<Self, String> {
        let mut scope = Scope::new();
        variables.iter().for_each(|&name| _ = scope.push_constant(name, ()));
        let script =
            engine.compile_with_scope(&scope, text).map_err(|error| match error.err_type() {
                rhai::ParseErrorType::VariableUndefined(name) => {
                    format!("there is no column `{name}`; there are {}", variables.join(", "))
                }
                _ if text.contains('^') => format!("{error}; write a power with **"),
                _ => error.to_string(),
            })?;
        if let Some(name) = unknown_function(engine, &script) {
            return Err(format!("there is no function `{name}`"));
        }
        let words: HashSet<_> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let used = variables
            .iter()
            .copied()
            .enumerate()
            .filter(|(_, name)| words.contains(name))
            .collect();
        Ok(Self { engine: engine.clone(), script, used })
    }

    pub fn values(&self, subject: &impl Subject) -> impl Iterator<Item = (&'static str, Value)> {
        self.used.iter().map(|&(place, name)| (name, subject.value(place)))
    }

    pub fn evaluate(&self, subject: &impl Subject) -> Result<bool, Fault> {
        let mut scope = Scope::new();
        self.values(subject)
            .for_each(|(name, value)| _ = scope.push_constant_dynamic(name, value.into()));
        let result: Dynamic = self
            .engine
            .eval_ast_with_scope(&mut scope, &self.script)
            .map_err(|error| fault(&error))?;
        result.as_bool().map_err(|kind| Fault {
            cause: format!(
                "the result is not true or false but of type {}",
                self.engine.map_type_name(kind)
            ),
            is_of_the_text: true,
        })
    }
}

fn fault(error: &EvalAltResult) -> Fault {
    use EvalAltResult::*;
    let (cause, is_of_the_text) = match error.unwrap_inner() {
        ErrorTooManyOperations(_) => {
            (format!("it does not end within {MAX_OPERATIONS} steps"), true)
        }
        ErrorMismatchDataType(one, other, _) => {
            (format!("the types {one} and {other} do not go together"), true)
        }
        inner @ (ErrorArithmetic(..)
        | ErrorArrayBounds(..)
        | ErrorStringBounds(..)
        | ErrorRuntime(..)) => (inner.to_string(), false),
        inner => (inner.to_string(), true),
    };
    Fault { cause, is_of_the_text }
}

/// rhai looks a function up only when it is called, which may be hours into a sweep.
fn unknown_function(engine: &Engine, script: &AST) -> Option<String> {
    let mut known =
        engine.collect_fn_metadata(None, |function| Some(function.metadata.name.to_string()), true);
    known.extend(script.iter_functions().map(|function| function.name.to_owned()));
    known.extend(["call", "curry", "Fn", "type_of"].map(String::from));
    let mut unknown = None;
    script.walk(&mut |path: &[ASTNode]| {
        let name = match path.last() {
            Some(
                ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _))
                | ASTNode::Stmt(Stmt::FnCall(call, _)),
            ) => call.name.as_str(),
            Some(ASTNode::Expr(Expr::Property(property, _))) => property.0.0.as_str(),
            _ => return true,
        };
        if name.starts_with(char::is_alphabetic) && !known.iter().any(|known| known == name) {
            unknown = Some(name.trim_start_matches("get$").to_owned());
        }
        unknown.is_none()
    });
    unknown
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Row;

    impl Subject for Row {
        fn value(&self, variable: usize) -> Value {
            match variable {
                0 => Value::Int(3),
                1 => Value::List(vec![0, 2, 4]),
                2 => Value::Text("agrees".into()),
                _ => Value::Empty,
            }
        }

        fn name(&self) -> String {
            String::new()
        }
    }

    fn evaluate(text: &str) -> Result<bool, String> {
        let condition = Condition::compile(
            &Arc::new(engine()),
            text,
            &["faces", "die", "verdict", "max_face"],
        )?;
        condition.evaluate(&Row).map_err(|fault| fault.cause)
    }

    #[test]
    fn ordinary_conditions_work() {
        for text in [
            "faces * (faces + 1) / 4 == 3 && faces ** 2 == 9 && !(faces < 3) && faces % 2 != 0",
            "die == [0, 2, 4] && die != [0, 2] && die[-1] == 4 && die.len == faces && die.len() == 3",
            "die.all(|face| face <= 2 * faces) && die.filter(|face| face > 0).sum() == 6",
            "2 in die && faces in 1..5 && faces !in [1, 2] && max(faces, 5) == 5 && abs(-2) == 2",
            r#"verdict == "agrees" && verdict.starts_with("a")"#,
            "let total = 0; for face in die { total += face } total == 6",
            "fn square(x) { x * x } if faces > 2 { square(faces) == 9 } else { false }",
        ] {
            assert_eq!(evaluate(text), Ok(true), "{text}");
        }
    }

    #[test]
    fn nothing_passes_by_accident_or_reaches_outside() {
        for (text, complaint) in [
            ("max_face != 3", "empty cell"),
            ("max_face == max_face", "empty cell"),
            ("!(max_face in [1, 2])", "empty cell"),
            (r#"faces != "3""#, "do not go together"),
            (r#"1 != "1""#, "do not go together"),
            ("die != 3", "do not go together"),
            (r#"die != [0, 2, "4"]"#, "do not go together"),
            ("die.find(|face| face > 9) != 1", "do not go together"),
            ("faces", "not true or false"),
            ("faces = 3", "constant"),
            ("faces ^ 2 == 1", "**"),
            ("true || fases == 3", "no column `fases`"),
            ("true || lenn(die) == 3", "no function `lenn`"),
            ("true || die.lenn == 3", "no function `lenn`"),
            ("loop {}", "does not end"),
            ("fn f(x) { f(x) } f(1)", "Stack overflow"),
            ("9223372036854775807 + faces > 0", "overflow"),
            ("faces / 0 == 1", "zero"),
            ("faces > 2.5", ""),
            (r#"import "x" as x; true"#, ""),
            (r#"eval("true")"#, ""),
            ("sleep(9); true", "no function"),
        ] {
            let outcome = evaluate(text);
            assert!(
                outcome.as_ref().is_err_and(|cause| cause.contains(complaint)),
                "{text}: {outcome:?}"
            );
        }
    }
}
