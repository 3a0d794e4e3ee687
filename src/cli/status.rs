//! The exit status that an error, some verdicts or a finished sweep call for.

use crate::base::Error;
use crate::claims::{Ruling, Verdict};
use crate::run::Finished;
use crate::store::Ilp;

/// Where several apply, the greatest in this order counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done,
    Undecided,
    /// The mathematics says no.
    No,
    Untrusted,
    BadInput,
    Interrupted(u8),
}

/// A command that gives no verdict is done once it ends.
impl From<()> for Status {
    fn from((): ()) -> Self {
        Self::Done
    }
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

    /// Under `--ilp all`, a die on which the ILP failed leaves a whole sweep undecided.
    pub fn of_sweep(Finished { plan, manifest, summary, rulings, .. }: &Finished) -> Self {
        let has_failed = manifest.ilp.undecided + manifest.ilp.wrong > 0;
        let falls_short = has_failed && summary.is_some() && plan.question.ilp == Ilp::All;
        Self::of_rulings(rulings).max(if falls_short { Self::Undecided } else { Self::Done })
    }
}
