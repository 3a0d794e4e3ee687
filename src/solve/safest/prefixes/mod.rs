//! Proposes the dice whose advantage is at most a bound t, without listing their collective.
//!
//! Against a die of n faces, a face is *worth* twice the faces below it plus those equal to it. An
//! opponent's score is the worth of its faces less n², so the advantage is at most t exactly when
//! no opponent is worth more than n² + t. The worth of a height depends only on the faces up to
//! it, so a die can be grown from its lowest face, and dropped as soon as an opponent is in sight.

mod search;
mod table;

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use itertools::{Either, Itertools};
use rayon::prelude::*;

use self::search::{Prefix, Search};
use crate::base::Progress;
use crate::dice::Frame;

/// The search is split into at least this many subtrees, where its lower faces allow that.
const MIN_SUBTREES: usize = 1000;

/// A bound that no die meets is multiplied by this.
const BOUND_GROWTH: i64 = 4;

/// Where the dice of advantage at most `bound` are.
pub(crate) struct Subtrees {
    pub bound: i64,
    /// Each such die starts with one of these. They are in lexicographic order.
    pub prefixes: Vec<Prefix>,
}

impl Subtrees {
    /// Splits the search for `bound` by the lowest faces, of which it fixes fewer than half.
    pub fn at_most(frame: Frame, bound: i64) -> Self {
        let mut prefixes = vec![Prefix::new()];
        while prefixes.len() < MIN_SUBTREES {
            let Some(shortest) = prefixes.iter().map(Vec::len).min() else { break };
            if 2 * (shortest + 1) >= frame.faces {
                break;
            }
            prefixes = search(frame, bound, &[], shortest + 1).collect_vec();
        }
        Self { bound, prefixes }
    }

    /// Finds the least advantage, and the subtrees that hold a die with it. A bound that is too
    /// high costs little, because it falls as soon as a die is found.
    pub fn least(frame: Frame, progress: &dyn Progress) -> Self {
        let mut bound = 0;
        loop {
            let least = Self::at_most(frame, bound).lower_the_bound(frame, progress);
            if !least.prefixes.is_empty() {
                return least;
            }
            bound = BOUND_GROWTH * bound.max(1);
        }
    }

    /// Lowers the bound as far as some die meets it, and keeps the subtrees of those dice. The
    /// bound in hand is never below the final one, so the threads' timing does not matter.
    fn lower_the_bound(self, frame: Frame, progress: &dyn Progress) -> Self {
        let things =
            format!("subtrees for {} faces and advantage at most {}", frame.faces, self.bound);
        progress.stage(&things, 0, self.prefixes.len() as u64);
        let in_hand = AtomicI64::new(self.bound);
        let least_met = |(place, prefix): (usize, Prefix)| {
            let mut met = None;
            for bound in (0..=in_hand.load(Relaxed)).rev() {
                if dice(frame, bound, &prefix).next().is_none() {
                    break;
                }
                in_hand.fetch_min(bound, Relaxed);
                met = Some(bound);
            }
            progress.advance(1);
            Some((met?, place, prefix))
        };
        let places = self.prefixes.into_iter().enumerate();
        let mut met: Vec<_> = places.par_bridge().filter_map(least_met).collect();
        let bound = in_hand.into_inner();
        met.retain(|&(met, ..)| met == bound);
        met.sort();
        Self { bound, prefixes: met.into_iter().map(|(.., prefix)| prefix).collect() }
    }
}

/// The heights of the dice of advantage at most `bound` that start with `prefix`, in lexicographic
/// order.
pub(crate) fn dice(
    frame: Frame,
    bound: i64,
    prefix: &[i64],
) -> impl Iterator<Item = Vec<i64>> + Send + use<> {
    search(frame, bound, prefix, frame.faces)
}

/// Searches with 16-bit cells if they hold 2n². With at most 10,000 faces, 32 bits always do.
fn search(
    frame: Frame,
    bound: i64,
    start: &[i64],
    depth: usize,
) -> Either<Search<u16>, Search<u32>> {
    if 2 * frame.faces.pow(2) <= u16::MAX.into() {
        Either::Left(Search::new(frame, bound, start, depth))
    } else {
        Either::Right(Search::new(frame, bound, start, depth))
    }
}
