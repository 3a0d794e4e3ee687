//! From cases to verdicts. A claim makes a [`Case`] of each set of facts, and those add up to its
//! [`Finding`], which decides its [`Verdict`]. A [`Ruling`] is all that with the claim's text.

use serde::Deserialize;

use super::{Claim, Correction, Expected};

/// What a claim makes of one set of facts.
#[derive(Debug, PartialEq, Eq)]
pub enum Case {
    /// Facts that it says nothing about.
    Outside,
    Holds,
    Fails(String),
}

impl Case {
    pub fn of(holds: bool, counterexample: impl FnOnce() -> String) -> Self {
        if holds { Self::Holds } else { Self::Fails(counterexample()) }
    }

    pub fn unless(counterexample: Option<String>) -> Self {
        counterexample.map_or(Self::Holds, Self::Fails)
    }

    pub fn when(applies: bool, case: impl FnOnce() -> Self) -> Self {
        if applies { case() } else { Self::Outside }
    }
}

/// The cases that a claim has met, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Finding {
    pub cases: u64,
    /// The first counterexample.
    pub counterexample: Option<String>,
}

impl Finding {
    pub fn record(&mut self, case: Case) {
        self.cases += u64::from(case != Case::Outside);
        if let Case::Fails(counterexample) = case {
            self.counterexample.get_or_insert(counterexample);
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Self { counterexample: Some(_), .. } => Verdict::Refuted,
            Self { cases: 0, .. } => Verdict::Untested,
            _ => Verdict::Holds,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    #[default]
    Holds,
    Refuted,
    #[serde(skip)]
    Untested,
    /// An earlier version stored the claim, and it cannot be migrated.
    #[serde(skip)]
    Unjudged,
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Refuted => "refuted",
            Self::Untested => "untested",
            Self::Unjudged => "unjudged",
        }
    }
}

/// The `source` of a claim of the user's.
pub const USER: &str = "user";

/// A claim with what was found about it: a row of `claims.csv`.
#[derive(Clone, Default)]
pub struct Ruling {
    pub id: String,
    pub source: String,
    pub statement: String,
    pub expected: Verdict,
    pub correction: Option<Correction>,
    pub range: String,
    pub finding: Finding,
    /// Whether the range was meant to hold an expected counterexample.
    pub must_show_refutation: bool,
    /// The statement of a user's claim in its own text, which an earlier version may have stored.
    pub as_written: String,
    /// Whether it had to be migrated.
    pub is_migrated: bool,
    /// Why a stored claim could not be migrated.
    pub unjudged: Option<String>,
    /// Whether the run stores a claim that the user's file no longer has. It decides no exit status.
    pub is_abandoned: bool,
}

impl Ruling {
    /// Rules on a range that was not chosen with this claim in mind.
    pub fn new(claim: &Claim, range: &str, finding: Finding) -> Self {
        let (expected, correction) = match claim.expected {
            Expected::Holds => (Verdict::Holds, None),
            Expected::Refuted(correction) => (Verdict::Refuted, Some(correction)),
        };
        let [id, source, statement, range] =
            [claim.id, claim.source, claim.statement, range].map(String::from);
        Self { id, source, statement, expected, correction, range, finding, ..Self::default() }
    }

    pub fn verdict(&self) -> Verdict {
        if self.unjudged.is_some() { Verdict::Unjudged } else { self.finding.verdict() }
    }

    pub fn is_unexpected(&self) -> bool {
        match (self.expected, self.verdict()) {
            (Verdict::Holds, Verdict::Refuted) => true,
            (Verdict::Refuted, Verdict::Holds) => self.must_show_refutation,
            _ => false,
        }
    }
}

/// Joins rulings in the order of their ids. A user's claim takes the place of an `earlier` user's of
/// its id, and follows a built-in one.
pub fn with_users(mut earlier: Vec<Ruling>, users: Vec<Ruling>) -> Vec<Ruling> {
    earlier.retain(|ruling| ruling.source != USER || users.iter().all(|own| own.id != ruling.id));
    earlier.extend(users);
    earlier.sort_by(|one, other| one.id.cmp(&other.id));
    earlier
}
