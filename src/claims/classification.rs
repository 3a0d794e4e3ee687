//! The paper's main theorem: which dice are unbeatable, for any `min_face` and no `max_face`.

use std::iter;

use itertools::Itertools;

use super::{Case, Census, Claim, OF_THE_PAPER, Test};
use crate::dice::Count::{APlus, Is};
use crate::dice::{Bounds, Die, Family, Sequence, Shape};

/// The paper writes the last family as ⟨A,B,A,B,…⟩. It is read to include ⟨A⟩, ⟨A,B⟩ and ⟨A,B,A⟩,
/// or (0,0,1) would be missed.
pub const PUBLISHED: Classification = Classification(&[
    Family { name: "two_faced", shape: Shape::TwoFaced },
    Family { name: "sporadic", shape: Shape::Counts(&[Is(1), Is(0), Is(1), Is(1)]) },
    Family { name: "sporadic", shape: Shape::Counts(&[Is(1), Is(0), Is(2)]) },
    Family { name: "a_1_a_plus_1", shape: Shape::Counts(&[APlus(0), Is(1), APlus(1)]) },
    Family { name: "alternating", shape: Shape::Alternating },
]);

pub const CLAIMS: &[Claim] = &[
    Claim {
        id: "classification-complete",
        statement: "For any min_face, every unbeatable die is in one of the four families",
        test: Test::Collective(|census, _| is_complete(census)),
        ..OF_THE_PAPER
    },
    Claim {
        id: "classification-sound",
        statement: "For any min_face, every die of the four families is unbeatable",
        test: Test::Collective(|census, _| is_sound(census)),
        ..OF_THE_PAPER
    },
];

pub fn is_complete(census: &Census) -> Case {
    let unlisted = census.unlisted.as_ref().map(|sequence| census.name(sequence));
    Case::unless(unlisted.map(|die| format!("{die} is unbeatable but in no family")))
}

pub fn is_sound(census: &Census) -> Case {
    let beatable = census.missed.as_ref().map(|sequence| census.name(sequence));
    Case::unless(beatable.map(|die| format!("{die} is in a family but can be beaten")))
}

/// A list of families that is claimed to hold exactly the unbeatable dice.
#[derive(Clone, Copy)]
pub struct Classification(pub &'static [Family]);

impl Classification {
    /// The first family that fits.
    pub fn family(self, sequence: &Sequence) -> Option<&'static str> {
        self.0.iter().find(|family| family.shape.contains(sequence)).map(|family| family.name)
    }

    /// Names the family, or says that there is none.
    pub fn label(self, sequence: &Sequence) -> &'static str {
        self.family(sequence).unwrap_or("unlisted")
    }

    /// Fills the `family` column for an unbeatable die. It is empty under a `max_face`.
    pub fn column(self, die: &Die, bounds: Bounds) -> Option<String> {
        bounds.max_face.is_none().then(|| self.label(&Sequence::of(die, bounds.min_face)).into())
    }

    /// Lists the sequences with three or more faces in table order, each with the sum of its heights.
    pub fn members(self, faces: usize) -> Vec<(i64, Sequence)> {
        let members = self.0.iter().flat_map(|family| family.shape.members(faces, 1..=i64::MAX));
        members.map(|sequence| (sequence.spare(), sequence)).sorted_unstable().dedup().collect()
    }

    /// Lists the sequences that are unbeatable without a cap, and whose heights lie below `cap` and
    /// add up to `spare`, in table order. With two faces or fewer, every sequence is unbeatable.
    pub fn below(self, cap: i64, faces: usize, spare: i64) -> Box<dyn Iterator<Item = Sequence>> {
        let with_heights = |heights: &[i64]| Sequence::of(&Die::above(0, heights), 0);
        match faces {
            0 => Box::new((spare == 0).then(|| with_heights(&[])).into_iter()),
            _ if i128::from(spare) > faces as i128 * i128::from(cap - 1) => Box::new(iter::empty()),
            1 => Box::new(iter::once(with_heights(&[spare]))),
            2 => {
                let lows = (spare - (cap - 1)).max(0)..=spare / 2;
                Box::new(lows.map(move |low| with_heights(&[low, spare - low])))
            }
            _ => {
                // In every family, the mean height is within a half of the sequence's middle.
                let shortest = 2 * spare / faces as i64;
                let lengths = shortest..=cap.min(shortest + 2);
                let shapes = self.0.iter().map(|family| family.shape);
                let members = shapes.flat_map(|shape| shape.members(faces, lengths.clone()));
                Box::new(members.filter(|member| member.spare() == spare).sorted().dedup())
            }
        }
    }

    /// Gives the theorem's two directions: complete, then sound.
    pub fn claims() -> &'static [Claim] {
        CLAIMS
    }
}
