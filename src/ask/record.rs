//! How many dice a die beats: the paper's fourth open question.

use num_bigint::BigUint;

use crate::base::Result;
use crate::dice::{Bounds, Collective, Die};
use crate::solve::census;

// With n faces and a sum S above the lowest faces, these bound n·S and n³·S.
const LIMITS: &str =
    "with n faces and a sum S above n × min_face, n × S may be 50,000 and n³ × S may be 10^8";
const MAX_CELLS: i64 = 50_000;
const MAX_COUNTS: i64 = 100_000_000;

/// How one die fares against every die of its collective, itself included.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The dice that it beats.
    pub beats: BigUint,
    /// The dice that it ties with.
    pub ties: BigUint,
    /// The dice that beat it.
    pub beaten_by: BigUint,
}

/// The record of `die` within `bounds`, by counting and not by listing.
///
/// # Errors
/// If the die is out of bounds or too large. With n faces and a sum S above n·`min_face`, n·S may
/// be 50,000 and n³·S may be 10⁸: enough for (1, …, 45).
pub fn record(die: &Die, bounds: Bounds) -> Result<Record> {
    let collective = require_feasible(die, bounds)?;
    let frame = collective.frame();
    let heights = die.heights_above(frame.floor);
    let [beats, ties, beaten_by] = census::by_sign(frame, &heights).map(BigUint::from);
    if &beats + &ties + &beaten_by != collective.size()? {
        bail!(WrongAnswer, "the record of {die} does not add up to the size of {collective}");
    }
    Ok(Record { beats, ties, beaten_by })
}

/// Refuses a die that is too large. Within the limits, every count is below 2¹²⁸.
pub fn require_feasible(die: &Die, bounds: Bounds) -> Result<Collective> {
    let collective = Collective::of(die, bounds)?;
    let (n, sum) = (collective.faces() as i64, collective.frame().sum);
    if sum > MAX_CELLS / n || sum > MAX_COUNTS / n.pow(3) {
        bail!(Limit, "{collective} is too large for a record: {LIMITS}");
    }
    Ok(collective)
}
