//! `claims.csv`, the one table with prose in it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::columns::{Columns, schema};
use crate::base::{Error, Result, unguarded};

/// A row with its texts as the file has them, with the apostrophe that guards a formula.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ClaimRow {
    pub claim: String,
    pub expected: String,
    pub verdict: String,
    pub cases: u64,
    pub counterexample: String,
    pub range: String,
    pub source: String,
    pub statement: String,
}

schema!(ClaimRow, |row| format!("claim `{}`", unguarded(&row.claim).escape_debug()), dice: [], {
    claim: Text = unguarded(&row.claim),
    expected: Word(&["holds", "refuted"]) = unguarded(&row.expected),
    verdict: Word(&["holds", "refuted", "untested", "unjudged"]) = unguarded(&row.verdict),
    cases = row.cases,
    counterexample: Text = (!row.counterexample.is_empty()).then(|| unguarded(&row.counterexample)),
    range: Text = unguarded(&row.range),
    source: Text = unguarded(&row.source),
    statement: Text = unguarded(&row.statement),
});

impl ClaimRow {
    pub const FILE: &str = "claims.csv";

    pub fn is_surprising(&self) -> bool {
        self.verdict != self.expected && (self.verdict != "holds" || self.source == "user")
    }

    /// Reads the whole table. Each row comes with the number of its first line.
    pub fn read(path: &Path) -> Result<Vec<(u64, Self)>> {
        let damaged = |error: csv::Error| {
            Error::damaged(path, error.position().map(csv::Position::line), error)
        };
        let mut reader = csv::Reader::from_path(path).map_err(damaged)?;
        if !reader.headers().map_err(damaged)?.iter().eq(Self::NAMES_WITH_COMMAS.split(',')) {
            let reason = format!("the header should read `{}`", Self::NAMES_WITH_COMMAS);
            return Err(Error::damaged(path, Some(1), reason));
        }
        let mut rows = Vec::new();
        for record in reader.records() {
            let record = record.map_err(damaged)?;
            let line = record.position().map_or(0, csv::Position::line);
            rows.push((line, record.deserialize(None).map_err(damaged)?));
        }
        Ok(rows)
    }
}
