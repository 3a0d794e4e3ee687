//! Which dice are unbeatable under a `max_face`. The theorem is this project's own.

use itertools::Itertools;

use super::classification::{is_complete, is_sound};
use super::{Claim, Classification, OUR_OWN, PUBLISHED, Test};
use crate::dice::Count::{APlus, Is};
use crate::dice::{Collective, Die, Outcome, Sequence, Shape};

/// A die is unbeatable exactly when its body is unbeatable without the cap, it is in one of these
/// families, and it is no exception. The first family that fits gives the name.
pub const CAPPED: CappedClassification = CappedClassification {
    families: &[
        ("below_the_cap", |die| die.at_cap == 0),
        ("heavy_top", |die| die.body.spare() < die.cap && die.at_cap >= die.fewest_at_cap()),
        ("alternating_body", |die| {
            die.body.spare() >= die.cap
                && Shape::Alternating.contains(&die.body)
                && (die.fewest_at_cap()..=die.most_at_cap()).contains(&die.at_cap)
        }),
        ("a_1_a_plus_1_body", |die| {
            let a = die.body.count(0);
            die.body.spare() >= die.cap
                && Shape::Counts(&[APlus(0), Is(1), APlus(1)]).contains(&die.body)
                && 2 * (die.at_cap + a + 1) == (2 * a + 3) * (die.cap - 2)
        }),
    ],
    exceptions: &[
        // This is ⟨1,0,2,0,0,3⟩.
        |die| die.cap == 5 && die.at_cap == 3 && die.body.counts().eq([1, 0, 2]),
        |die| die.body.faces() == 2 && die.at_cap == 1 && die.cap >= die.highest() + 3,
    ],
};

pub const CLAIMS: &[Claim] = &[
    Claim {
        id: "capped-complete",
        since: 2,
        statement: "Under any max_face, every unbeatable die is in one of the four capped families",
        test: Test::Capped(is_complete),
        ..OUR_OWN
    },
    Claim {
        id: "capped-sound",
        since: 2,
        statement: "Under any max_face, every die of the four capped families is unbeatable",
        test: Test::Capped(is_sound),
        ..OUR_OWN
    },
];

/// A die as its faces at the cap, and its body of faces below. Heights count from `min_face`.
pub struct CappedDie {
    cap: i64,
    at_cap: i64,
    body: Sequence,
}

impl CappedDie {
    fn highest(&self) -> i64 {
        self.body.entries() - 1
    }

    /// An opponent can pool one face from the cap with the body, and share the sum out evenly.
    /// That wins if fewer faces than this are at the cap.
    fn fewest_at_cap(&self) -> i64 {
        let (faces, sum) = (self.body.faces() as i64, self.body.spare() + self.cap);
        let even = (0..=faces).map(|place| (sum + place) / (faces + 1)).collect_vec();
        Outcome::of(&even, self.body.die(0).faces()).score() - faces
    }

    /// An opponent can lift one face of an alternating body to the cap, at the others' cost. That
    /// wins if more faces than this are at the cap.
    fn most_at_cap(&self) -> i64 {
        let (a, b) = (self.body.count(0), self.body.count(1));
        (a + b) * (self.cap - self.highest()) - self.body.count(self.highest())
    }

    fn sequence(&self) -> Sequence {
        let mut heights = self.body.die(0).faces().to_vec();
        heights.resize(heights.len() + self.at_cap as usize, self.cap);
        Sequence::of(&Die::above(0, &heights), 0)
    }
}

type Condition = fn(&CappedDie) -> bool;

#[derive(Clone, Copy)]
pub struct CappedClassification {
    pub families: &'static [(&'static str, Condition)],
    pub exceptions: &'static [Condition],
}

impl CappedClassification {
    /// Names the family of an unbeatable die, or says that there is none.
    pub fn label(self, die: &Die, min_face: i64, max_face: i64) -> &'static str {
        let body = die.faces().iter().copied().filter(|&face| face < max_face).collect_vec();
        let at_cap = (die.faces().len() - body.len()) as i64;
        let body = Sequence::of(&Die::above(0, &body), min_face);
        let body_is_listed = body.faces() <= 2 || PUBLISHED.family(&body).is_some();
        let family = self.family(&CappedDie { cap: max_face - min_face, at_cap, body });
        family.filter(|_| body_is_listed).unwrap_or("unlisted")
    }

    /// Lists the members in a collective with this `max_face`, in table order.
    pub fn members(
        self,
        uncapped: Classification,
        collective: Collective,
        max_face: i64,
    ) -> impl Iterator<Item = Sequence> {
        let (faces, spare) = (collective.faces() as i64, collective.spare());
        let cap = max_face - collective.bounds().min_face;
        let most_at_cap = spare.checked_div(cap).unwrap_or(faces).min(faces);
        let with = move |at_cap| {
            let bodies = uncapped.below(cap, (faces - at_cap) as usize, spare - at_cap * cap);
            let dice = bodies.map(move |body| CappedDie { cap, at_cap, body });
            dice.filter(move |die| self.family(die).is_some()).map(|die| die.sequence())
        };
        (0..=most_at_cap).map(with).kmerge()
    }

    /// The body must be unbeatable without the cap.
    fn family(self, die: &CappedDie) -> Option<&'static str> {
        if self.exceptions.iter().any(|is_exception| is_exception(die)) {
            return None;
        }
        if die.body.faces() == 0 {
            return Some("heavy_top");
        }
        self.families.iter().find(|(_, fits)| fits(die)).map(|&(name, _)| name)
    }
}
