//! The knapsack for many small faces. It follows the doubling recurrence of [`super::ladder`], in
//! time reach² · log faces.

use std::iter;
use std::ops::RangeInclusive;

use fearless_simd::dispatch;
use itertools::Itertools;

use super::ladder::Rung;
use super::problem::{Problem, Worth};
use crate::dice::Frame;
use crate::solve::lanes;

pub(super) fn cost<W: Worth>(problem: &Problem<W>) -> u64 {
    let (reach, sum) = (problem.reach() as u64, problem.frame.sum as u64);
    let rungs = u64::from(problem.frame.faces.ilog2()) + 1;
    (reach + 1).saturating_mul(sum.min(2 * reach) / 2 + 1).saturating_mul(rungs)
}

pub(super) fn optimum<W: Worth>(problem: &Problem<W>) -> W {
    let Frame { faces, sum, .. } = problem.frame;
    best(problem, faces, sum..=sum)[0].plus(&problem.base.times(faces))
}

/// The best worth of `faces` heights, one or more, for each bound on their sum in `sums`.
fn best<W: Worth>(problem: &Problem<W>, faces: usize, sums: RangeInclusive<i64>) -> Vec<W> {
    let reach = problem.reach() as usize;
    let top = Rung { faces, from: *sums.start() as usize, to: *sums.end() as usize };
    let rungs = top.descent(reach).collect_vec();
    let bottom = rungs[rungs.len() - 1];
    let single = (bottom.from..=bottom.to).map(|sum| problem.worth(sum as i64).clone());
    let mut below = single.collect_vec();
    for (&lower, &rung) in rungs.iter().rev().tuple_windows() {
        let mut totals = vec![W::from(0); rung.width()];
        dispatch!(lanes::detect(), _ => climb(problem, (lower, &below), (rung, &mut totals)));
        below = totals;
    }
    below
}

/// Fills a rung from the one below. Each first part, which is half of the faces or the least one,
/// is joined to a range of sums for the rest.
#[inline(always)]
fn climb<W: Worth>(
    problem: &Problem<W>,
    (lower, below): (Rung, &[W]),
    (rung, totals): (Rung, &mut [W]),
) {
    let reach = problem.reach() as usize;
    let halves = rung.faces % 2 == 0;
    let firsts = if halves { below.len() } else { problem.steps.len() };
    for index in 0..firsts {
        let (first, worth, from, to) = if halves {
            let sum = lower.from + index;
            (sum, &below[index], 2 * sum, 2 * sum + reach)
        } else {
            let (height, worth) = &problem.steps[index];
            (*height as usize, worth, (*height as usize).saturating_mul(rung.faces), rung.to)
        };
        let (from, to) = (from.max(rung.from), to.min(rung.to));
        if from > to {
            continue;
        }
        let rests = &below[from - first - lower.from..=to - first - lower.from];
        for (total, rest) in totals[from - rung.from..].iter_mut().zip(rests) {
            *total = worth.plus(rest).max(std::mem::replace(total, W::from(0)));
        }
    }
}

/// Finds the least face that keeps the optimum, then how often it can be used, and repeats. A
/// first best die has only about log(faces · reach) different faces: of two sets of them with equal
/// size and sum, one could replace the other.
pub(super) fn first_best<W: Worth>(problem: &Problem<W>) -> Vec<i64> {
    let (faces, sum, floor) = (problem.frame.faces, problem.frame.sum, problem.frame.floor);
    if sum == 0 {
        return vec![floor; faces];
    }
    let candidates = problem.least_candidates(faces, sum).collect_vec();
    let highest = candidates[candidates.len() - 1];
    let others = best(problem, faces - 1, sum - highest..=sum - candidates[0]);
    let with = |height: i64| problem.worth(height).plus(&others[(highest - height) as usize]);
    let least = candidates.into_iter().rev().max_by_key(|&height| with(height)).expect("not empty");
    let greatest = with(least).plus(&problem.base.times(faces));

    let rest_after =
        |copies: usize| problem.part(faces - copies, sum - least * copies as i64, least);
    let keeps_optimum = |&copies: &usize| {
        let used = problem.total(&[floor + least]).times(copies);
        rest_after(copies).is_some_and(|rest| used.plus(&optimum(&rest)) == greatest)
    };
    let copies = 1 + (2..faces).collect_vec().partition_point(keeps_optimum);
    let rest = rest_after(copies).expect("the optimum is reached");
    iter::repeat_n(floor + least, copies).chain(first_best(&rest)).collect()
}
