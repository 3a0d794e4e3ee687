//! The knapsack for many small faces. It follows the doubling recurrence of [`super::ladder`], in
//! time reach² · log faces.

use std::iter;
use std::ops::RangeInclusive;

use fearless_simd::dispatch;
use itertools::Itertools;

use super::ladder::Rung;
use super::problem::{Knapsack, Worth};
use crate::dice::Frame;
use crate::solve::lanes;

pub fn cost<W: Worth>(problem: &Knapsack<W>) -> u64 {
    let (reach, sum) = (problem.reach() as u64, problem.frame.sum as u64);
    let rungs = u64::from(problem.frame.faces.ilog2()) + 1;
    (reach + 1).saturating_mul(sum.min(2 * reach) / 2 + 1).saturating_mul(rungs)
}

pub fn optimum<W: Worth>(problem: &Knapsack<W>) -> W {
    let Frame { faces, sum, .. } = problem.frame;
    best(problem, faces, sum..=sum)[0].plus(&problem.base.times(faces))
}

/// The best worth of `faces` heights, one or more, for each bound on their sum in `sums`.
fn best<W: Worth>(problem: &Knapsack<W>, faces: usize, sums: RangeInclusive<i64>) -> Vec<W> {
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
    problem: &Knapsack<W>,
    (lower, below): (Rung, &[W]),
    (rung, totals): (Rung, &mut [W]),
) {
    let reach = problem.reach() as usize;
    let halves = rung.faces % 2 == 0;
    let firsts = if halves { below.len() } else { problem.steps.len() };
    for index in 0..firsts {
        let (first, worth, from, to) = if halves {
            let sum = lower.from + index;
            // A half that is worth no more than the one before it matters only for the two sums
            // that are beyond that one's reach.
            let is_flat = index > 0 && below[index - 1] == below[index];
            (sum, &below[index], 2 * sum + if is_flat { reach - 1 } else { 0 }, 2 * sum + reach)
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
pub fn first_best<W: Worth>(problem: &Knapsack<W>) -> Vec<i64> {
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

    let rest_after = |copies| problem.part(faces - copies, sum - least * copies as i64, least);
    let keeps_optimum = |copies: usize| {
        let used = problem.total(&[floor + least]).times(copies);
        rest_after(copies).is_some_and(|rest| used.plus(&optimum(&rest)) == greatest)
    };
    // Each trial is a whole knapsack, so the bisection tries the likely numbers first.
    let likely = likely_copies(problem, least);
    let mut likely = [2, likely, likely + 1, likely.saturating_sub(1)].into_iter();
    let (mut copies, mut too_many) = (1, faces);
    while too_many - copies > 1 {
        let trial = likely.find(|trial| (copies + 1..too_many).contains(trial));
        let trial = trial.unwrap_or(copies.midpoint(too_many));
        if keeps_optimum(trial) { copies = trial } else { too_many = trial }
    }
    let rest = rest_after(copies).expect("the optimum is reached");
    iter::repeat_n(floor + least, copies).chain(first_best(&rest)).collect()
}

/// Guesses how many faces stay at the height `least`: those that are left when the sum is spent on
/// the step that gains most for its distance. A wrong guess costs only time.
fn likely_copies<W: Worth>(problem: &Knapsack<W>, least: i64) -> usize {
    let Frame { faces, sum, .. } = problem.frame;
    let float = |worth: &W| worth.to_f64().unwrap_or(0.0);
    let gain = |(height, worth): &(i64, W)| {
        (float(worth) - float(problem.worth(least))) / (height - least) as f64
    };
    let higher = problem.steps.iter().filter(|step| step.0 > least);
    let step = higher.max_by(|one, other| gain(one).total_cmp(&gain(other)));
    let raised = step.map_or(0, |step| (sum - least * faces as i64) / (step.0 - least));
    faces.saturating_sub(raised as usize + 1)
}
