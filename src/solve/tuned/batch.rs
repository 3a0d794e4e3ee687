//! Loads consecutive dice into SIMD vectors, transposed so that each die has a lane.

use fearless_simd::prelude::*;

use crate::dice::Walk;
use crate::solve::lanes::{Lane, Lanes};

/// Returns the greatest `firsts[i] + rests[last − i]`. A sweep spends most of its time here.
#[inline(always)]
pub fn best_join<S: Simd, V: Lanes<S>>(firsts: &[V], rests: &[V]) -> V {
    let count = firsts.len();
    let rests = &rests[rests.len() - count..][..count];
    let mut best = firsts[0].saturating_add(rests[count - 1]);
    // An index would leave a bounds check in the loop, and keep it from being unrolled.
    for (first, rest) in firsts[1..].iter().zip(rests[..count - 1].iter().rev()) {
        best = best.max(first.saturating_add(*rest));
    }
    best
}

pub struct Batch<S: Simd, V: Lanes<S>> {
    simd: S,
    /// Each place in a die has a row, with its height in every lane. A row has room for two
    /// vectors, so that a whole one can be stored from any lane on.
    heights: Vec<V::Element>,
    /// Lane i holds the number i.
    lane_numbers: V,
    /// The worth of each height up to the cap.
    pub worth: Vec<V>,
    /// Above this height no lane's worth rises.
    pub reach: usize,
}

impl<S: Simd, V: Lanes<S>> Batch<S, V> {
    /// Returns None if a height or a worth would not fit in a lane.
    #[inline(always)]
    pub fn new(simd: S, walk: &Walk) -> Option<Self> {
        let (faces, cap) = (walk.frame().faces, walk.frame().cap as usize);
        if cap.max(2 * faces) > V::Element::GREATEST {
            return None;
        }
        let heights = vec![Lane::narrow(0); faces * 2 * V::LEN];
        let worth = vec![V::all(simd, 0); cap + 1];
        Some(Self { simd, heights, lane_numbers: V::from_fn(simd, Lane::narrow), worth, reach: 0 })
    }

    /// Takes the next `count` dice from `walk`. Lanes beyond them hold nothing of use.
    #[inline(always)]
    pub fn load(&mut self, walk: &mut Walk, count: usize) {
        let (simd, top) = (self.simd, walk.heights().len() - 1);
        let (mut lane, mut changed, mut highest) = (0, 0, 0);
        while lane < count {
            // Each store also fills the lanes to come, so only the places that changed need one.
            let die = walk.heights();
            let mut store = |place: usize, heights: V| {
                heights.store_slice(&mut self.heights[place * 2 * V::LEN + lane..][..V::LEN]);
            };
            for (place, &height) in die[..top - 1].iter().enumerate().skip(changed) {
                store(place, V::all(simd, height as usize));
            }
            store(top - 1, V::all(simd, die[top - 1] as usize) + self.lane_numbers);
            store(top, V::all(simd, die[top] as usize) - self.lane_numbers);
            highest = highest.max(die[top] as usize);

            let steps = walk.run().min(count - lane);
            changed = walk.leap(steps).unwrap_or(0);
            lane += steps;
        }
        self.reach = (highest + 1).min(self.worth.len() - 1);
        self.fill_worth();
    }

    /// The worth of v is (faces up to v − 1) + (faces up to v).
    #[inline(always)]
    fn fill_worth(&mut self) {
        let simd = self.simd;
        let (zero, one) = (V::all(simd, 0), V::all(simd, 1));
        let (rising, level) = self.worth.split_at_mut(self.reach + 1);
        let mut below = zero;
        for (height, worth) in rising.iter_mut().enumerate() {
            let height = V::all(simd, height);
            let mut up_to = zero;
            for row in self.heights.chunks_exact(2 * V::LEN) {
                let face = V::from_slice(simd, &row[..V::LEN]);
                up_to = up_to + one - face.saturating_sub(height).min(one);
            }
            *worth = below + up_to;
            below = up_to;
        }
        level.fill(below + below);
    }
}
