//! Computes advantages with their first counters, by taking off the least face again and again.
//!
//! B(k, s) is the best worth of the k highest faces when they add up to s, which is at least k
//! times the mean. The least of them, v, is at most s/k and at least the mean of the faces already
//! taken off. A lane holds the worth in its high bits and the complement of v in its low bits, so
//! one maximum finds the best worth and the least v that gives it.

use fearless_simd::prelude::*;

use super::batch::{Batch, best_join};
use crate::dice::{Frame, Walk};
use crate::solve::lanes::{Lane, Lanes, MAX_LANES};

/// The answers for consecutive dice.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Answers {
    pub advantages: Vec<u32>,
    /// The heights of each die's counter, one counter after another, if they were asked for.
    pub counters: Vec<i64>,
}

/// Appends answers until there are `count`, unless the lanes are too narrow for the frame.
#[inline(always)]
pub fn solve<S: Simd, V: Lanes<S>>(simd: S, walk: &mut Walk, count: usize, answers: &mut Answers) {
    let frame = walk.frame();
    let (faces, cap) = (frame.faces, frame.cap as usize);
    // No die lies wholly above another of its sum, so a total is below 2n².
    let scale = (cap.min(frame.sum as usize / 2) + 1).next_power_of_two();
    if answers.advantages.len() == count || 2 * faces * faces * scale - 1 > V::Element::GREATEST {
        return;
    }
    let Some(mut batch) = Batch::<S, V>::new(simd, walk) else { return };
    let layers: Vec<Layer> = (1..=faces).map(|highest| Layer::new(frame, highest)).collect();
    let zero = V::all(simd, 0);
    let mut cells: Vec<Vec<V>> = layers.iter().map(|it| vec![zero; it.choices.len()]).collect();
    let mut packed = vec![zero; scale.min(cap + 1)];
    let mut below = vec![zero; cells.iter().map(Vec::len).fold(0, usize::max)];
    let (low_bits, bits) = (V::all(simd, scale - 1), scale.ilog2());
    answers.counters.reserve(count * faces);

    while answers.advantages.len() < count {
        let dice = V::LEN.min(count - answers.advantages.len());
        batch.load(walk, dice);
        for (height, packed) in packed.iter_mut().enumerate() {
            *packed = batch.worth[height] << bits | V::all(simd, scale - 1 - height);
        }
        for (total, &worth) in below.iter_mut().zip(&batch.worth[layers[0].from..]) {
            *total = worth << bits;
        }
        for (pair, cells) in layers.windows(2).zip(&mut cells[1..]) {
            pair[1].fill(cells, &packed, batch.reach, (pair[0].from, &below));
            for (total, &cell) in below.iter_mut().zip(cells.iter()) {
                *total = cell & !low_bits;
            }
        }

        let tie_total = faces * faces;
        let advantage = |total: &V::Element| (total.widen() >> bits).wrapping_sub(tie_total) as u32;
        answers.advantages.extend(below[0].as_slice()[..dice].iter().map(advantage));
        let start = answers.counters.len();
        answers.counters.resize(start + dice * faces, 0);
        trace(frame, &layers, &cells, scale - 1, &mut answers.counters[start..]);
    }
}

/// The cells B(k, ·) for one k.
struct Layer {
    /// The least sum that has a cell.
    from: usize,
    /// The least and the greatest v to try, for each sum from `from` on.
    choices: Vec<(usize, usize)>,
}

impl Layer {
    fn new(frame: Frame, highest: usize) -> Self {
        let whole = frame.sum as usize;
        let from = (highest * whole).div_ceil(frame.faces);
        let choices = (from..=whole.min(highest * frame.cap as usize)).map(|sum| {
            let mean_below = (whole - sum).div_ceil((frame.faces - highest).max(1));
            let least = mean_below.max(frame.least_height(highest, sum as i64) as usize);
            // A sum that no sorted die passes through still gets a choice, and so a true value.
            (least.min(sum / highest), sum / highest)
        });
        Self { from, choices: choices.collect() }
    }

    /// Fills this layer's cells from the totals of the layer below. A least face above `reach`
    /// could be lowered for free, so none is tried unless the cap forces it up there.
    #[inline(always)]
    fn fill<S: Simd, V: Lanes<S>>(
        &self,
        cells: &mut [V],
        packed: &[V],
        reach: usize,
        (below_from, below): (usize, &[V]),
    ) {
        for ((cell, &(least, most)), sum) in cells.iter_mut().zip(&self.choices).zip(self.from..) {
            let firsts = &packed[least..most.min(reach).max(least) + 1];
            *cell = best_join(firsts, &below[..sum - least + 1 - below_from]);
        }
    }
}

/// Reads the counters out of the cells, a place at a time so that the lanes' loads overlap.
#[inline(always)]
fn trace<S: Simd, V: Lanes<S>>(
    frame: Frame,
    layers: &[Layer],
    cells: &[Vec<V>],
    low_bits: usize,
    counters: &mut [i64],
) {
    let mut sums = [frame.sum as usize; MAX_LANES];
    for (place, (layer, cells)) in layers.iter().zip(cells).skip(1).rev().enumerate() {
        for (lane, (counter, sum)) in
            counters.chunks_exact_mut(frame.faces).zip(&mut sums).enumerate()
        {
            let height = !cells[*sum - layer.from].as_slice()[lane].widen() & low_bits;
            counter[place] = height as i64;
            *sum -= height;
        }
    }
    for (counter, sum) in counters.chunks_exact_mut(frame.faces).zip(sums) {
        counter[frame.faces - 1] = sum as i64;
    }
}
