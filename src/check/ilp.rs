//! The manifest's counts of the integer linear program must be those that the question gives.

use num_bigint::BigUint;
use num_integer::Integer;

use super::numbering::Numbering;
use super::request::Request;
use crate::base::{Result, grouped};
use crate::store::{Ilp, IlpCounts, Reader, Row, UnbeatableRow};

pub(super) fn require_count(request: &Request, due: u128) -> Result<()> {
    let IlpCounts { solved, undecided, wrong } = request.manifest.ilp;
    let counted = u128::from(solved) + u128::from(undecided) + u128::from(wrong);
    if counted == due {
        return Ok(());
    }
    let (counted, due) = (grouped(counted), grouped(due));
    let reason = format!("it has the ILP see {counted} dice, but its question gives {due}");
    Err(request.damaged_manifest(reason))
}

/// Counts the dice that a sweep gives the program: those of the sample and the other unbeatable
/// ones, unless they were reused.
pub(super) fn dice_given(request: &Request, numbering: &Numbering, ilp: Ilp) -> Result<u128> {
    let (total, reused) = (numbering.total, &request.manifest.reused);
    let size = match ilp {
        Ilp::Sample(0) => return Ok(0),
        Ilp::Sample(size) if u128::from(size) < total => u128::from(size),
        _ => {
            let own = numbering.own_before(total);
            return Ok(reused.iter().fold(own, |own, other| own.saturating_sub(other.dice)));
        }
    };
    // The i-th die of the sample has rank ⌊i · total / size⌋.
    let sampled = |i: u128| i * (total / size) + i * (total % size) / size;
    let is_sampled = |rank: u128| {
        let i = (BigUint::from(rank) * size).div_ceil(&total.into());
        u128::try_from(i).is_ok_and(|i| sampled(i) == rank)
    };
    let is_solved = |rank| !reused.iter().any(|reused| reused.contains(rank));

    let sample = (0..size).map(sampled).filter(|&rank| numbering.owns(rank) && is_solved(rank));
    let mut due = sample.count() as u128;
    let mut table = Reader::<UnbeatableRow>::open(&request.folder.join(UnbeatableRow::FILE))?;
    while let Some(UnbeatableRow { collective, die, .. }) = table.next().transpose()? {
        let Some(numbered) = numbering.find(collective) else {
            return Err(table.damaged("this row is not of this sweep"));
        };
        let rank = numbered.rank_of(&die)?;
        due += u128::from(is_solved(rank) && !is_sampled(rank));
    }
    Ok(due)
}
