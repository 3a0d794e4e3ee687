//! The search by prefixes. The worth of a height depends only on the faces up to it, so a die can be
//! grown from its lowest face, and dropped as soon as an opponent that is worth too much is in sight.

mod search;
mod table;

use std::iter;

use itertools::{Either, Itertools};
use rayon::prelude::*;

use self::search::{Prefix, Search};
use crate::base::Progress;
use crate::dice::Frame;

/// The search is split into at least this many subtrees, where its lower faces allow that.
const MIN_SUBTREES: usize = 1000;

/// The threads work ahead on this many subtrees each, and keep this many dice from each subtree.
const SUBTREES_AHEAD: usize = 32;
const DICE_AHEAD: usize = 256;

/// A thread's tables may have this many cells: n tables of n·S each.
const MAX_CELLS: i64 = 250_000_000;

pub(super) fn fits_in_memory(frame: Frame) -> bool {
    frame.faces.pow(2) as i64 * frame.sum <= MAX_CELLS
}

/// The heights of the dice of advantage at most `bound`, in lexicographic order. The threads start a
/// few subtrees at a time, and the rest of a large one is searched when its turn comes.
pub(super) fn dice(
    frame: Frame,
    bound: i64,
    progress: &dyn Progress,
) -> impl Iterator<Item = Vec<i64>> {
    let mut subtrees = subtrees(frame, bound).into_iter();
    let things = format!("subtrees for {} faces and advantage at most {bound}", frame.faces);
    progress.stage(&things, 0, subtrees.len() as u64);
    let start = move |prefix: Prefix| {
        let mut rest = search(frame, bound, &prefix, frame.faces);
        let first = rest.by_ref().take(DICE_AHEAD).collect_vec();
        // A search that has ended gives up its tables here.
        let rest = (first.len() == DICE_AHEAD).then_some(rest);
        first.into_iter().chain(rest.into_iter().flatten())
    };
    let next_batch = move || {
        let size = SUBTREES_AHEAD * rayon::current_num_threads();
        let batch = subtrees.by_ref().take(size).collect_vec();
        (!batch.is_empty()).then(|| batch.into_par_iter().with_max_len(1).map(start).collect())
    };
    iter::from_fn::<Vec<_>, _>(next_batch).flatten().inspect(|_| progress.advance(1)).flatten()
}

/// Splits the search by the lowest faces, of which it fixes fewer than half.
fn subtrees(frame: Frame, bound: i64) -> Vec<Prefix> {
    let mut prefixes = vec![Prefix::new()];
    while prefixes.len() < MIN_SUBTREES {
        let Some(shortest) = prefixes.iter().map(Vec::len).min() else { break };
        if 2 * (shortest + 1) >= frame.faces {
            break;
        }
        prefixes = search(frame, bound, &[], shortest + 1).collect_vec();
    }
    prefixes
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
