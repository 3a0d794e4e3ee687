//! Judges the claims about collectives, one collective after another.

use super::capped::{CAPPED, CappedClassification};
use super::paper::Formulas;
use super::{Census, Claim, Classification, Finding, Ruling, Test};
use crate::dice::{Collective, Die, Sequence};

pub(crate) struct Judge {
    classification: Classification,
    pub(super) capped: CappedClassification,
    pub(super) findings: Vec<(&'static Claim, Finding)>,
    /// The formulas and the classification's members are kept for the number of faces in hand.
    pub(super) formulas: Formulas,
    pub(super) members: Vec<(i64, Sequence)>,
}

impl Judge {
    pub fn new(classification: Classification) -> Self {
        let claims = super::all()
            .filter(|claim| matches!(claim.test, Test::Collective(_) | Test::Capped(_)));
        let findings = claims.map(|claim| (claim, Finding::default())).collect();
        Self {
            classification,
            capped: CAPPED,
            findings,
            formulas: Formulas::new(2),
            members: Vec::new(),
        }
    }

    /// Judges a collective of so many `dice`, given all its unbeatable ones in order.
    pub fn collective(
        &mut self,
        collective: Collective,
        dice: Option<u128>,
        found: impl Iterator<Item = Sequence>,
    ) -> Census {
        let Some(max_face) = collective.bounds().max_face else {
            return self.uncapped(collective, dice, found);
        };
        let listed = self.capped.members(self.classification, collective, max_face);
        let census = Census::new(collective, dice, found, listed);
        for (claim, finding) in &mut self.findings {
            if let Test::Capped(test) = claim.test {
                finding.record(test(&census));
            }
        }
        census
    }

    fn uncapped(
        &mut self,
        collective: Collective,
        dice: Option<u128>,
        found: impl Iterator<Item = Sequence>,
    ) -> Census {
        self.turn_to(collective.faces());
        let spare = collective.spare();
        let census = if collective.faces() == 2 {
            let all =
                (0..=spare / 2).map(|low| Sequence::of(&Die::above(0, &[low, spare - low]), 0));
            let listed = all.filter(|sequence| self.classification.family(sequence).is_some());
            Census::new(collective, dice, found, listed)
        } else {
            let from = self.members.partition_point(|member| member.0 < spare);
            let listed = self.members[from..].iter().take_while(|member| member.0 == spare);
            Census::new(collective, dice, found, listed.map(|member| member.1.clone()))
        };
        self.formulas.prepare(&census);
        for (claim, finding) in &mut self.findings {
            if let Test::Collective(test) = claim.test {
                finding.record(test(&census, &self.formulas));
            }
        }
        census
    }

    /// Rules on the claims that met a case.
    pub fn rulings(self, range: &str) -> Vec<Ruling> {
        let met = self.findings.into_iter().filter(|(_, finding)| finding.cases > 0);
        met.map(|(claim, finding)| Ruling::new(claim, range, finding)).collect()
    }

    pub(super) fn turn_to(&mut self, faces: usize) {
        if self.formulas.faces() != faces {
            self.formulas = Formulas::new(faces);
            self.members = self.classification.members(faces);
        }
    }
}
