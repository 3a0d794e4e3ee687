//! The checkpoint and the seal of format 1. The rest of its manifest reads as today's.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use serde_json::{Value, json};

use super::checksums::digest_of;
use super::{Checkpoint, Mark, Subtotal, Task};
use crate::dice::Histogram;

/// Its `bookmark` into the closing pass is not read, as that pass simply starts again.
#[derive(Deserialize)]
struct OldCheckpoint {
    next: u64,
    parts: BTreeMap<String, Mark>,
    histogram: OpenHistogram,
    /// The ranks and advantages of the dice that the ILP had yet to solve.
    owed: Vec<(u64, u32)>,
    #[serde(default)]
    unjudged: Vec<Range<u64>>,
}

/// The advantages so far of the collective at this place in the sweep.
#[derive(Deserialize)]
struct OpenHistogram {
    collective: usize,
    dice: Histogram,
}

/// The seal that the `fields` of a manifest should have.
pub(super) fn due_seal(fields: &Value) -> String {
    let mut sealed = json!([fields["tallies"], fields["checkpoint"]]);
    sealed.sort_all_objects();
    digest_of(sealed.to_string().as_bytes())
}

/// Takes the checkpoint out of the `fields`, which then read as today's.
pub(super) fn take_checkpoint(fields: &mut Value) -> serde_json::Result<Option<Checkpoint>> {
    let old: Option<OldCheckpoint> = serde_json::from_value(fields["checkpoint"].take())?;
    Ok(old.map(upgrade))
}

fn upgrade(old: OldCheckpoint) -> Checkpoint {
    let mut subtotals = BTreeMap::new();
    if !old.histogram.dice.is_empty() {
        let subtotal = Subtotal { histogram: old.histogram.dice, ..Subtotal::default() };
        subtotals.insert(old.histogram.collective, subtotal);
    }
    let task = |(rank, advantage): (u64, u32)| Task::Ilp { rank: rank.into(), advantage };
    let queue = old.owed.into_iter().map(task).collect();
    Checkpoint { next: old.next.into(), queue, subtotals, parts: old.parts, unjudged: old.unjudged }
}
