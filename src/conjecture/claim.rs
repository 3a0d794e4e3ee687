//! One claim of the user's, and what it makes of a row.

use std::sync::Arc;

use itertools::Itertools;
use rhai::Engine;
use serde::Deserialize;

use super::condition::{Condition, one_line};
use super::language::spelt;
use super::trial::TRIAL_ROW;
use super::{Subject, TableName, USER};
use crate::base::{Error, Progress, Result};
use crate::claims::{Case, Finding, Ruling, Verdict};

/// A claim as it was written.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Written {
    pub id: String,
    /// The rows of this table are the claim's cases.
    pub over: TableName,
    pub when: Option<String>,
    pub holds: String,
    #[serde(default)]
    expected: Verdict,
}

#[derive(Clone)]
pub(crate) struct UserClaim {
    pub written: Written,
    when: Option<Condition>,
    holds: Condition,
}

pub(super) fn complaint(id: &str, cause: &str) -> Error {
    Error::Input(format!("claim `{}`: {}", id.escape_debug(), one_line(cause)))
}

impl UserClaim {
    /// Compiles the claim that has this `number` in its file.
    pub(super) fn compile(
        engine: &Arc<Engine>,
        number: usize,
        fields: toml::Table,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let id = match fields.get("id").and_then(|id| id.as_str()) {
            Some(id) if !id.trim().is_empty() => id.to_owned(),
            _ => return Err(Error::Input(format!("claim {number} needs an id in quotes"))),
        };
        let written: Written =
            fields.try_into().map_err(|error| complaint(&id, &error.to_string()))?;
        let columns = written.over.columns();
        let condition = |key: &str, text: &str| {
            let label = format!("claim `{}`: `{key}`", id.escape_debug());
            Condition::compile(engine, label, text, &columns, Some(written.over), progress)
        };
        let when = written.when.as_ref().map(|text| condition("when", text)).transpose()?;
        Ok(Self { when, holds: condition("holds", &written.holds)?, written })
    }

    pub(super) fn judge(&self, subject: &dyn Subject, progress: &dyn Progress) -> Result<Case> {
        if let Some(when) = &self.when
            && !when.is_met(subject, progress)?
        {
            return Ok(Case::Outside);
        }
        if self.holds.is_met(subject, progress)? {
            return Ok(Case::Holds);
        }
        let name = subject.name();
        let values =
            self.holds.values(subject).map(|(name, value)| format!("{name} = {}", spelt(&value)));
        let values = values.collect_vec().join(", ");
        Ok(Case::Fails(if values.is_empty() { name } else { format!("{name}: {values}") }))
    }

    /// Tries the claim on rows that have the right types but maybe not the right values, and
    /// reports the faults that no values would cure.
    pub(super) fn rehearse(&self, subjects: &[impl Subject]) -> Result<()> {
        let mut faults_outside = Vec::new();
        for subject in subjects {
            let applies = match &self.when {
                None => true,
                Some(when) => match when.try_on(subject) {
                    Err(fault) if fault.is_of_the_text => {
                        return Err(when.failed(TRIAL_ROW, &fault));
                    }
                    outcome => outcome.unwrap_or(false),
                },
            };
            match self.holds.try_on(subject) {
                Err(fault) if fault.is_of_the_text && applies => {
                    return Err(self.holds.failed(TRIAL_ROW, &fault));
                }
                // `when` may be there to keep an empty cell away.
                Err(fault) if fault.is_of_the_text && !fault.met_empty_cell() => {
                    faults_outside.push(fault)
                }
                _ => {}
            }
        }
        if faults_outside.len() == subjects.len() {
            return Err(self.holds.failed(TRIAL_ROW, &faults_outside[0]));
        }
        Ok(())
    }

    pub(super) fn ruling(&self, range: &str, finding: Finding) -> Ruling {
        let Written { id, over, when, holds, expected } = self.written.clone();
        let rows = match over {
            TableName::Collectives => "collectives",
            TableName::Dice => "dice",
            TableName::Unbeatable => "unbeatable dice",
            TableName::Advantages => "advantages",
            TableName::Faces | TableName::Claims => unreachable!("no claim is over these"),
        };
        let condition = when.map(|when| format!(" with {when}")).unwrap_or_default();
        let statement = format!("For all {rows}{condition}: {holds}");
        Ruling {
            id,
            source: USER.into(),
            statement: statement.lines().map(str::trim).join(" "),
            expected,
            correction: None,
            range: range.into(),
            finding,
            must_show_refutation: true,
        }
    }
}
