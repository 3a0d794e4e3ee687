//! Turns a manifest of format 1 into today's. Only the checkpoint and the seal differ.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use serde_json::{Value, json};

use super::checksums::digest_of;
use super::{Checkpoint, Manifest, Mark, Subtotal, Task};
use crate::dice::Histogram;

/// Its `bookmark` into the closing pass is not read, as that pass simply starts again.
#[derive(Deserialize)]
struct OldCheckpoint {
    next: u64,
    parts: BTreeMap<String, Mark>,
    histogram: OpenHistogram,
    /// These are the ranks and advantages of the dice that the ILP had yet to solve.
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

/// Also gives the seal that the fields should have, by the rule of their format.
pub(super) fn read(mut fields: Value) -> serde_json::Result<(Manifest, Option<String>)> {
    let mut sealed = json!([fields["tallies"], fields["checkpoint"]]);
    sealed.sort_all_objects();
    let seal = digest_of(sealed.to_string().as_bytes());
    let old: Option<OldCheckpoint> = serde_json::from_value(fields["checkpoint"].take())?;
    let manifest = serde_json::from_value(fields)?;
    Ok((Manifest { checkpoint: old.map(upgrade), ..manifest }, Some(seal)))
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
