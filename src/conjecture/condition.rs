//! One `when` or `holds`: compiled with every check that needs no row, and evaluated on rows.

use std::collections::HashSet;
use std::sync::Arc;

use rhai::{
    AST, ASTNode, Dynamic, Engine, EvalAltResult, Expr, ParseError, ParseErrorType, Scope, Stmt,
};

use super::language::{EMPTY_CELL, MAX_OPERATIONS, Value};
use super::subject::Subject;

#[derive(Clone)]
pub(super) struct Condition {
    engine: Arc<Engine>,
    script: AST,
    /// The script uses these variables.
    used: Vec<&'static str>,
}

/// The reason why a condition could not be evaluated on a row.
pub(super) struct Fault {
    pub cause: String,
    /// Whether the condition itself is at fault. An overflow or an index out of range is the fault
    /// of the row's values instead.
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
        for &name in variables {
            scope.push_constant(name, ());
        }
        let script = engine
            .compile_with_scope(&scope, text)
            .map_err(|error| explain_parse_error(&error, text, variables))?;
        if has_signed_base(text) {
            return Err(
                "a minus sign before a power is ambiguous; write -(x ** 2) or (-x) ** 2".into()
            );
        }
        if let Some(name) = unknown_function(engine, &script) {
            return Err(format!("there is no function `{name}`"));
        }
        let words: HashSet<_> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let used = variables.iter().copied().filter(|name| words.contains(name)).collect();
        Ok(Self { engine: engine.clone(), script, used })
    }

    pub fn values(&self, subject: &dyn Subject) -> impl Iterator<Item = (&'static str, Value)> {
        self.used.iter().map(|&name| (name, subject.value(name)))
    }

    pub fn evaluate(&self, subject: &dyn Subject) -> Result<bool, Fault> {
        let mut scope = Scope::new();
        for (name, value) in self.values(subject) {
            scope.push_constant_dynamic(name, value.into());
        }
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

fn explain_parse_error(error: &ParseError, text: &str, variables: &[&str]) -> String {
    match error.err_type() {
        ParseErrorType::VariableUndefined(name) if name == "mean_advantage" => {
            "`mean_advantage` is rounded; compare total_advantage with a multiple of dice".into()
        }
        ParseErrorType::VariableUndefined(name) => {
            format!("there is no column `{name}`; there are {}", variables.join(", "))
        }
        _ if text.contains('^') => format!("{error}; write a power with **"),
        _ => error.to_string(),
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

/// Whether the text holds a power like `-x ** 2`, which rhai reads as (−x)² and a mathematician as
/// −(x²).
fn has_signed_base(text: &str) -> bool {
    let text = text.replace(char::is_whitespace, "");
    for (at, _) in text.match_indices("**") {
        let before_base =
            text[..at].trim_end_matches(|c: char| c.is_alphanumeric() || "_.[]".contains(c));
        let Some(before_minus) = before_base.strip_suffix('-') else { continue };
        let is_subtraction =
            before_minus.ends_with(|c: char| c.is_alphanumeric() || ")]".contains(c));
        if !is_subtraction {
            return true;
        }
    }
    false
}

/// The names of the functions that `script` may call.
fn known_functions(engine: &Engine, script: &AST) -> Vec<String> {
    const BUILT_IN: [&str; 4] = ["call", "curry", "Fn", "type_of"];
    // These take any answer of a test but `true` for `false`, as rhai's own `filter` does.
    const FORBIDDEN: [&str; 6] = ["find", "find_map", "index_of", "drain", "retain", "dedup"];
    let mut known =
        engine.collect_fn_metadata(None, |function| Some(function.metadata.name.to_string()), true);
    known.extend(script.iter_functions().map(|function| function.name.to_owned()));
    known.extend(BUILT_IN.map(String::from));
    known.retain(|name| !FORBIDDEN.contains(&name.as_str()));
    known
}

/// Finds a call to a function that does not exist. rhai looks a function up only when it is called,
/// which may be hours into a sweep.
fn unknown_function(engine: &Engine, script: &AST) -> Option<String> {
    let known = known_functions(engine, script);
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
    use crate::conjecture::language::engine;

    struct Row;

    impl Subject for Row {
        fn value(&self, variable: &str) -> Value {
            match variable {
                "faces" => Value::Int(3),
                "die" => Value::Die(crate::dice::testing::die(&[0, 2, 4])),
                "verdict" => Value::Text("agrees".into()),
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
            "9 - faces ** 2 == 0 && (-1) ** faces == -1 && die.some(|face| face == 4)",
            "die == [0, 2, 4] && die != [0, 2] && die[-1] == 4 && die.len == faces \
             && die.len() == 3",
            "die != [] && die != [0, 2, 4, 0, 2, 4] && [die] == [[0, 2, 4]] && die in [[1], die]",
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
            ("die != [max_face]", "empty cell"),
            ("die != [9, 2, max_face]", "empty cell"),
            ("!(max_face in [1, 2])", "empty cell"),
            (r#"faces != "3""#, "do not go together"),
            (r#"1 != "1""#, "do not go together"),
            ("die != 3", "do not go together"),
            (r#"die != [0, 2, "4"]"#, "do not go together"),
            ("(if faces > 9 { 1 }) != 1", "do not go together"),
            ("die.filter(|face| face % 2).len == 0", "bool"),
            ("!die.some(|face| face)", "bool"),
            ("die.all(|face| 1)", "bool"),
            ("die.index_of(|face| face) < 0", "no function"),
            ("-faces ** 2 > 0", "ambiguous"),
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
