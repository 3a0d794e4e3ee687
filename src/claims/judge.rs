//! Judges the claims about collectives without a `max_face`, one collective after another.

use itertools::EitherOrBoth::{Both, Left, Right};
use itertools::Itertools;

use super::paper::Formulas;
use super::{Claim, Classification, Finding, Ruling, Test};
use crate::dice::{Bounds, Collective, Die, Sequence, natural_sum};

/// What was found in one collective, beside what the classification lists there.
#[derive(Clone)]
pub(crate) struct Census {
    pub collective: Collective,
    /// None where the dice were searched and not listed.
    pub dice: Option<u64>,
    pub unbeatable: u64,
    /// The first few unbeatable dice.
    pub first: Vec<Sequence>,
    pub predicted: u64,
    /// The first unbeatable die that the classification does not list.
    pub unlisted: Option<Sequence>,
    /// The first die that it lists and that was not found unbeatable.
    pub missed: Option<Sequence>,
}

impl Census {
    pub fn agrees(&self) -> bool {
        self.unlisted.is_none() && self.missed.is_none()
    }

    /// The dice that speak against the classification, each with whether it was found unbeatable.
    pub fn disputed(&self) -> impl Iterator<Item = (Die, bool)> {
        let disputed = [(&self.unlisted, true), (&self.missed, false)].into_iter();
        disputed
            .filter_map(|(sequence, found)| Some((sequence.as_ref()?.die(self.min_face()), found)))
    }

    pub fn min_face(&self) -> i64 {
        self.collective.bounds().min_face
    }

    /// `[0 2 4] in [3,6]`.
    pub(super) fn name(&self, sequence: &Sequence) -> String {
        format!("{} in {}", sequence.die(self.min_face()), self.collective)
    }
}

pub(crate) struct Judge {
    classification: Classification,
    pub findings: Vec<(&'static Claim, Finding)>,
    /// These two are kept for the number of faces in hand.
    formulas: Formulas,
    members: Vec<(i64, Sequence)>,
}

impl Judge {
    pub fn new(classification: Classification) -> Self {
        let claims = super::all().filter(|claim| matches!(claim.test, Test::Collective(_)));
        let findings = claims.map(|claim| (claim, Finding::default())).collect();
        Self { classification, findings, formulas: Formulas::new(2), members: Vec::new() }
    }

    /// `found` are all the unbeatable dice of the collective, in order.
    pub fn collective(
        &mut self,
        collective: Collective,
        dice: Option<u64>,
        found: impl Iterator<Item = Sequence>,
    ) -> Census {
        self.turn_to(collective.faces());
        let census = if collective.faces() == 2 {
            let all = collective.dice().map(|die| Sequence::of(&die, collective.bounds().min_face));
            compare(
                collective,
                dice,
                found,
                all.filter(|sequence| self.classification.family(sequence).is_some()),
            )
        } else {
            let from = self.members.partition_point(|member| member.0 < collective.spare());
            let own =
                self.members[from..].iter().take_while(|member| member.0 == collective.spare());
            compare(collective, dice, found, own.map(|member| &member.1))
        };
        self.formulas.prepare(&census);
        for (claim, finding) in &mut self.findings {
            if let Test::Collective(test) = claim.test {
                finding.record(test(&census, &self.formulas));
            }
        }
        census
    }

    /// Judges every sum at once, given all the unbeatable sequences with three or more `faces`
    /// in table order. Only sums at which some claim could fail count as cases. Returns how many
    /// dice are predicted, and the first census that disagrees.
    pub fn every_sum(
        &mut self,
        faces: usize,
        min_face: i64,
        found: &[(i64, Sequence)],
    ) -> (u64, Option<Census>) {
        self.turn_to(faces);
        let lowest = faces as i64 * min_face;
        let occupied = found.iter().chain(&self.members).map(|(spare, _)| lowest + spare);
        let sums = occupied.chain(self.formulas.sums(min_face)).chain([natural_sum(faces)]);
        let (mut found, mut disagreement) = (found.iter().peekable(), None);
        for sum in sums.filter(|&sum| sum >= lowest).sorted().dedup() {
            let collective =
                Collective::new(faces, sum, Bounds::at_least(min_face)).expect("within the limits");
            let own = found.peeking_take_while(|(spare, _)| lowest + spare == sum);
            let census =
                self.collective(collective, None, own.map(|(_, sequence)| sequence.clone()));
            disagreement = disagreement.or((!census.agrees()).then_some(census));
        }
        (self.members.len() as u64, disagreement)
    }

    /// Adds what another judge found in collectives that come later.
    pub fn absorb(&mut self, later: Self) {
        for ((_, finding), (_, more)) in self.findings.iter_mut().zip(later.findings) {
            finding.absorb(more);
        }
    }

    /// On the claims that met a case.
    pub fn rulings(self, range: &str) -> Vec<Ruling> {
        let met = self.findings.into_iter().filter(|(_, finding)| finding.cases > 0);
        met.map(|(claim, finding)| Ruling::new(claim, range, finding)).collect()
    }

    fn turn_to(&mut self, faces: usize) {
        if self.formulas.faces() != faces {
            (self.formulas, self.members) =
                (Formulas::new(faces), self.classification.members(faces));
        }
    }
}

fn compare<Listed: std::borrow::Borrow<Sequence>>(
    collective: Collective,
    dice: Option<u64>,
    found: impl Iterator<Item = Sequence>,
    listed: impl Iterator<Item = Listed>,
) -> Census {
    // Enough for the three dice of [3,6] with min_face 1, the most that a claim needs to see.
    const KEPT: usize = 3;
    let mut census = Census {
        collective,
        dice,
        unbeatable: 0,
        first: Vec::new(),
        predicted: 0,
        unlisted: None,
        missed: None,
    };
    for pair in found.merge_join_by(listed, |found, listed| found.cmp(listed.borrow())) {
        census.unbeatable += u64::from(pair.has_left());
        census.predicted += u64::from(pair.has_right());
        match &pair {
            Both(..) => {}
            Left(found) => _ = census.unlisted.get_or_insert_with(|| found.clone()),
            Right(listed) => _ = census.missed.get_or_insert_with(|| listed.borrow().clone()),
        }
        census.first.extend(pair.left().filter(|_| census.unbeatable as usize <= KEPT));
    }
    census
}
