//! Every way in which a run's well-formed tables can be wrong.

use crate::base::Result;
use crate::dice::{Collective, Die, bracketed};
use crate::store::{DiceRow, Reader, Row};
use crate::verify::kernel::RowFault;

#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum TableFault {
    #[error("{die} of {collective} belongs here: a row is missing, repeated or out of order")]
    WrongDie { die: Die, collective: Collective },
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
    #[error("this row comes after the last one that belongs to {0}")]
    ExtraRow(Collective),
    #[error("the claim `{0}` is missing")]
    MissingClaim(String),
    #[error("the claim `{0}` is repeated, out of order, or not one that the run judges")]
    ExtraClaim(String),
    #[error("the row should start `{0}`, and have a counterexample only if refuted")]
    WrongVerdict(String),
    #[error("the {column} should read `{}`", .due.escape_debug())]
    WrongCell { column: &'static str, due: String },
    #[error("its claims are not those of claims.csv")]
    WrongClaimList,
}

/// Says why the kernel rejects a row of `dice.csv`.
pub(super) fn describe(fault: RowFault, row: &DiceRow) -> String {
    let DiceRow { collective, die, advantage: stated, counter, .. } = row;
    match fault {
        RowFault::ForeignDie => format!("{die} is not in {collective}"),
        RowFault::ForeignCounter => format!("the counter {counter} is not in {collective}"),
        RowFault::WrongScore(score) => {
            format!("the counter {counter} scores {score} against {die}, not {stated}")
        }
        RowFault::WrongOutcome([wins, ties, losses]) => {
            format!("the counter wins {wins}, ties {ties} and loses {losses}")
        }
        RowFault::NotOptimal { better, advantage } => {
            let better = bracketed(&better);
            format!("the counter is not optimal: {better} scores {advantage} against {die}")
        }
        RowFault::NotFirst(first) => {
            format!("the counter is not the first: {} is as good against {die}", bracketed(&first))
        }
    }
}

/// Requires that the next row of a table has the values of `due`.
pub(super) fn expect_row<R: Row>(table: &mut Reader<R>, due: R) -> Result<()> {
    let fault = match table.next().transpose()? {
        Some(found) if found == due => return Ok(()),
        Some(found) => TableFault::WrongRow {
            found: found.to_string().escape_debug().to_string(),
            due: due.to_string(),
        },
        None => TableFault::MissingRow(due.to_string()),
    };
    Err(table.damaged(fault))
}
