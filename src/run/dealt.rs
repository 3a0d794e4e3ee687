//! Tells `check` which boxes a shard was dealt. Only the solver's own choices can say that.

use std::collections::BTreeMap;
use std::path::Path;

use super::plan::{Plan, Way};
use super::start::stored_method;
use super::work::own_boxes;
use crate::base::{Error, Result};
use crate::dice::{Collective, DiceBox};
use crate::store::{MANIFEST, Manifest, Question};

/// Gives a shard's boxes of each collective that it counted by boxes. Any other run has none.
pub(crate) fn dealt_boxes(
    folder: &Path,
    manifest: &Manifest,
) -> Result<BTreeMap<Collective, Vec<DiceBox>>> {
    let Question::Sweep(question) = &manifest.question else { return Ok(BTreeMap::new()) };
    let Some(shard) = question.shard else { return Ok(BTreeMap::new()) };
    let damaged = |error| Error::damaged(&folder.join(MANIFEST), None, error);
    let method = stored_method(folder, manifest, question)?;
    let plan = Plan::plain(question.clone(), method).map_err(damaged)?;
    let own = |index: usize| (plan.collective(index), own_boxes(&plan, shard, index));
    Ok((0..plan.ways.len()).filter(|&index| plan.ways[index] == Way::Boxes).map(own).collect())
}
