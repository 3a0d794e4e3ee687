//! Settles a part of a box with one knapsack, and splits the rest into smaller boxes.

use fearless_simd::prelude::*;

use super::knapsack::{BoxKnapsack, Part};
use crate::dice::Frame;
use crate::solve::lanes::{Lane, Lanes, MAX_LANES};

/// A face of a counter reads two columns.
const COLUMNS_READ: usize = 2;

/// It keeps its numbers in lanes of the type `T`.
pub struct Splitter<T> {
    frame: Frame,
    /// Each reach has a knapsack of its own, made when it is first needed.
    knapsacks: Vec<Option<BoxKnapsack<T>>>,
    /// Entry v + 1 counts the faces of `low` above the height v. It is the column v.
    above: Vec<T>,
    /// Entry v + 1 counts the further faces that may be above v. If any may, the column is *open*.
    can_rise: Vec<T>,
    counter: Vec<Part>,
    spare_parts: Vec<Part>,
    branches: Vec<Branch>,
}

/// An open column that the counter reads.
#[derive(Clone, Copy)]
struct Branch {
    height: usize,
    /// The number of the counter's faces that read it.
    readers: u32,
}

/// One point of score outweighs all the open columns that a counter can read.
pub fn cost_of_a_point(faces: usize) -> usize {
    COLUMNS_READ * faces + 1
}

impl<T: Lane> Splitter<T> {
    pub fn new(frame: Frame) -> Self {
        let columns = frame.cap as usize + 2 + MAX_LANES;
        Self {
            frame,
            knapsacks: (0..=frame.cap).map(|_| None).collect(),
            above: vec![Lane::narrow(frame.faces); columns],
            can_rise: vec![Lane::narrow(0); columns],
            counter: Vec::new(),
            spare_parts: Vec::new(),
            branches: Vec::new(),
        }
    }

    /// Lowers `high` until all dice of a tight box have the same advantage, and returns that. The
    /// dice that this leaves out are appended to `rest` as tight boxes, each `low` and then `high`.
    #[inline(always)]
    pub fn split<S: Simd, V: Lanes<S, Element = T>>(
        &mut self,
        simd: S,
        low: &[u16],
        high: &mut [u16],
        rest: &mut Vec<u16>,
    ) -> u32 {
        let Frame { faces: n, sum, cap, .. } = self.frame;
        // A higher face scores no more against `low`.
        let reach = usize::from(low[n - 1] + 1).min(cap as usize);
        self.count_columns::<S, V>(simd, low, high, reach);
        let knapsack = self.knapsacks[reach]
            .get_or_insert_with(|| BoxKnapsack::new(n, sum as usize, reach, V::LEN));
        price_faces::<S, V>(simd, &self.above, &self.can_rise, reach, knapsack.costs());
        let advantage = n * n - knapsack.solve::<S, V>(simd) / cost_of_a_point(n);
        // No advantage is negative, so a bound of 0 settles the whole box.
        if advantage > 0 {
            knapsack.trace::<S, V>(simd, &mut self.counter, &mut self.spare_parts);
            self.choose_branches(reach);
            self.branch(low, high, rest);
        }
        advantage as u32
    }

    #[inline(always)]
    fn count_columns<S: Simd, V: Lanes<S, Element = T>>(
        &mut self,
        simd: S,
        low: &[u16],
        high: &[u16],
        reach: usize,
    ) {
        let (zero, one) = (V::all(simd, 0), V::all(simd, 1));
        for start in (0..reach + 1).step_by(V::LEN) {
            let heights = V::from_fn(simd, Lane::narrow) + V::all(simd, start);
            let (mut above_in_low, mut above_in_high) = (zero, zero);
            for (&low, &high) in low.iter().zip(high) {
                above_in_low += V::all(simd, low.into()).saturating_sub(heights).min(one);
                above_in_high += V::all(simd, high.into()).saturating_sub(heights).min(one);
            }
            above_in_low.store_slice(&mut self.above[start + 1..][..V::LEN]);
            (above_in_high - above_in_low).store_slice(&mut self.can_rise[start + 1..][..V::LEN]);
        }
    }

    /// Orders the open columns that the counter reads, the first to branch on last. Any order is
    /// right, and this one was tuned for few boxes: a column comes early if many faces read it, if
    /// many could rise past it, if it is low, and if `low` has a face there.
    #[inline(always)]
    fn choose_branches(&mut self, reach: usize) {
        let Self { above, can_rise, counter, branches, .. } = self;
        branches.clear();
        for &Part { sum, times } in counter.iter() {
            let face = sum.min(reach);
            // Where `low` has no face of this height, fixing the column before fixes this one too.
            let upper = face + usize::from(above[face + 1].widen() != above[face].widen());
            for entry in [face, upper].into_iter().filter(|&entry| can_rise[entry].widen() > 0) {
                match branches.iter_mut().find(|branch| branch.height == entry - 1) {
                    Some(branch) => branch.readers += times,
                    None => branches.push(Branch { height: entry - 1, readers: times }),
                }
            }
        }
        branches.sort_unstable_by_key(|&Branch { height, readers }| {
            let (faces_above, rising) = (above[height + 1].widen(), can_rise[height + 1].widen());
            let at_a_face = if above[height].widen() > faces_above { 3 } else { 1 };
            let weight = rising * (above[0].widen() + faces_above) * at_a_face;
            let priority = u64::from(readers).pow(3) * weight as u64;
            (priority, height)
        });
    }

    /// The i-th new box equals `low` in the columns before the i-th, and has a face past that one.
    #[inline(always)]
    fn branch(&self, low: &[u16], high: &mut [u16], rest: &mut Vec<u16>) {
        let n = low.len();
        for branch in self.branches.iter().rev() {
            let last = n - 1 - self.above[branch.height + 1].widen();
            let height = branch.height as u16;
            if high[last] <= height {
                continue;
            }
            let start = rest.len();
            rest.extend_from_slice(low);
            rest.extend_from_slice(high);
            let (new_low, new_high) = rest[start..].split_at_mut(n);
            new_low[last] = height + 1;
            if !tighten(new_low, new_high, self.frame.sum as u32) {
                rest.truncate(start);
            }
            for top in high[..=last].iter_mut().rev().take_while(|top| **top > height) {
                *top = height;
            }
        }
    }
}

/// A face v scores n, less the faces above v − 1, less those above v. These two columns are its
/// cost, and ties are broken towards reading few open ones.
#[inline(always)]
fn price_faces<S: Simd, V: Lanes<S>>(
    simd: S,
    above: &[V::Element],
    can_rise: &[V::Element],
    reach: usize,
    costs: &mut [V::Element],
) {
    let (one, point) = (V::all(simd, 1), V::all(simd, cost_of_a_point(above[0].widen())));
    for (start, costs) in (0..).step_by(V::LEN).zip(costs[..=reach].chunks_mut(V::LEN)) {
        let load =
            |entries: &[V::Element], at: usize| V::from_slice(simd, &entries[at..][..V::LEN]);
        let (lower, upper) = (load(above, start), load(above, start + 1));
        let open =
            load(can_rise, start).min(one) + load(can_rise, start + 1).min(lower - upper).min(one);
        costs.copy_from_slice(&((lower + upper) * point + open).as_slice()[..costs.len()]);
    }
    let least = costs[reach];
    costs[reach..].fill(least);
}

/// Tightens ascending limits for dice of this sum. Returns false if there is no such die.
#[inline(always)]
pub fn tighten(low: &mut [u16], high: &mut [u16], sum: u32) -> bool {
    let (least, most) = (total(low), total(high));
    if least > sum || most < sum {
        return false;
    }
    let slack = sum - least;
    lower_the_highs(low, high, slack);
    let excess = total(high) - sum;
    // No face can span more than the slack, so a greater excess forces none upwards.
    if excess < slack {
        raise_the_lows(low, high, excess);
    }
    true
}

/// Heights are below 2¹⁶ and faces fewer than 2¹⁶, so no sum in this file wraps.
#[inline(always)]
pub fn total(heights: &[u16]) -> u32 {
    heights.iter().fold(0, |total, &height| total.wrapping_add(height.into()))
}

#[inline(always)]
fn lower_the_highs(low: &[u16], high: &mut [u16], slack: u32) {
    for (place, limit) in high.iter_mut().enumerate() {
        let (mut height, mut available, mut faces) = (u32::from(*limit), slack, 0_u32);
        for &later in &low[place..] {
            if u32::from(later) >= height {
                break;
            }
            faces = faces.wrapping_add(1);
            available = available.wrapping_add(later.into());
            if height.wrapping_mul(faces) > available {
                height = available / faces;
            }
        }
        *limit = height as u16;
    }
}

#[inline(always)]
fn raise_the_lows(low: &mut [u16], high: &[u16], excess: u32) {
    for (place, limit) in low.iter_mut().enumerate() {
        let (mut height, mut needed, mut faces) = (u32::from(*limit), 0_u32, 0_u32);
        for &earlier in high[..=place].iter().rev() {
            if u32::from(earlier) <= height {
                break;
            }
            faces = faces.wrapping_add(1);
            needed = needed.wrapping_add(earlier.into());
            if height.wrapping_mul(faces).wrapping_add(excess) < needed {
                height = (needed - excess).div_ceil(faces);
            }
        }
        *limit = height as u16;
    }
}
