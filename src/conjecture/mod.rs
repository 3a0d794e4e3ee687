//! The user's own claims: a TOML file of conditions on the rows of a table.

mod claim;
mod condition;
mod language;
mod subject;
mod syntax;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod trial;

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use serde::Deserialize;

pub(crate) use self::claim::UserClaim;
pub(crate) use self::condition::Condition;
pub(crate) use self::subject::Subject;
pub(crate) use self::table::TableName;
pub(crate) use self::tally::{Tallier, add_tallies};
use self::trial::Trial;
use crate::base::{At, Error, Progress, Result};
use crate::claims::{self, Ruling};
use crate::dice::Collective;
use crate::store::{Tally, USER_CLAIMS};

const FORMAT: u64 = 1;

/// This is the `source` of a claim of the user's.
pub(crate) const USER: &str = "user";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<u64>,
    #[serde(default)]
    claim: Vec<toml::Table>,
}

/// The claims of one file, or none.
#[derive(Clone, Default)]
pub(crate) struct UserClaims {
    /// The file's text is copied into a run.
    pub text: Option<String>,
    claims: Vec<UserClaim>,
}

impl UserClaims {
    /// Reads and compiles the text of the claims file at `path`.
    pub fn parse(text: String, path: &Path, progress: &dyn Progress) -> Result<Self> {
        let format = text.parse::<toml::Table>().ok().and_then(|it| it.get("format")?.as_integer());
        let claims = match format.and_then(|format| u64::try_from(format).ok()) {
            Some(format) if format > FORMAT => return Err(Error::newer(path, format, FORMAT)),
            Some(0) => Err(Error::Input("there is no format 0".into())),
            _ => compile(&text, progress),
        };
        let claims = claims.map_err(|error| error.within(&path.display().to_string()))?;
        Ok(Self { text: Some(text), claims })
    }

    /// Reads the claims that were copied into a run.
    pub fn stored(folder: &Path, progress: &dyn Progress) -> Result<Self> {
        let path = folder.join(USER_CLAIMS);
        if !path.exists() {
            return Ok(Self::default());
        }
        Self::parse(std::fs::read_to_string(&path).at(&path)?, &path, progress)
    }

    pub fn iter(&self) -> impl Iterator<Item = &UserClaim> {
        self.claims.iter()
    }

    pub fn over(&self, over: TableName) -> impl Iterator<Item = &UserClaim> {
        self.iter().filter(move |claim| claim.written.over == over)
    }

    /// Gives the claims about dice that have none of these tallies.
    pub fn untallied(&self, tallies: &[Tally]) -> impl Iterator<Item = &UserClaim> {
        self.over(TableName::Dice).filter(|claim| claim.tally(tallies).is_none())
    }

    /// Finds what can be known to be wrong with the claims before any die is solved.
    pub fn rehearse(&self, collectives: &[Collective]) -> Result<()> {
        let ends = [collectives[0], collectives[collectives.len() - 1]];
        for claim in self.iter() {
            claim.rehearse(&ends.map(|end| Trial::new(claim.written.over, end)))?;
        }
        Ok(())
    }

    /// Judges the claims on the tables that `path_of` finds by name. Those about dice are judged by
    /// their tallies.
    pub fn rulings(
        &self,
        range: &str,
        path_of: impl Fn(&str) -> std::path::PathBuf,
        tallies: &[Tally],
        progress: &dyn Progress,
    ) -> Result<Vec<Ruling>> {
        let mut findings: Vec<_> = self.iter().map(|claim| claim.finding(tallies)).collect();
        let tables = self.iter().map(|claim| claim.written.over).unique();
        for table in tables.filter(|&table| table != TableName::Dice) {
            for row in table.rows(&path_of)? {
                progress.keep_going()?;
                let row = row?;
                for (claim, finding) in self.iter().zip(&mut findings) {
                    if claim.written.over == table {
                        finding.record(claim.judge(&*row, progress)?);
                    }
                }
            }
        }
        Ok(self.iter().zip(findings).map(|(claim, finding)| claim.ruling(range, finding)).collect())
    }
}

fn compile(text: &str, progress: &dyn Progress) -> Result<Vec<UserClaim>> {
    let file: File =
        toml::from_str(text).map_err(|error| Error::Input(error.to_string().trim_end().into()))?;
    if file.claim.is_empty() {
        return Err(Error::Input("it holds no [[claim]]".into()));
    }
    let engine = Arc::new(language::engine());
    let mut claims = Vec::new();
    for (number, fields) in (1..).zip(file.claim) {
        claims.push(UserClaim::compile(&engine, number, fields, progress)?);
    }
    let mut ids = claims.iter().map(|claim| &claim.written.id);
    if let Some(id) = ids.clone().duplicates().next() {
        return Err(claim::complaint(id, "two claims have this id"));
    }
    // Only the ids of the first release are reserved. A later claim gives way to the user's.
    if let Some(id) = ids.find(|id| claims::find(id).is_some_and(|claim| claim.since == 1)) {
        return Err(claim::complaint(id, "a built-in claim has this id"));
    }
    Ok(claims)
}
