//! One `when`, `holds` or `--where`: compiled with every check that needs no row, and evaluated on
//! rows.

use std::collections::HashSet;
use std::sync::{Arc, Once};

use rhai::{AST, Dynamic, Engine, EvalAltResult, Scope};

use super::language::{self, EMPTY_CELL};
use super::subject::Subject;
use super::{TableName, syntax};
use crate::base::{Error, Progress, Result};
use crate::cells::Cell;

#[derive(Clone)]
pub(crate) struct Condition {
    /// Every message about the condition starts with this.
    label: String,
    engine: Arc<Engine>,
    script: AST,
    /// The script uses these variables.
    used: Vec<String>,
    /// Only the first row that gives a warning is named.
    warning: Arc<Once>,
}

/// The reason why a condition could not be evaluated on a row.
pub(super) struct Fault {
    cause: String,
    /// Whether the condition itself is at fault. An overflow or an index out of range is the fault
    /// of the row's values instead.
    pub is_of_the_text: bool,
    /// Whether it ran out of steps or memory, as it may not on other values.
    pub is_a_limit: bool,
}

impl Fault {
    pub fn met_empty_cell(&self) -> bool {
        self.cause.contains(EMPTY_CELL)
    }
}

impl Condition {
    /// Compiles the condition of `--where`, on the `columns` of a table that a run may have too.
    pub fn filter(
        text: &str,
        columns: &[&str],
        table: Option<TableName>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let engine = Arc::new(language::engine());
        Self::compile(&engine, "--where".into(), text, columns, table, progress)
    }

    pub(super) fn compile(
        engine: &Arc<Engine>,
        label: String,
        text: &str,
        columns: &[&str],
        table: Option<TableName>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let variables = syntax::variables(columns);
        let (script, warnings) = syntax::compile(engine, text, &variables, table)
            .map_err(|cause| Error::Input(format!("{label}: {}", one_line(&cause))))?;
        for warning in warnings {
            progress.warn(&format!("{label}: {warning}"));
        }
        let words: HashSet<_> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let used =
            variables.into_iter().filter(|name| words.contains(name)).map(Into::into).collect();
        Ok(Self { label, engine: engine.clone(), script, used, warning: Arc::new(Once::new()) })
    }

    pub fn used(&self) -> &[String] {
        &self.used
    }

    pub(super) fn values(&self, row: &dyn Subject) -> impl Iterator<Item = (&str, Cell)> {
        self.used.iter().map(|name| (name.as_str(), row.value(name)))
    }

    pub fn is_met(&self, row: &dyn Subject, progress: &dyn Progress) -> Result<bool> {
        let (outcome, warning) = self.evaluate(row);
        if let Some(warning) = warning {
            let label = &self.label;
            self.warning
                .call_once(|| progress.warn(&format!("{label}, on {}: {warning}", row.name())));
        }
        outcome.map_err(|mut fault| {
            for (name, cell) in self.values(row) {
                if let Some(reason) = language::why_unusable(&cell) {
                    fault.cause += &format!("; `{name}` {reason}, so no condition can use it");
                }
            }
            self.failed(&row.name(), &fault)
        })
    }

    /// Evaluates the condition on a made-up row, about which nobody is warned.
    pub(super) fn try_on(&self, row: &dyn Subject) -> Result<bool, Fault> {
        self.evaluate(row).0
    }

    pub(super) fn failed(&self, row: &str, fault: &Fault) -> Error {
        Error::Input(format!("{}, on {row}: {}", self.label, one_line(&fault.cause)))
    }

    /// Gives the result, and a warning if it may not be the one meant.
    fn evaluate(&self, row: &dyn Subject) -> (Result<bool, Fault>, Option<String>) {
        let mut scope = Scope::new();
        for (name, value) in self.values(row) {
            scope.push_constant_dynamic(name, language::to_dynamic(value));
        }
        let (result, notes) = language::with_notes(|| {
            self.engine.eval_ast_with_scope::<Dynamic>(&mut scope, &self.script)
        });
        let outcome = match (notes.error, result) {
            (Some(error), _) | (None, Err(error)) => Err(fault(&error)),
            (None, Ok(value)) => value.as_bool().map_err(|kind| {
                let kind = self.engine.map_type_name(kind);
                let cause = format!("the result is not true or false but of type {kind}");
                Fault { cause, is_of_the_text: true, is_a_limit: false }
            }),
        };
        (outcome, notes.warning)
    }
}

pub(super) fn one_line(cause: &str) -> String {
    cause.trim_end().replace('\n', " ")
}

fn fault(error: &EvalAltResult) -> Fault {
    use EvalAltResult::*;
    let (cause, is_of_the_text) = match error.unwrap_inner() {
        ErrorTerminated(reason, _) => (reason.to_string(), true),
        ErrorMismatchDataType(one, other, _) if one == EMPTY_CELL || other == EMPTY_CELL => (
            format!("it uses an {EMPTY_CELL}; keep such rows out, as `capped` does for max_face"),
            true,
        ),
        ErrorMismatchDataType(_, other, _) if other.contains("Range") => {
            ("an index is one number; take a part of an array with `extract`".into(), true)
        }
        ErrorAssignmentToConstant(name, _) => {
            (format!("`{name}` is constant; to compare it, write =="), true)
        }
        ErrorMismatchDataType(one, other, _) => {
            (format!("the types {one} and {other} do not go together"), true)
        }
        ErrorDataRace(..) => {
            ("a closure uses the array that its method is changing; give it a copy".into(), true)
        }
        inner @ (ErrorArithmetic(..)
        | ErrorArrayBounds(..)
        | ErrorStringBounds(..)
        | ErrorRuntime(..)) => (inner.to_string(), false),
        inner => (inner.to_string(), true),
    };
    Fault { cause, is_of_the_text, is_a_limit: matches!(error.unwrap_inner(), ErrorTerminated(..)) }
}
