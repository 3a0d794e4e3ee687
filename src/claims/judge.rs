//! Judges the claims about collectives, one collective after another.

use itertools::{EitherOrBoth, Itertools};

use super::capped::{CAPPED, CappedClassification};
use super::collectives::{Formulas, ListedSums};
use super::{Case, Claim, Classification, Finding, LeastFacts, Ruling, Test};
use crate::dice::{Bounds, Collective, Die, Sequence, natural_sum};

pub struct Judge {
    classification: Classification,
    pub capped: CappedClassification,
    pub(super) findings: Vec<(&'static Claim, Finding)>,
    /// The formulas and the classification's members for the number of faces in hand.
    formulas: Formulas,
    members: Vec<(i64, Sequence)>,
}

impl Judge {
    pub fn new(classification: Classification) -> Self {
        use Test::{Capped, Greatest, Least};
        let applies =
            |test| matches!(test, Test::Collective(_) | Capped(_) | Least(_) | Greatest(_));
        let claims = super::all().filter(|claim| applies(claim.test));
        let findings = claims.map(|claim| (claim, Finding::default())).collect();
        let (formulas, members) = (Formulas::new(2), Vec::new());
        Self { classification, capped: CAPPED, findings, formulas, members }
    }

    /// Judges a collective of so many `dice`, given all its unbeatable ones in order.
    pub fn collective(
        &mut self,
        collective: Collective,
        dice: Option<u128>,
        found: impl Iterator<Item = Sequence>,
    ) -> Census {
        let (spare, cap) = (collective.spare(), collective.bounds().max_face);
        let listed: Box<dyn Iterator<Item = Sequence>> = match cap {
            Some(cap) => Box::new(self.capped.members(self.classification, collective, cap)),
            None if collective.faces() == 2 => {
                let die = |low| Sequence::of(&Die::above(0, &[low, spare - low]), 0);
                let is_listed = |die: &Sequence| self.classification.family(die).is_some();
                Box::new((0..=spare / 2).map(die).filter(is_listed))
            }
            None => {
                self.turn_to(collective.faces());
                let later = &self.members[self.members.partition_point(|it| it.0 < spare)..];
                Box::new(later.iter().take_while(|it| it.0 == spare).map(|it| it.1.clone()))
            }
        };
        let census = Census::new(collective, dice, found, listed);
        if cap.is_none() {
            self.turn_to(collective.faces());
            self.formulas.prepare(&census);
        }
        for (claim, finding) in &mut self.findings {
            finding.record(match claim.test {
                Test::Capped(test) if cap.is_some() => test(&census),
                Test::Collective(test) if cap.is_none() => test(&census, &self.formulas),
                _ => Case::Outside,
            });
        }
        census
    }

    /// Judges the two ends of a collective's histogram.
    pub fn extremes(&mut self, collective: Collective, least: u32, greatest: u32) {
        for (claim, finding) in &mut self.findings {
            finding.record(match claim.test {
                Test::Least(test) => test(&LeastFacts { collective, least: least.into() }),
                Test::Greatest(test) => test(collective, greatest.into()),
                _ => Case::Outside,
            });
        }
    }

    /// Judges every sum, given all the unbeatable sequences with three or more `faces` in table
    /// order, each with the sum of its heights. Only sums at which some claim could fail count as
    /// cases. Returns how many dice are predicted, and the first census that disagrees.
    pub fn every_sum(
        &mut self,
        faces: usize,
        min_face: i64,
        found: &[(i64, Sequence)],
    ) -> (u64, Option<Census>) {
        self.turn_to(faces);
        let lowest = faces as i64 * min_face;
        let mut sums = vec![natural_sum(faces)];
        sums.extend(found.iter().chain(&self.members).map(|(spare, _)| lowest + spare));
        sums.extend(finite(&self.formulas.from_0).iter().map(|spare| lowest + spare));
        if min_face == 1 {
            sums.extend(finite(&self.formulas.from_1_as_printed));
            sums.extend(finite(&self.formulas.from_1_corrected));
        }

        let mut found = found.iter().peekable();
        let mut disagreement = None;
        for sum in sums.into_iter().filter(|&sum| sum >= lowest).sorted().dedup() {
            let collective = Collective::new(faces, sum, Bounds::at_least(min_face));
            let own = found.peeking_take_while(|(spare, _)| lowest + spare == sum);
            let own = own.map(|(_, sequence)| sequence.clone());
            let census = self.collective(collective.expect("it is within the limits"), None, own);
            disagreement = disagreement.or((!census.agrees()).then_some(census));
        }
        (self.members.len() as u64, disagreement)
    }

    /// Adds what another judge found in collectives that come later.
    pub fn absorb(&mut self, later: Self) {
        for ((_, finding), (_, more)) in self.findings.iter_mut().zip(later.findings) {
            finding.cases += more.cases;
            finding.counterexample = finding.counterexample.take().or(more.counterexample);
        }
    }

    /// Rules on the claims that met a case.
    pub fn rulings(self, range: &str) -> Vec<Ruling> {
        let met = self.findings.into_iter().filter(|(_, finding)| finding.cases > 0);
        met.map(|(claim, finding)| Ruling::new(claim, range, finding)).collect()
    }

    fn turn_to(&mut self, faces: usize) {
        if self.formulas.faces != faces {
            self.formulas = Formulas::new(faces);
            self.members = self.classification.members(faces);
        }
    }
}

/// Only two faces have infinitely many sums listed.
fn finite(sums: &ListedSums) -> &[i64] {
    if let ListedSums::These(sums) = sums { sums } else { &[] }
}

/// No claim needs to see more than this many unbeatable dice of a collective.
const DICE_KEPT: usize = 3;

#[derive(Clone)]
pub struct Census {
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
