//! One `when`, `holds` or `--where`: compiled with every check that needs no row, and evaluated on
//! rows.

use std::collections::HashSet;
use std::sync::{Arc, Once};

use itertools::Itertools;

use super::script::{Blame, Failure, Script};
use super::subject::Subject;
use super::trial::{TRIAL_ROW, samples};
use super::{TableName, language, syntax};
use crate::base::{Error, Progress, Result};
use crate::cells::Cell;
use crate::store::EDITION;

/// A condition whose columns have more combinations of types gets the benefit of the doubt.
const MAX_TRIALS: usize = 256;

const AS_STORED: &str = "it is judged as by the version that stored it, but would be refused today";

#[derive(Clone)]
pub(crate) struct Condition {
    /// The start of every message about the condition.
    label: String,
    script: Script,
    /// Today's reading of a condition of an older edition. It can only warn.
    stricter: Option<Script>,
    /// The variables that the text uses.
    used: Vec<String>,
    /// Only the first row that gives a warning is named, and the first that would be refused.
    warning: Arc<Once>,
    refusal: Arc<Once>,
}

impl Condition {
    /// Compiles the condition of `--where`, on the `columns` of a table that a run may have too.
    pub fn filter(
        text: &str,
        columns: &[&str],
        table: Option<TableName>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        Self::compile(EDITION, "--where".into(), text, columns, table, progress)
    }

    pub(super) fn compile(
        edition: u64,
        label: String,
        text: &str,
        columns: &[&str],
        table: Option<TableName>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let variables = syntax::variables(columns);
        let words: HashSet<_> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let used = variables.iter().filter(|name| words.contains(*name));
        let used: Vec<_> = used.map(ToString::to_string).collect();

        let warn = |warning: &str| progress.warn(&format!("{label}: {}", one_line(warning)));
        let refuse = |cause: String| Error::Input(format!("{label}: {}", one_line(&cause)));
        let today = syntax::compile(text, &variables, table).map(|(script, warnings)| {
            warnings.iter().for_each(|warning| warn(warning));
            script
        });
        let (script, stricter) = if edition == EDITION {
            (today.map_err(refuse)?, None)
        } else {
            let older = syntax::compile_older(edition, text, &variables).map_err(refuse)?;
            // The claim may have a tally, and then it meets no row.
            let tried = today.and_then(|script| match certain_failure(&script, &used) {
                Some(failure) => Err(failure.cause),
                None => Ok(script),
            });
            (older, tried.inspect_err(|cause| warn(&format!("{AS_STORED}: {cause}"))).ok())
        };
        let [warning, refusal] = [Once::new(), Once::new()].map(Arc::new);
        Ok(Self { label, script, stricter, used, warning, refusal })
    }

    pub fn used(&self) -> &[String] {
        &self.used
    }

    pub(super) fn values(&self, row: &dyn Subject) -> impl Iterator<Item = (&str, Cell)> {
        self.used.iter().map(|name| (name.as_str(), row.value(name)))
    }

    pub fn is_met(&self, row: &dyn Subject, progress: &dyn Progress) -> Result<bool> {
        let warn = |once: &Once, warning: &str| {
            once.call_once(|| progress.warn(&self.message(&row.name(), warning)));
        };
        let (outcome, mut warning) = self.script.evaluate(self.values(row));
        if let Some(stricter) = &self.stricter
            && outcome.is_ok()
            && !self.refusal.is_completed()
        {
            let today;
            (today, warning) = stricter.evaluate(self.values(row));
            if let Err(failure) = today {
                warn(&self.refusal, &format!("{AS_STORED}: {}", failure.cause));
            }
        }
        if let Some(warning) = warning {
            warn(&self.warning, &warning);
        }
        outcome.map_err(|mut failure| {
            for (name, cell) in self.values(row) {
                if let Some(reason) = language::why_unusable(&cell) {
                    failure.cause += &format!("; `{name}` {reason}, so no condition can use it");
                }
            }
            self.failed(&row.name(), &failure)
        })
    }

    /// Refuses the condition if its text is at fault whatever types its columns may have.
    pub fn rehearse(&self) -> Result<()> {
        let failure = certain_failure(&self.script, &self.used);
        failure.map_or(Ok(()), |failure| Err(self.failed(TRIAL_ROW, &failure)))
    }

    /// Evaluates the condition on a made-up row, about which nobody is warned.
    pub(super) fn try_on(&self, row: &dyn Subject) -> Result<bool, Failure> {
        self.script.evaluate(self.values(row)).0
    }

    pub(super) fn lacks_a_value(&self, row: &dyn Subject) -> bool {
        self.values(row).any(|(_, cell)| language::is_missing(&language::to_dynamic(cell)))
    }

    pub(super) fn failed(&self, row: &str, failure: &Failure) -> Error {
        Error::Input(self.message(row, &failure.cause))
    }

    fn message(&self, row: &str, cause: &str) -> String {
        format!("{}, on {row}: {}", self.label, one_line(cause))
    }
}

fn certain_failure(script: &Script, used: &[String]) -> Option<Failure> {
    let mut first = None;
    for (number, cells) in
        used.iter().map(|name| samples(name)).multi_cartesian_product().enumerate()
    {
        let failure = script.evaluate(used.iter().map(String::as_str).zip(cells)).0.err()?;
        if failure.blame != Blame::Text || number == MAX_TRIALS {
            return None;
        }
        first.get_or_insert(failure);
    }
    first
}

pub(super) fn one_line(cause: &str) -> String {
    cause.trim_end().replace('\n', " ")
}
