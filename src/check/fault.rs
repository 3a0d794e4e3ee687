//! Every way in which a run's well-formed tables can be wrong.

use crate::base::Result;
use crate::dice::{Collective, Die, Outcome};
use crate::store::{Reader, Row};

#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum Fault {
    #[error("{die} of {collective} belongs here: a row is missing, repeated or out of order")]
    WrongDie { die: Die, collective: Collective },
    #[error("the counter {counter} is not in {collective}")]
    ForeignCounter { counter: Die, collective: Collective },
    #[error("the counter {counter} scores {score} against {die}, not {stated}")]
    WrongScore { counter: Die, die: Die, score: i64, stated: i64 },
    #[error("the counter wins {}, ties {} and loses {}", .0.wins, .0.ties, .0.losses)]
    WrongOutcome(Outcome),
    #[error("the counter is not optimal: {better} scores {advantage} against {die}")]
    NotOptimal { die: Die, better: Die, advantage: i64 },
    #[error("the counter is not the first: {first} is as good against {die}")]
    NotFirst { die: Die, first: Die },
    #[error("{counter} beats {die} by {advantage}")]
    Beatable { die: Die, counter: Die, advantage: i64 },
    #[error("this row is repeated or out of order")]
    OutOfOrder,
    #[error("the family should read `{0}`")]
    WrongFamily(String),
    #[error("up to here {collective} is given {given} dice, but it has {size}")]
    WrongSize { collective: Collective, given: u128, size: u128 },
    #[error("up to here {collective} has {rows} rows, but {dice} dice of advantage 0")]
    UnbeatableCount { collective: Collective, rows: u128, dice: u128 },
    #[error("it reads `{found}`, but should read `{due}`")]
    WrongRow { found: String, due: String },
    #[error("the file ends, but should read `{0}`")]
    MissingRow(String),
    #[error("the claim `{0}` is missing")]
    MissingClaim(String),
    #[error("the claim `{0}` is repeated, out of order, or not one that the run judges")]
    ExtraClaim(String),
    #[error("the row should start `{0}`, and have a counterexample only if refuted")]
    WrongVerdict(String),
    #[error("its claims are not those of claims.csv")]
    WrongClaimList,
}

/// Requires that the next row of a table has the values of `due`.
pub(super) fn expect_row<R: Row>(table: &mut Reader<R>, due: R) -> Result<()> {
    let fault = match table.next().transpose()? {
        Some(found) if found == due => return Ok(()),
        Some(found) => Fault::WrongRow {
            found: found.to_string().escape_debug().to_string(),
            due: due.to_string(),
        },
        None => Fault::MissingRow(due.to_string()),
    };
    Err(table.damaged(fault))
}
