//! The unbeatable dice that were found in a collective, beside those that the classification lists.

use itertools::{EitherOrBoth, Itertools};

use crate::dice::{Collective, Sequence};

/// No claim needs to see more than this many unbeatable dice of a collective.
const DICE_KEPT: usize = 3;

#[derive(Clone)]
pub(crate) struct Census {
    pub collective: Collective,
    /// The number of dice, or `None` where they were searched and not counted.
    pub dice: Option<u128>,
    pub unbeatable: u64,
    /// The first few unbeatable dice.
    pub first: Vec<Sequence>,
    /// How many dice the classification lists.
    pub predicted: u64,
    /// The first unbeatable die that the classification does not list.
    pub unlisted: Option<Sequence>,
    /// The first die that it lists and that was not found unbeatable.
    pub missed: Option<Sequence>,
}

impl Census {
    /// Compares the dice that were `found` unbeatable with those `listed`. Both are in order.
    pub(super) fn new(
        collective: Collective,
        dice: Option<u128>,
        found: impl Iterator<Item = Sequence>,
        listed: impl Iterator<Item = Sequence>,
    ) -> Self {
        let (mut unbeatable, mut predicted) = (0, 0);
        let (mut first, mut unlisted, mut missed) = (Vec::new(), None, None);
        for pair in found.merge_join_by(listed, Sequence::cmp) {
            unbeatable += u64::from(pair.has_left());
            predicted += u64::from(pair.has_right());
            match &pair {
                EitherOrBoth::Left(die) if unlisted.is_none() => unlisted = Some(die.clone()),
                EitherOrBoth::Right(die) if missed.is_none() => missed = Some(die.clone()),
                _ => {}
            }
            if first.len() < DICE_KEPT {
                first.extend(pair.left());
            }
        }
        Self { collective, dice, unbeatable, first, predicted, unlisted, missed }
    }

    pub fn agrees(&self) -> bool {
        self.unlisted.is_none() && self.missed.is_none()
    }

    pub fn min_face(&self) -> i64 {
        self.collective.bounds().min_face
    }

    /// Names a die as in `[0 2 4] in [3,6]`.
    pub(super) fn name(&self, sequence: &Sequence) -> String {
        format!("{} in {}", sequence.die(self.min_face()), self.collective)
    }
}
