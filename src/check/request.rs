//! What a check is asked, and what it answers.

use std::collections::BTreeMap;
use std::path::Path;

use super::receipt::Receipt;
use crate::base::{Error, Progress};
use crate::claims::Ruling;
use crate::dice::{Collective, DiceBox};
use crate::input::Restriction;
use crate::store::{MANIFEST, Manifest, UserClaims};

pub(crate) struct Request<'a> {
    pub folder: &'a Path,
    pub manifest: &'a Manifest,
    /// Claims to judge besides those that the run stores.
    pub given: &'a UserClaims,
    pub depth: Depth,
    /// Only [`Depth::Recompute`] needs these.
    pub dealt: DealtBoxes,
    /// The collectives to solve again.
    pub only: Restriction,
    pub receipt: Option<&'a Receipt>,
    pub progress: &'a dyn Progress,
}

/// A shard's boxes of each collective that was counted by boxes. Of the others it has stripes.
type DealtBoxes = BTreeMap<Collective, Vec<DiceBox>>;

/// How much of a sweep is derived again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// The advantages are trusted once their checksums agree.
    ClaimsOnly,
    /// Every die that has a row is solved again.
    Rows,
    /// Every die is solved again.
    Recompute,
}

impl<'a> Request<'a> {
    /// Asks for all of a run that is no shard of boxes, with no receipt.
    pub fn whole(
        (folder, manifest): (&'a Path, &'a Manifest),
        given: &'a UserClaims,
        depth: Depth,
        progress: &'a dyn Progress,
    ) -> Self {
        let (dealt, only) = Default::default();
        Self { folder, manifest, given, depth, dealt, only, receipt: None, progress }
    }

    pub(super) fn damaged_manifest(&self, reason: impl ToString) -> Error {
        Error::damaged(&self.folder.join(MANIFEST), None, reason)
    }
}

/// What a check found, when it found no damage.
#[derive(Default)]
pub(crate) struct Checked {
    pub confirmed: Vec<String>,
    /// What the request took on trust.
    pub assumed: Vec<String>,
    /// Whether the advantages could not be checked, for want of their rows.
    pub lacks_rows: bool,
    /// The number of collectives outside the ranges. Unless it is 0, there are no rulings.
    pub left_out: u64,
    /// The ids of the user's claims that could not be judged.
    pub unjudged: Vec<String>,
    pub rulings: Vec<Ruling>,
}
