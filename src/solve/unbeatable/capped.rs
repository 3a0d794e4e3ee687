//! Finds the unbeatable dice of one collective that have a face at its `max_face`.
//!
//! The suffix lemma holds under a cap as it stands. The gap lemma raises two faces, so it holds
//! for a gap under a face below the cap, when three or more faces are below the cap.

use std::iter;

use crate::dice::{Collective, Die};
use crate::solve::reply::is_unbeatable;

pub(super) fn reaching_the_cap(collective: &Collective) -> Vec<Die> {
    let min_face = collective.bounds().min_face;
    let Some(max_face) = collective.bounds().max_face else { return Vec::new() };
    let cap = max_face - min_face;
    let mut search = Search { cap, found: Vec::new() };
    search.place(cap, &[], collective.faces(), collective.spare());
    search.found.iter().map(|heights| Die::above(min_face, heights)).collect()
}

struct Search {
    cap: i64,
    found: Vec<Vec<i64>>,
}

impl Search {
    /// Puts one or more of `faces` faces at `height`, under those `above`. The `faces` faces must
    /// add up to `sum`.
    fn place(&mut self, height: i64, above: &[i64], faces: usize, sum: i64) {
        for count in (1..=faces).take_while(|&count| height.saturating_mul(count as i64) <= sum) {
            let (faces, sum) = (faces - count, sum - height * count as i64);
            if sum > (height - 1).saturating_mul(faces as i64) {
                continue;
            }
            let suffix: Vec<i64> =
                iter::repeat_n(height, count).chain(above.iter().copied()).collect();
            if !is_unbeatable(&suffix, if faces == 0 { 0 } else { height }, self.cap) {
                continue;
            }
            if faces == 0 {
                self.found.push(suffix);
                continue;
            }
            let below_cap = faces + suffix.partition_point(|&other| other < self.cap);
            let gapless = if height < self.cap && below_cap >= 3 { height - 2 } else { 0 };
            let least = gapless.max((sum + faces as i64 - 1) / faces as i64);
            for next in least..height.min(sum + 1) {
                self.place(next, &suffix, faces, sum);
            }
        }
    }
}
