//! The user's own claims, and the conditions of `--where` and `--holds`.

mod condition;
mod language;
mod migration;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Deserialize;

pub use self::condition::Condition;
use self::condition::explain;
use self::language::syntax::{comment, without};
use self::migration::{migrate, uncommented};
use crate::base::{Error, Progress, Result, counted, printable, spelled_out};
use crate::cells::{Column, Record};
use crate::claims::{self, Finding, Ruling, USER, Verdict};

/// A claim as it stands in its file.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Written {
    pub id: String,
    /// The table or the command whose rows are the claim's cases.
    pub over: String,
    pub when: Option<String>,
    pub holds: String,
    #[serde(default)]
    pub expected: Verdict,
}

impl Written {
    fn label(&self) -> String {
        format!("claim `{}`", printable(&self.id))
    }

    /// States the claim on one line. Its conditions are given as `spell` makes them.
    pub fn statement(&self, spell: impl Fn(&str) -> String) -> String {
        let rows = match self.over.as_str() {
            "collectives" | "dice" | "advantages" => self.over.clone(),
            "unbeatable" => "unbeatable dice".into(),
            other => format!("rows of {other}"),
        };
        let when = self.when.iter().map(|when| format!(" with {}", spell(when))).join("");
        format!("For all {rows}{when}: {}", spell(&self.holds)).lines().map(str::trim).join(" ")
    }

    /// The same claim in today's language, if an earlier version stored this one.
    fn migrated(&self) -> Result<Self> {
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
        let [statement, as_written] = [(); 2].map(|()| self.statement(str::to_owned));
        let ruling = Ruling { id, source, statement, as_written, range, ..Ruling::default() };
        Ruling { expected: self.expected, must_show_refutation: true, ..ruling }
    }
}

pub struct UserClaim {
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
        let has_its_text = |it: &Written| it.when == written.when && it.holds == written.holds;
        let depends_on_language = !migrated.as_ref().is_ok_and(has_its_text);
        let today = if is_old { migrated? } else { written.clone() };
        let label = written.label();
        let condition =
            |key, text: &str| Condition::compile(format!("{label}: `{key}`"), text, columns);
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
        let is_migrated = self.is_old && self.depends_on_language;
        let ruling = Ruling { finding, is_migrated, ..self.written.ruling(range) };
        Ruling { statement: self.statement.clone(), ..ruling }
    }
}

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
pub struct ClaimsFile {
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
        let claims = claims.map_err(|it| Error::Input(format!("{}: {it}", path.display())))?;
        Ok(Self { path: path.into(), text, claims })
    }

    /// Gives the claims that are over one of these `subjects`. There must be some.
    pub fn over(&self, subjects: &[&str], progress: &dyn Progress) -> Result<Vec<Written>> {
        let own = self.claims.iter().filter(|claim| subjects.contains(&claim.over.as_str()));
        let own = own.cloned().collect_vec();
        if own.is_empty() {
            let (path, subjects) = (self.path.display(), subjects.join("`, `"));
            bail!("{path}: none of its claims is over `{subjects}`");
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
        let complain = |it: &str| format!("claim `{id}`: {}", it.trim_end().replace('\n', " "));
        let claim = fields.try_into::<Written>();
        let claim = claim.map_err(|error| complain(&spelled_out(error.message())))?;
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
