//! `claims.csv`, the one table with prose in it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::base::{Error, Result};

/// Its texts are as the file has them, with the apostrophe that guards a formula.
#[derive(Debug, Serialize, Deserialize)]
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

impl ClaimRow {
    pub const FILE: &str = "claims.csv";
    pub const COLUMNS: [&str; 8] =
        ["claim", "expected", "verdict", "cases", "counterexample", "range", "source", "statement"];

    /// Reads the whole table. Each row comes with the number of its first line.
    pub fn read(path: &Path) -> Result<Vec<(u64, Self)>> {
        let damaged = |error: csv::Error| {
            Error::damaged(path, error.position().map(csv::Position::line), error)
        };
        let mut reader = csv::Reader::from_path(path).map_err(damaged)?;
        if reader.headers().map_err(damaged)?.iter().ne(Self::COLUMNS) {
            let reason = format!("the header should read `{}`", Self::COLUMNS.join(","));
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
