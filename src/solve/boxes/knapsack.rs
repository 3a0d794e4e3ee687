//! One knapsack for a box, by the doubling recurrence of [`crate::solve::knapsack::ladder`].
//!
//! It chooses the faces of least total cost. A vector's lanes hold consecutive sums. Additions
//! saturate, so a total is exact whenever it is below the greatest that a lane holds.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::solve::knapsack::ladder::Rung;
use crate::solve::lanes::{Lane, Lanes, MAX_LANES};

/// A rung's totals have this many impossible ones before and after them, for vectors to read.
const MARGIN: usize = MAX_LANES;

/// The knapsack of one collective, for costs that stop falling at one height, its *reach*.
pub struct BoxKnapsack<T> {
    reach: usize,
    /// The totals of every rung, from one face up to all.
    totals: Vec<T>,
    rungs: Vec<PlacedRung>,
    /// These steps fill all rungs but the first, in order.
    steps: Vec<Step>,
}

/// A rung whose total for its first sum stands at `start`.
#[derive(Clone, Copy)]
struct PlacedRung {
    rung: Rung,
    start: usize,
}

/// Fills one vector of totals. Each of the `firsts` is joined to a vector of `rests`, which starts
/// one place earlier each time. A first part is half of the faces, or else the lowest one.
struct Step {
    firsts: Range<usize>,
    rests: Range<usize>,
    totals: usize,
}

/// So many parts of the counter have at most this sum.
#[derive(Clone, Copy)]
pub struct Part {
    pub sum: usize,
    pub times: u32,
}

impl PlacedRung {
    /// Finds the total for a sum, which may lie in the margins.
    #[inline(always)]
    fn place(self, sum: usize) -> usize {
        self.start.wrapping_add(sum).wrapping_sub(self.rung.from)
    }
}

impl<T: Lane> BoxKnapsack<T> {
    /// Plans the steps for vectors of this many `lanes`.
    #[cold]
    pub fn new(faces: usize, sum: usize, reach: usize, lanes: usize) -> Self {
        let mut ladder: Vec<_> = Rung { faces, from: sum, to: sum }.descent(reach.max(1)).collect();
        ladder.reverse();
        // The lowest rung holds the costs of single faces, and all of those are needed.
        ladder[0] = Rung { faces: 1, from: 0, to: ladder[0].to.max(reach) };
        let (mut rungs, mut steps, mut start) = (Vec::<PlacedRung>::new(), Vec::new(), MARGIN);
        for rung in ladder {
            let placed = PlacedRung { rung, start };
            if let Some(&lower) = rungs.last() {
                for from in (rung.from..=rung.to).step_by(lanes) {
                    let to = rung.to.min(from + lanes - 1);
                    let (source, least, most) = match rung.faces % 2 {
                        0 => (lower, from.saturating_sub(reach.max(1)).div_ceil(2), to / 2),
                        _ => (rungs[0], 0, reach.min(to / rung.faces)),
                    };
                    let end = lower.place(from - least) + lanes;
                    steps.push(Step {
                        firsts: source.place(least)..source.place(most) + 1,
                        rests: end - lanes - (most - least)..end,
                        totals: placed.place(from),
                    });
                }
            }
            rungs.push(placed);
            start += rung.width() + MARGIN;
        }
        Self { reach, totals: vec![Lane::narrow(T::GREATEST); start], rungs, steps }
    }

    /// The caller fills this with the cost of a face of each height from 0 on. They must not rise.
    #[inline(always)]
    pub fn costs(&mut self) -> &mut [T] {
        &mut self.totals[MARGIN..MARGIN + self.rungs[0].rung.width()]
    }

    /// Finds the least total cost.
    #[inline(always)]
    pub fn solve<S: Simd, V: Lanes<S, Element = T>>(&mut self, simd: S) -> usize {
        for step in &self.steps {
            let firsts = &self.totals[step.firsts.clone()];
            let rests = &self.totals[step.rests.clone()];
            let mut best = V::all(simd, T::GREATEST);
            for (&first, rests) in firsts.iter().rev().zip(rests.windows(V::LEN)) {
                best = best.min(V::from_slice(simd, rests).saturating_add(V::splat(simd, first)));
            }
            best.store_slice(&mut self.totals[step.totals..][..V::LEN]);
        }
        self.totals[self.rungs[self.rungs.len() - 1].start].widen()
    }

    /// Goes down the ladder and splits each sum as a best choice does, until `faces` holds the
    /// counter. A face may be given as higher than the reach, where it is worth no more.
    #[inline(always)]
    pub fn trace<S: Simd, V: Lanes<S, Element = T>>(
        &self,
        simd: S,
        faces: &mut Vec<Part>,
        parts: &mut Vec<Part>,
    ) {
        faces.clear();
        parts.clear();
        parts.push(Part { sum: self.rungs[self.rungs.len() - 1].rung.from, times: 1 });
        for pair in self.rungs.windows(2).rev() {
            let (lower, upper) = (pair[0], pair[1]);
            let unsplit = parts.len();
            for index in 0..unsplit {
                let Part { sum, times } = parts[index];
                let total = self.totals[upper.place(sum)];
                let first = if upper.rung.faces % 2 == 0 {
                    let half = self.find_first::<S, V>(simd, lower, sum / 2, lower, sum, total);
                    add(parts, unsplit, Part { sum: half, times });
                    half
                } else {
                    let most = self.reach.min(sum / upper.rung.faces);
                    let lowest =
                        self.find_first::<S, V>(simd, self.rungs[0], most, lower, sum, total);
                    faces.push(Part { sum: lowest, times });
                    lowest
                };
                add(parts, unsplit, Part { sum: sum - first, times });
            }
            parts.drain(..unsplit);
        }
        faces.append(parts);
    }

    /// Finds the greatest sum up to `most` that a first part can have, if it and the rest are to
    /// reach this total with this sum.
    #[inline(always)]
    fn find_first<S: Simd, V: Lanes<S, Element = T>>(
        &self,
        simd: S,
        firsts: PlacedRung,
        mut most: usize,
        rests: PlacedRung,
        sum: usize,
        total: T,
    ) -> usize {
        let load = |start: usize| V::from_slice(simd, &self.totals[start..][..V::LEN]);
        loop {
            let descending = load(firsts.place(most) + 1 - V::LEN).reverse();
            let totals = descending.saturating_add(load(rests.place(sum - most)));
            let matches = totals.simd_eq(V::splat(simd, total)).to_bitmask();
            if matches != 0 {
                return most - matches.trailing_zeros() as usize;
            }
            most -= V::LEN;
        }
    }
}

/// Adds a part to those from `start` on, among which each sum stands once.
#[inline(always)]
fn add(parts: &mut Vec<Part>, start: usize, new: Part) {
    match parts[start..].iter_mut().find(|part| part.sum == new.sum) {
        Some(part) => part.times += new.times,
        None => parts.push(new),
    }
}
