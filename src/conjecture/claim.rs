//! One claim of the user's, and what it makes of a row.

use itertools::Itertools;
use serde::Deserialize;

use super::condition::{Condition, explain};
use super::language::syntax::{comment, without};
use super::migration::{migrate, uncommented};
use crate::base::{Result, printable};
use crate::cells::{Column, Record};
use crate::claims::{Finding, Ruling, USER, Verdict};

/// A claim as it stands in its file.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Written {
    pub id: String,
    /// The table or the command whose rows are the claim's cases.
    pub over: String,
    pub when: Option<String>,
    pub holds: String,
    #[serde(default)]
    pub expected: Verdict,
}

impl Written {
    pub(super) fn label(&self) -> String {
        format!("claim `{}`", printable(&self.id))
    }

    /// States the claim on one line. Its conditions are given as `spell` makes them.
    pub fn statement(&self, spell: impl Fn(&str) -> String) -> String {
        let rows = match self.over.as_str() {
            "collectives" | "dice" | "advantages" => self.over.clone(),
            "unbeatable" => "unbeatable dice".into(),
            other => format!("rows of {other}"),
        };
        let when = self.when.as_ref().map(|when| format!(" with {}", spell(when)));
        let statement =
            format!("For all {rows}{}: {}", when.unwrap_or_default(), spell(&self.holds));
        statement.lines().map(str::trim).join(" ")
    }

    /// The same claim in today's language, if an earlier version stored this one.
    pub(super) fn migrated(&self) -> Result<Self> {
        let today = |old: &String| {
            let old = uncommented(old);
            migrate(&old).map_err(|mistake| explain(&self.label(), &old, &mistake))
        };
        let when = self.when.as_ref().map(today).transpose()?;
        Ok(Self { when, holds: today(&self.holds)?, ..self.clone() })
    }

    /// A ruling on the claim as it is written, with no case.
    pub fn ruling(&self, range: &str) -> Ruling {
        let (id, source, range) = (self.id.clone(), USER.into(), range.into());
        let (statement, as_written) =
            (self.statement(str::to_owned), self.statement(str::to_owned));
        let ruling = Ruling { id, source, statement, as_written, range, ..Ruling::default() };
        Ruling { expected: self.expected, must_show_refutation: true, ..ruling }
    }
}

pub(crate) struct UserClaim {
    pub written: Written,
    /// Whether it was written in the language of version 0.3 and before.
    pub is_old: bool,
    /// Whether that language and today's read its text differently.
    pub depends_on_language: bool,
    statement: String,
    when: Option<Condition>,
    pub holds: Condition,
}

impl UserClaim {
    pub fn compile(written: Written, columns: &[Column], is_old: bool) -> Result<Self> {
        let migrated = written.migrated();
        let has_its_text =
            |other: &Written| other.when == written.when && other.holds == written.holds;
        let depends_on_language = !migrated.as_ref().is_ok_and(has_its_text);
        let today = if is_old { migrated? } else { written.clone() };
        let condition = |key: &str, text: &str| {
            Condition::compile(format!("{}: `{key}`", written.label()), text, columns)
        };
        let when = today.when.as_ref().map(|text| condition("when", text)).transpose()?;
        let holds = condition("holds", &today.holds)?;
        let statement = today.statement(|text| without(comment, text).trim().into());
        Ok(Self { written, is_old, depends_on_language, statement, when, holds })
    }

    /// The claim of `--holds`, about the rows of a `command`.
    pub fn of_flag(command: &str, text: &str, columns: &[Column]) -> Result<Self> {
        Condition::compile("--holds".into(), text, columns)?;
        let (id, over, holds) = ("condition".into(), command.into(), text.into());
        Self::compile(Written { id, over, holds, ..Written::default() }, columns, false)
    }

    pub fn reads(&self, column: &str) -> bool {
        self.when.iter().chain([&self.holds]).any(|condition| condition.reads(column))
    }

    /// Says whether the row meets the claim, or `None` if it is no case of it.
    pub fn judge(&self, row: &(impl Record + ?Sized)) -> Result<Option<bool>> {
        let is_case = self.when.as_ref().map_or(Ok(true), |when| when.is_met(row))?;
        is_case.then(|| self.holds.is_met(row)).transpose()
    }

    /// Adds a row to what has been found on the earlier ones.
    pub fn record(&self, row: &dyn Record, finding: &mut Finding) -> Result<()> {
        let holds = self.judge(row)?;
        finding.cases += u64::from(holds.is_some());
        if holds == Some(false) {
            finding.counterexample.get_or_insert_with(|| self.holds.counterexample(row));
        }
        Ok(())
    }

    pub fn ruling(&self, range: &str, finding: Finding) -> Ruling {
        let (statement, is_migrated) =
            (self.statement.clone(), self.is_old && self.depends_on_language);
        Ruling { statement, finding, is_migrated, ..self.written.ruling(range) }
    }
}
