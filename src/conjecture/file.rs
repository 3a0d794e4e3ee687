//! A TOML file of the user's claims.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Deserialize;

use super::claim::Written;
use crate::base::{Error, Progress, Result, counted, printable, spelled_out};
use crate::claims;

const FORMAT: u64 = 1;
/// What a claim can be `over`: a table of a run, or a command that prints a table.
const SUBJECTS: &str = "collectives advantages dice unbeatable faces counter compare record count \
    safest champion equilibrium tournament find sample dares candy claims table diff merge classify prove";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    #[serde(rename = "format")]
    _format: Option<u64>,
    #[serde(default)]
    claim: Vec<toml::Table>,
}

#[derive(Clone)]
pub(crate) struct ClaimsFile {
    pub path: PathBuf,
    pub text: String,
    pub claims: Vec<Written>,
}

impl ClaimsFile {
    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let format = text.parse::<toml::Table>().ok().and_then(|it| it.get("format")?.as_integer());
        let claims = match format.and_then(|format| u64::try_from(format).ok()) {
            Some(format) if format > FORMAT => return Err(Error::newer(path, format, FORMAT)),
            Some(0) => Err("there is no format 0".into()),
            _ => read_claims(&text),
        };
        let claims =
            claims.map_err(|cause| Error::Input(format!("{}: {cause}", path.display())))?;
        Ok(Self { path: path.into(), text, claims })
    }

    /// Gives the claims that are over one of these `subjects`. There must be some.
    pub fn over(&self, subjects: &[&str], progress: &dyn Progress) -> Result<Vec<Written>> {
        let own = self.claims.iter().filter(|claim| subjects.contains(&claim.over.as_str()));
        let own = own.cloned().collect_vec();
        if own.is_empty() {
            let (path, subjects) = (self.path.display(), subjects.join("`, `"));
            return Err(Error::Input(format!("{path}: none of its claims is over `{subjects}`")));
        } else if let others @ 1.. = (self.claims.len() - own.len()) as u64 {
            progress.remark(&format!("leaving {} to other commands", counted(others, "claim")));
        }
        Ok(own)
    }
}

fn read_claims(text: &str) -> Result<Vec<Written>, String> {
    // The error quotes its line, in which an editor may show no trace of a no-break space.
    let spell = |error: toml::de::Error| error.to_string().lines().map(spelled_out).join("\n");
    let contents: Contents = toml::from_str(text).map_err(spell)?;
    let mut claims = Vec::<Written>::new();
    for (number, fields) in (1..).zip(contents.claim) {
        let id = fields.get("id").and_then(|id| id.as_str()).filter(|id| !id.trim().is_empty());
        let id = printable(id.ok_or(format!("claim {number} needs an id in quotes"))?).into_owned();
        let complain =
            |cause: &str| format!("claim `{id}`: {}", cause.trim_end().replace('\n', " "));
        let claim: Written =
            fields.try_into().map_err(|error| complain(&spelled_out(error.message())))?;
        if !SUBJECTS.split(' ').contains(claim.over.as_str()) {
            let (over, known) = (spelled_out(&claim.over), SUBJECTS.replace(' ', ", "));
            return Err(complain(&format!("`over` is `{over}`, but must be one of {known}")));
        } else if claims.iter().any(|earlier| earlier.id == claim.id) {
            return Err(complain("two claims have this id"));
        } else if claims::find(&claim.id).is_some_and(|built_in| built_in.since == 1) {
            // A file may be older than a later built-in claim, and then both are judged.
            return Err(complain("a built-in claim has this id"));
        }
        claims.push(claim);
    }
    if claims.is_empty() { Err("it holds no [[claim]]".into()) } else { Ok(claims) }
}
