//! Exit statuses.

use crate::base::Error;
use crate::claims::{Ruling, Verdict};
use crate::run::Finished;
use crate::store::Ilp;

/// Where several apply, the greatest in this order counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Done,
    Undecided,
    /// The mathematics says no.
    No,
    Untrusted,
    BadInput,
    Interrupted(u8),
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::No => 1,
            Self::BadInput => 2,
            Self::Undecided => 3,
            Self::Untrusted => 4,
            Self::Interrupted(signal) => 128 + signal,
        }
    }

    pub fn of_error(error: &Error) -> Self {
        match error {
            Error::Input(_) | Error::Limit(_) | Error::Io { .. } => Self::BadInput,
            Error::Undecided(_) => Self::Undecided,
            Error::Damaged { .. } | Error::WrongAnswer(_) => Self::Untrusted,
            Error::Interrupted(signal) => Self::Interrupted(*signal),
        }
    }

    pub fn of_rulings(rulings: &[Ruling]) -> Self {
        let of_one = |ruling: &Ruling| match ruling.verdict() {
            _ if ruling.is_abandoned => Self::Done,
            Verdict::Untested | Verdict::Unjudged => Self::Undecided,
            _ if ruling.is_unexpected() => Self::No,
            _ => Self::Done,
        };
        rulings.iter().map(of_one).fold(Self::Done, Self::max)
    }

    pub fn of_sweep(finished: &Finished) -> Self {
        if finished.summary.is_none() {
            return Self::of_rulings(&finished.rulings);
        }
        let ilp = finished.manifest.ilp;
        let ilp_fell_short =
            finished.plan.question.ilp == Ilp::All && ilp.undecided + ilp.wrong > 0;
        let extent = if ilp_fell_short { Self::Undecided } else { Self::Done };
        Self::of_rulings(&finished.rulings).max(extent)
    }
}
