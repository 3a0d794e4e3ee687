//! The dice of a sweep in one long row, numbered by *rank* from the kernel's own counts. The ranks
//! also say how many dice the integer linear program must have seen.

use std::ops::Range;

use num_bigint::BigUint;
use num_integer::Integer;

use super::Request;
use crate::base::{Error, Result, grouped};
use crate::dice::{Bounds, Collective, Die};
use crate::store::{Ilp, IlpCounts, PlainRow, Shard, SweepQuestion, UnbeatableRow};
use crate::verify::kernel::{self, MAX_DICE, Refusal};
use crate::verify::textbook::heights;

pub struct Numbering {
    /// The collectives of the question, in order.
    pub collectives: Vec<Numbered>,
    /// The dice of all shards together.
    pub total: u128,
    /// A run that is no shard counts as shard 0 of 1.
    shard: Shard,
    stripe: u128,
}

/// A collective with the ranks of its dice.
pub struct Numbered {
    pub collective: Collective,
    pub ranks: Range<u128>,
}

impl Numbering {
    pub fn new(request: &Request, question: &SweepQuestion) -> Result<Self> {
        let shard = question.shard.unwrap_or(Shard { index: 0, of: 1 });
        ensure!(shard.is_valid(), request.damaged_manifest("there is no such shard"));
        let selected = question.selection.expand().map_err(|it| request.damaged_manifest(it))?;
        let (mut collectives, mut total) = (Vec::new(), 0);
        request.progress.stage("collectives", 0, selected.collectives.len() as u64);
        for collective in selected.collectives {
            let end = match kernel::size(heights(&collective)) {
                Ok(size) if total + size <= MAX_DICE => total + size,
                Err(Refusal::TooLarge) => return Err(too_large(collective)),
                _ => return Err(request.damaged_manifest("a sweep takes at most 10^30 dice")),
            };
            collectives.push(Numbered { collective, ranks: total..end });
            total = end;
            request.progress.advance(1);
        }
        Ok(Self { collectives, total, shard, stripe: shard.stripe(total) })
    }

    /// Whether the die of this rank lies in one of the run's stripes.
    pub fn owns(&self, rank: u128) -> bool {
        self.shard.owns(rank, self.stripe)
    }

    /// Gives the ranks in the run's stripes.
    pub fn own_ranks(&self) -> impl Iterator<Item = u128> + Send {
        let (stripe, total) = (self.stripe, self.total);
        let starts = u128::from(self.shard.index) * stripe..total;
        let starts = starts.step_by(stripe as usize * self.shard.of as usize);
        starts.flat_map(move |start| start..total.min(start + stripe))
    }

    /// Counts the ranks in the run's stripes that come before this one.
    pub fn own_before(&self, rank: u128) -> u128 {
        let round = self.stripe * u128::from(self.shard.of);
        let in_last = (rank % round).saturating_sub(u128::from(self.shard.index) * self.stripe);
        rank / round * self.stripe + in_last.min(self.stripe)
    }

    pub fn find(&self, collective: Collective) -> Option<&Numbered> {
        let place = self.collectives.binary_search_by_key(&collective, |it| it.collective);
        Some(&self.collectives[place.ok()?])
    }
}

impl Numbered {
    pub fn count(&self) -> u128 {
        self.ranks.end - self.ranks.start
    }

    /// Gives the rank of one of its dice. The dice before it agree with it up to some face, and
    /// have a lower one there.
    pub fn rank_of(&self, die: &Die) -> Result<u128> {
        let Bounds { min_face, max_face } = self.collective.bounds();
        let cap = max_face.map_or(i64::MAX, |max_face| max_face - min_face);
        let (mut rank, mut sum, mut previous) = (self.ranks.start, self.collective.spare(), 0);
        for (faces, height) in (2..=die.faces().len()).rev().zip(die.heights_above(min_face)) {
            let endings = |least| {
                let size = kernel::Heights::new(faces, sum, least, cap).and_then(kernel::size);
                size.map_err(|_| too_large(self.collective))
            };
            if previous < height {
                rank += endings(previous)? - endings(height)?;
            }
            (sum, previous) = (sum - height, height);
        }
        Ok(rank)
    }
}

pub fn too_large(collective: Collective) -> Error {
    Error::Undecided(format!("{collective} is too large for the checker to count"))
}

pub fn require_count(request: &Request, expected: u128) -> Result<()> {
    let IlpCounts { solved, undecided, wrong } = request.manifest.ilp;
    let counted = u128::from(solved) + u128::from(undecided) + u128::from(wrong);
    let [seen, given] = [counted, expected].map(grouped);
    let reason = format!("it has the ILP see {seen} dice, but its question gives {given}");
    if counted == expected { Ok(()) } else { Err(request.damaged_manifest(reason)) }
}

/// Counts the dice that a sweep gives the program: those of the sample and the other unbeatable
/// ones, unless they were reused.
pub fn dice_given(request: &Request, numbering: &Numbering, ilp: Ilp) -> Result<u128> {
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
    let mut expected = sample.count() as u128;
    let mut table = UnbeatableRow::table(request.folder)?;
    while let Some(UnbeatableRow { collective, die, .. }) = table.next_row()? {
        let foreign = || table.damaged("this row is not of this sweep");
        let rank = numbering.find(collective).ok_or_else(foreign)?.rank_of(&die)?;
        expected += u128::from(is_solved(rank) && !is_sampled(rank));
    }
    Ok(expected)
}
