//! One claim of the user's, and what it makes of a row.

use itertools::Itertools;
use serde::Deserialize;

use super::condition::{Condition, one_line};
use super::language::spelt;
use super::script::Blame;
use super::trial::TRIAL_ROW;
use super::{Subject, TableName};
use crate::base::{Error, Progress, Result};
use crate::claims::{Case, Finding, Ruling, USER, Verdict};
use crate::store::Tally;

/// A claim as it was written.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Written {
    pub id: String,
    /// The table whose rows are the claim's cases.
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
        edition: u64,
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
            Condition::compile(edition, label, text, &columns, Some(written.over), progress)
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
        let mut failures_outside = Vec::new();
        for subject in subjects {
            let applies = match &self.when {
                None => true,
                Some(when) => match when.try_on(subject) {
                    Err(failure) if failure.blame != Blame::Values => {
                        return Err(when.failed(TRIAL_ROW, &failure));
                    }
                    outcome => outcome.unwrap_or(false),
                },
            };
            match self.holds.try_on(subject) {
                Err(failure) if failure.blame == Blame::Values => {}
                Err(failure) if applies => return Err(self.holds.failed(TRIAL_ROW, &failure)),
                // `when` may be there to keep an empty cell away.
                Err(failure) if !self.holds.lacks_a_value(subject) => {
                    failures_outside.push(failure)
                }
                _ => {}
            }
        }
        if failures_outside.len() == subjects.len() {
            return Err(self.holds.failed(TRIAL_ROW, &failures_outside[0]));
        }
        Ok(())
    }

    /// Finds the tally of this claim, if it is about dice.
    pub fn tally<'a>(&self, tallies: &'a [Tally]) -> Option<&'a Tally> {
        let written = &self.written;
        let is_own = |tally: &&Tally| tally.when == written.when && tally.holds == written.holds;
        tallies.iter().find(is_own).filter(|_| written.over == TableName::Dice)
    }

    /// Gives what the claim's tally has found, or nothing if there is none.
    pub(super) fn finding(&self, tallies: &[Tally]) -> Finding {
        let Some(tally) = self.tally(tallies) else { return Finding::default() };
        let counterexample = tally.counterexample.as_ref().map(|first| first.text.clone());
        Finding { cases: tally.cases, counterexample }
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
