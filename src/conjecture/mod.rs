//! The user's own claims: a TOML file of conditions on the rows of a table.

mod condition;
mod language;

use std::sync::Arc;

use itertools::Itertools;
use serde::Deserialize;

use self::condition::{Condition, Fault};
pub(crate) use self::language::Value;
use crate::base::{Error, Result};
use crate::claims::{Case, Finding, Ruling, Verdict};

const FORMAT: u64 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: Option<u64>,
    #[serde(default)]
    claim: Vec<toml::Table>,
}

/// A claim as it was written.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Written {
    pub id: String,
    pub over: Over,
    pub when: Option<String>,
    pub holds: String,
    #[serde(default)]
    expected: Verdict,
}

/// The table whose rows are a claim's cases.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Over {
    Collectives,
    Dice,
    Unbeatable,
}

#[derive(Clone)]
pub(crate) struct UserClaim {
    pub written: Written,
    when: Option<Condition>,
    holds: Condition,
}

/// A row for a claim to look at.
pub(crate) trait Subject {
    /// The value of the variable at this place in the list that the claim was compiled with.
    fn value(&self, variable: usize) -> Value;

    /// What to call it in a counterexample.
    fn name(&self) -> String;
}

/// Reads and compiles a claims file. `variables` gives the names that each table offers.
pub(crate) fn parse(
    text: &str,
    variables: impl Fn(Over) -> Vec<&'static str>,
) -> Result<Vec<UserClaim>> {
    let file: File =
        toml::from_str(text).map_err(|error| Error::Input(error.to_string().trim_end().into()))?;
    if let Some(format) = file.format.filter(|&format| format != FORMAT) {
        return Err(Error::Input(format!(
            "it has format {format}, and this version reads format {FORMAT}"
        )));
    }
    if file.claim.is_empty() {
        return Err(Error::Input("it holds no [[claim]]".into()));
    }
    let engine = Arc::new(language::engine());
    let compile = |(index, fields): (usize, toml::Table)| {
        let id = fields.get("id").and_then(|id| id.as_str()).filter(|id| !id.trim().is_empty());
        let id = id
            .ok_or_else(|| Error::Input(format!("claim {} needs an id in quotes", index + 1)))?
            .to_owned();
        let written: Written =
            fields.try_into().map_err(|error| complaint(&id, &error.to_string()))?;
        let condition = |key: &str, text: &str| {
            Condition::compile(&engine, text, &variables(written.over))
                .map_err(|cause| complaint(&id, &format!("`{key}`: {cause}")))
        };
        let when = written.when.as_ref().map(|text| condition("when", text)).transpose()?;
        Ok(UserClaim { when, holds: condition("holds", &written.holds)?, written })
    };
    let claims: Vec<UserClaim> =
        file.claim.into_iter().enumerate().map(compile).collect::<Result<_>>()?;
    match claims.iter().map(|claim| &claim.written.id).duplicates().next() {
        Some(id) => Err(complaint(id, "two claims have this id")),
        None => Ok(claims),
    }
}

fn complaint(id: &str, cause: &str) -> Error {
    Error::Input(format!("claim `{}`: {}", id.escape_debug(), cause.trim_end().replace('\n', " ")))
}

impl UserClaim {
    pub fn judge(&self, subject: &impl Subject) -> Result<Case> {
        let evaluate = |key, condition: &Condition| {
            condition.evaluate(subject).map_err(|fault| self.failed(key, &subject.name(), &fault))
        };
        if !self.when.as_ref().map_or(Ok(true), |when| evaluate("when", when))? {
            return Ok(Case::Outside);
        }
        Ok(Case::of(evaluate("holds", &self.holds)?, || {
            let values = self
                .holds
                .values(subject)
                .map(|(name, value)| format!("{name} = {value}"))
                .join(", ");
            if values.is_empty() { subject.name() } else { format!("{}: {values}", subject.name()) }
        }))
    }

    /// Tries the claim on rows that have the right types but maybe not the right values, and
    /// reports the faults that no values would cure.
    pub fn rehearse(&self, subjects: &[impl Subject]) -> Result<()> {
        let mut idle_faults = Vec::new();
        for subject in subjects {
            let applies = match self.when.as_ref().map(|when| when.evaluate(subject)) {
                Some(Err(fault)) if fault.is_of_the_text => {
                    return Err(self.failed("when", "a trial row", &fault));
                }
                outcome => matches!(outcome, None | Some(Ok(true))),
            };
            match self.holds.evaluate(subject) {
                Err(fault) if fault.is_of_the_text && applies => {
                    return Err(self.failed("holds", "a trial row", &fault));
                }
                // `when` may be there to keep an empty cell away.
                Err(fault) if fault.is_of_the_text && !fault.met_empty_cell() => {
                    idle_faults.push(fault)
                }
                _ => {}
            }
        }
        match idle_faults.first() {
            Some(fault) if idle_faults.len() == subjects.len() => {
                Err(self.failed("holds", "a trial row", fault))
            }
            _ => Ok(()),
        }
    }

    fn failed(&self, key: &str, subject: &str, fault: &Fault) -> Error {
        complaint(&self.written.id, &format!("`{key}`, on {subject}: {}", fault.cause))
    }

    pub fn ruling(&self, range: &str, finding: Finding) -> Ruling {
        let Written { id, over, when, holds, expected } = self.written.clone();
        let rows = match over {
            Over::Collectives => "collectives",
            Over::Dice => "dice",
            Over::Unbeatable => "unbeatable dice",
        };
        let condition = when.map(|when| format!(" with {when}")).unwrap_or_default();
        let statement =
            format!("For all {rows}{condition}: {holds}").lines().map(str::trim).join(" ");
        let (source, range) = ("user".into(), range.into());
        Ruling {
            id,
            source,
            statement,
            expected,
            correction: None,
            range,
            finding,
            must_show_refutation: true,
        }
    }
}
