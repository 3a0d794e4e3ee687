//! From the tables of facts to `collectives.csv` and the verdicts, a collective at a time.

use std::io::Write;
use std::path::PathBuf;

use itertools::Itertools;

use super::UserClaims;
use super::stored::Stored;
use super::user_claims::{Cells, finding_of, tally_of};
use crate::base::{Progress, Result, grouped};
use crate::claims::{Classification, Finding, Judge, Ruling};
use crate::conjecture::Over;
use crate::dice::Collective;
use crate::output::{Cell, row};
use crate::run::Plan;
use crate::store::checksums::digest_of;
use crate::store::{
    AdvantageRow, Bookmark, CLAIMS, CollectiveRow, Prediction, Row, Tally, UnbeatableRow,
};
use crate::verify::textbook;

pub(crate) struct Summary {
    pub unbeatable: u64,
    /// Collectives whose unbeatable dice are not the ones listed.
    pub disagreeing: u64,
    /// On the built-in claims that met a case, and then on the user's in their order.
    pub rulings: Vec<Ruling>,
}

/// Reads the two tables of facts of a whole sweep.
pub(crate) struct Summariser<'a> {
    plan: &'a Plan,
    classification: Classification,
    advantages: Stored<AdvantageRow>,
    unbeatable: Stored<UnbeatableRow>,
    /// The same table again for the user's claims, which may be slow on each row.
    claimed: Stored<UnbeatableRow>,
    judge: Judge,
    users: Users<'a>,
    /// The collectives so far, and those of them that disagree with the classification.
    done: usize,
    disagreeing: u64,
}

impl<'a> Summariser<'a> {
    pub fn new(
        plan: &'a Plan,
        [advantages, unbeatable]: &[PathBuf; 2],
        classification: Classification,
        claims: &'a UserClaims,
    ) -> Result<Self> {
        Ok(Self {
            plan,
            classification,
            advantages: Stored::open(advantages)?,
            unbeatable: Stored::open(unbeatable)?,
            claimed: Stored::open(unbeatable)?,
            judge: Judge::new(classification),
            users: Users { claims, findings: vec![Finding::default(); claims.claims.len()] },
            done: 0,
            disagreeing: 0,
        })
    }

    /// Calls `pause` after each step, with what it adds to `collectives.csv`. A bookmark may be
    /// taken then.
    pub fn run(
        mut self,
        tallies: &[Tally],
        progress: &dyn Progress,
        mut pause: impl FnMut(&[u8], &Self) -> Result<()>,
    ) -> Result<Summary> {
        progress.stage("collectives", self.done as u64, self.plan.collectives.len() as u64);
        let mut line = Vec::new();
        while self.done < self.plan.collectives.len() {
            line.clear();
            self.next_row(progress)?.write(&mut line);
            pause(&line, &self)?;
            progress.advance(1);
        }
        self.advantages.require_end()?;
        self.unbeatable.require_end()?;
        if self.users.claims.over(Over::Unbeatable).next().is_some() {
            progress.stage("unbeatable dice", self.claimed.rows_taken, self.unbeatable.rows_taken);
            while let Some(row) = self.claimed.next_if(|_| true)? {
                progress.keep_going()?;
                self.users.judge(Over::Unbeatable, row.collective, &row)?;
                pause(&[], &self)?;
                progress.advance(1);
            }
        }

        let range = self.plan.question.selection.to_string();
        let mut rulings = self.judge.rulings(&range);
        for (claim, finding) in self.users.claims.claims.iter().zip(self.users.findings) {
            let tally = tally_of(claim, tallies).filter(|_| claim.written.over == Over::Dice);
            rulings.push(claim.ruling(&range, tally.map_or(finding, finding_of)));
        }
        let (unbeatable, disagreeing) = (self.unbeatable.rows_taken, self.disagreeing);
        Ok(Summary { unbeatable, disagreeing, rulings })
    }

    fn next_row(&mut self, progress: &dyn Progress) -> Result<CollectiveRow> {
        let Self { classification, unbeatable, judge, users, .. } = self;
        let collective = self.plan.collectives[self.done];
        let mut row = self.advantages.histogram(collective, self.plan.size(self.done))?;
        let mut previous = None;
        let mut next_die = || -> Result<_> {
            progress.keep_going()?;
            let row = unbeatable.next_die(*classification, collective, &mut previous)?;
            Ok(row.map(|row| row.sequence()))
        };
        let (rows, census) =
            std::iter::from_fn(|| next_die().transpose()).process_results(|found| {
                if collective.bounds().max_face.is_some() {
                    return (found.count() as u64, None);
                }
                let census = judge.collective(collective, Some(row.dice), found);
                (census.unbeatable, Some(census))
            })?;
        if rows != row.unbeatable {
            let counted = row.unbeatable;
            return Err(unbeatable.damaged(
                1,
                format!("{collective} has {rows} rows here, but {counted} dice of advantage 0"),
            ));
        }
        if let Some(census) = census {
            census.disputed().try_for_each(|(die, found)| {
                textbook::require_unbeatable_is(found, &collective, &die)
            })?;
            row.prediction = Some(Prediction { dice: census.predicted, agrees: census.agrees() });
            self.disagreeing += u64::from(!census.agrees());
        }
        users.judge(Over::Collectives, collective, &row)?;
        self.done += 1;
        Ok(row)
    }

    pub fn bookmark(&self) -> Bookmark {
        let findings = self.judge.findings.iter().map(|(_, finding)| finding);
        let plain = |finding: &Finding| (finding.cases, finding.counterexample.clone());
        let built_in = self.judge.findings.iter().map(|(claim, _)| (claim.id, claim.statement));
        let basis = (env!("CARGO_PKG_VERSION"), built_in.collect_vec(), &self.users.claims.text);
        Bookmark {
            basis: digest_of(format!("{basis:?}").as_bytes()),
            collectives: self.done,
            advantages: self.advantages.rows_taken,
            unbeatable: self.unbeatable.rows_taken,
            claimed: self.claimed.rows_taken,
            disagreeing: self.disagreeing,
            findings: findings.chain(&self.users.findings).map(plain).collect(),
        }
    }

    /// Whether the bookmark was taken by this version, with these claims.
    pub fn knows(&self, bookmark: &Bookmark) -> bool {
        let own = self.bookmark();
        (&own.basis, own.findings.len()) == (&bookmark.basis, bookmark.findings.len())
            && bookmark.collectives <= self.plan.collectives.len()
    }

    /// Goes from the start to a bookmark that it [knows](Self::knows).
    pub fn skip_to(&mut self, bookmark: &Bookmark, progress: &dyn Progress) -> Result<()> {
        let done = grouped(bookmark.collectives);
        progress.remark(&format!("resuming the verdicts after {done} collectives"));
        self.advantages.skip(bookmark.advantages, progress)?;
        self.unbeatable.skip(bookmark.unbeatable, progress)?;
        self.claimed.skip(bookmark.claimed, progress)?;
        (self.done, self.disagreeing) = (bookmark.collectives, bookmark.disagreeing);
        let built_in = self.judge.findings.iter_mut().map(|(_, finding)| finding);
        for (finding, marked) in built_in.chain(&mut self.users.findings).zip(&bookmark.findings) {
            (finding.cases, finding.counterexample) = marked.clone();
        }
        Ok(())
    }
}

struct Users<'a> {
    claims: &'a UserClaims,
    findings: Vec<Finding>,
}

impl Users<'_> {
    fn judge(&mut self, over: Over, collective: Collective, row: &impl Row) -> Result<()> {
        for (claim, finding) in self.claims.claims.iter().zip(&mut self.findings) {
            if claim.written.over == over {
                finding.record(claim.judge(&Cells::of(collective, row))?);
            }
        }
        Ok(())
    }
}

pub(crate) fn ruling_cells(ruling: &Ruling) -> Vec<Cell> {
    let (expected, verdict) = (ruling.expected.word(), ruling.verdict().word());
    let Ruling { id, finding, range, source, statement, .. } = ruling.clone();
    row![id, expected, verdict, finding.cases, finding.counterexample, range, source, statement]
}

/// Sorts the rulings, and writes them as `claims.csv`.
pub(crate) fn write_claims(rulings: &mut [Ruling], out: impl Write) -> Result<()> {
    rulings.sort_by(|one, other| one.id.cmp(&other.id));
    CLAIMS.table(out).of(rulings.iter().map(ruling_cells))
}
