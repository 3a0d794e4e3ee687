//! From the cases that a claim meets to its verdict.

use serde::Deserialize;

/// What a claim makes of one set of facts.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Case {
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
pub(crate) struct Finding {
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
pub(crate) enum Verdict {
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
