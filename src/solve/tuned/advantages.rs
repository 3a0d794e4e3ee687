//! Advantages alone, by the doubling recurrence of [`crate::solve::knapsack::ladder`].
//!
//! Totals reach 2n², more than 8 bits hold from 12 faces on. But a rung's totals rise with the sum
//! and lie close together, so each lane keeps them as the excess over its first. Additions
//! saturate, and the last total of a rung is its greatest: if that is below the lane's limit,
//! nothing saturated and every total is exact.

use fearless_simd::prelude::*;

use super::batch::{Batch, Lane, Lanes};
use crate::dice::Walk;
use crate::solve::knapsack::ladder::Rung;

/// Appends advantages until there are `count`, or stops before the first batch that overflows.
#[inline(always)]
pub(super) fn solve<S: Simd, V: Lanes<S>>(
    simd: S,
    walk: &mut Walk,
    count: usize,
    advantages: &mut Vec<u32>,
) {
    if advantages.len() == count {
        return;
    }
    let Some(mut batch) = Batch::<S, V>::new(simd, walk) else { return };
    let (faces, sum) = (walk.frame().faces, walk.frame().sum as usize);
    let (mut rungs, mut below, mut totals) = (Vec::new(), Vec::new(), Vec::new());
    let mut first_die = walk.clone();
    while advantages.len() < count {
        let dice = V::LEN.min(count - advantages.len());
        first_die.clone_from(walk);
        batch.load(walk, dice);
        rungs.clear();
        rungs.extend(Rung { faces, from: sum, to: sum }.descent(batch.reach));

        // What each lane's totals are measured from.
        let mut bases = [0_u32; 64];
        let mut greatest = V::all(simd, 0);
        let mut lower = rungs[rungs.len() - 1];
        below.clear();
        below.extend((lower.from..=lower.to).map(|sum| batch.worth[sum.min(batch.reach)]));
        for &rung in rungs.iter().rev().skip(1) {
            climb(simd, &batch, (lower, &below), (rung, &mut totals));
            greatest = greatest.max(totals[totals.len() - 1]);
            let (first, doublings) = (totals[0], u32::from(rung.faces % 2 == 0));
            for total in &mut totals {
                *total = *total - first;
            }
            for (base, first) in bases.iter_mut().zip(first.as_slice()) {
                *base = (*base << doublings).wrapping_add(first.widen() as u32);
            }
            std::mem::swap(&mut below, &mut totals);
            lower = rung;
        }
        if greatest.as_slice()[..dice]
            .iter()
            .fold(false, |any, total| any | (total.widen() == V::Element::GREATEST))
        {
            return walk.clone_from(&first_die);
        }
        let even = (faces * faces) as u32;
        advantages.extend(bases[..dice].iter().map(|total| total.wrapping_sub(even)));
    }
}

#[inline(always)]
fn climb<S: Simd, V: Lanes<S>>(
    simd: S,
    batch: &Batch<S, V>,
    (lower, below): (Rung, &[V]),
    (rung, totals): (Rung, &mut Vec<V>),
) {
    totals.clear();
    for sum in rung.from..rung.to + 1 {
        let (least, firsts) = if rung.faces % 2 == 0 {
            let least = sum.saturating_sub(batch.reach).div_ceil(2);
            (least, &below[least - lower.from..sum / 2 + 1 - lower.from])
        } else {
            (0, &batch.worth[..batch.reach.min(sum / rung.faces) + 1])
        };
        let rests = &below[..sum - least + 1 - lower.from];
        let mut best = V::all(simd, 0);
        for (&first, &rest) in firsts.iter().zip(rests.iter().rev()) {
            best = best.max(first.saturating_add(rest));
        }
        totals.push(best);
    }
}
