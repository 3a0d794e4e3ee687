//! From the cases that a claim meets to its verdict.

use serde::Deserialize;

use super::{Claim, Correction, Expected};

/// What a claim makes of one set of facts.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Case {
    /// It says nothing about them.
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
pub(crate) struct Finding {
    pub cases: u64,
    /// Only the first counterexample is kept.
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
pub(crate) enum Verdict {
    #[default]
    Holds,
    Refuted,
    #[serde(skip)]
    Untested,
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Refuted => "refuted",
            Self::Untested => "untested",
        }
    }
}

/// A claim with what was found about it: a row of `claims.csv`.
#[derive(Clone)]
pub(crate) struct Ruling {
    pub id: String,
    pub source: String,
    pub statement: String,
    pub expected: Verdict,
    pub correction: Option<Correction>,
    pub range: String,
    pub finding: Finding,
    /// Whether the range was meant to hold an expected counterexample.
    pub must_show_refutation: bool,
}

impl Ruling {
    /// Rules on a range that was not chosen with this claim in mind.
    pub fn new(claim: &Claim, range: &str, finding: Finding) -> Self {
        let (expected, correction) = match claim.expected {
            Expected::Holds => (Verdict::Holds, None),
            Expected::Refuted(correction) => (Verdict::Refuted, Some(correction)),
        };
        Self {
            id: claim.id.into(),
            source: claim.source.into(),
            statement: claim.statement.into(),
            expected,
            correction,
            range: range.into(),
            finding,
            must_show_refutation: false,
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.finding.verdict()
    }

    pub fn is_unexpected(&self) -> bool {
        match (self.expected, self.verdict()) {
            (Verdict::Holds, Verdict::Refuted) => true,
            (Verdict::Refuted, Verdict::Holds) => self.must_show_refutation,
            _ => false,
        }
    }
}

/// Joins rulings in the order of their ids. Where a user's claim has the id of an `earlier` one, the
/// user's stands.
pub(crate) fn with_users(mut earlier: Vec<Ruling>, users: Vec<Ruling>) -> Vec<Ruling> {
    earlier.retain(|ruling| users.iter().all(|own| own.id != ruling.id));
    earlier.extend(users);
    earlier.sort_by(|one, other| one.id.cmp(&other.id));
    earlier
}
