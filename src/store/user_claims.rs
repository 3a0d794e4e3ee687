//! The user's claims about a run: those that it keeps, or those that are given for it. Claims about
//! single dice are tallied while the dice go by, as their rows may never be stored.

use std::ops::Not;
use std::path::{Path, PathBuf};

use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};

use super::checksums::digest_of;
use super::reader::Reader;
use super::rows::DiceRow;
use super::{ClaimRow, EDITION, Manifest, Row, TableName, USER_CLAIMS};
use crate::base::{At, Progress, Result, Silent, guarded, unguarded};
use crate::claims::{Finding, Ruling, USER};
use crate::conjecture::{ClaimsFile, UserClaim, Written};

/// The runs of earlier editions have their claims in the language of version 0.3 and before.
const FIRST_EXACT_EDITION: u64 = 4;
const TABLES: [TableName; 4] =
    [TableName::Collectives, TableName::Advantages, TableName::Dice, TableName::Unbeatable];

/// The claims of one file, or none.
#[derive(Default)]
pub struct UserClaims {
    /// The file's text, which a run keeps.
    pub text: Option<String>,
    /// Whether an earlier version stored that text, so that it is migrated.
    pub is_old: bool,
    claims: Vec<(TableName, UserClaim)>,
    /// The claims that could not be migrated, each with the reason.
    unjudged: Vec<(Written, String)>,
}

impl UserClaims {
    /// Compiles a file for the run that is or will be in `folder`. If that run stores the same text,
    /// these are its stored claims.
    pub fn given(file: Option<ClaimsFile>, folder: &Path, progress: &dyn Progress) -> Result<Self> {
        let Some(file) = &file else { return Ok(Self::default()) };
        let stored = std::fs::read_to_string(folder.join(USER_CLAIMS));
        let is_stored = stored.is_ok_and(|stored| stored.lines().eq(file.text.lines()));
        // What is wrong with the folder is for its command to say.
        Self::compile(file, is_stored && is_old(file, folder).unwrap_or(false), progress)
    }

    /// Reads the claims that were copied into a run.
    pub fn stored(folder: &Path) -> Result<Self> {
        let path = folder.join(USER_CLAIMS);
        if !path.exists() {
            return Ok(Self::default());
        }
        let file = ClaimsFile::parse(&path, std::fs::read_to_string(&path).at(&path)?)?;
        Self::compile(&file, is_old(&file, folder)?, &Silent)
    }

    fn compile(file: &ClaimsFile, is_old: bool, progress: &dyn Progress) -> Result<Self> {
        let mut claims = Self { text: Some(file.text.clone()), is_old, ..Self::default() };
        for written in file.over(&TABLES.map(TableName::word), progress)? {
            let table = TABLES.into_iter().find(|table| table.word() == written.over);
            let table = table.expect("the claim is over one of these");
            match UserClaim::compile(written.clone(), &table.columns(), is_old) {
                Ok(claim) => claims.claims.push((table, claim)),
                Err(why) if is_old => claims.unjudged.push((written, why.to_string())),
                Err(error) => return Err(error.within(&file.path.display().to_string())),
            }
        }
        Ok(claims)
    }

    /// Brings the manifest of a run that keeps these claims up to today's edition.
    pub(super) fn note_in(&self, manifest: &mut Manifest) {
        manifest.edition = EDITION;
        manifest.old_claims = self.text.as_deref().filter(|_| self.is_old).map(fingerprint);
    }

    pub fn digest(&self) -> Option<String> {
        self.text.as_ref().map(|text| digest_of(text.as_bytes()))
    }

    pub fn iter(&self) -> impl Iterator<Item = &UserClaim> {
        self.claims.iter().map(|(_, claim)| claim)
    }

    pub fn about_dice(&self) -> impl Iterator<Item = &UserClaim> {
        self.iter().filter(|claim| claim.written.over == "dice")
    }

    /// Gives the claims about dice that have none of these tallies.
    pub fn untallied(&self, tallies: &[Tally]) -> impl Iterator<Item = &UserClaim> {
        self.about_dice().filter(|claim| Tally::of(claim, tallies).is_none())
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
        let mut rulings = self.unjudged(range);
        for (table, claim) in &self.claims {
            let mut finding = Finding::default();
            if let Some(Tally { cases, counterexample, .. }) = Tally::of(claim, tallies).cloned() {
                finding = Finding { cases, counterexample: counterexample.map(|first| first.text) };
            } else if *table != TableName::Dice {
                for row in table.rows(&path_of)? {
                    progress.keep_going()?;
                    claim.record(&*row?, &mut finding)?;
                }
            }
            rulings.push(claim.ruling(range, finding));
        }
        Ok(rulings)
    }

    /// Gives a row of `claims.csv` that an earlier version wrote as it reads today.
    pub fn restate(&self, row: ClaimRow) -> ClaimRow {
        let changed = self.changed_by_migration();
        match changed.into_iter().find(|it| row.source == USER && it.id == unguarded(&row.claim)) {
            Some(ruling) if ruling.unjudged.is_some() => {
                let verdict = ruling.verdict().word().into();
                ClaimRow { verdict, cases: 0, counterexample: String::new(), ..row }
            }
            Some(Ruling { statement, .. }) => ClaimRow { statement, ..row },
            None => row,
        }
    }

    /// Rulings with no case on the claims that were migrated to another text, or could not be.
    pub fn changed_by_migration(&self) -> Vec<Ruling> {
        let rulings = self.iter().map(|claim| claim.ruling("", Finding::default()));
        rulings.filter(|ruling| ruling.is_migrated).chain(self.unjudged("")).collect()
    }

    /// The rulings on the claims that could not be migrated.
    pub fn unjudged(&self, range: &str) -> Vec<Ruling> {
        let unjudged = self.unjudged.iter().map(|(it, why)| (it.ruling(range), Some(why.clone())));
        unjudged.map(|(ruling, unjudged)| Ruling { unjudged, ..ruling }).collect()
    }
}

fn fingerprint(text: &str) -> String {
    digest_of(text.lines().join("\n").as_bytes())
}

/// Whether the run in `folder` has this file as an earlier version stored it, and not as somebody
/// has edited it since. Those versions kept no checksum of it, but their verdicts and their tallies
/// repeat its claims.
fn is_old(file: &ClaimsFile, folder: &Path) -> Result<bool> {
    let manifest = Manifest::read(folder)?;
    if manifest.edition > EDITION {
        bail!(Limit, "{} needs a newer counterdice", file.path.display());
    } else if manifest.edition >= FIRST_EXACT_EDITION {
        return Ok(manifest.old_claims == Some(fingerprint(&file.text)));
    }
    if manifest.complete && manifest.question.shard().is_none() {
        let rows = ClaimRow::read(&folder.join(ClaimRow::FILE))?.into_iter().map(|(_, row)| row);
        let judged = rows.filter(|row| row.source == USER).map(|row| (row.claim, row.statement));
        let written = file.claims.iter().map(|it| (guarded(&it.id), it.statement(str::to_owned)));
        return Ok(judged.sorted().eq(written.sorted()));
    }
    let tallied = manifest.tallies.iter().map(|it| (&it.when, &it.holds)).collect_vec();
    let has_begun = manifest.complete || manifest.checkpoint.is_some();
    let is_as_stored = |claim: &Written| match claim.over.as_str() {
        "dice" => tallied.contains(&(&claim.when, &claim.holds)) || !has_begun,
        over => TABLES.map(TableName::word).contains(&over),
    };
    Ok(file.claims.iter().all(is_as_stored))
}

/// The cases of one claim about dice. It belongs to the claim's conditions, whatever its id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub when: Option<String>,
    pub holds: String,
    /// Whether the conditions are in today's language, and not in that of version 0.3 and before.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub exact: bool,
    pub cases: u64,
    pub counterexample: Option<Counterexample>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Counterexample {
    /// The number of earlier dice in the whole sweep.
    pub rank: u64,
    pub text: String,
}

impl Tally {
    /// Finds the tally of this very claim: the same text, with the same meaning.
    pub fn of<'a>(claim: &UserClaim, tallies: &'a [Self]) -> Option<&'a Self> {
        let Written { over, when, holds, .. } = &claim.written;
        let means_the_same = |it: &Self| it.exact != claim.is_old || !claim.depends_on_language;
        let is_own = |it: &&Self| it.when == *when && it.holds == *holds && means_the_same(it);
        tallies.iter().find(is_own).filter(|_| over == "dice")
    }

    fn blank(claim: &UserClaim) -> Self {
        let Written { when, holds, .. } = claim.written.clone();
        Self { when, holds, exact: !claim.is_old, cases: 0, counterexample: None }
    }

    /// Adds the tallies of the same claims on `more` dice, which may come earlier or later.
    pub fn add(tallies: &mut [Self], more: Vec<Self>) {
        for (tally, more) in tallies.iter_mut().zip(more) {
            tally.cases += more.cases;
            tally.counterexample = chain(tally.counterexample.take(), more.counterexample).min();
        }
    }
}

/// Some claims about dice. Their tallies always stand in the same order as they do.
#[derive(Default)]
pub struct Tallier<'a>(pub Vec<&'a UserClaim>);

impl Tallier<'_> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a claim looks at a die's counter, which takes longer to find than its advantage.
    pub fn needs_counters(&self) -> bool {
        let columns = ["counter", "counter_wins", "counter_ties", "counter_losses"];
        self.0.iter().cartesian_product(columns).any(|(claim, column)| claim.reads(column))
    }

    /// Gives each claim's tally among these, or else one of no dice.
    pub fn select(&self, tallies: &[Tally]) -> Vec<Tally> {
        let tally = |it: &&_| Tally::of(it, tallies).cloned().unwrap_or_else(|| Tally::blank(it));
        self.0.iter().map(tally).collect()
    }

    pub fn blank(&self) -> Vec<Tally> {
        self.select(&[])
    }

    /// Judges the claims on the die of this rank, which comes after those tallied so far.
    pub fn judge(&self, rank: u64, row: &DiceRow, tallies: &mut [Tally]) -> Result<()> {
        self.judge_partly(rank, row, || Ok(row.clone()), tallies)
    }

    /// Judges them on a `row` that has only the columns which they read. A counterexample is taken
    /// from the `whole` row.
    pub fn judge_partly(
        &self,
        rank: u64,
        row: &DiceRow,
        whole: impl Fn() -> Result<DiceRow>,
        tallies: &mut [Tally],
    ) -> Result<()> {
        for (claim, tally) in self.0.iter().zip(tallies) {
            let holds = claim.judge(row)?;
            tally.cases += u64::from(holds.is_some());
            if holds == Some(false) && tally.counterexample.is_none() {
                let text = claim.holds.counterexample(&whole()?);
                tally.counterexample = Some(Counterexample { rank, text });
            }
        }
        Ok(())
    }

    /// Tallies the rows at `path` as they stand. They are those of so many `dice`, with these `ranks`.
    pub fn judge_table(
        &self,
        path: &Path,
        ranks: impl Iterator<Item = u128>,
        dice: u128,
        progress: &dyn Progress,
    ) -> Result<Vec<Tally>> {
        let mut tallies = self.blank();
        if self.is_empty() {
            return Ok(tallies);
        }
        let mut table = Reader::<DiceRow>::open(path)?;
        progress.steady_stage("dice", dice as u64);
        for rank in ranks {
            progress.keep_going()?;
            let row = table.next_row()?;
            let row = row.ok_or_else(|| table.damaged("the table ends before its last die"))?;
            self.judge(rank as u64, &row, &mut tallies)?;
            progress.advance(1);
        }
        table.require_end().map(|()| tallies)
    }
}
