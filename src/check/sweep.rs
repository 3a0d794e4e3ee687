//! The command `check`: the checker's two steps, with the user's claims judged beside them.
//!
//! The checker decides on the tables and the built-in claims. This file adds what rests on the
//! manifest alone: the tallies of the user's claims, and the counts of the integer linear program.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use super::disk::tallies;
use super::plan::{Plan, Way};
use super::start::stored_method;
use super::work::{dice_given, own_boxes};
use crate::base::{Error, Progress, Result, grouped};
use crate::claims::{self, Ruling, with_users};
use crate::conjecture::{TableName, Tallier, UserClaims, add_tallies};
use crate::dice::{Collective, DiceBox};
use crate::store::{DiceRow, IlpCounts, MANIFEST, Manifest, Question, Rows, Tally, USER_CLAIMS};
use crate::verify::{Checked, Depth, OnRows, Request, check_tables, check_verdicts};

/// Checks the finished run in `folder`, and judges the `given` claims on it as well.
pub(crate) fn check(
    folder: &Path,
    given: &UserClaims,
    depth: Depth,
    progress: &dyn Progress,
) -> Result<Checked> {
    let manifest = Manifest::of_finished(folder)?;
    let check = Check { folder, manifest: &manifest, given, depth, progress };
    match &manifest.question {
        Question::Sweep(question) => {
            let method = stored_method(folder, &manifest, question)?;
            let plan = Plan::plain(question.clone(), method).map_err(|it| check.damaged(it))?;
            check.sweep(&plan)
        }
        Question::Classify(question) => {
            question.faces().map_err(|error| check.damaged(error))?;
            let has_table = |over| over == TableName::Unbeatable && question.rows != Rows::None;
            if let Some(claim) = given.iter().find(|claim| !has_table(claim.written.over)) {
                return Err(Error::Input(format!(
                    "claim `{}`: this run does not have the table that it is over",
                    claim.written.id
                )));
            }
            check.short_run(&question.range())
        }
        Question::Prove if given.text.is_some() => {
            Err(Error::Input("--claims: a proof has no rows to judge a claim on".into()))
        }
        Question::Prove => check.short_run(""),
    }
}

struct Check<'a> {
    folder: &'a Path,
    manifest: &'a Manifest,
    given: &'a UserClaims,
    depth: Depth,
    progress: &'a dyn Progress,
}

impl Check<'_> {
    /// Checks a run of `classify` or `prove`, which stores no claims of the user's.
    fn short_run(&self, range: &str) -> Result<Checked> {
        let request = Request { depth: self.depth, on_rows: None, dealt: BTreeMap::new() };
        let mut checked = check_tables(self.folder, self.manifest, &request, self.progress)?;
        self.require_ilp_count(0)?;
        checked.rulings = self.verdicts(checked.rulings, &UserClaims::default(), range, &[])?;
        Ok(checked)
    }

    fn sweep(&self, plan: &Plan) -> Result<Checked> {
        if plan.question.shard.is_some() && self.given.text.is_some() {
            let refusal = "--claims: a shard gives no verdicts; merge the shards first";
            return Err(Error::Input(refusal.into()));
        }
        self.given.rehearse(&plan.dice.collectives)?;
        let stored = self.stored_claims()?;
        let about_dice = stored.over(TableName::Dice).chain(self.given.over(TableName::Dice));
        let (mut checked, tallies) =
            self.tables_and_tallies(plan, Tallier(about_dice.collect()))?;
        self.require_ilp_count(dice_given(plan, self.folder, &self.manifest.reused)?)?;
        for claim in stored.untallied(&tallies).chain(self.given.untallied(&tallies)) {
            let id = &claim.written.id;
            checked.unchecked.push(format!("claim `{id}`, which needs dice.csv or --recompute"));
        }
        if plan.question.shard.is_none() {
            let range = plan.question.selection.to_string();
            checked.rulings = self.verdicts(checked.rulings, &stored, &range, &tallies)?;
        }
        Ok(checked)
    }

    fn stored_claims(&self) -> Result<UserClaims> {
        UserClaims::stored(self.folder, self.progress).map_err(|error| match error {
            Error::Limit(_) => error,
            _ => Error::damaged(&self.folder.join(USER_CLAIMS), None, error),
        })
    }

    /// Has the tables checked. Claims about dice are tallied on the rows that the checker confirms,
    /// and where it solves no die, the manifest's tallies stand.
    fn tables_and_tallies(
        &self,
        plan: &Plan,
        mut tallier: Tallier,
    ) -> Result<(Checked, Vec<Tally>)> {
        let confirmed = Mutex::new(tallier.blank());
        let tally = |rows: &[(u128, DiceRow)]| {
            let mut more = tallier.blank();
            for (rank, row) in rows {
                tallier.judge(*rank as u64, row, &mut more, self.progress)?;
            }
            add_tallies(&mut confirmed.lock().expect("adding tallies does not panic"), more);
            Ok(())
        };
        if self.depth == Depth::Recompute
            && !tallier.is_empty()
            && plan.dice.total() > 10_u128.pow(16)
        {
            return Err(Error::Limit("a claim over `dice` takes at most 10^16 dice".into()));
        }
        let on_rows = (!tallier.is_empty()).then_some(&tally as OnRows);
        let request = Request { depth: self.depth, on_rows, dealt: self.dealt(plan) };
        let checked = check_tables(self.folder, self.manifest, &request, self.progress)?;

        if self.depth.solves_every_die(&plan.question) {
            let tallies = confirmed.into_inner().expect("adding tallies does not panic");
            self.require_stored_tallies(&tallies)?;
            return Ok((checked, tallies));
        }
        let mut tallies = self.manifest.tallies.clone();
        if let Some(name) = plan.question.dice_file() {
            tallier.0.retain(|claim| claim.tally(&tallies).is_none());
            tallies.extend(tallies::of_rows(
                plan,
                &tallier,
                &self.folder.join(name),
                self.progress,
            )?);
        }
        Ok((checked, tallies))
    }

    /// Which dice a shard has is a matter of dealing, and the checker is told. The merged run is
    /// checked without that.
    fn dealt(&self, plan: &Plan) -> BTreeMap<Collective, Vec<DiceBox>> {
        let Some(shard) = plan.question.shard.filter(|_| self.depth == Depth::Recompute) else {
            return BTreeMap::new();
        };
        let own = |index: usize| (plan.collective(index), own_boxes(plan, shard, index));
        (0..plan.ways.len()).filter(|&index| plan.ways[index] == Way::Boxes).map(own).collect()
    }

    /// Has `claims.csv` checked, and adds the rulings on the claims that were given. One of those
    /// takes the place of a stored claim of its id.
    fn verdicts(
        &self,
        built_in: Vec<Ruling>,
        stored: &UserClaims,
        range: &str,
        tallies: &[Tally],
    ) -> Result<Vec<Ruling>> {
        let judge = |claims: &UserClaims| {
            claims.rulings(range, |name| self.folder.join(name), tallies, self.progress)
        };
        let listed =
            check_verdicts(self.folder, self.manifest, claims::all(), built_in, judge(stored)?)?;
        Ok(with_users(listed, judge(self.given)?))
    }

    /// Compares values alone, as the text of a counterexample may be reworded.
    fn require_stored_tallies(&self, confirmed: &[Tally]) -> Result<()> {
        let values = |tally: &Tally| (tally.cases, tally.counterexample.as_ref().map(|it| it.rank));
        for stored in &self.manifest.tallies {
            let is_its_own = |own: &&Tally| own.when == stored.when && own.holds == stored.holds;
            if confirmed.iter().find(is_its_own).is_some_and(|own| values(own) != values(stored)) {
                let holds = &stored.holds;
                return Err(
                    self.damaged(format!("its tally of `{holds}` does not follow from the dice"))
                );
            }
        }
        Ok(())
    }

    fn require_ilp_count(&self, due: u128) -> Result<()> {
        let IlpCounts { solved, undecided, wrong } = self.manifest.ilp;
        let counted = u128::from(solved) + u128::from(undecided) + u128::from(wrong);
        if counted == due {
            return Ok(());
        }
        let (counted, due) = (grouped(counted), grouped(due));
        Err(self
            .damaged(format!("it has the ILP see {counted} dice, but its question gives {due}")))
    }

    fn damaged(&self, reason: impl ToString) -> Error {
        Error::damaged(&self.folder.join(MANIFEST), None, reason)
    }
}
