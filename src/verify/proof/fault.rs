//! Every way in which a certificate can be wrong.

use super::certificate::FORMAT;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ProofFault {
    #[error("it has format {0}, not {FORMAT}")]
    Format(u64),
    #[error("there is no well-formed price for family {0}, or there is one too many")]
    Price(usize),
    #[error("the case `{0}` is missing")]
    MissingCase(String),
    #[error("the case `{0}` is not one of the theorem's")]
    ExtraCase(String),
    #[error("in the case `{case}`, after the branches {path:?}: {reason}")]
    Step { case: String, path: Vec<usize>, reason: Reason },
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Reason {
    #[error("a multiplier is not positive, or belongs to no condition")]
    Multiplier,
    #[error("the multipliers give no contradiction")]
    NoContradiction,
    #[error("the split is on no unknown of the case, or at too large a number")]
    Split,
    #[error("the move changes the sum, or leaves the entries that the case knows")]
    Move,
    #[error("the sequences of the case cannot be in this family")]
    Family,
    #[error("there are {found} branches where {needed} are needed")]
    Branches { found: usize, needed: usize },
}
