//! Computes advantages alone, by the doubling recurrence of [`crate::solve::knapsack::ladder`].
//!
//! Totals reach 2n², more than 8 bits hold from 12 faces on. But a rung's totals rise with the sum
//! and lie close together, so each lane keeps them as the excess over its first. Additions
//! saturate, and the last total of a rung is its greatest: if that is below the lane's limit,
//! nothing saturated and every total is exact.

use fearless_simd::prelude::*;

use super::batch::{Batch, best_join};
use crate::dice::Walk;
use crate::solve::knapsack::ladder::Rung;
use crate::solve::lanes::{Lane, Lanes, MAX_LANES};

/// Appends advantages until there are `count`, or stops before the first batch that overflows.
#[inline(always)]
pub fn solve<S: Simd, V: Lanes<S>>(simd: S, walk: &mut Walk, count: usize, found: &mut Vec<u32>) {
    if found.len() == count {
        return;
    }
    let Some(mut batch) = Batch::<S, V>::new(simd, walk) else { return };
    let (faces, sum) = (walk.frame().faces, walk.frame().sum as usize);
    let zero = V::all(simd, 0);
    // Halving a window and adding `reach` twice never takes it past four times that.
    let widest = sum.min(4 * batch.worth.len()) + 1;
    let (mut rungs, mut below, mut totals) = (Vec::new(), vec![zero; widest], vec![zero; widest]);
    let mut first_die = walk.clone();
    while found.len() < count {
        let dice = V::LEN.min(count - found.len());
        first_die.clone_from(walk);
        batch.load(walk, dice);
        rungs.clear();
        rungs.extend(Rung { faces, from: sum, to: sum }.descent(batch.reach));

        // Each lane's totals are measured from its base.
        let mut bases = [0_u32; MAX_LANES];
        let mut greatest = zero;
        let mut lower = rungs[rungs.len() - 1];
        for (total, sum) in below.iter_mut().zip(lower.from..lower.to + 1) {
            *total = batch.worth[sum.min(batch.reach)];
        }
        for &rung in rungs.iter().rev().skip(1) {
            let width = rung.width();
            climb(&batch, (lower, &below), (rung, &mut totals));
            greatest = greatest.max(totals[width - 1]);
            let (first, doublings) = (totals[0], u32::from(rung.faces % 2 == 0));
            for total in &mut totals[..width] {
                *total -= first;
            }
            for (base, first) in bases.iter_mut().zip(first.as_slice()) {
                *base = (*base << doublings).wrapping_add(first.widen() as u32);
            }
            std::mem::swap(&mut below, &mut totals);
            lower = rung;
        }
        let saturated =
            greatest.as_slice()[..dice].iter().map(|it| it.widen() == V::Element::GREATEST);
        if saturated.fold(false, |any, is_saturated| any | is_saturated) {
            walk.clone_from(&first_die);
            return;
        }
        let tie_total = (faces * faces) as u32;
        found.extend(bases[..dice].iter().map(|total| total.wrapping_sub(tie_total)));
    }
}

/// Fills the totals of a rung from those of the rung below.
#[inline(always)]
fn climb<S: Simd, V: Lanes<S>>(
    batch: &Batch<S, V>,
    (lower, below): (Rung, &[V]),
    (rung, totals): (Rung, &mut [V]),
) {
    let mut mean = rung.from / rung.faces;
    for (total, sum) in totals.iter_mut().zip(rung.from..rung.to + 1) {
        let (least, firsts) = if rung.faces % 2 == 0 {
            let least = sum.saturating_sub(batch.reach).div_ceil(2);
            (least, &below[least - lower.from..sum / 2 + 1 - lower.from])
        } else {
            // This keeps `mean` at sum / faces without a division.
            mean += usize::from(sum == (mean + 1) * rung.faces);
            (0, &batch.worth[..batch.reach.min(mean) + 1])
        };
        *total = best_join(firsts, &below[..sum - least + 1 - lower.from]);
    }
}
