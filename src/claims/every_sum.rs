//! Judges all collectives with one number of faces at once, as `classify` needs.

use itertools::Itertools;

use super::paper::Sums;
use super::{Census, Judge};
use crate::dice::{Bounds, Collective, Sequence, natural_sum};

impl Judge {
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
            if disagreement.is_none() && !census.agrees() {
                disagreement = Some(census);
            }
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
}

/// Only two faces have infinitely many sums listed.
fn finite(sums: &Sums) -> &[i64] {
    match sums {
        Sums::These(sums) => sums,
        Sums::AllPositive => &[],
    }
}
