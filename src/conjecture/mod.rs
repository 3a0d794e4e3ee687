//! The user's own claims: a TOML file of conditions on the rows of a table.

mod claim;
mod condition;
mod language;
mod script;
mod stored_rows;
mod subject;
mod syntax;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod trial;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Deserialize;

pub(crate) use self::claim::UserClaim;
pub(crate) use self::condition::Condition;
pub(crate) use self::stored_rows::tally_rows;
pub(crate) use self::subject::Subject;
pub(crate) use self::table::TableName;
pub(crate) use self::tally::{Tallier, add_tallies};
use self::trial::Trial;
use crate::base::{At, Error, Progress, Result};
use crate::claims::{self, Ruling};
use crate::dice::Collective;
use crate::store::{EDITION, Manifest, Tally, USER_CLAIMS};

const FORMAT: u64 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<u64>,
    #[serde(default)]
    claim: Vec<toml::Table>,
}

/// A claims file that the user has named.
pub(crate) struct ClaimsText {
    pub path: PathBuf,
    pub text: String,
}

/// The claims of one file, or none.
#[derive(Clone, Default)]
pub(crate) struct UserClaims {
    /// The file's text, which a run keeps.
    pub text: Option<String>,
    /// The edition that accepted the text, if it was an earlier release's.
    older_edition: Option<u64>,
    claims: Vec<UserClaim>,
}

impl UserClaims {
    /// Compiles a file for the run that is or will be in `folder`. A text that the run stores
    /// already keeps its edition.
    pub fn given(file: Option<ClaimsText>, folder: &Path, progress: &dyn Progress) -> Result<Self> {
        let Some(ClaimsText { text, ref path }) = file else { return Ok(Self::default()) };
        // What is wrong with the folder is for its command to say.
        let older_run = Manifest::find(folder).ok().flatten().filter(|run| run.edition < EDITION);
        let Some(run) = older_run else { return Self::parse(text, path, EDITION, progress) };
        let stored = std::fs::read_to_string(folder.join(USER_CLAIMS));
        if stored.is_ok_and(|stored| stored.lines().eq(text.lines())) {
            return Self::stored(folder, progress);
        }
        let claims = Self::parse(text, path, EDITION, progress)?;
        for claim in claims.iter().filter(|claim| claim.tally(&run.tallies).is_some()) {
            progress.warn(&format!(
                "claim `{}` has a tally by an earlier version's rules; `check --recompute` judges \
                 it by today's",
                claim.written.id.escape_debug()
            ));
        }
        Ok(claims)
    }

    /// Reads the claims that were copied into a run.
    pub fn stored(folder: &Path, progress: &dyn Progress) -> Result<Self> {
        let path = folder.join(USER_CLAIMS);
        if !path.exists() {
            return Ok(Self::default());
        }
        let edition = Manifest::read(folder)?.edition;
        Self::parse(std::fs::read_to_string(&path).at(&path)?, &path, edition, progress)
    }

    fn parse(text: String, path: &Path, edition: u64, progress: &dyn Progress) -> Result<Self> {
        let format = text.parse::<toml::Table>().ok().and_then(|it| it.get("format")?.as_integer());
        let claims = match format.and_then(|format| u64::try_from(format).ok()) {
            Some(format) if format > FORMAT => return Err(Error::newer(path, format, FORMAT)),
            Some(0) => Err(Error::Input("there is no format 0".into())),
            _ if edition > EDITION => Err(Error::Limit("it needs a newer counterdice".into())),
            _ => compile(&text, edition, progress),
        };
        let claims = claims.map_err(|error| error.within(&path.display().to_string()))?;
        Ok(Self { text: Some(text), older_edition: (edition < EDITION).then_some(edition), claims })
    }

    /// The edition for the manifest of a run that keeps these claims.
    pub fn edition(&self) -> u64 {
        self.older_edition.unwrap_or(EDITION)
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
        if self.older_edition.is_some() {
            return Ok(());
        }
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
        path_of: impl Fn(&str) -> PathBuf,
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

fn compile(text: &str, edition: u64, progress: &dyn Progress) -> Result<Vec<UserClaim>> {
    let file: File =
        toml::from_str(text).map_err(|error| Error::Input(error.to_string().trim_end().into()))?;
    if file.claim.is_empty() {
        return Err(Error::Input("it holds no [[claim]]".into()));
    }
    let mut claims = Vec::new();
    for (number, fields) in (1..).zip(file.claim) {
        claims.push(UserClaim::compile(edition, number, fields, progress)?);
    }
    let ids = claims.iter().map(|claim| &claim.written.id);
    if let Some(id) = ids.clone().duplicates().next() {
        return Err(claim::complaint(id, "two claims have this id"));
    }
    for built_in in ids.filter_map(|id| claims::find(id)) {
        // A file may be older than a later claim.
        if built_in.since == 1 {
            return Err(claim::complaint(built_in.id, "a built-in claim has this id"));
        }
        let id = built_in.id;
        progress
            .warn(&format!("claim `{id}`: a built-in claim has this id, and is judged as well"));
    }
    Ok(claims)
}
